"""The answers in one utterance or typed line, for play and for `voice-host judge` alike."""

import random
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from voice_host.games.atoz.outcomes import AnswerStatus, GivenAnswer
from voice_host.hearing.messages import Kind
from voice_host.host.atoz.wording import BOOK
from voice_host.host.plan import comparable
from voice_host.host.word_games.table_talk import is_an_oath, is_remark, is_wording, without_chatter
from voice_host.understanding.clauses import clauses, is_interjection
from voice_host.understanding.corrections import versions
from voice_host.understanding.names import players_meant
from voice_host.understanding.vocabulary import conversation_words
from voice_host.words.categories import Category, Found
from voice_host.words.dictionary import dictionary
from voice_host.words.forms import without_article
from voice_host.words.offensive import censor, is_grown_up
from voice_host.words.text import plain

MOST_WORDS_IN_AN_UNKNOWN = 6  # any more is a sentence
EXAMPLES_TO_CHOOSE_FROM = 3
EXAMPLE_ZIPF = 4.2  # a much commoner word, such as a castle's "keep", mostly means something else
UNHEARD = GivenAnswer(AnswerStatus.UNHEARD, sure=False)


class CategoryUmpire:
    def __init__(self, category: Category, rules: Mapping[str, str], names: Sequence[str] = ()) -> None:
        self.category, self.rules = category, rules
        self._cries, self._names = set(BOOK.hear("cries")), set(map(comparable, names))

    @property
    def letters(self) -> frozenset[str]:
        return self.category.surname_letters if self.rules["names"] == "surname" else self.category.letters

    def on_typing(self, text: str) -> list[GivenAnswer]:
        """A typed line stands for speech, so talk may come round its answers, and one may be taken back."""
        if any(map(is_an_oath, parts := clauses(text))):
            text = ", ".join(part for part in parts if not is_an_oath(part))
        if self.is_all_known(text):
            return self._answers(text, by_sound=False)
        answers: list[GivenAnswer] = []
        for version in versions(text):
            if later := self._answers(self._without_talk(version), by_sound=False):
                answers[-1:] = later
        return answers

    def is_all_known(self, text: str) -> bool:
        return {found.known for found in self.category.find(text)} == {True} and len(versions(text)) == 1

    def _without_talk(self, text: str) -> str:
        """A line of one clause may be a title that is not listed, so it is kept for a claim however it reads."""
        parts = clauses(text)
        if self.is_all_known(whole := ", ".join(parts)) or comparable(text) in self._cries:
            return whole
        kept = []
        for part in parts:
            if self.is_all_known(part) or (" " in part and comparable(part) in dictionary()):
                kept.append(part)
            elif comparable(part) not in self._cries and not (len(parts) > 1 and is_wording(part)):
                bare = " and ".join(without_chatter(each, self._names) for each in part.split(" and "))
                if self.is_all_known(bare) or not is_remark(bare):
                    kept.append(bare)
                elif len(parts) == 1 and " " in bare:
                    kept.append(part)
        return ", ".join(kept)

    def may_be_an_answer(self, text: str) -> bool:
        """One clause that is no question, cry or remark, and calls nobody."""
        words = comparable(text).split()
        is_chatter = comparable(text) in self._cries or all(word in conversation_words() for word in words)
        is_a_phrase = len(clauses(text)) == 1 and "?" not in text and len(words) <= MOST_WORDS_IN_AN_UNKNOWN
        return is_a_phrase and not (is_chatter or is_remark(text) or players_meant(text, list(self._names)))

    def guess_at(self, text: str) -> list[GivenAnswer]:
        """The ham in "a nice bit of ham", for its player to claim: the whole may be a name that is not listed."""
        words = comparable(text).split()
        if len(clauses(text)) > 1 or "?" in text or len(words) > MOST_WORDS_IN_AN_UNKNOWN or is_remark(text):
            return []
        endings = (" ".join(words[at:]) for at in range(1, len(words)))
        found = next((self._answers(each, by_sound=False) for each in endings if self.is_all_known(each)), [])
        return [replace(each, standing=AnswerStatus.UNSURE) for each in found if each.standing is AnswerStatus.GOOD]

    def gist(self, text: str) -> str:
        """The words by which a try is told from talk: "play the fiddle" is no longer than "play chess"."""
        text = " ".join(word for word in text.split() if not is_interjection(word)) or text
        if not self.may_be_an_answer(text):
            return without_article(text)
        return " ".join(word for word in text.split() if comparable(word) not in BOOK.hear("articles"))

    def fits(self, text: str) -> bool:
        """Whether a typed line is plainly an answer."""
        return any(answer.standing is AnswerStatus.GOOD for answer in self.on_typing(text))

    def on_speech(self, kind: Kind, text: str, *, sure: bool, runners_up: Sequence[str] = ()) -> list[GivenAnswer]:
        """Never empty, since any utterance may turn out to have been an answer."""
        if kind is Kind.WRONG and runners_up:  # it was nearly one of the category's answers
            kind, text = Kind.UNSURE, runners_up[0]
        if kind not in (Kind.ANSWER, Kind.REPEAT, Kind.WRONG, Kind.UNSURE):
            return [UNHEARD]
        answers = [replace(answer, sure=sure) for answer in self._answers(text, by_sound=True)]
        if kind is Kind.UNSURE:
            guesses = [
                replace(a, standing=AnswerStatus.UNSURE, sure=False) for a in answers if a.standing is AnswerStatus.GOOD
            ]
            return guesses or [GivenAnswer(AnswerStatus.UNSURE, sure=False)]
        if kind is Kind.WRONG:  # hearing has weighed it against the list, so a known answer inside it is only a guess
            answers = [
                replace(a, standing=AnswerStatus.UNSURE) if a.standing is AnswerStatus.GOOD else a for a in answers
            ]
        return answers or [UNHEARD]

    def example(self, letters: Collection[str], barred: Collection[str], rng: random.Random) -> GivenAnswer | None:
        """A well-known answer, fit for any table, that scores one of these letters."""
        zipf, title = dictionary().zipf, self.category.title.lower()
        forms = (answer.forms[0] for answer in self.category.answers if answer.forms[0].lower() not in title)
        words_of = {f: plain(f).split() for f in forms if any(word[0].lower() in letters for word in f.split())}
        examples: list[GivenAnswer] = []

        def oddness(form: str) -> tuple[float, float]:
            return self.category.rank(form), len(words_of[form]) + abs(min(map(zipf, words_of[form])) - EXAMPLE_ZIPF)

        for form in sorted(words_of, key=oddness):
            if censor(form) == form and not any(map(is_grown_up, words_of[form])):
                examples += [a for a in self.on_typing(form)[:1] if a.letter in letters and a.key not in barred]
            if len(examples) == EXAMPLES_TO_CHOOSE_FROM:
                break
        return rng.choice(examples) if examples else None

    def _answers(self, text: str, *, by_sound: bool) -> list[GivenAnswer]:
        counting, by_surname = self.rules["articles"] == "count", self.rules["names"] == "surname"
        found = self.category.find(text, count_articles=counting, by_surname=by_surname, by_sound=by_sound)
        talk = self._cries | self._names if by_sound else self._cries  # nobody types a name to call somebody
        if comparable(text) in talk and not (len(found) == 1 and found[0].known and len(text.split()) == 1):
            return []
        return [self._answer(each) for each in found if each.known or not _is_talk(each.text, talk)]

    def _answer(self, found: Found) -> GivenAnswer:
        standing = AnswerStatus.GOOD if found.known else AnswerStatus.UNKNOWN
        if self.rules["family"] == "on" and censor(found.text) != found.text:
            standing = AnswerStatus.VOID
        return GivenAnswer(standing, found.text, found.letter, found.key)


def _is_talk(text: str, talk: Collection[str]) -> bool:
    return text in talk or len(text) == 1 or len(text.split()) > MOST_WORDS_IN_AN_UNKNOWN

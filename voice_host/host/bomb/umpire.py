"""The verdict on one utterance or typed line, for play and for `voice-host judge` alike."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from voice_host.games.letters import Card, Face
from voice_host.hearing.messages import Kind
from voice_host.host.phrasebook import Phrasebook
from voice_host.host.plan import comparable
from voice_host.host.word_games.table_talk import is_remark, without_chatter
from voice_host.understanding.clauses import clauses
from voice_host.understanding.corrections import versions
from voice_host.understanding.keywords import asks_for_facts
from voice_host.words.matcher import Match, Matcher, Reason, WordRules

MOST_BARE_TRIES = 3


@dataclass(frozen=True)
class WordRuling:
    verdict: str  # "accept", "refuse", "unsure" or "ignore"
    word: str = ""
    reason: Reason | None = None
    sure: bool = True  # of the word itself


IGNORED = WordRuling("ignore")


class WordUmpire:
    def __init__(
        self, matcher: Matcher, letters: str, face: Face, rules: Mapping[str, str], used: Sequence[str]
    ) -> None:
        self.matcher, self.used = matcher, used
        self.card = Card(letters, face, inside_only=rules["boom"] == "inside_only")
        self.rules = WordRules(
            ban_derivatives=rules["derivatives"] == "ban",
            once_per_spelling=rules["homophones"] == "once_per_spelling",
            family=rules["family"] == "on",
        )

    def answers(self) -> tuple[str, ...]:
        return self.matcher.answers(self.card, self.rules)

    def barred(self) -> tuple[str, ...]:
        return self.matcher.barred(self.card, self.used, self.rules)

    def match(self, text: str, *, spoken: bool) -> Match:
        return self.matcher.judge(text, self.card, self.used, self.rules, spoken=spoken)

    def on_speech(self, kind: Kind, text: str, *, sure: bool) -> WordRuling:
        if kind is Kind.UNSURE:
            return WordRuling("unsure", text, sure=False)
        if kind not in (Kind.ANSWER, Kind.REPEAT, Kind.WRONG):
            return IGNORED
        match = self.match(text, spoken=True)
        if kind is Kind.WRONG:
            return WordRuling("refuse", match.word, match.reason or Reason.UNKNOWN, sure)
        if kind is Kind.ANSWER and not sure and match.reason is Reason.USED:  # some fitting word was said
            return WordRuling("accept", match.word, sure=False)
        return WordRuling("refuse" if match.reason else "accept", match.word, match.reason, sure or kind is Kind.REPEAT)

    def on_typing(self, text: str) -> WordRuling:
        """A typed line stands for speech, so it too may be a lead-in, a few tries or a heckle."""
        matches = [self.match(attempt, spoken=False) for attempt in self._attempts(text)]
        if not matches:
            return IGNORED
        match = next((match for match in matches if not match.reason), matches[-1])
        return _ruling(match)

    def on_word(self, word: str) -> WordRuling:
        """One that is certainly a try, though it be "okay"."""
        return _ruling(self.match(word, spoken=False))

    def fits(self, text: str) -> bool:
        """Whether a typed line is plainly an answer. A used word among others may be a remark about it."""
        reasons = [self.match(attempt, spoken=False).reason for attempt in self._attempts(text)]
        is_about_it = asks_for_facts(text) or any(len(part.split()) > 1 for part in clauses(text)[1:])
        return None in reasons or (reasons == [Reason.USED] and not is_about_it)

    def _attempts(self, text: str) -> list[str]:
        """Those of the speaker's last version that has any: of the whole of it, or else its clauses of one word."""
        for version in reversed(versions(text)):
            lone = (words[0] for words in map(self._bare_words, clauses(version)) if len(words) == 1)
            if attempts := self._bare_words(version) or list(lone):
                return attempts
        return []

    def _bare_words(self, text: str) -> list[str]:
        book = Phrasebook("bomb")
        words = [word for word in re.split(r"[\s,;!?]+", text) if any(map(str.isalnum, word))]
        if len(words) == 1:
            return [] if is_remark(words[0]) and self.match(words[0], spoken=False).reason else words
        if not words or comparable(text) in book.hear("cries"):
            return []
        if self.matcher.knows(text):
            return [text]
        if (rest := without_chatter(" ".join(words))) != " ".join(words):
            is_cry = comparable(" ".join(words[-1 - len(rest.split()) :])) in book.hear("cries")  # "it's my turn"
            is_talk = is_cry or comparable(rest) in book.hear("small_words")
            return [] if is_talk else self._bare_words(rest)
        is_sentence = any(comparable(word) in book.hear("small_words") for word in words)
        return [] if is_sentence or len(words) > MOST_BARE_TRIES else words


def _ruling(match: Match) -> WordRuling:
    return WordRuling("refuse" if match.reason else "accept", match.word, match.reason)

"""One player's turn, from reading their cards to a legal move."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from voice_host.games.tock.board import HOME, HOME_SPACES, colour_of
from voice_host.games.tock.cards import ACE, EIGHT, SUITS, SYMBOLS
from voice_host.games.tock.outcomes import Discarded, Played, ThrewIn, TockTurn
from voice_host.games.tock.position import Move, Step
from voice_host.hearing.messages import Kind
from voice_host.host.phrasebook import listed
from voice_host.host.plan import comparable
from voice_host.host.table import Choice, Intent, Reply, Table
from voice_host.host.tock import answers
from voice_host.host.tock.channel import SeatChannel, TurnPrompt
from voice_host.host.tock.log import TockLog
from voice_host.host.tock.moves.asides import (
    asks_for_a_reason,
    asks_to_compare,
    asks_what_it_does,
    leaves_it_to_the_host,
    picks,
    takes_it_up,
)
from voice_host.host.tock.moves.grammar import likely_phrases
from voice_host.host.tock.moves.hand import Hand, MoveDraft
from voice_host.host.tock.moves.hints import hint_questions, reasons
from voice_host.host.tock.moves.interpretation import names_card_and_marble
from voice_host.host.tock.moves.lexer import Token, Word, lexer_for
from voice_host.host.tock.moves.listening import MoveListener, card_named
from voice_host.host.tock.moves.offers import ORDINALS, Offer, Question, either, yes_or_no
from voice_host.host.tock.moves.parser import MoveParser
from voice_host.host.tock.moves.questions import next_question
from voice_host.host.tock.moves.refusals import why_not
from voice_host.host.tock.moves.requests import MoveRequest, Part, Shed
from voice_host.host.tock.moves.taps import BoardTap, board_taps
from voice_host.host.tock.names import BOOK, capital, card_name, text
from voice_host.host.tock.wording import Wording
from voice_host.understanding.keywords import asks_for_facts
from voice_host.words.matcher import censor

WORDS = "words"  # the value of a choice whose text is for the parser
LONGEST_HESITATION_S = 1.5  # nobody can hear the host's question and answer it so soon
_INTENTS = {"yes": Intent.YES, "no": Intent.NO, "start_over": Intent.CANCEL, "hint": Intent.HINT, "help": Intent.HELP}

Answer = MoveDraft | Offer | BoardTap | str  # said, picked by its button, tapped on the board, or a phrasebook key


class TurnDialogue:
    def __init__(self, table: Table, log: TockLog) -> None:
        self.table, self.stage, self.game = table, table.stage, log.game
        self.seat = self.game.turn
        self.channel = SeatChannel(table, log, self.seat)
        self.exact = Wording(self.stage, log, self.seat)
        self.lexer = lexer_for(self.exact)
        self.hand = Hand(self.game.position, self.game.colour(self.seat), self.game.hand(self.seat, self.seat))
        self.draft = MoveDraft()
        self.on_board = False  # the last reply was a tap on the board, so the next question is shown and not said
        self.question = next_question(self.hand, self.wording, self.draft)
        self.delegated = False  # the host chose the move
        self._hints: list[Question] = []
        self._untouched = True
        self._tried: MoveRequest | None = None  # the last move that was refused or read back
        self._supposed: MoveDraft | None = None  # the move that a what-if has just told of
        self._last_words: tuple[Reply[Answer], MoveListener] | None = None  # of a move, and what they answered

    @property
    def wording(self) -> Wording:
        return self.exact if self.on_board else self.channel.wording

    async def take(
        self, way_out: Sequence[Choice[str]] = (), patience_s: float | None = None, *, announced: bool = False
    ) -> TockTurn | None:
        """None if a `way_out` was picked, or after `patience_s` of quiet."""
        if not announced:
            self.channel.open_turn(self.question.text, self.hand)
        opened_s = self.table.clock.now_s
        while True:
            listener = MoveListener(self.hand, self.lexer, self.question)
            reply = await self.table.listen(self._prompt(way_out, listener), timeout_s=patience_s)
            if reply is None or reply.value in [choice.value for choice in way_out]:
                return None
            if reply.spoken and reply.start_s < opened_s:  # it was meant for the turn before
                continue
            self._untouched &= reply.intent is Intent.TALK or reply.kind in (Kind.TALK, Kind.BABBLE)
            self.delegated = reply.value == "best"
            self.channel.aloud, self.on_board = reply.seat is None, isinstance(reply.value, BoardTap)
            if (draft := self._proposal(reply, listener)) is not None:
                self.stage.hush()
                if turn := self._advance(draft):
                    return turn

    def _prompt(self, way_out: Sequence[Choice[str]], listener: MoveListener) -> TurnPrompt[Answer]:
        taps, hidden = board_taps(self.hand, self.exact, self.draft), self.channel.hidden
        on_board = [
            Choice(tap, tap.label, listed=False, private=hidden, drawn=True)
            for group in (taps.cards.values(), taps.marbles.values(), taps.places.values())
            for tap in group
        ]
        choices: list[Choice[Answer]] = [*way_out, *self._choices(), *on_board]
        return replace(
            self.channel.prompt(self.question.text, choices),
            tokens=self.lexer.tokens(),
            parses=(Intent.MOVE,),
            fits=listener.fits,
            cards=tuple(SYMBOLS[card] for card in self.hand.ranks),
            taps=taps,
            untouched=self._untouched,
        )

    def _choices(self) -> Iterator[Choice[Answer]]:
        hear, hidden = BOOK.hear, self.channel.hidden
        if self._supposed:
            yield Choice(self._supposed, "", BOOK.hear("play_it"), listed=False, private=hidden, spots=takes_it_up)
        for answer in self.question.answers:
            yield Choice(answer, capital(answer.label), private=hidden)
            for key in answer.keys:
                is_vague = self.question.topic == "hint" and key not in ORDINALS and len(self.question.answers) > 1
                draft = replace(answer.draft, doubted=True) if is_vague else answer.draft
                way = Choice(draft, answer.label, hear(key), listed=False, private=hidden)
                yield replace(way, intent=_INTENTS.get(key), spots=partial(picks, key) if key in ORDINALS else None)
        has_button = {"start_over": self.draft != MoveDraft(), "more": self.question.topic == "hint", "hint": True}
        for key in (*has_button, "help"):
            shown, intent = has_button.get(key, False), _INTENTS.get(key)
            choice = Choice(key, BOOK.label(key), hear(key), listed=shown, private=hidden, intent=intent)
            yield from (choice, replace(choice, prefixed=True, listed=False))
        if self.draft != MoveDraft():  # "take that back" is then about this move, and not the last player's
            yield Choice("start_over", BOOK.label("start_over"), listed=False, private=hidden, intent=Intent.UNDO)
        yield Choice(
            "best", BOOK.label("hint"), listed=False, private=hidden, intent=Intent.HINT, spots=leaves_it_to_the_host
        )
        if other := self._tried and self.hand.with_another_marble(self._tried):
            yield Choice(replace(other, doubted=True), "", hear("other_marble"), listed=False, private=hidden)
        if self.question.topic in ("move", "marble", "count", "jump", "swap"):
            yield Choice("compare", "", listed=False, private=hidden, intent=Intent.HELP, spots=asks_to_compare)
        if self.question.topic == "hint":
            why = Choice("why", "", hear("why"), listed=False, private=hidden, intent=Intent.WHY)
            yield from (replace(why, spots=asks_for_a_reason), replace(why, prefixed=True))
        if self.question.topic == "confirm" and self.draft.move:
            yield Choice("result", "", listed=False, private=hidden, intent=Intent.HELP, spots=asks_what_it_does)
        # Listening for a hidden hand's own moves would let a misheard word give a card away in the captions.
        for card, phrases in ({} if hidden else likely_phrases(self.hand, self.wording, self.question)).items():
            slot = SYMBOLS.get(card, "")
            yield Choice(WORDS, WORDS, phrases, listed=False, private=True, intent=Intent.MOVE, slot=slot)

    def _proposal(self, reply: Reply[Answer], listener: MoveListener) -> MoveDraft | None:
        """The draft that a reply leads to. Replies that lead to none are dealt with here."""
        match reply.value:
            case MoveDraft() as said:
                return self._picked(said)
            case BoardTap(draft=tapped):
                return (draft := self._picked(tapped)) and replace(draft, doubted=True)
            case Offer() as button:  # it plays at once only if its label gave the whole move
                draft = self._picked(button.draft)
                untold = draft and draft.move and not button.draft.move and draft.done != (button.tells,)
                return replace(draft, doubted=True) if draft and untold else draft
            case "start_over":
                return MoveDraft()
            case "hint" | "more":
                self._hint(again=reply.value == "more")
            case "best":
                return self._best(doubted=reply.spoken)
            case "compare":
                exact = next_question(self.hand, self.exact, self.question.draft)
                self.channel.whisper(capital(either([replace(answer, brief="") for answer in exact.answers])))
            case "result" if move := self.draft.move:
                result = self.stage.line("what_if", card=card_name(move.card), report=self.exact.report(move))
                self.channel.whisper(f"{result} {self.question.text}")
            case "why":
                self.channel.whisper(reasons(self.hand, self.wording, self.question, card_named(reply.text)))
            case "help":
                self.channel.whisper(f"{self.stage.line('help_' + self.question.topic)} {self.question.text}")
                self.stage.say("help_turn")
            case _ if reply.kind is Kind.UNSURE and reply.intent is not Intent.TALK:
                self.stage.say("again")
            case _ if not reply.spoken:
                return self._understand(reply, listener)
            case _ if reply.kind is Kind.PHRASE:
                return self._understand(*self._with_earlier_words(reply, listener))
        return None

    def _with_earlier_words(self, reply: Reply[Answer], listener: MoveListener) -> tuple[Reply[Answer], MoveListener]:
        """A player who stops to count and goes on is finishing the move, not starting another."""
        earlier, asked = self._last_words or (None, listener)
        if earlier and 0 <= reply.start_s - earlier.end_s < LONGEST_HESITATION_S:
            whole = replace(reply, text=f"{earlier.text} {reply.text}", sure=earlier.sure and reply.sure)
            meaning = asked.meaning(whole, comparable(whole.text))
            reply, listener = (whole, asked) if meaning and meaning.draft else (replace(reply, sure=False), listener)
        self._last_words = (reply, listener) if self.lexer.read(reply.text) else None
        return reply, listener

    def _picked(self, draft: MoveDraft) -> MoveDraft | None:
        if draft.move or draft.confirmed or draft == MoveDraft():
            return draft
        return self.hand.narrow(draft, MoveRequest(), assume=False)

    def _understand(self, reply: Reply[Answer], listener: MoveListener) -> MoveDraft | None:
        said = comparable(reply.text).removeprefix(f"{comparable(self.table.settings.prefix)} ")
        tokens = self.lexer.read(said)
        if enquiry := listener.enquiry(said):
            self._enquire(enquiry)
            return None
        if queried := listener.queried(said):
            reason = "" if queried.draft else why_not(self.hand, self.exact, queried.base, queried.request)
            self.stage.hush()
            self.channel.whisper(f"{reason or self.stage.line('you_can')} {self.question.text}")
            return None
        if not (meaning := listener.meaning(reply, said)):
            if (offered := listener.offered(said)) and (not reply.spoken or " " in said):
                return self._picked(offered.draft)
            if reply.intent is Intent.MOVE and reply.sure and not (reply.spoken and tokens):
                self.channel.whisper(f"{self.stage.line('not_understood')} {self.question.text}")
            elif reply.spoken and tokens and names_card_and_marble(tokens):
                self.stage.say("again")
            elif reply.spoken and self._may_be_a_misheard_reply(said, tokens):
                self.stage.say("yes_or_no")
            return None
        if reply.spoken and reply.value != WORDS:
            self.stage.caption("player", censor(reply.text))
        if not meaning.draft:
            self._tried = replace(meaning.request, card=meaning.request.card or meaning.base.card)
            sheds = meaning.request.shed or meaning.base.shed  # those reasons say what to do instead
            reason = why_not(self.hand, self.exact, meaning.base, meaning.request)
            # The next player may not have noticed that this move still wants its yes.
            whose = f"{self.channel.player.name}: " * (self.question.topic == "confirm" and not self.channel.hidden)
            then = "" if sheds else whose + self.question.text
            self.channel.refuse(reason, then, only_asked=asks_for_facts(reply.text))
            return None
        return self._ace_or_eight(meaning.base, meaning.request, meaning.draft) if reply.spoken else meaning.draft

    def _may_be_a_misheard_reply(self, said: str, tokens: list[Token] | None) -> bool:
        """The words of moves crowd a yes out: "yeah" comes back as "Yellow". A number may be somebody counting."""
        is_a_stray_word = tokens is not None and " " not in said and Word.NUMBER not in (each.word for each in tokens)
        return self.question.topic == "confirm" and is_a_stray_word

    def _ace_or_eight(self, base: MoveDraft, request: MoveRequest, draft: MoveDraft) -> MoveDraft | None:
        """The two sound alike, so where both would do, ask in words that do not."""
        if base.card or request.card not in (ACE, EIGHT):
            return draft
        other = self.hand.narrow(base, replace(request, card=ACE + EIGHT - request.card))
        if other is None:
            return draft
        self.stage.hush()
        question = self.stage.line("was_it_ace" if request.card == ACE else "was_it_eight")
        echo = "yes_the_ace" if request.card == ACE else "yes_the_eight"
        self._ask(draft, yes_or_no(question, replace(draft, doubted=False), other, also_yes=(echo,)))
        return None

    def _enquire(self, tokens: list[Token]) -> None:
        request = MoveParser(tokens[1:], self.hand, MoveDraft()).request()
        self.stage.hush()
        if tokens[0].word is Word.WHAT_IF:
            self.channel.whisper(answers.what_if(self.exact, request or MoveRequest()))
            draft = self.hand.narrow(MoveDraft(), request) if request and request.card else None
            self._supposed = draft and replace(draft, doubted=True)
            return
        marbles = request.parts[0].marble if request else None
        if marbles and len(marbles) == 1 and colour_of(min(marbles)) in self.game.position.colours:
            self.stage.say_text(answers.neighbours(self.exact, min(marbles)))
        else:
            self.stage.say("near_which")

    def _advance(self, draft: MoveDraft) -> TockTurn | None:
        self.draft = draft
        if draft.shed is Shed.THROW_IN:
            return ThrewIn(self.seat)
        if draft.shed and (draft.card or self.hand.unseen or len(self.hand.ranks) == 1):
            card = draft.card or self.hand.cards[0]
            if draft.confirmed or not (draft.doubted and card and self.on_board):
                return Discarded(self.seat, card)
            self._confirm(draft, capital(text("offer_discard_card", card=card_name(card))) + "?")
            return None
        if not (move := draft.move):
            self._ask(draft, next_question(self.hand, self.wording, draft))
            return None
        warnings = list(self._warnings(move))
        if draft.confirmed or not (warnings or draft.doubted):
            return Played(self.seat, move)
        self._tried = MoveRequest(move.card, tuple(Part(frozenset({step.marble})) for step in move.steps))
        offer = capital(self.wording.offer_move(move, spoken=True))
        said = " ".join([f"{offer}.", *warnings, self.stage.line("sure")]) if warnings else f"{offer}?"
        self._confirm(draft, said)
        return None

    def _confirm(self, draft: MoveDraft, said: str) -> None:
        self._ask(draft, yes_or_no(said, replace(draft, confirmed=True), MoveDraft(), also_yes=("play_it",)))

    def _warnings(self, move: Move) -> Iterator[str]:
        friends = [each for each in move.captured if self.game.position.friends(self.hand.colour, colour_of(each))]
        if friends:
            yield self.stage.line("warn_friend", marbles=listed([self.wording.marble(each) for each in friends]))
        if lap := next((step for step in move.steps if step.lap), None):
            yield self._lap_warning(lap)
        if self.hand.unseen and self.game.played.count(move.card) >= SUITS:
            yield self.stage.line("warn_fifth", card=card_name(move.card))

    def _lap_warning(self, step: Step) -> str:
        """A player who has counted right needs to know what stops them."""
        position, colour = self.game.position, colour_of(step.marble)
        space = HOME + 1 + step.count - position.board.steps_to_home(colour, step.origin)
        blocker = position.blocks_home(colour)
        if blocker is not None and position.places[blocker] <= space <= HOME + HOME_SPACES:
            return self.stage.line("warn_lap_blocked", marble=self.wording.marble(blocker))
        return self.stage.line("warn_lap")

    def _ask(self, draft: MoveDraft, question: Question) -> None:
        self.draft, self.question, self._supposed = draft, question, None
        self.channel.whisper(question.text, silently=self.on_board)

    def _best(self, *, doubted: bool) -> MoveDraft | None:
        if self.hand.unseen and not self.draft.card:
            self.stage.say("hint_needs_a_card")
            return None
        cards = {option.card for option in self.draft.pool or ()}
        hints = hint_questions(self.hand, self.wording, cards.pop() if len(cards) == 1 else self.draft.card)
        return replace(hints[0].answers[0].draft, doubted=doubted) if hints else None

    def _hint(self, *, again: bool) -> None:
        self.stage.hush()
        if not again or self.question.topic != "hint":
            if self.hand.unseen and not self.draft.card:
                self.stage.say("hint_needs_a_card")
                return
            self._hints = hint_questions(self.hand, self.wording, self.draft.card if self.hand.unseen else None)
        if self._hints:
            question = self._hints.pop(0)
            self._ask(question.draft, question)
        else:
            self.channel.whisper(self.stage.line("no_more_hints"))

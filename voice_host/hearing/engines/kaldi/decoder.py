"""Viterbi decoding over a prefix tree of phones: the best chain of texts, or the score of every text alone.

A phone takes one output of the network for its first frame, and another for each later one. Between two words of a
text, a later frame may be a pause instead.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voice_host.hearing.engines.kaldi.files import Array
from voice_host.hearing.spectra import Floats

ARPABET = "AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW V W Y Z ZH"
SILENCE = 1
PHONES = 167  # Kaldi numbers each phone four times: at a word's start, at its end, inside it, and alone
FIRST_SPOKEN = 11
IMPOSSIBLE = np.float32(-1e6)
_NUMBERS = {name: FIRST_SPOKEN + 4 * place for place, name in enumerate(ARPABET.split())}
_USUAL_FRAME = -1.0  # what a frame of speech that is still to be explained is expected to score


def phone_ids(*words: str) -> bytes:
    """The phones of words, each such as "N AY T", as the model numbers them."""
    ids = []
    for word in words:
        first, *rest = (_NUMBERS[name] for name in word.split())
        ids += [first, *(phone + 2 for phone in rest[:-1]), rest[-1] + 1] if rest else [first + 3]
    return bytes(ids)


@dataclass(frozen=True)
class Arc:
    index: int  # of a text's phone sequence
    start: int  # frames
    end: int


@dataclass(frozen=True)
class Trellis:
    """The best chain, with pauses allowed round its arcs, that ends just before each frame."""

    scores: Floats
    last_arcs: list[Arc | None]
    open_start: int  # where the best path, even one in the middle of a text, last left the chain
    lattice: list[list[tuple[Arc, float]]]  # for each frame, if asked for: the best arcs that end there, scored

    def arcs(self, end: int = -1) -> list[Arc]:
        found = []
        while arc := self.last_arcs[end]:
            found.append(arc)
            end = arc.start
        return found[::-1]


class Decoder:
    """Nodes are numbered a level at a time, so that each node's children lie together. Node 0 is the root."""

    def __init__(self, sequences: Sequence[bytes], priors: Sequence[float], outputs: Array) -> None:
        """`outputs[phone before, phone]` is that phone's two outputs of the network."""
        self.priors = np.array(priors, np.float32)
        lengths = np.array([len(sequence) for sequence in sequences], int)
        flat, starts = np.frombuffer(b"".join(sequences), np.uint8), np.cumsum(lengths) - lengths
        self._ends = np.zeros(len(sequences), np.intp)  # each text's last node, which no longer text shares
        self._ending: list[Array] = []  # the texts that end on each level
        keys, look_ahead = [np.array([2 * SILENCE])], [np.zeros(1, np.float32)]
        texts = np.arange(len(sequences))
        while len(texts):
            last = lengths[texts] == len(keys)
            steps = (self._ends[texts] * PHONES + flat[starts[texts] + len(keys) - 1]) * 2 + last
            level, nodes = np.unique(steps, return_inverse=True)
            look_ahead.append(np.full(len(level), IMPOSSIBLE))
            np.maximum.at(look_ahead[-1], nodes, self.priors[texts])
            self._ends[texts] = nodes + sum(map(len, keys))
            self._ending.append(texts[last][np.argsort(nodes[last])])
            keys.append(level)
            texts = texts[~last]
        self._parents, phones = np.divmod(np.concatenate(keys) // 2, PHONES)
        self._first_child = 1 + np.searchsorted(self._parents[1:], np.arange(len(phones) + 1)).astype(np.int32)
        self._look_ahead = np.concatenate(look_ahead)  # the best prior of any text below each node
        between_words = (phones >= FIRST_SPOKEN) & ((phones - FIRST_SPOKEN) % 2 == 1)
        between_words[self._ends] = False
        self._width = int(outputs.max()) + 1
        self._entering, staying = outputs[phones[self._parents], phones].T.astype(np.intp)
        self._staying = staying + between_words * self._width

    def chain(self, scores: Floats, pause: Floats, lattice_width: int = 0) -> Trellis:
        """Frame by frame, with no pruning. `scores` has a row a frame; `pause` is each frame's score as one."""
        held = np.full(len(self._parents), IMPOSSIBLE)
        starts = np.zeros(len(held), np.int16)
        best = np.zeros(len(scores) + 1, np.float32)
        last_arcs: list[Arc | None] = [None]
        lattice = []
        for frame, row in enumerate(self._with_pauses(scores, pause)):
            held[0], starts[0] = best[frame], frame
            entered, stayed = held.take(self._parents) + row.take(self._entering), held + row.take(self._staying)
            held, starts = np.maximum(entered, stayed), np.where(entered > stayed, starts.take(self._parents), starts)
            best[frame + 1], arc = best[frame] + pause[frame], last_arcs[-1]
            if len(self._ends):
                ending = held.take(self._ends) + self.priors
                index = int(ending.argmax())
                if ending[index] > best[frame + 1]:
                    best[frame + 1], arc = ending[index], Arc(index, int(starts[self._ends[index]]), frame + 1)
                if lattice_width:
                    kept = np.argpartition(ending, -lattice_width)[-lattice_width:]
                    firsts = starts[self._ends[kept]]
                    arcs = (Arc(*each, frame + 1) for each in zip(kept.tolist(), firsts.tolist(), strict=True))
                    lattice.append(
                        list(zip(arcs, (ending[kept] - self.priors[kept] - best[firsts]).tolist(), strict=True))
                    )
            last_arcs.append(arc)
        held[0], starts[0] = best[-1], len(scores)
        return Trellis(best, last_arcs, int(starts[(held + self._look_ahead).argmax()]), lattice)

    def each(self, scores: Floats, pause: Floats, before: Floats, beam: int) -> tuple[Array, Floats]:
        """The texts that stay in the beam, and a row for each: its score, less its prior, if it ended with each frame.

        It goes a level at a time. `scores` are at most 0, and `before[t]` is the score of all that precedes frame t.
        """
        likely = np.maximum(pause, _USUAL_FRAME)
        ahead = likely.sum() - np.cumsum(likely)
        by_output = np.ascontiguousarray(self._with_pauses(scores, pause).T)
        nodes, arriving = np.zeros(1, int), before[None, : len(scores)]
        texts, ends = [np.zeros(0, int)], [np.zeros((0, len(scores)), np.float32)]
        for ending in self._ending:
            counts = self._first_child[nodes + 1] - self._first_child[nodes]
            parents = np.repeat(np.arange(len(nodes)), counts)
            if not len(parents):
                break
            nodes = np.arange(len(parents)) + np.repeat(self._first_child[nodes] - np.cumsum(counts) + counts, counts)
            # The best frame at which to have entered each node, for every frame at once.
            stayed = np.cumsum(by_output[self._staying[nodes]], axis=1)
            entered = arriving[parents] + by_output[self._entering[nodes]] - stayed
            reached = stayed + np.maximum.accumulate(entered, axis=1)
            if len(nodes) > beam:
                promise = (reached + ahead).max(axis=1, initial=IMPOSSIBLE) + self._look_ahead[nodes]
                kept = np.sort(np.argpartition(-promise, beam)[:beam])
                nodes, reached = nodes[kept], reached[kept]
            places = np.minimum(np.searchsorted(nodes, self._ends[ending]), len(nodes) - 1)
            alive = nodes[places] == self._ends[ending]
            texts.append(ending[alive])
            ends.append(reached[places[alive]])
            arriving = np.hstack([np.full((len(nodes), 1), IMPOSSIBLE), reached])[:, :-1]
        return np.concatenate(texts), np.concatenate(ends)

    def _with_pauses(self, scores: Floats, pause: Floats) -> Floats:
        """Each output twice: as it is, and for a phone that a pause may follow."""
        scores = scores[:, : self._width]
        return np.hstack([scores, np.maximum(scores, pause[:, None])])


def align(sequence: bytes, outputs: Array, scores: Floats, before: Floats, after: Floats) -> tuple[int, int]:
    """The first frame of one text on its best path, and the frame after its last."""
    arriving, entries = before[: len(scores)], []
    for earlier, phone in itertools.pairwise([SILENCE, *sequence]):
        entering, staying = scores[:, outputs[earlier, phone]].T
        stayed = np.cumsum(staying)
        entries.append(arriving + entering - stayed)
        reached = stayed + np.maximum.accumulate(entries[-1])
        arriving = np.concatenate([[IMPOSSIBLE], reached[:-1]])
    start = end = int((reached + after).argmax()) + 1
    for entry in reversed(entries):
        start = int(entry[: max(start, 1)].argmax())
    return start, end


def backward(sequences: Sequence[bytes], outputs: Array, scores: Floats, pause: Floats, rest: Floats) -> Floats:
    """A row for each text: the score of all from each frame on, if that is a pause, the text and then the rest.

    `rest[t]` is the score of all from frame t on. Like each row, it has one more number than there are frames.
    """
    rows = np.tile(rest, (len(sequences), 1))
    for back in range(1, max(map(len, sequences)) + 1):
        texts = [at for at, each in enumerate(sequences) if len(each) >= back]
        pairs = np.array([(SILENCE, *sequences[at])[-back - 1 :][:2] for at in texts])
        entering, staying = (scores[:, each].T for each in outputs[pairs[:, 0], pairs[:, 1]].T)
        stayed = np.cumsum(staying, axis=1)
        rows[texts, :-1] = entering - stayed + _best_from_then_on(stayed + rows[texts, 1:])
        rows[texts, -1] = IMPOSSIBLE
    paused = np.insert(np.cumsum(pause), 0, 0)
    return np.asarray(_best_from_then_on(rows + paused) - paused, np.float32)


def _best_from_then_on(rows: Floats) -> Floats:
    return np.maximum.accumulate(rows[:, ::-1], axis=1)[:, ::-1]

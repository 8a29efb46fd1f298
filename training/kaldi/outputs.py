"""Works out which of the network's outputs stand for which phones."""

import struct

import numpy as np

from voice_host.hearing.engines.kaldi.decoder import FIRST_SPOKEN, PHONES


def _records(data: bytes, at: int, count: int, width: int) -> np.ndarray:
    return np.frombuffer(data, "<i4", count * width, at).reshape(count, width)


def phone_outputs(model: bytes, graph: bytes) -> np.ndarray:
    """`[phone before, phone]` gives a phone's two outputs. The model omits this table, but its graph implies it."""
    at = model.index(b"<Tuples> ") + 9
    count = struct.unpack_from("<xi", model, at)[0]
    kinds = np.frombuffer(model, [("size", "u1"), ("value", "<i4")], 4 * count, at + 5)["value"].reshape(count, 4)
    at = graph.index(b"standard", graph.index(b"const")) + 8
    state_count, arc_count = struct.unpack_from("<24xqq", graph, at)
    states, arcs = _records(graph, at + 40, state_count, 5), _records(graph, at + 40 + 20 * state_count, arc_count, 4)
    source, label, target = np.repeat(np.arange(state_count), states[:, 2]), arcs[:, 0], arcs[:, 3]
    sounded = (label > 0) & (label <= 2 * count)
    entering = sounded & (label % 2 == 0)
    kind = kinds[label[entering] // 2 - 1]
    just_heard = np.zeros((state_count, PHONES), bool)
    just_heard[target[entering], kind[:, 0]] = True
    for _ in range(4):
        np.logical_or.at(just_heard, target[~sounded], just_heard[source[~sounded]])
    arc, before = np.nonzero(just_heard[source[entering]])
    table = np.full((PHONES, PHONES, 2), -1, np.int16)
    table[before, kind[arc, 0]] = kind[arc, 2:]
    table[:, :FIRST_SPOKEN] = kinds[0, 2:]
    return _filled(table)


def _filled(table: np.ndarray) -> np.ndarray:
    """A pair that no word of Vosk's holds borrows from the same two sounds at another place in a word."""
    sound = (np.arange(PHONES) - FIRST_SPOKEN) // 4
    known = np.argwhere(table[..., 0] >= 0)
    for before, phone in np.argwhere(table[..., 0] < 0):
        same = known[sound[known[:, 1]] == sound[phone]]
        likeness = 2 * (sound[same[:, 0]] == sound[before]) + (same[:, 1] == phone)
        table[before, phone] = table[tuple(same[likeness.argmax()])]
    return table

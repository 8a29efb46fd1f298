"""Voices, real and synthetic, in the simulated room of the hearing benchmark."""

import functools
import sys

from bench.hearing.rooms import RECORDINGS, catalogue
from bench.voices import said_by

sys.path.insert(0, str(RECORDINGS))
import scene
from scene import Scene

scene.LEAD_S = 4.0  # of the room alone, as in party.py: in play the host has had time to learn it


@functools.cache
def clips_for(use, *kinds):
    return [row for row in catalogue(RECORDINGS) if row["use"] == use and row["kind"] in kinds]


tuning_clips = functools.partial(clips_for, "tuning")


def synthetic(text, speaker):
    """A name that stands for a clip."""
    return f"say:{speaker}:{text}"


class Room(Scene):
    def __init__(self):
        super().__init__(RECORDINGS)
        self.trials = [{"kind": "talk", "clips": [row["path"]]} for row in tuning_clips("chatter")]  # the babble

    def clip(self, path):
        if not path.startswith("say:"):
            return super().clip(path)
        _, speaker, text = path.split(":", 2)
        return said_by(int(speaker), text).astype(float)

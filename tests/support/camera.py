"""A simulated camera and a watch on it, with no table."""

import numpy as np

from faceup.simulator.stage import Stage
from faceup.vision.reading.readings import ANY
from faceup.vision.tracking.watch import Watch

RATE = 30


class Camera:
    def __init__(self, reader, viewpoint=None, **stage):
        self.stage, self.now = Stage(np.random.default_rng(1), width=960, **stage), 0.0
        self.watch = Watch(reader, self.stage.frame(), self.now, viewpoint=viewpoint)
        self.until_rest()

    def play(self, frames):
        rests = []
        for frame in frames:
            self.now += 1 / RATE
            rests += filter(None, [self.watch.see(frame, self.now)])
        return rests

    def thrown(self, frames):
        """The faces of each throw in these frames, and in a second more of the last one."""
        frames = list(frames)
        return [
            faces(rest.thrown) for rest in self.play(frames + frames[-1:] * RATE) if rest.thrown
        ]

    def until_rest(self):
        """The next rest, and how long the picture had been still by then."""
        began, frame = self.now, self.stage.frame()
        while not (rests := self.play([frame])):
            assert self.now < began + 5
        return rests[0], self.now - began

    def throw(self, dice):
        self.play(self.stage.throw(dice, frames=4))
        return self.until_rest()


def faces(dice):
    """With a question mark for each that is not sure."""
    readings = [die.read(ANY) for die in dice]
    return sorted(each.face if each.sure else "?" for each in readings)

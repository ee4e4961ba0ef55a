"""One die, for as long as it lies in one place."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from faceup.arrays import Array
from faceup.vision.reading.reader import FOUND
from faceup.vision.reading.sighting import Sighting
from faceup.vision.tracking.frames import Frame
from faceup.vision.tracking.identity import FOLLOWED, SAME, Appearance
from faceup.vision.tracking.rests import LyingDie

# In seconds. Each lies a little before a frame, at 30 a second.
FIRST_LOOK, NEXT_LOOK = 0.06, 0.09  # after a die stops; and between two looks
AT_REST = 0.26  # longer than a die hangs on an edge before it tips
FOCUS_WAIT = 1.0
BLURRED = 0.4
HELD, TOUCHED = 0.33, 0.04  # the share of a die's surroundings that a hand fills
PLAINLY = 3.0  # the logarithm of the odds that it is a die, for what shows no numeral
MOST_SIGHTINGS = 3


@dataclass(eq=False)
class Track:
    die: LyingDie
    appearance: Appearance
    scale: float  # of a thumbnail, against the picture
    stopped: float  # when it came to rest here
    found: float  # when it was first read
    seen: float  # when it was last seen to lie here
    looked: float  # when it was last read
    visible: bool = True
    grabbed: bool = False  # a hand was there when it was lost from view
    covered: bool = False  # when it was given up, its place did not show the floor
    free: bool = False  # it has been seen to lie here with no hand holding it

    @classmethod
    def of(cls, die: LyingDie, frame: Frame, stopped: float) -> "Track":
        appearance = Appearance(frame.picture, die.place)
        return cls(die, appearance, frame.scale, stopped, frame.time, frame.time, frame.time)

    @property
    def centre(self) -> Array:
        """In a thumbnail, as is the width."""
        return np.asarray((np.array(self.die.place[:2]) + 0.5) * self.scale - 0.5)

    @property
    def width(self) -> float:
        return self.die.place[2] * self.scale

    @property
    def presence(self) -> float:
        return max(seen.presence for seen in self.die.sightings)

    @property
    def numbered(self) -> bool:
        return (self.die.design() or "")[:1].isdigit()

    @property
    def blurred(self) -> bool:
        return self.die.sightings[0].blur > BLURRED

    @property
    def plain(self) -> bool:
        """Whether it is a die by its looks alone."""
        return self.presence > (FOUND if self.numbered else PLAINLY)

    @property
    def unmistakable(self) -> bool:
        """Whether it shows a numeral, and is far more like a die than a cloth's figures are."""
        return self.numbered and self.presence > 3 * PLAINLY

    @property
    def lain(self) -> bool:
        """Whether it has been seen to keep still for so long that it can't have been rolling."""
        return self.seen - self.stopped >= AT_REST - NEXT_LOOK

    def follow(self, frame: Frame, stirred: bool) -> None:
        """It is visible while both its outline and its face are as they were."""
        if stirred:
            self.visible = self.appearance.is_in(frame.picture, FOLLOWED if self.visible else SAME)
        if self.visible:
            self.seen = frame.time

    def held_by(self, hand: Array) -> bool:
        """A knuckle may pass for a die, but shows no numeral."""
        return self.share(hand, 1.2) > (HELD if self.numbered else TOUCHED)

    def needs_a_look(self, now: float) -> bool:
        hunting = self.blurred and now - self.stopped < FOCUS_WAIT
        return self.visible and (len(self.die.sightings) < 2 or hunting)

    def look(self, seen: Sighting, frame: Frame) -> None:
        sightings = (seen, *self.die.sightings)[:MOST_SIGHTINGS]
        self.die, self.looked = replace(self.die, sightings=sightings), frame.time
        self.appearance = Appearance(frame.picture, self.die.place)

    def share(self, mask: Array, widths: float) -> float:
        """How much a mask covers of the square that reaches so far from its centre."""
        x, y = self.centre
        square = within(mask, x, y, self.width * widths)
        return np.count_nonzero(square) / square.size

    def paint(self, mask: Array, widths: float, value: int = 1) -> Array:
        x, y = self.centre.round().astype(int).tolist()
        return cv2.circle(mask, (x, y), round(self.width * widths), value, -1)


def within(values: Array, x: float, y: float, reach: float) -> Array:
    """The values in a square; never none."""
    height, width = values.shape[:2]
    left, top = min(max(0, round(x - reach)), width - 1), min(max(0, round(y - reach)), height - 1)
    return values[top : max(top, round(y + reach)) + 1, left : max(left, round(x + reach)) + 1]

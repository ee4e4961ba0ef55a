"""One die, for as long as it lies in one place."""

from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from faceup.arrays import Array
from faceup.vision.patterns import ALIKE, pattern
from faceup.vision.rests import LyingDie
from faceup.vision.sighting import Sighting
from faceup.vision.tracking.frames import Frame

MOST_SIGHTINGS = 3
SAME = 0.94  # a die that was lost from view must be so alike, as its twin may have landed there


@dataclass(eq=False)
class Track:
    die: LyingDie
    scale: float  # of a thumbnail, against the picture
    stopped: float  # when it came to rest here
    seen: float  # when it was last seen to lie here
    looked: float  # when it was last read
    visible: bool = True
    _patterns: list[Array] = field(default_factory=list)

    @classmethod
    def of(cls, die: LyingDie, frame: Frame, stopped: float) -> "Track":
        track = cls(die, frame.scale, stopped, frame.time, frame.time)
        track._patterns = track._in(frame)
        return track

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

    def shown_by(self, frame: Frame) -> bool:
        """Whether both its outline and its face are as they were."""
        alike = ALIKE if self.visible else SAME
        pairs = zip(self._in(frame), self._patterns, strict=True)
        return all(now @ before > alike for now, before in pairs)

    def look(self, seen: Sighting, frame: Frame) -> None:
        sightings = (seen, *self.die.sightings)[:MOST_SIGHTINGS]
        self.die, self.looked = replace(self.die, sightings=sightings), frame.time
        self._patterns = self._in(frame)

    def share(self, mask: Array, widths: float) -> float:
        """How much a mask covers of the square that reaches so far from its centre."""
        return share(mask, *self.centre, self.width * widths)

    def paint(self, mask: Array, widths: float, value: int = 1) -> Array:
        x, y = self.centre.round().astype(int).tolist()
        return cv2.circle(mask, (x, y), round(self.width * widths), value, -1)

    def _in(self, frame: Frame) -> list[Array]:
        x, y, width = self.die.place
        return [pattern(frame.picture, x, y, each) for each in (width, 0.65 * width)]


def within(values: Array, x: float, y: float, reach: float) -> Array:
    """The values in a square; never none."""
    height, width = values.shape[:2]
    left, top = min(max(0, round(x - reach)), width - 1), min(max(0, round(y - reach)), height - 1)
    return values[top : max(top, round(y + reach)) + 1, left : max(left, round(x + reach)) + 1]


def share(mask: Array, x: float, y: float, reach: float) -> float:
    square = within(mask, x, y, reach)
    return np.count_nonzero(square) / square.size

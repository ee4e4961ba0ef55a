"""What has been learned of one camera: which way is up for it, and whether it mirrors."""

import math
import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from faceup.arrays import Array, Picture
from faceup.vision.area import Area
from faceup.vision.reading import mirror
from faceup.vision.reading.reader import scene_slant
from faceup.vision.reading.sighting import Sighting
from faceup.vision.reading.slant import KNOWN, Slant

Lean = tuple[float, float]  # degrees by which up leans to the picture's right and bottom
TURNED = 4  # degrees by which gravity changes when a phone has been moved
SURELY_A_DIE = 3.0  # the logarithm of the odds
STRONG, FEWEST_STRONG = 6, 60  # a detail that is no noise; and how many of them tell a view
MOST_DICE = 64


@dataclass(frozen=True, eq=False)
class Remembered:
    lean: Lean
    view: Array  # a grey thumbnail of the bare table's details, about 128

    def shows(self, view: Array) -> bool:
        """Whether another view is plainly from the same place."""
        strength = np.abs(self.view.astype(int) - 128)
        strong = strength > STRONG
        if view.shape != self.view.shape or strong.sum() < FEWEST_STRONG:
            return False
        apart = np.abs(view.astype(int) - self.view)[strong]
        return bool((apart < strength[strong] / 2).mean() > 0.6)


class Viewpoint:
    """It outlasts gaps in the pictures. `told` may be called from any thread."""

    def __init__(self, given: Slant | None = None, remembered: Remembered | None = None) -> None:
        self._given, self.remembered = given, remembered
        self._gravity: Lean | None = None
        self._slant: Slant | None = None  # None until a picture has been seen from this place
        self._dice: deque[Sighting] = deque(maxlen=MOST_DICE)
        self._for_mirror: dict[str, float] = {}
        self._lock = threading.Lock()

    def begin(self, view: Array) -> None:
        """A new run of frames, which may be from the same place as the last."""
        self.moved(self.remembered if self.remembered and self.remembered.shows(view) else None)
        self._for_mirror = {}

    def moved(self, remembered: Remembered | None = None) -> None:
        with self._lock:
            self._slant, self.remembered = None, remembered
            self._dice.clear()

    def sense(self, gravity: Lean | None) -> None:
        """What a phone's sensor says."""
        if gravity and (not self._gravity or math.dist(gravity, self._gravity) > TURNED):
            self.moved(None if self._gravity else self.remembered)
            self._gravity = gravity

    def slant(self, picture: Picture, area: Area) -> Slant:
        with self._lock:
            if self._slant is None:
                self._slant = self._given or scene_slant(picture, area)
                hints = [self._gravity, self.remembered.lean if self.remembered else None]
                for lean in filter(None, hints):
                    self._slant = self._slant.near(lean)
            return self._slant

    def learn(self, dice: Sequence[Sighting]) -> None:
        """From dice that have not been seen as they lie before."""
        with self._lock:
            for seen in dice:
                if self._slant and seen.tilt and seen.presence > SURELY_A_DIE:
                    self._slant = self._slant.with_dice(seen.tilt.likelihood())
                    self._dice.append(seen)
                # Once for each numeral, since a symbol may look like a mirrored one every time.
                if seen.looks and seen.looks.for_mirror:
                    self._for_mirror[seen.looks.clearest[0]] = seen.looks.for_mirror

    def told(self, seen: Sighting, top: int) -> None:
        """A person has said which face of a die is on top."""
        with self._lock:
            if self._slant and seen.tilt and seen in self._dice:
                self._slant = self._slant.with_dice(
                    seen.tilt.likelihood(top) / seen.tilt.likelihood()
                )
                self._dice.remove(seen)

    def keep(self, view: Array) -> None:
        """Remembers the slant with the view that it holds for, once it is known."""
        with self._lock:
            if self._slant and self._slant.doubt < KNOWN:
                lean, old = self._slant.lean, self.remembered
                if not (old and math.dist(old.lean, lean) < 2 and old.shows(view)):
                    self.remembered = Remembered(lean, view)

    @property
    def mirror_odds(self) -> float:
        return mirror.UNLIKELY + max(0, sum(self._for_mirror.values()))

    @property
    def mirrored(self) -> bool:
        return self.mirror_odds > mirror.SETTLED

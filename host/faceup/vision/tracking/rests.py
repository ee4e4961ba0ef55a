"""The tray at rest, and the dice that lie in it."""

import secrets
from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from faceup.arrays import Picture
from faceup.vision import pictures
from faceup.vision.reading.confidence import Confidence
from faceup.vision.reading.kinds import identify
from faceup.vision.reading.network import softmax
from faceup.vision.reading.reader import Reader
from faceup.vision.reading.readings import ExpectedDice, Reading, Reason
from faceup.vision.reading.sighting import Sighting
from faceup.vision.reading.slant import Slant
from faceup.vision.reading.taught import likenesses
from faceup.vision.tracking import surroundings
from faceup.vision.tracking.identity import Place
from faceup.vision.tracking.viewpoint import Viewpoint

RIVAL = 0.4  # a frame that is this confident of another face leaves the die in doubt
CLEAR_DESIGN, CLEAR_SHAPE = 0.7, 0.99
SAME_TILT = 10  # degrees
SYMBOL = "symbol"
OTHER_SYMBOL, SAME_SYMBOL = 0.4, 0.6  # likenesses


@dataclass(frozen=True, eq=False)
class LyingDie:
    """One die, as one or more frames showed it. It is read once the expected dice are known."""

    sightings: tuple[Sighting, ...]
    confidence: Confidence
    viewpoint: Viewpoint | None = None  # of the camera that saw it, unless that was a photograph
    landed: float = 0  # 0 unless it was seen to be thrown
    id: str = field(default_factory=lambda: secrets.token_hex(6))

    @property
    def place(self) -> tuple[float, float, float]:
        pose = self.sightings[0].pose
        return pose.spot.x, pose.spot.y, pose.spot.width

    def known_as(self, name: str) -> "LyingDie":
        return replace(self, id=name)

    def apart(self, other: "LyingDie") -> float:
        """In die widths."""
        (x, y, width), (u, v, _) = self.place, other.place
        return float(np.hypot(x - u, y - v) / width)

    def differs(self, other: "LyingDie") -> bool:
        """Whether the two clearly show different faces, or are of different shapes."""
        if self.design() == other.design() == SYMBOL and self._likeness(other) < OTHER_SYMBOL:
            return True
        return any(
            mine and theirs and mine != theirs
            for mine, theirs in ((self.design(), other.design()), (self._solid(), other._solid()))
        )

    def only_slid(self, other: "LyingDie") -> bool:
        """Whether the two seem to show one face, and to lie as flat, however unclear they are."""
        mine, theirs = self.sightings[0], other.sightings[0]
        if self.differs(other) or not (mine.looks and theirs.looks and mine.tilt and theirs.tilt):
            return False
        same_face = mine.looks.clearest[0] == theirs.looks.clearest[0]
        if same_face and mine.looks.clearest[0] == SYMBOL:
            same_face = self._likeness(other) > SAME_SYMBOL
        return same_face and abs(mine.tilt.angle - theirs.tilt.angle) < SAME_TILT

    def read(self, dice: ExpectedDice) -> Reading:
        """The best frame's reading, unless another frame has a face of its own to offer."""
        readings = [identify(s, dice, self.confidence, bool(self.landed)) for s in self.sightings]
        best = max(readings, key=lambda reading: reading.confidence)
        rivals = [
            each
            for each in readings
            if each.face and each.confidence > RIVAL
            if each.guesses[0] not in best.guesses or each.shape not in (None, best.shape)
        ]
        if not rivals:
            return best
        guesses = [*best.guesses[:1], *(each.guesses[0] for each in rivals), *best.guesses]
        best = best.of(list(dict.fromkeys(guesses)))
        shape = best.shape if all(each.shape == best.shape for each in rivals) else None
        return replace(best, reason=Reason.UNCLEAR, narrowed=False, shape=shape)

    def confirm(self, face: str) -> None:
        """A person has said what it shows. That tells which of its faces is on top."""
        names = (face, f"{face} pips", *(["0"] if face == "10" else []))
        for seen in self.sightings if self.viewpoint else ():
            showing = [at for at, looks in seen.faces.items() if looks.clearest[0] in names]
            if self.viewpoint and len(showing) == 1:
                self.viewpoint.told(seen, showing[0])

    def _likeness(self, other: "LyingDie") -> float:
        """Of their tops. A design says only that a face has a symbol, and not which."""
        views = [die.sightings[0].face_view() for die in (self, other)]
        return float(likenesses([view for view in views if view is not None])[0, -1])

    def _solid(self) -> str | None:
        pose = self.sightings[0].pose
        return pose.shape.replace("d100", "d10") if softmax(pose.kind).max() > CLEAR_SHAPE else None

    def design(self) -> str | None:
        """What its top clearly shows, if anything."""
        looks = self.sightings[0].looks
        if looks is None:
            return None
        design, chance = looks.clearest
        return design if chance > CLEAR_DESIGN else None


@dataclass(frozen=True, eq=False)
class Rest:
    time: float
    picture: Picture
    dice: Sequence[LyingDie]
    thrown: Sequence[LyingDie] = ()
    tipped: Sequence[LyingDie] = ()
    knocked: Sequence[LyingDie] = ()
    complaints: Sequence[str] = ()
    whole: bool = False  # all of it may be shown, as it is a marked tray or the user's own file

    @property
    def size(self) -> tuple[int, int]:
        return self.picture.shape[1], self.picture.shape[0]

    @cached_property
    def window(self) -> surroundings.Window:
        """The part of the picture that the photo has."""
        return surroundings.window(self.size, [] if self.whole else [d.place for d in self.dice])

    def photo(self, without: Container[str] = ()) -> bytes:
        """`without` has the ids of dice that are to be painted over."""
        left, top, width, height = self.window
        shown, secret = list[Place](), list[Place]()
        for die in self.dice:
            x, y, across = die.place
            (secret if die.id in without else shown).append((x - left, y - top, across))
        kept = surroundings.covered(self.picture[top : top + height, left : left + width], secret)
        return pictures.jpeg(kept if self.whole else surroundings.painted(kept, shown))


def dice_in(
    picture: Picture, reader: Reader, own: ExpectedDice, slant: Slant | None = None
) -> list[LyingDie]:
    """Those of a photograph, which may be of the user's `own` dice."""
    return [LyingDie((seen,), reader.confidence) for seen in reader.dice_in(picture, own, slant)]

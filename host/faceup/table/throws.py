"""A throw, and the dice that lie in the tray, as they are read before any check is known.

The journal stores these classes as they are, so a change to one needs a new version of its records.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot

from faceup.dice.faces import DiceSet
from faceup.dice.standard import TENS
from faceup.table.record import UNTOLD, EventIds
from faceup.table.tray import TrayDie

ANY_DICE = DiceSet("any", "any", ())
# In die widths.
STAYED, NUDGED = 0.3, 1.5


@dataclass(frozen=True)
class SeenDie:
    id: str
    shape: str | None  # None where that is in doubt
    face: str | None
    sure: bool
    x: float  # in pixels
    y: float
    width: float

    @classmethod
    def of(cls, die: TrayDie, in_play: Sequence[DiceSet]) -> "SeenDie":
        """Read as a standard die, or failing that as one of the sets that are in play."""
        reading = die.read(ANY_DICE)
        if reading.reason:
            others = (die.read(dice) for dice in in_play if dice.name != dice.shape)
            reading = next((each for each in others if not each.reason), reading)
        face, place = next(iter(reading.likely), None), (reading.x, reading.y, reading.width)
        return cls(die.id, reading.shape, face, not reading.reason, *map(float, place))


@dataclass(frozen=True)
class Throw:
    id: int
    time: float
    dice: tuple[SeenDie, ...]
    event: EventIds = UNTOLD

    @property
    def total(self) -> int | None:
        """None unless every die surely shows a number. A tens die and a d10 are a d100."""
        worths = [int(d.face) for d in self.dice if d.sure and d.face and d.face.isdigit()]
        if len(worths) < len(self.dice):
            return None
        by_shape = {die.shape: worth for die, worth in zip(self.dice, worths, strict=True)}
        if len(worths) == 2 and by_shape.keys() == {"d10", TENS.shape}:
            return by_shape[TENS.shape] + by_shape["d10"] % 10 or 100
        return sum(worths)


@dataclass(frozen=True)
class Glimpse:
    """Dice that have only just stopped, and may yet tip. They are shown, and never stored."""

    dice: tuple[SeenDie, ...] = ()


@dataclass(frozen=True)
class Layout:
    """Where the dice lay at one rest."""

    size: tuple[int, int]  # of the picture
    dice: tuple[SeenDie, ...]

    def recognise(self, later: "Layout") -> dict[str, str]:
        """For each die that is still there after a gap in the pictures: its new id, and its old."""

        def apart(old: SeenDie, new: SeenDie) -> float:
            # In a picture that is framed anew, only the faces can tell.
            same_frame = self.size == later.size
            return hypot(old.x - new.x, old.y - new.y) / new.width if same_frame else STAYED

        def may_be(old: SeenDie, new: SeenDie) -> bool:
            if (old.shape, old.face) == (new.shape, new.face):
                return apart(old, new) < NUDGED
            return apart(old, new) < STAYED and not (old.sure and new.sure)

        pairs = [(old, new) for old in self.dice for new in later.dice if may_be(old, new)]
        names: dict[str, str] = {}
        for old, new in sorted(pairs, key=lambda pair: apart(*pair)):
            if new.id not in names and old.id not in names.values():
                names[new.id] = old.id
        return names

"""What the camera makes of one die."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple, Protocol


class ExpectedDice(Protocol):
    """The dice that are expected in a picture."""

    @property
    def shape(self) -> str: ...

    @property
    def faces(self) -> Sequence[str]: ...


@dataclass(frozen=True)
class AnyDice:
    """Standard dice of every shape."""

    shape: str = "any"
    faces: tuple[str, ...] = ()


ANY = AnyDice()
STANDARD_FACES = {
    **{f"d{n}": tuple(str(face + 1) for face in range(n)) for n in (4, 6, 8, 10, 12, 20)},
    "d100": tuple(f"{tens}0" for tens in range(10)),
}


class Reason(StrEnum):
    COCKED = "cocked"
    SLANT = "slant"
    BLURRED = "blurred"
    GLARE = "glare"
    CUT_OFF = "cut off"
    WRONG_SHAPE = "wrong shape"
    NOT_A_FACE = "not a face of these dice"
    SIX_OR_NINE = "6 or 9"
    WHICH_KIND = "which kind"
    UNCLEAR = "unclear"


class Guess(NamedTuple):
    kind: str  # the name of a user's own dice, or nothing for a plain die
    face: str


@dataclass(frozen=True)
class Reading:
    x: float
    y: float
    width: float
    likely: tuple[str, ...]  # likeliest first; empty when it is none of the expected dice
    confidence: float  # that the first of them is right
    reason: Reason | None  # why it is unsure
    foreign: bool = False  # surely not one of the expected dice, so nobody need be asked
    narrowed: bool = False  # unsure, but surely one of the likely faces
    shape: str | None = None  # None where that is in doubt
    kinds: tuple[str, ...] | None = None  # one for each likely face, where there are own dice

    @property
    def guesses(self) -> list[Guess]:
        return list(map(Guess, self.kinds or [""] * len(self.likely), self.likely))

    def of(self, guesses: Sequence[Guess]) -> "Reading":
        kinds, likely = tuple(g.kind for g in guesses), tuple(g.face for g in guesses)
        return replace(self, kinds=None if self.kinds is None else kinds, likely=likely)

    @property
    def kind(self) -> str | None:
        return self.kinds[0] or None if self.kinds else None

    @property
    def face(self) -> str | None:
        return self.likely[0] if self.likely else None

    @property
    def sure(self) -> bool:
        return self.reason is None

    def as_json(self, zoom: int = 1) -> dict[str, Any]:
        """`zoom` undoes the shrinking of a large picture."""
        likely = list(dict.fromkeys(self.likely))
        doubt = {} if self.sure else {"reason": str(self.reason), "likely": likely}
        return {
            "shape": self.shape,
            **({} if self.kinds is None else {"die": self.kind}),
            "face": self.face,
            "x": round(self.x * zoom),
            "y": round(self.y * zoom),
            "width": round(self.width * zoom),
            "confidence": round(self.confidence, 4),
            "sure": self.sure,
            **doubt,
        }

"""Dice, the pools that they are thrown in, and the sets that a camera may see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from faceup.dice.standard import GOFIRST, RENUMBERED, STAR

# The faces so far: one sequence for each pool, any of which may be short or missing.
Thrown = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Die:
    name: str
    shape: str
    faces: tuple[str, ...]  # lowest first
    under_star: str = ""  # the face that a star has replaced

    def starred(self) -> "Die":
        """The same die, with a star in place of its top face."""
        return Die(self.name, self.shape, (*self.faces[:-1], STAR), self.faces[-1])


@dataclass(frozen=True)
class Pool:
    """Dice that are read together. A special die comes first."""

    name: str  # empty for a check's only pool
    dice: tuple[Die, ...]
    optional: bool = False
    side: int = 0  # 1 for the second side of an opposed roll
    first_apart: bool = False  # the first die looks like the rest, so it is thrown on its own
    owner: str = ""  # who throws it, where a side of an opposed roll has a name

    @property
    def faces(self) -> tuple[str, ...]:
        """Every face that some die of the pool has."""
        return tuple(dict.fromkeys(face for die in reversed(self.dice) for face in die.faces))


def numerals(numbers: Iterable[int]) -> tuple[str, ...]:
    return tuple(str(number) for number in numbers)


D10 = Die("d10", "d10", numerals(range(1, 11)))
D12 = Die("d12", "d12", numerals(range(1, 13)))

RENUMBERED_ATTACK, RENUMBERED_DEFENCE = RENUMBERED
GOFIRST_ATTACK, GOFIRST_DEFENCE = GOFIRST

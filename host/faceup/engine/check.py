"""What every check can do: name its pools, vet a throw, resolve it, and give its odds."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from faceup.dice.standard import DiceSet
from faceup.engine.dice import Pool, Thrown
from faceup.engine.outcome import Odds, Outcome
from faceup.errors import FaceupError
from faceup.words import count, either, quote


@dataclass(frozen=True)
class Check(ABC):
    text: str  # canonical notation, which parses back to an equal check
    title: str  # a few words for a display

    @property
    @abstractmethod
    def dice_set(self) -> DiceSet: ...

    @property
    def numbers(self) -> dict[str, Any]:
        """Those of the outcome's numbers that are known before the throw."""
        return {}

    @property
    def sides(self) -> tuple["Check", ...]:
        """Each side of an opposed roll as a check of its own; otherwise just this check."""
        return (self,)

    def between(self, first: str, second: str) -> "Check":
        """The same check, which calls the sides of an opposed roll by these names."""
        return self

    @abstractmethod
    def pools(self, thrown: Thrown = ()) -> tuple[Pool, ...]:
        """Every pool that the check needs or offers, given the faces so far."""

    @abstractmethod
    def odds(self) -> Odds: ...

    def accept(self, thrown: Thrown) -> None:
        """Refuse faces that could not be part of a throw for this check. Some may be missing."""
        pools = self.pools(thrown)
        for pool, faces in zip(pools, thrown, strict=False):
            self._accept_pool(pool, faces)
        if any(thrown[len(pools) :]):
            raise FaceupError(self._why_no_more_pools(thrown))

    def resolve(self, thrown: Thrown) -> Outcome:
        """The outcome of a complete throw. An optional pool that is left out was declined."""
        self.accept(thrown)
        complete = []
        for index, pool in enumerate(self.pools(thrown)):
            faces = thrown[index] if index < len(thrown) else ()
            if len(faces) == len(pool.dice):
                complete.append(faces)
            elif faces or not pool.optional:
                raise _miscount(pool, faces)
        return self._outcome(complete)

    @abstractmethod
    def _outcome(self, thrown: Thrown) -> Outcome:
        """The game's rule, for a throw that is known to be valid and complete."""

    def _accept_pool(self, pool: Pool, faces: Sequence[str]) -> None:
        if len(faces) > len(pool.dice):
            raise _miscount(pool, faces)
        for face in faces:
            if face not in pool.faces:
                raise FaceupError(self._why_no_face(pool, face))

    def _why_no_face(self, pool: Pool, face: str) -> str:
        return f"The {pool.dice[-1].name} has no face {quote(face)}. It shows {either(pool.faces)}."

    def _why_no_more_pools(self, thrown: Thrown) -> str:
        needed = count(len(self.pools(thrown)), "pool", "pools")
        return (
            f"This check takes {needed} of dice, not {len(thrown)}. "
            "Commas separate faces, and / separates pools."
        )


def _miscount(pool: Pool, faces: Sequence[str]) -> FaceupError:
    subject = pool.owner or (f"The {pool.name}" if pool.name else "This check")
    needed = count(len(pool.dice), "die", "dice")
    given = count(len(faces), "face was", "faces were")
    return FaceupError(f"{subject} needs {needed}, but {given} given.")

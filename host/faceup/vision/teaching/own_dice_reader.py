"""Gives the table a user's own dice, and reads them when one lies in the tray."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from faceup.dice.declared import tidied, word
from faceup.dice.standard import dice_sets
from faceup.dice.store import DiceStore
from faceup.errors import FaceupError
from faceup.vision.reading.readings import ANY, ExpectedDice, Reading
from faceup.words import unknown


class OwnDiceReader(DiceStore):
    def expected(self, name: str) -> ExpectedDice:
        """What the reader is to look for. A user's own dice come before a standard name."""
        from faceup.vision.teaching import recognising

        standard: dict[str, ExpectedDice] = {**dice_sets(), "any": ANY}
        if tidied(name) in (own := self.names()):
            return recognising.expected(self.own(name))
        if tidied(name) not in standard:
            raise unknown("set of dice", word(name, "dice"), [*standard, *own])
        return standard[tidied(name)]

    def every_set(self) -> list[ExpectedDice]:
        """A set whose file is broken is left out, as it is refused wherever it is named."""
        sets = []
        for name in self.names():
            with suppress(FaceupError):
                sets.append(self.expected(name))
        return sets

    def symbols(self, name: str) -> Mapping[str, str]:
        faces = self.own(name).declared
        return {
            worth: " or ".join(faces.faces_worth(worth))
            for face, worth in faces.worths.items()
            if face != worth
        }

    def read(self, die: Any, names: Sequence[str]) -> tuple[Reading, int | None]:
        from faceup.vision.teaching import (
            recognising,  # OpenCV is loaded only when there is a picture
        )

        return recognising.by_worth(die, [self.own(name) for name in names])

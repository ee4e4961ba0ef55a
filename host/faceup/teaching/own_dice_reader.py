"""Gives the table a user's own dice, and reads them when one lies in the tray."""

from collections.abc import Sequence
from typing import Any

from faceup.dice.store import DiceStore
from faceup.table.tray import Reading


class OwnDiceReader(DiceStore):
    def read(self, die: Any, names: Sequence[str]) -> tuple[Reading, int | None]:
        from faceup.teaching import recognising  # OpenCV is loaded only when there is a picture

        return recognising.by_worth(die, [self.own(name) for name in names])

"""The tray as the table sees it: what a camera tells it each time the dice come to rest."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from faceup.dice.faces import DiceSet
from faceup.engine.notation import OwnDice


class Reading(Protocol):
    @property
    def x(self) -> float: ...

    @property
    def y(self) -> float: ...

    @property
    def width(self) -> float: ...

    @property
    def shape(self) -> str | None: ...

    @property
    def likely(self) -> tuple[str, ...]: ...

    @property
    def reason(self) -> str | None:
        """Why the reading is unsure."""

    @property
    def foreign(self) -> bool:
        """Whether it is surely none of the expected dice."""

    @property
    def narrowed(self) -> bool:
        """Whether it surely shows one of the likely faces."""


class TrayDie(Protocol):
    @property
    def id(self) -> str:
        """The same for as long as the die stays in the tray without being thrown again."""

    def read(self, dice: DiceSet) -> Reading: ...

    def confirm(self, face: str) -> None:
        """A person has said what it shows, which can teach the camera which way is up."""

    def known_as(self, name: str) -> "TrayDie":
        """The same die with another `id`."""


class OwnDiceSource(OwnDice, Protocol):
    """The user's own dice, by name."""

    def troubles(self) -> Sequence[str]:
        """Why dice that were meant to be the default are not."""

    def told_apart(self, first: str, second: str) -> bool:
        """Whether their colours differ enough for them to be thrown at once."""

    def symbols(self, name: str) -> Mapping[str, str]:
        """What these dice show for each standard face, where that is not its numeral."""

    def read(self, die: Any, names: Sequence[str]) -> tuple[Reading, int | None]:
        """A TrayDie's reading in the game's faces; and which name is its own, if that is clear."""


class Rest(Protocol):
    @property
    def time(self) -> float:
        """When the last die stopped, by the table's clock."""

    @property
    def size(self) -> tuple[int, int]:
        """The picture's width and height."""

    @property
    def dice(self) -> Sequence[TrayDie]:
        """All that lie in the tray."""

    @property
    def thrown(self) -> Sequence[TrayDie]:
        """Those that have just been thrown."""

    @property
    def tipped(self) -> Sequence[TrayDie]:
        """Those that had seemed to stop, and then fell on to another face by themselves."""

    @property
    def knocked(self) -> Sequence[TrayDie]:
        """Those that a hand or another die has pushed on to another face."""

    @property
    def complaints(self) -> Sequence[str]:
        """What is wrong with the picture, and what to do."""

    def photo(self) -> bytes:
        """The picture as a JPEG."""

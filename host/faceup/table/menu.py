"""What can be asked for, and the table's view of a campaign, which turns names into checks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from faceup.engine.check import Check
from faceup.engine.game import Game
from faceup.engine.notation import OwnDice, parse_check
from faceup.engine.registry import games, installed
from faceup.table.roll import Hidden, Title

EVERYONE = "everyone"  # in place of a name, it calls on each player
CAMPAIGN, SAVED = "campaign", "saved"  # in place of a game, they begin a check by name


@dataclass(frozen=True)
class Call:
    """One roll that was called for. A group check or an area attack is several."""

    check: Check
    who: str = ""
    opponent: str = ""  # who has the second side of an opposed roll
    titles: tuple[Title, Title] = (Title(), Title())
    effects: Mapping[str, str] = field(default_factory=dict)  # by the outcome's key
    hidden: Hidden = False  # as a saved check asks
    note: str = ""  # such as who was left out of a group check, and why


@dataclass(frozen=True)
class Saved:
    title: str
    check: str  # what to ask for
    who: str = ""  # empty when it is for whoever asks, or for a group
    group: bool = False


@dataclass(frozen=True)
class Menu:
    games: tuple[Game, ...] = field(default_factory=games)
    by_name: Game | None = None  # a campaign's checks, as one more game
    people: tuple[str, ...] = ()  # who may roll
    players: tuple[str, ...] = ()  # those of them whom a group check calls on
    saved: tuple[Saved, ...] = ()
    words: tuple[str, ...] = ()  # for each of `people`, as `vs KIND who=WORD` names them

    @property
    def offered(self) -> tuple[Game, ...]:
        return (self.by_name, *self.games) if self.by_name else self.games


class Sheets(Protocol):
    """Only the game master may use or see the sheets of characters that no player has."""

    def calls(self, check: str, who: str, game_master: bool) -> Sequence[Call]:
        """At least one. A check in a game's own notation gains only the campaign's defaults."""

    def menu(self, game_master: bool) -> Menu: ...

    def spelling(self, who: str) -> str:
        """A player's name as the campaign spells it. A guest's stays as it is."""

    def troubles(self) -> Sequence[str]:
        """Why the campaign's file, or a game, is not in use. For the game master's eyes."""


class NoSheets:
    """A table without a campaign."""

    def __init__(self, own_dice: OwnDice | None = None) -> None:
        self.own_dice = own_dice

    def calls(self, check: str, who: str, game_master: bool) -> Sequence[Call]:
        return [Call(parse_check(check, self.own_dice), who)]

    def menu(self, game_master: bool) -> Menu:
        return Menu()

    def spelling(self, who: str) -> str:
        return who

    def troubles(self) -> Sequence[str]:
        return installed().troubles

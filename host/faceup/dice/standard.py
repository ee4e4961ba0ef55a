"""The standard dice, and the sets of dice that games add to them."""

from contextlib import suppress
from functools import cache, lru_cache
from importlib.metadata import EntryPoints, entry_points
from pathlib import Path

from faceup.dice.faces import DiceSet, DieType, Face, numerals
from faceup.dice.game_folder import GameFolder, game_folder

GAMES = "faceup.games"  # the entry-point group


@lru_cache(maxsize=64)
def numbered(sides: int) -> DieType:
    """A die that shows 1 to `sides`. Where no real die does, its shape is none of `SHAPES`."""
    worths = range(1, sides + 1)
    return DieType.of(f"d{sides}", numerals(worths, worths))


D4, D6, D8, D10, D12, D20 = map(numbered, (4, 6, 8, 10, 12, 20))
_TENS = tuple(f"{tens}0" for tens in range(10))
TENS = DieType(
    "tens die",
    DiceSet("d100", "d100", _TENS, "tens dice (00 to 90)"),
    numerals(_TENS, map(int, _TENS)),
)
BY_SHAPE = {die.shape: die for die in (D4, D6, D8, D10, TENS, D12, D20)}
UNITS = D10.with_last(*numerals([0], [0]))
_MINUS = Face("-", "\N{MINUS SIGN}", {"worth": -1}, spellings=("-1", "minus"))
_BLANK = Face("0", "blank", {"worth": 0}, sign="", spellings=("blank", "o"))
_PLUS = Face("+", "+", {"worth": 1}, spellings=("1", "+1", "plus"))
FATE = DieType.of("Fate die", (_MINUS, _MINUS, _BLANK, _BLANK, _PLUS, _PLUS), taught_as="fate")


def shape_name(shape: str) -> str:
    return TENS.name if shape == TENS.shape else shape


def die_types(data: Path | None = None) -> list[DieType]:
    """With a data folder, also those of the games in it."""
    own = (die for game in own_games(data).games for die in game.dice.values())
    return [*BY_SHAPE.values(), *_installed_dice(), *own]


def dice_sets(data: Path | None = None) -> dict[str, DiceSet]:
    """By name. With a data folder, also those of the games in it."""
    found: dict[str, DiceSet] = {}
    for die in die_types(data):
        found.setdefault(die.set.name, die.set)
    return found


def own_games(data: Path | None) -> GameFolder:
    return game_folder(data, game_entry_points().names) if data else GameFolder()


@cache
def game_entry_points() -> EntryPoints:
    return entry_points(group=GAMES)


@cache
def _installed_dice() -> list[DieType]:
    dice = []
    for point in game_entry_points():
        with suppress(Exception, SystemExit):  # the engine says why a game can't be loaded
            dice += [die for die in point.load().dice if isinstance(die, DieType)]
    return dice

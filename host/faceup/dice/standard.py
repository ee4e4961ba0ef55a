"""The standard dice, and the sets of dice that the installed games add to them."""

from contextlib import suppress
from functools import cache, lru_cache
from importlib.metadata import entry_points

from faceup.dice.faces import DiceSet, DieType, Face, numerals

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
UNITS = D10.with_last(*numerals([0], [0]))
_MINUS, _PLUS = Face("-", "\N{MINUS SIGN}", {"worth": -1}), Face("+", "+", {"worth": 1})
_BLANK = Face("0", "blank", {"worth": 0}, sign="")
FATE = DieType.of("Fate die", (_MINUS, _MINUS, _BLANK, _BLANK, _PLUS, _PLUS), taught_as="fate")


@cache
def dice_sets() -> dict[str, DiceSet]:
    """By name."""
    dice = [D4, D6, D8, D10, TENS, D12, D20]
    for point in entry_points(group=GAMES):
        with suppress(Exception, SystemExit):  # the engine says why a game can't be loaded
            dice += [die for die in point.load().dice if isinstance(die, DieType)]
    found: dict[str, DiceSet] = {}
    for die in dice:
        found.setdefault(die.set.name, die.set)
    return found

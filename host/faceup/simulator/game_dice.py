"""Makes a simulated die for any type of die. A game's symbols become emblems of our own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

from faceup.dice.declared import is_numeral
from faceup.dice.faces import DieType, Face
from faceup.engine.registry import games
from faceup.simulator.dice import Die
from faceup.simulator.emblems import EMBLEMS
from faceup.simulator.glyphs import Design, Emblem, Pair, Symbol
from faceup.simulator.stage import die_of

BODY_OF_COLOUR = {
    "red": "flame",
    "yellow": "gold",
    "green": "leaf",
    "blue": "sea",
    "purple": "plum",
    "black": "coal",
    "white": "ivory",
}
BODY_OF_SHAPE = {"d4": "gold", "d6": "ivory", "d8": "flame", "d20": "flame"}
SIGNS = {"+": Emblem("plus"), "-": Emblem("minus")}
LETTERS = "AEFHKMRTYQ&@#?%"  # for a game with more symbols than there are emblems
MARKS: list[Emblem | Symbol] = [*map(Emblem, EMBLEMS), *(Symbol(None, each) for each in LETTERS)]


def die_for(die: DieType, kin: Sequence[DieType] = ()) -> Die:
    """Its nth design is the type's nth side.

    A symbol has one emblem on all its `kin`, which are by default the dice of its game.
    """
    kin = kin or next((game.dice for game in games() if die in game.dice), [die])
    names = dict.fromkeys(name for each in kin for side in _symbols(each) for name in side)
    free = cycle(mark for mark in MARKS if mark not in [SIGNS.get(name) for name in names])
    marks = {name: SIGNS.get(name) or next(free) for name in names}
    plain = die_of(die.shape, die.faces, _body(die))
    designs: list[Design] = []
    for face, numeral, symbols in zip(die.faces, plain.designs, _symbols(die), strict=True):
        shown = [marks[name] for name in symbols]
        if is_numeral(face, die.shape):
            designs.append(numeral)
        else:
            designs.append(Pair(shown[0], shown[1], 0) if shown[1:] else shown[0] if shown else "")
    return replace(plain, designs=tuple(designs))


def _symbols(die: DieType) -> list[tuple[str, ...]]:
    """For each side, up to two. A face that those would not tell has one for itself."""
    counted = {side.id: _counted(side) for side in die.sides if not is_numeral(side.id, die.shape)}
    sharing = Counter(counted.values())
    told = {face: each for face, each in counted.items() if not each or sharing[each] == 1}
    return [told.get(face, (face,) if face in counted else ()) for face in die.faces]


def _counted(face: Face) -> tuple[str, ...]:
    if "blank" in (face.id, face.label):
        return ()
    names = tuple(Counter({n: v for n, v in face.values.items() if n != "worth"}).elements())
    return names if 1 <= len(names) <= 2 else (face.id,)


def _body(die: DieType) -> str:
    if die.told_by:
        return "gold"
    return BODY_OF_COLOUR.get(die.colour) or BODY_OF_SHAPE.get(die.shape, "sea")

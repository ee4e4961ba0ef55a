"""The --dice option, and readings in words."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from faceup import data_folder
from faceup.dice.standard import dice_sets
from faceup.vision.reading.readings import ExpectedDice, Reading
from faceup.vision.teaching.own_dice_reader import OwnDiceReader

_SETS = ", ".join(name for name, dice in dice_sets().items() if not dice.has_symbols)
Dice = Annotated[str, typer.Option(help=f"{_SETS}, or the name of your own dice.")]
AnyDice = Annotated[
    str, typer.Option(help=f"any (all dice, mixed), a game, {_SETS}, or the name of your own dice.")
]


def dice_named(name: str, data: Path | None) -> ExpectedDice:
    return OwnDiceReader(data_folder.located(data)).expected(name)


def in_words(readings: Sequence[Reading], shapes: bool = False) -> str:
    """From left to right."""
    faces = [
        (f"{each.kind or each.shape or 'die'} " if shapes else "")
        + (str(each.face) if each.sure else f"{each.face or ''}? ({each.reason})")
        for each in sorted(readings, key=lambda each: each.x)
    ]
    return ", ".join(faces) or "no dice"

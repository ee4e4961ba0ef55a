"""The --dice option, and readings in words."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from faceup.dice.standard import DICE_SETS
from faceup.dice.store import DiceStore
from faceup.journal import folder
from faceup.vision import reading

Dice = Annotated[str, typer.Option(help=f"{', '.join(DICE_SETS)}, or the name of your own dice.")]


def dice_named(name: str, data: Path | None) -> reading.Dice:
    if standard := DICE_SETS.get(name.strip().lower()):
        return standard
    own = DiceStore(folder.located(data)).own(name)
    from faceup.teaching.recognising import expected

    return expected(own)


def in_words(readings: Sequence[reading.Reading]) -> str:
    """From left to right."""
    faces = [
        str(each.face) if each.sure else f"{each.face or ''}? ({each.reason})"
        for each in sorted(readings, key=lambda each: each.x)
    ]
    return ", ".join(faces) or "no dice"

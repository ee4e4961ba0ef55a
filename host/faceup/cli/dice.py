"""The --dice option, and readings in words."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from faceup.dice.standard import DICE_SETS
from faceup.dice.store import DiceStore
from faceup.journal import folder
from faceup.vision import reading

ALWAYS_STANDARD = ("d10", "d12", "renumbered", "gofirst")
Dice = Annotated[str, typer.Option(help=f"{', '.join(DICE_SETS)}, or the name of your own dice.")]


def dice_named(name: str, data: Path | None) -> reading.Dice:
    store, plain = DiceStore(folder.located(data)), name.strip().lower()
    standard: reading.Dice | None = reading.ANY if plain == "any" else DICE_SETS.get(plain)
    # A user may have given their own dice a name that has since become standard.
    if standard and (plain in ALWAYS_STANDARD or plain not in store.names()):
        return standard
    own = store.own(name)
    from faceup.teaching.recognising import expected

    return expected(own)


def in_words(readings: Sequence[reading.Reading], shapes: bool = False) -> str:
    """From left to right."""
    faces = [
        (f"{each.shape or 'die'} " if shapes else "")
        + (str(each.face) if each.sure else f"{each.face or ''}? ({each.reason})")
        for each in sorted(readings, key=lambda each: each.x)
    ]
    return ", ".join(faces) or "no dice"

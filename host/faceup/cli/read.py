"""`faceup read`."""

import time
from pathlib import Path
from typing import Annotated

import typer

from faceup.cli.dice import dice_named, in_words
from faceup.cli.output import AsJson, Data, complain, say
from faceup.dice.standard import DICE_SETS
from faceup.errors import FaceupError
from faceup.vision.reading import ANY

DICE_HELP = f"any (standard dice, mixed), {', '.join(DICE_SETS)}, or the name of your own dice."


def read(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Pictures from above.")],
    dice: Annotated[str, typer.Option(help=DICE_HELP)],
    data: Data = None,
    json: AsJson = False,
) -> None:
    """Find the dice in pictures, and read their top faces."""
    expected = dice_named(dice, data)

    from faceup.vision import pictures
    from faceup.vision.reader import Reader

    reader, failed = Reader(), False
    for file in files:
        try:
            picture = pictures.load(Path(file))
        except FaceupError as error:  # one bad file does not spoil the rest
            complain(error)
            failed = True
            continue
        began = time.perf_counter()
        readings = reader.read(picture, expected)
        ms = round(1000 * (time.perf_counter() - began), 1)
        result = {"file": file, "ms": ms, "dice": [each.as_json() for each in readings]}
        say(json, result, f"{file}: {in_words(readings, shapes=expected is ANY)}")
    if failed:
        raise typer.Exit(2)

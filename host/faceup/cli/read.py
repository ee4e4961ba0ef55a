"""`faceup read`."""

import time
from pathlib import Path
from typing import Annotated

import typer

from faceup.cli.dice import AnyDice, dice_named, in_words
from faceup.cli.output import AsJson, Data, SlantDegrees, complain, say
from faceup.errors import FaceupError
from faceup.vision.reading.readings import ANY
from faceup.words import printable


def read(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Pictures of dice.")],
    dice: AnyDice = "any",
    slant: SlantDegrees = None,
    data: Data = None,
    json: AsJson = False,
) -> None:
    """Find the dice in pictures, and read their top faces."""
    expected = dice_named(dice, data)

    from faceup.vision import pictures
    from faceup.vision.reading.reader import Reader
    from faceup.vision.reading.slant import Slant

    given, reader, failed = Slant.given(slant), Reader(), False
    for file in files:
        try:
            picture, shrink = pictures.from_file(Path(file))
            began = time.perf_counter()
            readings = reader.read(picture, expected, given)
        except FaceupError as error:  # one bad file does not spoil the rest
            complain(error)
            failed = True
            continue
        ms = round(1000 * (time.perf_counter() - began), 1)
        result = {"file": file, "ms": ms, "dice": [each.as_json(shrink) for each in readings]}
        words = in_words(readings, shapes=expected.shape == ANY.shape)
        say(json, result, f"{printable(file, lines=False)}: {words}")
    if failed:
        raise typer.Exit(2)

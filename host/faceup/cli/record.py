"""`faceup record`."""

from pathlib import Path
from typing import Annotated

import typer

from faceup.cli.dice import Dice, dice_named
from faceup.cli.output import Camera, Data
from faceup.dice.declared import tidied
from faceup.errors import FaceupError
from faceup.journal import folder as data_folder
from faceup.journal.settings import Settings
from faceup.vision.reading import ANY


def record(
    folder: Annotated[Path, typer.Argument(help="Where the throws are kept.")],
    dice: Dice,
    camera: Camera = None,
    data: Data = None,
    count: Annotated[int | None, typer.Option(min=1, help="Stop after so many.")] = None,
) -> None:
    """Save throws with their true faces. The reader can then be tested on them."""
    from faceup.cli.cameras import chosen, tray_of
    from faceup.cli.recorder import Recorder

    expected = dice_named(dice, data)
    if expected is ANY:
        raise FaceupError("Record one set of dice at a time, such as --dice d20.")
    settings = Settings.load(data_folder.located(data) / data_folder.SETTINGS)
    settings, source = chosen(settings, camera)
    if source is None:
        raise FaceupError("There is no camera to record from. Name one with --camera.")
    Recorder(folder, tidied(dice), expected).run(source, tray_of(settings, source), count)

"""`faceup record`."""

from pathlib import Path
from typing import Annotated

import typer

from faceup import data_folder as data_folder
from faceup.cli.dice import Dice, dice_named
from faceup.cli.output import Camera, Data
from faceup.cli.setting_checks import CHECKS
from faceup.dice.declared import tidied
from faceup.errors import FaceupError
from faceup.settings import Settings
from faceup.vision.reading.readings import ANY


def record(
    folder: Annotated[Path, typer.Argument(help="Where the throws are kept.")],
    dice: Dice,
    camera: Camera = None,
    data: Data = None,
    count: Annotated[int | None, typer.Option(min=1, help="Stop after so many.")] = None,
) -> None:
    """Save throws with their true faces. The reader can then be tested on them."""
    from faceup.camera.browser import BrowserSource
    from faceup.camera.certificates import Certificates
    from faceup.camera.known import chosen, framing_of
    from faceup.cli.recorder import Recorder

    expected = dice_named(dice, data)
    if expected.shape == ANY.shape:
        raise FaceupError("Record one set of dice at a time, such as --dice d20.")
    settings = Settings.load(data_folder.located(data) / data_folder.SETTINGS, CHECKS)
    source = chosen(settings, camera, Certificates(data))
    if source is None:
        raise FaceupError("There is no camera to record from. Name one with --camera.")
    if isinstance(source, BrowserSource):
        raise FaceupError(
            "A browser sends its pictures only to faceup serve, where Misread? saves a throw. "
            "Name another camera with --camera."
        )
    Recorder(folder, tidied(dice), expected).run(source, framing_of(settings, source), count)

"""`faceup watch`."""

from contextlib import suppress
from typing import Annotated

import typer

from faceup.cli.dice import AnyDice, dice_named, in_words
from faceup.cli.output import AsJson, Data, SlantDegrees, say
from faceup.vision.reading.readings import ANY

SOURCE_HELP = "A video file, an MJPEG or RTSP address, or a webcam's number or name."


def watch(
    source: Annotated[str, typer.Argument(metavar="SOURCE", help=SOURCE_HELP)],
    dice: AnyDice = "any",
    slant: SlantDegrees = None,
    data: Data = None,
    json: AsJson = False,
) -> None:
    """Follow a video or a camera, and print a line for each throw."""
    expected = dice_named(dice, data)

    from tqdm import tqdm

    from faceup.camera.watching import throws
    from faceup.vision.reading.reader import Reader

    count = 0
    with suppress(KeyboardInterrupt):
        for throw in throws(source, expected, Reader(), slant, data):
            faces, count = in_words(throw.dice, shapes=expected.shape == ANY.shape), count + 1
            amended = " (a die tipped over)" if throw.amended else ""
            with tqdm.external_write_mode():
                say(json, throw.as_json(), f"{throw.time:.1f} s: {faces}{amended}")
    if not count and not json:
        print("No throw was seen.")

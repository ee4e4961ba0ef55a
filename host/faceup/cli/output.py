"""What the commands share: their options, and where answers and complaints go."""

import json
import logging
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from faceup.errors import FaceupError
from faceup.words import printable

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]
Data = Annotated[Path | None, typer.Option(help="The data folder, in place of the usual one.")]
Camera = Annotated[
    str | None,
    typer.Option(
        help="A webcam's number or name, browser, an MJPEG or RTSP address, a video file, or none."
    ),
]
SlantDegrees = Annotated[
    float | None,
    typer.Option(
        metavar="DEGREES",
        help="How far the camera leans from straight down, with the table's far side at the top.",
    ),
]
Box = Annotated[str, typer.Option(help="A serial port, auto or none.")]


def say(as_json: bool, data: Mapping[str, object], text: str) -> None:
    show(json.dumps(data) if as_json else text)


def show(text: str) -> None:
    """Whatever may hold a user's words is printed by this, or by `warn`."""
    print(printable(text), flush=True)


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr)


def complain(error: FaceupError) -> None:
    warn(f"faceup: {error}")


class LogFormat(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))

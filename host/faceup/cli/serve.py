"""`faceup serve` and `faceup demo`."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from faceup.cli.links import PORT
from faceup.cli.output import Camera, Data

Port = Annotated[int, typer.Option(min=0, max=65535, help="Of the display; 0 takes any free one.")]
Token = Annotated[
    str | None, typer.Option(help="The game master's secret, in place of the one that is kept.")
]
Browser = Annotated[bool, typer.Option(help="Open the display, when run from a terminal.")]
Boxes = Annotated[
    list[str] | None,
    typer.Option(help="A serial port, auto (the default) or none. It may be given for each box."),
]
Lan = Annotated[
    bool,
    typer.Option(
        "--lan", help="Let phones and TVs on this network join, and a phone be the camera."
    ),
]
Discord = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help="Post open rolls to this webhook, or to none, in place of the one that is kept.",
    ),
]
AllowOrigin = Annotated[
    list[str] | None,
    typer.Option(
        metavar="ORIGIN",
        help="Let this site's pages, such as Foundry's, call the API with a key. May be repeated.",
    ),
]


def serve(
    camera: Camera = None,
    box: Boxes = None,
    port: Port = PORT,
    data: Data = None,
    token: Token = None,
    browser: Browser = True,
    lan: Lan = False,
    discord: Discord = None,
    allow_origin: AllowOrigin = None,
) -> None:
    """Run the table: the display, the camera and the box. The camera is remembered."""
    from faceup.cli.daemon import Options, run

    boxes, origins = tuple(box or ["auto"]), tuple(allow_origin or ())
    run(Options(port, data, token, browser, lan, camera, boxes, {"discord": discord}, origins))


def demo(port: Port = PORT, token: Token = None, browser: Browser = True, lan: Lan = False) -> None:
    """Try faceup without hardware. A practice tray throws rendered dice before the real reader."""
    from faceup.cli.daemon import Options, run

    with tempfile.TemporaryDirectory(prefix="faceup-demo-") as data:
        run(Options(port, Path(data), token, browser, lan, practice=True))

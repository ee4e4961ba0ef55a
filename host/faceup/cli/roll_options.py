"""What `faceup roll` and `faceup odds` share: a check, who makes it, and the user's own files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from faceup.campaign.shelf import Shelf
from faceup.cli.output import complain
from faceup.errors import FaceupError
from faceup.journal import folder
from faceup.teaching.own_dice_reader import OwnDiceReader

CheckWords = Annotated[
    list[str],
    typer.Argument(
        metavar="CHECK", help='Such as "synergy skill level=6 attribute=1", or a saved check.'
    ),
]
Who = Annotated[str, typer.Option(help="The character who rolls, or everyone.", show_default=False)]


@contextmanager
def own_files(data: Path | None) -> Iterator[tuple[OwnDiceReader, Shelf]]:
    """A mistake in the campaign is told either way, as it may be why a name is unknown."""
    dice_store = OwnDiceReader(located := folder.located(data))
    shelf = Shelf(located, dice_store)
    try:
        yield dice_store, shelf
    except FaceupError as error:
        raise FaceupError(" ".join(dict.fromkeys([str(error), *shelf.troubles()]))) from error
    for trouble in shelf.troubles():
        complain(FaceupError(trouble))


def heading(who: str, title: str) -> str:
    return ": ".join(filter(None, (who, title)))

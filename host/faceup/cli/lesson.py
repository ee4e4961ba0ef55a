"""`faceup lesson`: moves taught dice between tables."""

from pathlib import Path
from typing import Annotated

import typer

from faceup import data_folder
from faceup.cli.output import AsJson, Data, say
from faceup.dice.store import DiceStore
from faceup.errors import FaceupError
from faceup.files import replace_text

app = typer.Typer(rich_markup_mode=None, help="Export taught dice to a file, or import them.")


@app.command()
def export(
    name: Annotated[str, typer.Argument(help="Your dice, or a game for all of its dice.")],
    file: Annotated[Path | None, typer.Argument(help="By default, NAME.faceup-lesson.")] = None,
    data: Data = None,
    json: AsJson = False,
) -> None:
    """Write taught dice to a file that another table can import."""
    from faceup.vision.teaching import sharing

    content = sharing.exported(DiceStore(data_folder.located(data)), name)
    if (file := file or Path(name + sharing.SUFFIX)).exists():
        raise FaceupError(f"{file} exists already. Give another name for the file.")
    replace_text(file, content)
    say(json, {"file": str(file)}, f"Wrote {file}")


@app.command("import")
def take_in(
    file: Annotated[Path, typer.Argument(help="A lesson that was exported.")],
    data: Data = None,
    json: AsJson = False,
) -> None:
    """Take in a lesson's dice. Any that had their names are kept in dice/deleted."""
    from faceup.vision.teaching import sharing

    try:
        with file.open("rb") as opened:
            content = opened.read(sharing.LARGEST + 1)
    except OSError as error:
        raise FaceupError(f"Can't read {file}: {error.strerror}.") from error
    store = DiceStore(data_folder.located(data))
    said = sharing.keep(store, sets := sharing.read(store, content))
    say(json, {"names": [dice.name for dice in sets], "notes": said}, "\n".join(said))

"""The folder of a user's own games. It is looked at afresh each time, so edits need no restart."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from faceup.dice import game_file
from faceup.dice.game_file import GameFile
from faceup.errors import FaceupError
from faceup.files import verbatim
from faceup.words import printable

LARGEST = 20_000  # bytes
MOST_FILES = 20
RESERVED = ("campaign", "saved", "vs")  # these mean something else at the start of a check


@dataclass(frozen=True)
class GameFolder:
    games: tuple[GameFile, ...] = ()
    troubles: tuple[str, ...] = ()  # about each file that can't be used


def game_folder(data: Path, taken: Collection[str]) -> GameFolder:
    """`taken` are the names of the installed games."""
    games: dict[str, GameFile] = {}
    troubles = []
    every = sorted((data / "games").glob("[!.~]*"))
    paths = [path for path in every if path.suffix.lower() == ".toml"]
    # Notepad and TextEdit add an ending, and may hide it.
    for path in (each for each in every if re.search(r"(?i)\.toml\.(txt|rtf)$", each.name)):
        troubles.append(printable(f"Save {_where(path)} as plain text, named {path.stem}."))
    for path in paths[:MOST_FILES]:
        name = "-".join(re.split("[ _]+", path.stem.lower().strip()))
        found = _why_not(name, path, [*taken, *games]) or _read(name, path)
        if isinstance(found, GameFile):
            games[name] = found
        else:
            troubles.append(printable(found))
    if len(paths) > MOST_FILES:
        troubles.append(f"Only the first {MOST_FILES} files in the folder games are read.")
    return GameFolder(tuple(games.values()), tuple(troubles))


def _where(path: Path) -> str:
    """Players may see a message too, so it names no folder above the data folder."""
    return f"games/{path.name}"


def _why_not(name: str, path: Path, taken: Collection[str]) -> str:
    if not re.fullmatch("[a-z][a-z0-9-]{0,23}", name):
        return (
            f"Rename {_where(path)}: its name is typed in checks, so it begins with a letter, "
            "and has up to 24 letters from a to z, digits and dashes."
        )
    if name in (*taken, *RESERVED, "any", "plain") or re.fullmatch("d([0-9].*|f)", name):
        return f"Rename {_where(path)}: '{name}' already names a game or some dice."
    return ""


def _read(name: str, path: Path) -> GameFile | str:
    try:
        if not path.is_file():
            return f"{_where(path)} is not a file."
        with path.open("rb") as file:
            return _from_bytes(name, file.read(LARGEST + 1), _where(path))
    except OSError as error:
        return f"Can't read {_where(path)}: {error.strerror}."


@lru_cache(maxsize=4 * MOST_FILES)
def _from_bytes(name: str, content: bytes, where: str) -> GameFile | str:
    """The game, or else what is wrong with it."""
    if len(content) > LARGEST:
        return f"{where} is over {LARGEST // 1000} kB, which is the limit."
    try:
        return game_file.read(name, verbatim(content), where)
    except FaceupError as error:
        return str(error)

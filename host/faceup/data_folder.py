"""The data folder, which one daemon holds at a time."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import platformdirs

from faceup.errors import FaceupError

JOURNAL, SETTINGS, CERTIFICATE = "journal.sqlite", "settings.json", "certificate.pem"
SLANT = "slant.json"

log = logging.getLogger(__name__)


class FolderInUseError(FaceupError):
    pass


def located(given: Path | None) -> Path:
    return (given or platformdirs.user_data_path("faceup", appauthor=False)).expanduser()


@contextmanager
def held(given: Path | None) -> Iterator[Path]:
    folder = located(given)
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            # SQLite's lock works on every system, and goes with the process however that ends.
            lock = stack.enter_context(closing(sqlite3.connect(folder / "lock", timeout=0)))
            lock.execute("PRAGMA journal_mode = OFF")  # so that a full disk can be locked too
            lock.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise FolderInUseError(
                    f"Another faceup is using {folder}. Stop it, or give this one its own --data."
                ) from error
            if not folder.is_dir():
                raise FaceupError(f"Can't use {folder} as the data folder: {error}.") from error
            # A full or read-only disk. The journal will say what follows from it.
            log.error("Can't write in the data folder %s: %s.", folder, error)
        yield folder

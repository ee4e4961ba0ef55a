"""The data folder, which one daemon holds at a time, and spare folders for when it fails."""

import hashlib
import logging
import os
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import platformdirs

from faceup.errors import FaceupError, StorageError

JOURNAL, SETTINGS, CERTIFICATE = "journal.sqlite", "settings.json", "certificate.pem"
SLANT, CAMERA_CERTIFICATES, TOKEN = "slant.json", "camera-certificates", "token-of-this-run"
# Those that outlast a restart of the computer come first. /dev/shm needs no disk at all.
TEMPORARY = [os.environ.get("TEMP", "")] if os.name == "nt" else ["/var/tmp", "/tmp", "/dev/shm"]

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
            folder.mkdir(0o700, parents=True, exist_ok=True)  # it holds hidden rolls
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


def keep_anywhere(folder: Path, name: str, write: Callable[[Path], object]) -> Path | None:
    """Has a file written in the data folder, or else in the first spare folder that takes it."""
    for place in (folder, *_spares(folder)):
        try:
            if place != folder:
                place.mkdir(0o700, parents=True, exist_ok=True)
            if place.is_dir() and (place == folder or _own(place)):
                write(place / name)
                return place / name
        except (OSError, StorageError):
            _tidy(folder, place)
    return None


def kept_anywhere(folder: Path, pattern: str) -> list[Path]:
    found: list[Path] = []
    for place in (folder, *filter(_own, _spares(folder))):
        with suppress(OSError):
            found += sorted(place.glob(pattern))
    return found


def discard(folder: Path, path: Path) -> None:
    with suppress(OSError):
        path.unlink()
    _tidy(folder, path.parent)


def _tidy(folder: Path, place: Path) -> None:
    """Removes a spare folder that is empty."""
    with suppress(OSError):
        if place != folder:
            place.rmdir()


def _spares(folder: Path) -> list[Path]:
    name = f"faceup-spare-{hashlib.sha256(bytes(folder.resolve())).hexdigest()[:12]}"
    return [Path(root, name) for root in (platformdirs.user_state_dir(), *TEMPORARY) if root]


def _own(place: Path) -> bool:
    """Anyone can make a folder of that name among the temporary files."""
    with suppress(OSError):
        return sys.platform == "win32" or place.lstat().st_uid == os.getuid()
    return False

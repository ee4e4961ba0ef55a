"""What the daemon remembers between runs. This is a stored format: see docs/data.md."""

import json
import logging
import secrets
import threading
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from faceup.errors import FaceupError, NewerDataError, StorageError
from faceup.files import replace_text

VERSION = 1

log = logging.getLogger(__name__)


def secret() -> str:
    return secrets.token_urlsafe(18)


Text = Annotated[str, Field(min_length=1, description="some text in quotes")]
Share = Annotated[float, Field(ge=0, le=1)]
Corner = Annotated[list[Share], Field(min_length=2, max_length=2)]


class Settings(BaseModel, frozen=True, strict=True, extra="forbid"):
    token: Text = Field(default_factory=secret)  # the game master's
    table_key: Text = Field(default_factory=secret)
    players_secret: Text = Field(default_factory=secret)  # their links are made from it
    photo_days: int | None = Field(
        default=90, gt=0, lt=10**6, description="a number of days, or null"
    )
    camera: Text = "none"
    # Its corners, as shares of the picture's size.
    tray: list[Corner] | None = Field(
        default=None, min_length=4, max_length=4, description="four corners. Delete its lines"
    )

    @classmethod
    def load(cls, path: Path) -> "Settings":
        try:
            stored = json.loads(path.read_bytes())
        except FileNotFoundError:
            return cls()
        except (OSError, ValueError, RecursionError) as error:
            raise FaceupError(f"Can't read {path}: {error}. Mend it or delete it.") from error
        if not isinstance(stored, dict) or not isinstance(stored.get("version"), int):
            raise FaceupError(f"{path} has no version number. Mend it or delete it.")
        if stored.pop("version") > VERSION:
            raise NewerDataError(path)
        try:
            return cls.model_validate(stored)
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            if not (field := cls.model_fields.get(name)):
                raise FaceupError(f'{path} has an unknown setting, "{name}".') from error
            raise FaceupError(f'In {path}, "{name}" must be {field.description}.') from error

    def save(self, path: Path) -> None:
        # Only the owner may read it, since it holds the token.
        replace_text(path, json.dumps({"version": VERSION, **dict(self)}, indent=2), 0o600)


class SettingsFile:
    """The settings of a running daemon. A file that can't be read is never written over."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        self.readable, self.trouble = True, ""
        try:
            self.now = Settings.load(path)
        except NewerDataError:
            raise
        except FaceupError as error:
            self.now, self.readable = Settings(), False
            self._complain(
                f"{error} Until then, faceup has fresh settings and links, and keeps none."
            )

    def change(self, **values: Any) -> None:
        """The change holds for this run, even if it can't be saved."""
        with self._lock:
            self.now = self.now.model_copy(update=values)
            if self.readable:
                try:
                    self.now.save(self._path)
                    self.trouble = ""
                except StorageError as error:
                    self._complain(f"{error} Settings are not being saved.")

    def _complain(self, trouble: str) -> None:
        self.trouble = trouble
        log.error("%s", trouble)

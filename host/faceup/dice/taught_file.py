"""The file that teaching writes. This is a stored format: see docs/own-dice.md.

It is JSON with a `version`, the dice's colour, their faces, and the views as PNG in base 64.
"""

import base64
import json
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from faceup.errors import FaceupError, NewerDataError

VERSION = 1
WIDEST_COLOUR = 200  # CIELAB has nothing beyond
AFRESH = "Delete those dice and teach them again, or use faceup teach with --replace."


@dataclass(frozen=True)
class TaughtFile:
    colour: tuple[float, ...]
    faces: tuple[str, ...]  # every face that was shown
    views: tuple[tuple[str, bytes], ...]  # a face, and a PNG of it seen square on

    @property
    def pictured(self) -> set[str]:
        """The faces that have a view."""
        return {face for face, _ in self.views}

    def stored(self) -> dict[str, Any]:
        views = [{"face": face, "png": base64.b64encode(png).decode()} for face, png in self.views]
        return {"version": VERSION, "colour": self.colour, "faces": self.faces, "views": views}

    def text(self) -> str:
        return json.dumps(self.stored(), indent=1)

    def has_all_of(self, path: Path) -> bool:
        """Whether nothing is lost if this takes that file's place."""
        try:
            earlier = self.load(path)
        except FaceupError:
            return False
        return {png for _, png in earlier.views} <= {png for _, png in self.views}

    @classmethod
    def of(cls, stored: dict[str, Any]) -> "TaughtFile":
        lightness, a, b = map(float, stored["colour"])
        if not (lightness >= 0 and all(abs(each) < WIDEST_COLOUR for each in (lightness, a, b))):
            raise ValueError("No dice have that colour.")
        views = [(str(v["face"]), base64.b64decode(v["png"])) for v in stored["views"]]
        return cls((lightness, a, b), tuple(map(str, stored["faces"])), tuple(views))

    @classmethod
    def load(cls, path: Path) -> "TaughtFile":
        try:
            now = path.stat()
            return _loaded(path, now.st_ino, now.st_mtime_ns, now.st_size)
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise FaceupError(f"{path} is damaged. {AFRESH}") from error


@lru_cache(maxsize=64)
def _loaded(path: Path, *_: int) -> TaughtFile:
    """Each throw asks for every file, so one is read again only once it has changed."""
    stored = json.loads(path.read_bytes())
    if stored["version"] > VERSION:
        raise NewerDataError(path)
    return TaughtFile.of(stored)

"""Teaching from the live camera, one face at a time."""

import base64
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from faceup.dice import declared
from faceup.dice.standard import DICE_SETS
from faceup.dice.store import DiceStore
from faceup.errors import FaceupError
from faceup.teaching.lesson import Lesson
from faceup.vision import pictures
from faceup.vision.judging import Sighting


class LiveTeaching:
    """Holds one lesson at a time, since there is one camera."""

    def __init__(self, dice_store: DiceStore, sight: Callable[[], Sequence[Sighting]]) -> None:
        self._dice_store, self._sight = dice_store, sight
        self._current: Lesson | None = None
        self._lock = threading.RLock()

    def describe(self) -> dict[str, Any]:
        with self._lock:
            sets = {name: dice.faces for name, dice in DICE_SETS.items()}
            lesson = self._current and _described(self._current)
            return {"sets": sets, "known": self._dice_store.names(), "lesson": lesson}

    def begin(self, name: str, like: str, default: bool) -> None:
        given = {"like": like, "default": default}
        with self._lock:
            if declared.tidied(name) in self._dice_store.names() and (
                old := self._dice_store.own(name).declared
            ):
                given |= {"faces": dict(old.worths)} if old.like == like else {}
            self._current = Lesson(self._dice_store, name, declared.from_table(given))

    def show(self, face: str, worth: str) -> None:
        """The one die in the tray shows this face now."""
        with self._lock:
            lesson = self._lesson()
            face, worths = declared.word(face, "a face"), lesson.declaration.worths
            declaration = self._declared({**worths, face: worth})
            if face in lesson.shown and declaration.worths[face] != worths[face]:
                raise FaceupError(
                    f"{face} is worth {worths[face]}. Forget it first, to change that."
                )
            lesson.show(face, self._sight())
            lesson.declaration = declaration

    def forget(self, face: str) -> None:
        with self._lock:
            lesson = self._lesson()
            lesson.shown.pop(face, None)
            worths = lesson.declaration.worths
            lesson.declaration = self._declared({f: w for f, w in worths.items() if f != face})

    def finish(self) -> list[str]:
        with self._lock:
            warnings = self._lesson().finish()
            self._current = None
            return warnings

    def abandon(self) -> None:
        with self._lock:
            self._current = None

    def _lesson(self) -> Lesson:
        if self._current is None:
            raise FaceupError("No dice are being taught. Name them first.")
        return self._current

    def _declared(self, worths: Mapping[str, str]) -> declared.Declared:
        old = self._lesson().declaration
        return declared.from_table({"like": old.like, "default": old.default, "faces": worths})


def _described(lesson: Lesson) -> dict[str, Any]:
    faces = [
        {
            "face": face,
            "worth": worth,
            "pictures": [
                base64.b64encode(pictures.jpeg(seen.pose.close_up)).decode()
                for seen in lesson.shown.get(face, ())
            ],
        }
        for face, worth in lesson.declaration.worths.items()
    ]
    return {"name": declared.tidied(lesson.name), "like": lesson.declaration.like, "faces": faces}

"""Teaching from the table's camera, and looking after the sets that have been taught."""

import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any, Protocol

from faceup.dice import declared
from faceup.dice.standard import dice_sets
from faceup.dice.store import DiceStore
from faceup.errors import FaceupError, OutOfDateError
from faceup.vision.reading.sighting import Sighting
from faceup.vision.teaching import groups, lesson_file, progress
from faceup.vision.teaching.face_pictures import FacePicture, flaw
from faceup.vision.teaching.lesson import Lesson
from faceup.vision.tracking.identity import unmoved
from faceup.vision.tracking.rests import Rest


class Camera(Protocol):
    def sight(self) -> Sequence[Sighting]:
        """The dice in the newest frame."""

    def rest(self) -> Rest | None:
        """The tray when it last came to rest."""


class LiveTeaching:
    """Holds one lesson at a time, since there is one camera. Safe to call from any thread."""

    def __init__(self, store: DiceStore, camera: Camera) -> None:
        self._store, self._camera = store, camera
        self._lesson = lesson_file.load(store)
        self._rest: Rest | None = None
        self._lying: list[Sighting] = []  # in the tray, and not to be gathered again
        self._gathered: list[Sighting] = []  # those of them that the lesson has had
        self._notes: list[str] = []  # about the last throw
        self._revision = 0
        self._lock = threading.RLock()

    @property
    def open(self) -> bool:
        return self._lesson is not None

    def describe(self) -> dict[str, Any]:
        with self._lock:
            lesson = self._lesson and progress.describe(self._lesson) | {
                "faces": progress.named_faces(self._lesson),
                "notes": self._notes,
            }
            defaults = self._store.defaults()
            return {
                "revision": self._revision,
                "sets": {name: dice.faces for name, dice in dice_sets().items()},
                "titles": {name: dice.title or f"{name}s" for name, dice in dice_sets().items()},
                "shapes": {name: dice.shape for name, dice in dice_sets().items()},
                "known": self._store.names(),
                "own": [self._own(name, name in defaults) for name in self._store.names()],
                "troubles": self._store.rivals(),
                "lesson": lesson,
            }

    def begin(self, name: str, like: str, default: bool) -> None:
        """Dice that have this name already are added to."""
        wanted = declared.from_table({"like": like, "default": default})
        with self._lock:
            if self._lesson:
                if self._lesson.name == declared.tidied(name):
                    return
                raise OutOfDateError(f"{self._lesson.name} are being taught. Save them first.")
            if self._store.path(name).exists():
                lesson = Lesson.adding_to(self._store, name)
            else:
                lesson = Lesson(self._store, name, wanted)
            if (shape := lesson.declaration.shape) != wanted.shape:
                raise FaceupError(f"{lesson.name} are {shape}s. Give these dice another name.")
            faces = dict(lesson.declaration.worths)
            lesson.declaration = declared.from_table(
                {"like": like, "default": default, "faces": faces}
            )
            self._lesson, self._notes, self._gathered = lesson, [], []
            self.pass_over()
            self._changed()

    def gather(self) -> int:
        """Takes the dice that have come to rest since the last call. Gives the state's revision."""
        with self._lock:
            earlier, before = self._lying, self._rest
            self.pass_over()
            if self._lesson and self._rest is not before:
                self._take(_moved(self._lying, earlier))
            return self._revision

    def pass_over(self) -> int:
        """Leaves what lies in the tray out of the lesson. Gives the state's revision."""
        with self._lock:
            if rest := self._camera.rest():
                self._rest, self._lying = rest, [die.sightings[0] for die in rest.dice]
            return self._revision

    def adopt(self) -> None:
        """Takes the dice that lie in the tray, however they came there."""
        with self._changing():
            if not (sightings := self._camera.sight()):
                raise FaceupError("There are no dice in the tray.")
            if not (fresh := _moved(sightings, self._gathered)):
                raise FaceupError("The lesson has had these dice. Throw them again.")
            self._take(fresh)

    def show(self, face: str, worth: str = "") -> None:
        """The one die in the tray shows this face now."""
        with self._changing() as lesson:
            face = declared.face_name(face)
            worth = declared.checked_worth(face, worth, lesson.declaration.set)
            group, before = lesson.named(face), lesson.declaration.worths.get(face, worth)
            if group and group.pictures and worth != before:
                raise FaceupError(f"{face} is worth {before}. Forget it first, to change that.")
            lesson.show(face, self._camera.sight())
            lesson.set_worth(face, worth)

    def name_group(self, group: str, face: str, worth: str = "") -> None:
        with self._changing() as lesson:
            lesson.name_group(lesson.group(group), face, worth)

    def take_out(self, picture: str) -> None:
        with self._changing() as lesson:
            lesson.take_out(picture)

    def discard(self, group: str) -> None:
        with self._changing() as lesson:
            lesson.discard(lesson.group(group))

    def forget(self, face: str) -> None:
        with self._changing() as lesson:
            if group := lesson.named(declared.tidied(face)):
                lesson.discard(group)

    def finish(self) -> dict[str, Any]:
        with self._changing() as lesson:
            report, self._lesson = lesson.save(), None
            return {"name": lesson.name, "summary": report.summary, **asdict(report)}

    def abandon(self) -> None:
        with self._lock:
            self._lesson = None
            self._changed()

    def make_default(self, name: str, default: bool) -> None:
        with self._managing(name):
            if default:
                self._store.stands_for(name)  # refuses dice that can't be rolled
            self._store.make_default(name, default)

    def rename(self, name: str, to: str) -> None:
        with self._managing(name):
            self._store.rename(name, to)

    def delete(self, name: str) -> dict[str, str]:
        with self._managing(name):
            return {"folder": str(self._store.delete(name))}

    def _take(self, sightings: Sequence[Sighting]) -> None:
        if not sightings:
            return
        with self._changing() as lesson:
            flaws = [flaw(seen, lesson.declaration.shape) for seen in sightings]
            self._notes = [
                f"A die was left out: it {why}."
                if dice == 1
                else f"{dice} dice were left out: each {why}."
                for why, dice in Counter(filter(None, flaws)).items()
            ]
            sound = [seen for seen, why in zip(sightings, flaws, strict=True) if not why]
            self._gathered = [*self._gathered, *sound][-groups.MOST_GROUPS :]
            pictures = [each for each in map(FacePicture.of, sound) if not lesson.has(each)]
            if pictures and groups.sort_into(lesson.groups, pictures):
                self._notes.append(
                    f"There are {groups.MOST_GROUPS} groups, which is the limit. "
                    "Name or discard some."
                )

    @contextmanager
    def _changing(self) -> Iterator[Lesson]:
        with self._lock:
            if (lesson := self._lesson) is None:
                raise FaceupError("No dice are being taught. Name them first.")
            yield lesson
            groups.suggest_faces(lesson.groups)
            self._changed()

    def _changed(self) -> None:
        self._revision += 1
        lesson_file.keep(self._store, self._lesson)

    @contextmanager
    def _managing(self, name: str) -> Iterator[None]:
        with self._lock:
            if self._lesson and self._lesson.name == declared.tidied(name):
                raise OutOfDateError(f"{self._lesson.name} are being taught. Save them first.")
            yield
            self._revision += 1

    def _own(self, name: str, default: bool) -> dict[str, Any]:
        """A set for the list. One with a broken file is listed too, so that it can be deleted."""
        described: dict[str, Any] = {"name": name, "default": default, "faces": []}
        try:
            dice = self._store.own(name)
            first = dict(reversed(dice.taught.views)) if dice.taught else {}
            described |= {"like": dice.declared.like, "marked_default": dice.declared.default}
            described["faces"] = [
                {"face": face, "worth": dice.worth(face)}
                | (
                    progress.picture_json(FacePicture.from_png(first[face]))
                    if face in first
                    else {}
                )
                for face in dice.faces
                if face in first or face in dice.declared.worths
            ]
            self._store.stands_for(name)
        except FaceupError as error:
            return described | {"warnings": [str(error)]}
        return described | {"warnings": dice.declared.warnings}


def _moved(sightings: Sequence[Sighting], earlier: Sequence[Sighting]) -> list[Sighting]:
    return [seen for seen in sightings if not any(unmoved(seen, old) for old in earlier)]

"""Teaching from the table's camera, and looking after the sets that have been taught."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

from faceup.dice import declared
from faceup.dice.store import DiceStore
from faceup.errors import FaceupError, OutOfDateError, StorageError
from faceup.vision.reading.sighting import Sighting
from faceup.vision.teaching import lesson_file, progress, sharing
from faceup.vision.teaching.course import Course
from faceup.vision.teaching.face_pictures import FacePicture, flaw
from faceup.vision.teaching.sorting import MOST_UNNAMED, Sorting
from faceup.vision.tracking.identity import unmoved
from faceup.vision.tracking.rests import Rest


class Camera(Protocol):
    def sight(self) -> Sequence[Sighting]:
        """The dice in the newest frame."""

    def rest(self) -> Rest | None:
        """The tray when it last came to rest."""


class LiveTeaching:
    """Holds one course at a time, since there is one camera. Safe to call from any thread."""

    def __init__(self, store: DiceStore, camera: Camera) -> None:
        self._store, self._camera = store, camera
        self.course = lesson_file.load(store)
        self._rest: Rest | None = None
        self._lying: list[Sighting] = []  # in the tray, and not to be gathered again
        self._gathered: list[Sighting] = []  # those of them that a lesson has had
        self._notes: list[str] = []  # about the last throw
        self._revision = 0
        self._lock = threading.RLock()

    @property
    def open(self) -> bool:
        return self._taught_now is not None

    def describe(self) -> dict[str, Any]:
        with self._lock:
            described = progress.describe(self._store, self.course)
            return described | {"revision": self._revision, "notes": self._notes}

    def begin(self, like: str = "", name: str = "") -> None:
        """Dice of one's own: new ones that are like a standard set, or those of that name."""
        self._begin(lambda: Course.of_own_dice(self._store, name, like))

    def begin_game(self, game: str, kind: str = "") -> None:
        self._begin(lambda: Course.of_game(self._store, game, kind))

    def gather(self) -> int:
        """Takes the dice that have come to rest since the last call. Gives the state's revision."""
        with self._lock:
            earlier, before = self._lying, self._rest
            self.pass_over()
            if self.open and self._rest is not before:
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
        with self._lock:
            if not (sightings := self._camera.sight()):
                raise FaceupError("There are no dice in the tray.")
            if not (fresh := _moved(sightings, self._gathered)):
                raise FaceupError("The lesson has had these dice. Throw them again.")
            self._take(fresh)

    def choose(self, question: str, face: str) -> None:
        with self._changing() as course:
            course.tap(course.label(face), lambda now: now.choose(question, face))

    def agree(self, question: str, yes: bool) -> None:
        self._tap("Yes" if yes else "No", lambda now: now.agree(question, yes))

    def leave_out(self, question: str) -> None:
        self._tap("Leave it out", lambda now: now.leave_out(question))

    def split(self, question: str) -> None:
        self._tap("They are not all the same", lambda now: now.split(question))

    def ask_again(self, group: str) -> None:
        self._tap("Ask again", lambda now: now.ask_again(group))

    def call(self, group: str, name: str) -> None:
        self._tap("Name", lambda now: now.call(group, name))

    def undo(self) -> None:
        with self._changing() as course:
            course.undo()

    def save(self, dice: str) -> None:
        with self._changing(dice) as course:
            course.save()

    def skip(self, dice: str, to: str = "") -> None:
        with self._changing(dice) as course:
            course.leave("Skip", to)

    def stop(self) -> None:
        with self._lock:
            if self.open:
                with self._changing() as course:
                    course.leave("Stop", None)

    def rename(self, name: str, to: str) -> None:
        with self._managing([name]):
            self._store.rename(name, to)

    def delete(self, name: str) -> dict[str, str]:
        with self._managing([name]):
            return {"folder": str(self._store.delete(name))}

    def export(self, name: str) -> bytes:
        with self._lock:
            return sharing.exported(self._store, name)

    def take_in(self, content: bytes) -> dict[str, list[str]]:
        """Imports a lesson's file."""
        sets = sharing.read(self._store, content)
        with self._managing([dice.name for dice in sets]):
            return {"imported": sharing.keep(self._store, sets)}

    @property
    def _taught_now(self) -> str | None:
        sorting = self.course and self.course.sorting
        return sorting.lesson.name if sorting else None

    def _begin(self, made: Callable[[], Course]) -> None:
        with self._lock:
            if self.open:
                raise OutOfDateError("Other dice are being taught. Finish that lesson first.")
            self.course, self._notes, self._gathered = made(), [], []
            self.pass_over()
            self._changed()

    def _take(self, sightings: Sequence[Sighting]) -> None:
        if not sightings:
            return
        with self._changing() as course:
            flaws = [flaw(seen, course.now.lesson.declaration.shape) for seen in sightings]
            sound = [seen for seen, why in zip(sightings, flaws, strict=True) if not why]
            self._gathered = [*self._gathered, *sound][-MOST_UNNAMED:]
            reasons, sorting = Counter(filter(None, flaws)), course.now
            try:
                strays = course.add(list(map(FacePicture.of, sound)))
            except StorageError as error:
                self._notes = [str(error)]
                return
            if not (sorting.question and sorting.question.asked == "colour"):
                reasons["has another colour than these dice"] = strays
            self._notes = [
                f"A die was left out: it {why}."
                if dice == 1
                else f"{dice} dice were left out: each {why}."
                for why, dice in (+reasons).items()
            ]

    def _tap(self, label: str, change: Callable[[Sorting], object]) -> None:
        with self._changing() as course:
            course.tap(label, change)

    @contextmanager
    def _changing(self, dice: str = "") -> Iterator[Course]:
        """`dice` are those that the page showed, as the course may have moved on by itself."""
        with self._lock:
            if self.course is None:
                raise OutOfDateError("No dice are being taught.")
            if dice not in ("", before := self._taught_now):
                raise OutOfDateError("The lesson has moved on meanwhile.")
            try:
                yield self.course
            finally:  # an answer stands even if its dice could not then be saved
                if self._taught_now != before:
                    self._notes = []
                self._changed()

    def _changed(self) -> None:
        self._revision += 1
        lesson_file.keep(self._store, self.course)

    @contextmanager
    def _managing(self, names: Sequence[str]) -> Iterator[None]:
        with self._lock:
            if self._taught_now in [declared.tidied(name) for name in names]:
                raise OutOfDateError(f"{self._taught_now} are being taught. Finish that first.")
            yield
            self.course = self.course if self.open else None
            self._revision += 1


def _moved(sightings: Sequence[Sighting], earlier: Sequence[Sighting]) -> list[Sighting]:
    return [seen for seen in sightings if not any(unmoved(seen, old) for old in earlier)]

"""A lesson that has not been saved yet, kept through a restart. This is a stored format."""

import base64
import json
import logging
from dataclasses import asdict, replace
from typing import Any

from faceup.dice import declared
from faceup.dice.declared import Declared
from faceup.dice.store import DiceStore, OwnDice
from faceup.dice.taught_file import TaughtFile
from faceup.errors import FaceupError, NewerDataError
from faceup.files import replace_text
from faceup.vision.teaching.face_pictures import FacePicture
from faceup.vision.teaching.groups import Group
from faceup.vision.teaching.lesson import Lesson

NAME, VERSION = "lesson.json", 1
log = logging.getLogger(__name__)


def keep(store: DiceStore, lesson: Lesson | None) -> None:
    """A disk that fails does not stop the lesson. Saving the dice will tell of it."""
    path = store.folder / NAME
    try:
        if lesson:
            replace_text(path, json.dumps(_stored(lesson)))
        else:
            path.unlink(missing_ok=True)
    except (OSError, FaceupError) as error:
        log.error("%s", error)


def load(store: DiceStore) -> Lesson | None:
    """One that can't be read does not stop play."""
    if not (path := store.folder / NAME).exists():
        return None
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] > VERSION:
            raise NewerDataError(path)
        return _lesson(store, stored)
    except (OSError, ValueError, LookupError, TypeError, FaceupError) as error:
        log.error("The lesson in %s can't be taken up again. %s", path, error)
        return None


def _stored(lesson: Lesson) -> dict[str, Any]:
    before = lesson.began_with
    return {
        "version": VERSION,
        "name": lesson.name,
        "declared": asdict(lesson.declaration),
        "groups": [
            vars(group) | {"pictures": list(map(_stored_picture, group.pictures))}
            for group in lesson.groups
        ],
        "began_with": before
        and {
            "declared": asdict(before.declared),
            "taught": before.taught and before.taught.stored(),
        },
    }


def _stored_picture(picture: FacePicture) -> dict[str, Any]:
    png = base64.b64encode(picture.png).decode()
    return {"png": png, "colour": picture.colour, "numeral": picture.numeral}


def _lesson(store: DiceStore, stored: dict[str, Any]) -> Lesson:
    lesson = Lesson(store, stored["name"], _declared(stored["declared"]))
    lesson.groups = [
        Group(**group | {"pictures": list(map(_picture, group["pictures"]))})
        for group in stored["groups"]
    ]
    if before := stored["began_with"]:
        taught = before["taught"] and TaughtFile.of(before["taught"])
        lesson.began_with = OwnDice(lesson.name, _declared(before["declared"]), taught)
    return lesson


def _declared(stored: dict[str, Any]) -> Declared:
    table = {"like": stored["like"], "default": stored["default"], "faces": stored["worths"]}
    return declared.from_table(table)


def _picture(stored: dict[str, Any]) -> FacePicture:
    picture = FacePicture.from_png(base64.b64decode(stored["png"]))
    colour = stored["colour"] and tuple(stored["colour"])
    return replace(picture, colour=colour, numeral=stored["numeral"])

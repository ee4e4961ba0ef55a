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
from faceup.vision.teaching.course import Course, teachable_game
from faceup.vision.teaching.dice_colours import DiceColours
from faceup.vision.teaching.face_pictures import FacePicture
from faceup.vision.teaching.groups import Group
from faceup.vision.teaching.lesson import Lesson
from faceup.vision.teaching.sorting import Sorting

NAME, VERSION = "lesson.json", 1
log = logging.getLogger(__name__)


def keep(store: DiceStore, course: Course | None) -> None:
    """A disk that fails does not stop the lesson. Saving the dice will tell of it."""
    path = store.folder / NAME
    try:
        if course and course.sorting:
            game = course.game and course.game.name
            stored = {"version": VERSION, "game": game, **_stored(course.sorting)}
            replace_text(path, json.dumps(stored))
        else:
            path.unlink(missing_ok=True)
    except (OSError, FaceupError) as error:
        log.error("%s", error)


def load(store: DiceStore) -> Course | None:
    """One that can't be read does not stop play."""
    if not (path := store.folder / NAME).exists():
        return None
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] > VERSION:
            raise NewerDataError(path)
        game = teachable_game(store, stored["game"]) if stored["game"] else None
        return Course(store, game, _sorting(store, stored))
    except (OSError, ValueError, LookupError, TypeError, FaceupError) as error:
        log.error("The lesson in %s can't be taken up again. %s", path, error)
        return None


def _stored(sorting: Sorting) -> dict[str, Any]:
    lesson, before = sorting.lesson, sorting.lesson.began_with
    return {
        "name": lesson.name,
        "declared": lesson.declaration.table(),
        "groups": [
            vars(group) | {"pictures": list(map(_stored_picture, group.pictures))}
            for group in (*lesson.groups, *sorting.unnamed)
        ],
        "odd": list(map(_stored_picture, sorting.odd)),
        "colours": asdict(sorting.colours),
        "answered": sorting.answered,
        "began_complete": sorting.began_complete,
        "began_with": before
        and {
            "declared": before.declared.table(),
            "taught": before.taught and before.taught.stored(),
        },
    }


def _stored_picture(picture: FacePicture) -> dict[str, Any]:
    png = base64.b64encode(picture.png).decode()
    return {"png": png, "colour": picture.colour, "numeral": picture.numeral}


def _sorting(store: DiceStore, stored: dict[str, Any]) -> Sorting:
    def declaration(table: dict[str, Any]) -> Declared:
        return declared.from_table(table, store.sets())

    lesson = Lesson(store, stored["name"], declaration(stored["declared"]))
    groups = list(map(_group, stored["groups"]))
    lesson.groups = [group for group in groups if group.face]
    if before := stored["began_with"]:
        taught = before["taught"] and TaughtFile.of(before["taught"])
        lesson.began_with = OwnDice(lesson.name, declaration(before["declared"]), taught)
    given = stored["colours"]
    lists = {key: tuple(map(tuple, given[key])) for key in ("accepted", "refused", "of_others")}
    sorting = Sorting(lesson, DiceColours(**lists, assumed=given["assumed"]))
    sorting.unnamed = [group for group in groups if not group.face]
    sorting.odd = list(map(_picture, stored["odd"]))
    sorting.answered, sorting.began_complete = stored["answered"], stored["began_complete"]
    sorting.settle()
    return sorting


def _group(stored: dict[str, Any]) -> Group:
    pictures = list(map(_picture, stored["pictures"]))
    return replace(Group(**stored), pictures=pictures, unlike=tuple(stored["unlike"]))


def _picture(stored: dict[str, Any]) -> FacePicture:
    picture = FacePicture.from_png(base64.b64decode(stored["png"]))
    colour = stored["colour"] and tuple(stored["colour"])
    return replace(picture, colour=colour, numeral=stored["numeral"])

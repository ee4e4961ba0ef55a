"""What the teaching page shows: the games, the taught dice, and the lesson's next step."""

import base64
from typing import Any

from faceup.dice import declared
from faceup.dice.faces import DiceSet, DieType
from faceup.dice.store import DiceStore
from faceup.errors import FaceupError
from faceup.vision.teaching.course import (
    Course,
    face_label,
    is_taught,
    kinds_of,
    taught_as,
    teachable_games,
)
from faceup.vision.teaching.face_pictures import FacePicture
from faceup.vision.teaching.groups import Group
from faceup.vision.teaching.lesson import USUAL_VIEWS
from faceup.vision.teaching.sorting import Question

Json = dict[str, Any]


def describe(store: DiceStore, course: Course | None) -> Json:
    games = teachable_games(store)
    kinds = {die.set.name: die for game in games for die in kinds_of(game)}
    others = [dice for dice in store.sets().values() if not declared.is_game_die(dice)]
    reports = course.reports if course else {}
    return {
        "games": [
            {"name": game.name, "title": game.title}
            | {"kinds": [_kind(store, die) for die in kinds_of(game)]}
            for game in games
        ],
        "others": [{"like": dice.name, "title": _title(dice)} for dice in others],
        "own": [_own(store, name, kinds.get(name)) for name in store.names()],
        "troubles": store.rivals(),
        "lesson": _lesson(course) if course and course.sorting else None,
        "undo": course and course.last_step,
        "saved": [
            {
                "name": name,
                "warnings": [report.summary] * bool(report.held_out.wrong) + report.warnings,
            }
            for name, report in reports.items()
        ],
    }


def picture_json(picture: FacePicture) -> dict[str, str]:
    return {"id": picture.id, "png": base64.b64encode(picture.png).decode()}


def _title(dice: DiceSet) -> str:
    return dice.title or dice.name


def _kind(store: DiceStore, die: DieType) -> Json:
    dice = taught_as(store, die)
    return {
        "name": die.set.name,
        "title": die.name,
        "shape": die.shape,
        "colour": die.colour,
        "taught": "yes" if is_taught(dice) else "partly" if dice else "no",
    }


def _own(store: DiceStore, name: str, die: DieType | None) -> Json:
    """A set for the list. One with a broken file is listed too, so that it can be deleted."""
    described: Json = {"name": name, "faces": [], "of_game": die is not None}
    try:
        dice = store.own(name)
        first = dict(reversed(dice.taught.views)) if dice.taught else {}
        described |= {"like": _title(dice.declared.set), "of_game": dice.of_game}
        described["faces"] = [
            {"label": face_label(face, dice.worth(face), die if dice.of_game else None)}
            | (picture_json(FacePicture.from_png(first[face])) if face in first else {})
            for face in dice.faces
            if face in first or face in dice.declared.worths
        ]
        store.stands_for(name)
    except FaceupError as error:
        return described | {"warnings": [str(error)]}
    return described | {"warnings": dice.declared.warnings}


def _lesson(course: Course) -> Json:
    sorting, lesson = course.now, course.now.lesson
    dice = lesson.declaration.set
    order = declared.possible_worths(dice)
    missing = sorting.missing if lesson.of_game else []
    faces = []
    for worth in order:
        for group in lesson.groups:
            needs = lesson.needs_pictures(group)
            if lesson.worth(group.face) == worth and (group.pictures or needs):
                faces.append(_group(group, course.label(group.face)) | {"needs": needs})
        if worth in missing and not lesson.named(worth):
            faces.append({"label": course.label(worth), "pictures": [], "needs": USUAL_VIEWS})
    plain = {group: sorting.plain_numeral(group) for group in sorting.unnamed}
    return {
        "name": lesson.name,
        "game": course.game and course.game.name,
        "like": _title(dice),
        "question": sorting.question and _question(course, sorting.question),
        "faces": faces,
        "numerals": [
            _group(g, course.label(worth)) for worth in order for g in plain if plain[g] == worth
        ],
        "answered": sorting.answered,
        "can_be_saved": sorting.can_be_saved,
    }


def _group(group: Group, label: str) -> Json:
    return {"id": group.id, "label": label, "pictures": list(map(picture_json, group.pictures))}


def _question(course: Course, question: Question) -> Json:
    lesson = course.now.lesson
    dice = lesson.declaration.set
    groups = filter(None, (question.group, question.other))
    choices = []
    for worth in declared.possible_worths(dice) if question.asked == "face" else ():
        known = lesson.standing_for(worth)
        choices.append(
            {
                "face": worth,
                "label": course.label(known.face if known else worth),
                "numeral": declared.is_numeral(worth, dice.shape),
                "picture": picture_json(known.pictures[0]) if known and known.pictures else None,
            }
        )
    return {
        "id": question.id,
        "asked": question.asked,
        "groups": [_group(group, group.face and course.label(group.face)) for group in groups],
        "choices": choices,
    }

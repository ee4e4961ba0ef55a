"""A lesson as the teaching page shows it: its groups, and what to do next."""

import base64
from typing import Any

from faceup.dice import declared
from faceup.dice.standard import dice_sets
from faceup.vision import pictures
from faceup.vision.teaching.face_pictures import FacePicture
from faceup.vision.teaching.groups import Group
from faceup.vision.teaching.lesson import Lesson
from faceup.words import count, either

MOST_LISTED = 12


def describe(lesson: Lesson) -> dict[str, Any]:
    declaration = lesson.declaration
    return {
        "name": lesson.name,
        "like": declaration.like,
        "worths": declared.possible_worths(declaration.set),
        "unseen": _unseen(lesson),
        "next": what_next(lesson),
        "warnings": declaration.warnings,
        "groups": [_group(lesson, group) for group in lesson.groups],
    }


def named_faces(lesson: Lesson) -> list[dict[str, Any]]:
    """Each with its pictures as JPEGs in base 64."""
    return [
        {
            "face": group.face,
            "worth": lesson.worth(group.face),
            "pictures": [base64.b64encode(pictures.jpeg(p.view)).decode() for p in group.pictures],
        }
        for group in lesson.groups
        if group.face
    ]


def picture_json(picture: FacePicture) -> dict[str, str]:
    return {"id": picture.id, "png": base64.b64encode(picture.png).decode()}


def what_next(lesson: Lesson) -> list[str]:
    """Names only what is still lacking: names, worths, pictures, and faces not yet seen."""
    if not lesson.groups:
        return ["Throw a handful of these dice into the tray, or one die again and again."]
    lines = []
    if unnamed := [g for g in lesson.groups if not g.face and not lesson.plain_numeral(g)]:
        lines.append(f"Name {count(len(unnamed), 'new face', 'new faces')}.")
    if worthless := [g.face for g in lesson.groups if g.face and not lesson.worth(g.face)]:
        lines.append(f"Say what these are worth: {', '.join(worthless)}.")
    short = {group.face: lesson.needs_pictures(group) for group in lesson.groups}
    if wanted := [f"{face} ({more} more)" for face, more in short.items() if more]:
        lines.append(f"Still needed: {', '.join(wanted)}. Throw again, or lay a die that side up.")
    if (unseen := _unseen(lesson)) and not unnamed and not worthless:
        listed = f"worth {either(unseen)}"
        listed = listed if len(unseen) <= MOST_LISTED else f"for {len(unseen)} of the values"
        lines.append(f"No face {listed} has come up. Plain numerals need not be shown.")
    return lines or ["That is every face. Save the dice."]


def _unseen(lesson: Lesson) -> list[str]:
    """The standard faces that no group stands for yet."""
    dice = dice_sets()[lesson.declaration.like]
    seen = [lesson.worth(g.face) if g.face else lesson.plain_numeral(g) for g in lesson.groups]
    if dice.name == dice.shape and len(list(filter(None, seen))) >= len(dice.faces):
        return []
    return [face for face in lesson.declaration.stands_for.faces if face not in seen]


def _group(lesson: Lesson, group: Group) -> dict[str, Any]:
    plain = lesson.plain_numeral(group)
    return {
        "id": group.id,
        "face": group.face,
        "worth": lesson.worth(group.face) if group.face else plain,
        "plain": bool(plain),
        "numeral": group.numeral,
        "looks_like": group.looks_like,
        "needs": lesson.needs_pictures(group),
        "pictures": list(map(picture_json, group.pictures)),
    }

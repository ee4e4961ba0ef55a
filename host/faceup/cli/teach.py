"""`faceup teach`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from faceup import data_folder as data_folder
from faceup.cli.output import AsJson, Data, say, warn
from faceup.dice import declared
from faceup.dice.faces import SHAPES
from faceup.dice.store import DiceStore
from faceup.errors import FaceupError
from faceup.words import either


def teach(
    name: Annotated[str, typer.Argument(help="What to call the dice.")],
    folder: Annotated[Path, typer.Argument(help="Holds a folder of pictures for each face.")],
    shape: Annotated[str, typer.Option(help=f"{either(SHAPES)}.")],
    replace: Annotated[
        bool,
        typer.Option(
            "--replace/--add",
            help="Start afresh, with a copy of what was taught kept in dice/deleted; or add to it.",
        ),
    ] = False,
    data: Data = None,
    json: AsJson = False,
) -> None:
    """Learn dice of your own. Give about three pictures of each face: FOLDER/FACE/*.jpg"""
    dice_store = DiceStore(data_folder.located(data))
    path, declaration = dice_store.path(name), declared.from_table({"shape": shape})
    if path.exists():
        if (earlier := declared.load(path)).shape != declaration.shape:
            raise FaceupError(f"{path} says that these dice are {earlier.shape}s, not {shape}s.")
        declaration = earlier
    faces = _pictures(folder)

    from faceup.vision import pictures
    from faceup.vision.reading.reader import Reader
    from faceup.vision.teaching.face_pictures import FacePicture, only_die
    from faceup.vision.teaching.lesson import Lesson, check_views

    for face, files in faces.items():
        check_views(face, len(files))
    adding = path.exists() and not replace
    lesson = Lesson.adding_to(dice_store, name) if adding else Lesson(dice_store, name, declaration)
    reader, warnings = Reader(), []
    taught = {(group.face, picture.id) for group in lesson.groups for picture in group.pictures}
    for face, files in faces.items():
        problems = []
        if sys.stderr.isatty():
            warn(f"Looking at {face}")
        for file in files:
            try:
                seen = only_die(reader.sight(pictures.load(file)), declaration.shape)
            except FaceupError as error:
                problems.append(f"{file} was left out. {error}")
                continue
            if (face, (picture := FacePicture.of(seen)).id) not in taught:
                lesson.add(face, picture)
        if not ((group := lesson.named(face)) and group.pictures):
            raise FaceupError(f"Nothing was taught: no picture of {face} will do. {problems[0]}")
        warnings += problems
    report = lesson.save()
    warnings += report.warnings
    try:
        dice_store.stands_for(name)
    except FaceupError as error:
        warnings.append(f"These dice can be read, but not yet rolled. {error}")
    for warning in warnings:
        warn(f"Warning: {warning}")
    name, test = lesson.name, report.held_out
    counts = {"right": test.right, "asked": test.asked, "wrong": test.wrong}
    say(
        json,
        {"name": name, "faces": report.faces, "warnings": warnings, "held_out": counts},
        f"Learnt {', '.join(faces)}. Use them as --dice {name}, or as dice={name} in a check.\n"
        + report.summary,
    )


def _pictures(folder: Path) -> dict[str, list[Path]]:
    from faceup.vision.pictures import is_picture

    if not folder.is_dir():
        raise FaceupError(f"There is no folder {folder}.")
    faces: dict[str, list[Path]] = {}
    for file in sorted(folder.glob("[!._]*/[!.]*")):
        if is_picture(file):
            faces.setdefault(declared.word(file.parent.name, "a face"), []).append(file)
    if not faces:
        raise FaceupError(
            f"{folder} needs a folder for each face, such as skull/, with its pictures."
        )
    return faces

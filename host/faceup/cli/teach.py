"""`faceup teach`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from faceup import data_folder as data_folder
from faceup.cli.output import AsJson, Data, say, warn
from faceup.dice import declared
from faceup.dice.declared import Declared
from faceup.dice.faces import SHAPES
from faceup.dice.store import DiceStore, OwnDice
from faceup.errors import FaceupError
from faceup.words import either, quote


def teach(
    name: Annotated[
        str, typer.Argument(help="What to call the dice, or a game's die: genesys-ability.")
    ],
    folder: Annotated[Path, typer.Argument(help="Holds a folder of pictures for each face.")],
    shape: Annotated[str, typer.Option(help=f"Of new dice of your own: {either(SHAPES)}.")] = "",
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
    name = declared.word(name, "dice")
    path = dice_store.path(name, like=name)
    dice = OwnDice(name, declaration := _declaration(name, shape, path, dice_store.sets()), None)
    faces = _pictures(folder, dice)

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
    test = report.held_out
    use = f"Use them as --dice {name}, or as dice={name} in a check."
    counts = {"right": test.right, "asked": test.asked, "wrong": test.wrong}
    say(
        json,
        {"name": name, "faces": report.faces, "warnings": warnings, "held_out": counts},
        f"Learnt {', '.join(faces)}. {'The game now reads this die.' if dice.of_game else use}\n"
        + report.summary,
    )


def _declaration(name: str, shape: str, path: Path, sets: declared.Sets) -> Declared:
    wanted = declared.from_table({"shape": shape}) if shape else None
    if path.exists():
        source, known = str(path), declared.load(path, sets)
    elif declared.is_game_die(sets.get(name)):
        source, known = "Their game", Declared.of(sets[name])
    elif wanted:
        return wanted
    else:
        of_games = ", ".join(each for each in sets if declared.is_game_die(sets[each]))
        raise FaceupError(
            f"Say what shape {name} are, as in --shape d10. The games' own dice need none: "
            f"{of_games}."
        )
    if wanted and wanted.shape != known.shape:
        raise FaceupError(f"{source} says that these dice are {known.shape}s, not {shape}s.")
    return known


def _face(folder: Path, dice: OwnDice) -> str:
    face = declared.face_name(folder.name)
    if not dice.of_game:
        return face
    if known := declared.standard_face(face, dice.declared.set):
        return known
    raise FaceupError(
        f"Nothing was taught: {dice.name} has no face {quote(folder.name)}. "
        f"Name each folder {either(dice.faces)}."
    )


def _pictures(folder: Path, dice: OwnDice) -> dict[str, list[Path]]:
    from faceup.vision.pictures import is_picture

    if not folder.is_dir():
        raise FaceupError(f"There is no folder {folder}.")
    faces: dict[str, list[Path]] = {}
    for file in sorted(folder.glob("[!._]*/[!.]*")):
        if is_picture(file):
            faces.setdefault(_face(file.parent, dice), []).append(file)
    if not faces:
        raise FaceupError(
            f"{folder} needs a folder for each face, such as skull/, with its pictures."
        )
    return faces

"""The file of exported dice. This is a stored format: see docs/own-dice.md."""

import json
import struct
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from faceup.dice import declared
from faceup.dice.store import DiceStore, OwnDice
from faceup.dice.taught_file import TaughtFile
from faceup.errors import FaceupError, NewerDataError
from faceup.vision.reading.taught import VIEW
from faceup.vision.teaching.course import kinds_of, taught_as, teachable_games
from faceup.vision.teaching.face_pictures import FacePicture
from faceup.vision.teaching.lesson import MOST_FACES, check_views
from faceup.words import quote

FORMAT, VERSION, SUFFIX = "faceup lesson", 1, ".faceup-lesson"
LARGEST, MOST_SETS = 20_000_000, 20  # bytes, and sets of dice
PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", VIEW, VIEW)


def exported(store: DiceStore, name: str) -> bytes:
    """One set of dice, or all that have been taught of the game of that name."""
    name, games = declared.word(name, "dice"), teachable_games(store)
    game = next((each for each in games if each.name == name), None)
    sets = [dice for die in (kinds_of(game) if game else ()) if (dice := taught_as(store, die))]
    if not sets and name not in store.names():
        taught = ", ".join(store.names()) or "none"
        raise FaceupError(f"No dice have been taught as {quote(name)}. Those taught are: {taught}.")
    titles = {die.set.name: each.title for each in games for die in kinds_of(each)}
    stored = [
        {
            "name": dice.name,
            "game": titles.get(dice.declared.like),
            "like": dice.declared.like,
            "faces": dice.declared.worths,
            "taught": dice.taught and dice.taught.stored(),
        }
        for dice in sets or [store.own(name)]
    ]
    content = json.dumps({"format": FORMAT, "version": VERSION, "dice": stored}, indent=1).encode()
    if len(content) > LARGEST:
        raise FaceupError(f"It would be over {_limit()}. Export one kind of die at a time.")
    return content


def read(store: DiceStore, content: bytes) -> list[OwnDice]:
    """Refuses the whole file unless every set in it could be used here."""
    if len(content) > LARGEST:
        raise FaceupError(f"That file is over {_limit()}.")
    try:
        stored = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise _damaged() if FORMAT.encode() in content[:100] else _no_lesson() from error
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise _no_lesson()
    try:
        if stored["version"] > VERSION:
            raise NewerDataError("That lesson")
        if len(stored["dice"]) > MOST_SETS:
            raise FaceupError(f"That lesson has over {MOST_SETS} sets of dice, which is the limit.")
        sets = [_dice(store, each) for each in stored["dice"]]
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise _damaged() from error
    if not sets or len({dice.name for dice in sets}) < len(sets):
        raise _damaged()
    return sets


def keep(store: DiceStore, sets: Sequence[OwnDice]) -> list[str]:
    """Dice of the same name go to where deleted ones do. Gives a sentence about each set."""
    said = []
    for dice in sets:
        name, before, moved = dice.name, _present(store, dice.name), ""
        declaration = dice.declared
        if before and before.declared.like == declaration.like:
            declaration = replace(declaration, default=before.declared.default)
        if before == replace(dice, declared=declaration):
            said.append(f"You had {name} already.")
            continue
        if name in store.names():
            moved = f" The dice that had this name are now in {store.delete(name)}."
        if dice.taught:
            store.keep(name, declaration, dice.taught)
        else:
            store.declare(name, declaration)
        said.append(f"Imported {name}.{moved}")
    return said


def _dice(store: DiceStore, stored: dict[str, Any]) -> OwnDice:
    name, like, sets = declared.word(stored["name"], "dice"), stored["like"], store.sets()
    if like not in sets:
        game = f"the game {quote(stored['game'])}" if stored["game"] else "a game"
        raise FaceupError(
            f"That lesson has dice ({quote(like)}) for {game}, which is not installed here. "
            "Add the game first."
        )
    if name in sets and not (name == like and declared.is_game_die(sets[name])):
        raise FaceupError(f"That lesson has dice called {name}, which names other dice here.")
    store.path(name, like)  # refuses a reserved name
    if stored["taught"] and stored["taught"]["version"] > VERSION:
        raise NewerDataError("That lesson")
    try:
        declaration = declared.from_table({"like": like, "faces": stored["faces"]}, sets)
        dice = OwnDice(
            name, declaration, TaughtFile.of(stored["taught"]) if stored["taught"] else None
        )
        _check(dice)
    except FaceupError as error:
        raise _damaged(f"In {name}: {error}") from error
    return dice


def _check(dice: OwnDice) -> None:
    taught = dice.taught or TaughtFile((0, 0, 0), (), ())
    if len(dice.declared.text().encode()) > declared.LARGEST or len(taught.faces) > MOST_FACES:
        raise FaceupError(f"There may be pictures of {MOST_FACES} faces at most.")
    for face in (*taught.faces, *dice.declared.worths):
        if declared.face_name(face) != face or (dice.of_game and dice.worth(face) != face):
            raise FaceupError(f"These dice have no face {quote(face)}.")
    for face, views in Counter(face for face, _ in taught.views).items():
        if face not in taught.faces:
            raise FaceupError(f"The face {quote(face)} is not listed.")
        check_views(face, views)
    for _, png in taught.views:
        if not png.startswith(PNG_START):  # before it is decoded, as it might be huge
            raise ValueError
        try:
            FacePicture.from_png(png)
        except FaceupError as error:
            raise ValueError from error


def _present(store: DiceStore, name: str) -> OwnDice | None:
    try:
        return store.own(name)
    except FaceupError:
        return None


def _limit() -> str:
    return f"{LARGEST // 1_000_000} MB, which is the limit for a lesson"


def _no_lesson() -> FaceupError:
    return FaceupError(f"That file is not a lesson. Export makes one, whose name ends in {SUFFIX}.")


def _damaged(why: str = "") -> FaceupError:
    return FaceupError(
        f"That lesson is damaged, so nothing was imported. {why or 'Export it again.'}"
    )

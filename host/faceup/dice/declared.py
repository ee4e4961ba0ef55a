"""The file in which a user declares dice. This is a stored format: see docs/own-dice.md."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from faceup.dice.standard import DICE_SETS, STAR, DiceSet
from faceup.errors import FaceupError
from faceup.files import decoded
from faceup.words import either, quote, unknown

VERSION = 1
LARGEST = 64_000  # bytes
LONGEST_WORD = 32
SHAPES = ("d10", "d12")
TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
KEYS = ("version", "shape", "like", "default", "faces")


@dataclass(frozen=True)
class Declared:
    like: str  # the standard set that these dice stand for
    worths: Mapping[str, str] = field(default_factory=dict)  # by what the face shows
    default: bool = False  # used whenever a check names no dice

    @property
    def shape(self) -> str:
        return DICE_SETS[self.like].shape

    @property
    def stands_for(self) -> DiceSet:
        """The standard set, with a star only if these dice have one."""
        dice = DICE_SETS[self.like]
        starred = STAR in self.worths.values() or self.like == "renumbered"
        return replace(dice, faces=tuple(f for f in dice.faces if f != STAR) + (STAR,) * starred)

    def text(self) -> str:
        lines = [f"version = {VERSION}", f'shape = "{self.shape}"', f'like = "{self.like}"']
        lines += [f"default = {json.dumps(self.default)}", ""]
        lines += ["# What a face shows = what it is worth", "[faces]"]
        lines += [
            f'{json.dumps(shows, ensure_ascii=False)} = "{worth}"'
            for shows, worth in self.worths.items()
        ]
        return "\n".join(lines) + "\n"


def tidied(text: str) -> str:
    """A name as it is compared: of dice, or of a face."""
    return "-".join(unicodedata.normalize("NFC", text).lower().split())


def word(text: str, what: str) -> str:
    tidy = tidied(text)
    if not re.fullmatch(rf"\*|\w[\w-]{{0,{LONGEST_WORD - 1}}}", tidy):
        raise FaceupError(
            f"{quote(text)} can't name {what}. Use up to {LONGEST_WORD} letters, digits and dashes."
        )
    return tidy


def load(path: Path) -> Declared:
    try:
        if path.stat().st_size > LARGEST:
            raise FaceupError(f"it is over {LARGEST // 1000} kB, which is the limit.")
        return from_table(tomllib.loads(decoded(path.read_bytes())))
    except OSError as error:
        raise FaceupError(f"Can't read {path}: {error.strerror}.") from error
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        raise FaceupError(f"{path} is not valid TOML: {error}.") from error
    except FaceupError as error:
        raise FaceupError(f"In {path}: {error}") from error


def from_table(given: Mapping[str, Any]) -> Declared:
    table = _by_word(given, "a setting")
    if str(table.get("version", VERSION)).strip() != str(VERSION):
        raise FaceupError(f"The version is not {VERSION}. A newer faceup may be needed.")
    for key in table:
        if key not in KEYS:
            raise unknown("setting", key, KEYS)
    shape, like = (str(table.get(key, "")).strip().lower() for key in ("shape", "like"))
    if like := {"plain": "d12"}.get(like, like):
        if like not in DICE_SETS:
            raise unknown("set", like, list(DICE_SETS))
        shape = shape or DICE_SETS[like].shape
    if shape not in SHAPES:
        raise FaceupError('The shape must be "d10" or "d12".')
    dice = DICE_SETS[like or shape]
    if dice.shape != shape:
        raise FaceupError(f"A {shape} can't be like {like}, whose dice are {dice.shape}s.")
    if not isinstance(faces := table.get("faces", {}), dict):
        raise FaceupError("The faces go under a [faces] line, one to a line: skull = 10")
    worths = _by_word(faces, "a face")
    worths = {shows: _worth(shows, worths[shows], dice) for shows in worths}
    if (default := str(table.get("default", False)).strip().lower()) not in TRUTHS:
        raise FaceupError("default must be true or false.")
    return Declared(dice.name, worths, TRUTHS[default])


def _by_word(table: Mapping[str, Any], what: str) -> dict[str, Any]:
    tidy: dict[str, Any] = {}
    for key, value in table.items():
        if word(key, what) in tidy:
            raise FaceupError(f"{quote(key)} is given twice.")
        tidy[word(key, what)] = value
    return tidy


def _worth(shows: str, given: object, dice: DiceSet) -> str:
    worth = str(given).strip().lower().removesuffix(".0")
    worth = {"star": STAR, "★": STAR, "0": "10" if dice.shape == "d10" else "0"}.get(worth, worth)
    allowed = list(dict.fromkeys(dice.faces + (STAR,) * (dice.shape == "d12")))
    if worth not in allowed:
        raise FaceupError(f"{shows} can't be worth {quote(worth)}. It may be {either(allowed)}.")
    return worth

"""The file in which a user declares dice. This is a stored format: see docs/own-dice.md."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Mapping, MutableMapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from faceup.dice.faces import SHAPES, STAR, DiceSet
from faceup.dice.standard import BY_SHAPE, dice_sets
from faceup.errors import FaceupError
from faceup.files import decoded
from faceup.words import either, quote, unknown

Sets = Mapping[str, DiceSet]  # by name
LARGEST = 64_000  # bytes
LONGEST_WORD = 32
NEW_FILE = """version = 1
shape = "{shape}"
like = "{like}"

# What a face shows = what it is worth
[faces]
"""


@dataclass(frozen=True)
class Declared:
    like: str  # the standard set that these dice stand for
    worths: Mapping[str, str] = field(default_factory=dict)  # by what the face shows
    default: bool = False  # used whenever a check names no dice
    # What `like` named when it was looked up, as it may be of a game in the data folder.
    found: DiceSet | None = field(default=None, compare=False)

    @classmethod
    def of(cls, dice: DiceSet) -> "Declared":
        return cls(dice.name, found=dice)

    @property
    def set(self) -> DiceSet:
        return self.found or dice_sets()[self.like]

    @property
    def shape(self) -> str:
        return self.set.shape

    @property
    def stands_for(self) -> DiceSet:
        """The set that they are like, with an optional face only if these dice have it."""
        dice, worths = self.set, self.worths.values()
        faces = [*(face for face in dice.faces if face not in dice.optional), *worths]
        return replace(dice, faces=tuple(dict.fromkeys(faces)))

    @property
    def warnings(self) -> list[str]:
        """Two faces may be worth the same, but that is nearly always a slip."""
        sharing = {worth: self.faces_worth(worth) for worth in self.worths.values()}
        return [
            f"{' and '.join(faces)} are each worth {worth}. Is that meant?"
            for worth, faces in sharing.items()
            if len(faces) > 1
        ]

    def faces_worth(self, worth: str) -> list[str]:
        return [face for face in self.worths if self.worths[face] == worth]

    def table(self) -> dict[str, Any]:
        """As `from_table` takes it."""
        return {"like": self.like, "default": self.default, "faces": dict(self.worths)}

    def text(self, earlier: str | None = None) -> str:
        """As TOML. An earlier file keeps its comments, and every line that still holds."""
        import tomlkit  # only teaching writes, and a plain roll need not wait for it

        earlier = earlier or NEW_FILE.format(shape=self.shape, like=self.like)
        before = from_table(tomllib.loads(earlier), dice_sets() | {self.like: self.set})
        document = tomlkit.parse(f"{earlier.strip()}\n")
        for key in ("shape", "like", "default"):
            if getattr(self, key) != getattr(before, key):
                document[_as_written(key, document)] = getattr(self, key)
        for face in before.worths.keys() - self.worths.keys():
            faces = document.setdefault(_as_written("faces", document), {})
            del faces[_as_written(face, faces)]
        for face, worth in self.worths.items():
            if before.worths.get(face) != worth:
                faces = document.setdefault(_as_written("faces", document), {})
                faces[_as_written(face, faces)] = worth
        return document.as_string()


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


def face_name(text: str) -> str:
    """Unlike other names, it may be or begin with a sign, as on Fate dice."""
    tidy = tidied(text).replace("\N{MINUS SIGN}", "-")
    return tidy if re.fullmatch(rf"[\w+-]{{1,{LONGEST_WORD}}}", tidy) else word(text, "a face")


def is_game_die(dice: DiceSet | None) -> bool:
    """Whether it is one kind of a game's dice, which is taught under its own name."""
    if not dice or dice.name in SHAPES or dice.shape not in SHAPES:
        return False
    return len(dice.faces) <= len(BY_SHAPE[dice.shape].faces)


def is_numeral(face: str, shape: str) -> bool:
    """Whether the reader knows it untaught. Where no die has a 0, that names a blank."""
    return face == STAR or (face.isdecimal() and (face != "0" or shape in ("d10", "d100")))


def load(path: Path, sets: Sets | None = None) -> Declared:
    try:
        if path.stat().st_size > LARGEST:
            raise FaceupError(f"it is over {LARGEST // 1000} kB, which is the limit.")
        return from_table(tomllib.loads(decoded(path.read_bytes())), sets)
    except OSError as error:
        raise FaceupError(f"Can't read {path}: {error.strerror}.") from error
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        raise FaceupError(f"{path} is not valid TOML: {error}.") from error
    except FaceupError as error:
        raise FaceupError(f"In {path}: {error}") from error


def from_table(given: Mapping[str, Any], sets: Sets | None = None) -> Declared:
    """`sets` are those that it may be like: by default, the installed ones."""
    from faceup.dice.declared_schema import checked  # a plain roll need not wait for pydantic

    settings = checked(_by_name(given, lambda key: word(key, "a setting")))
    like = "d12" if settings.like == "plain" else settings.like
    dice = _standard_set(settings.shape, like, sets or dice_sets())
    faces = _by_name(settings.faces, face_name)
    worths = {face: checked_worth(face, faces[face], dice) for face in faces}
    return Declared(dice.name, worths, settings.default, dice)


def possible_worths(dice: DiceSet) -> list[str]:
    """A set's faces. Any d12 may have a star, unless its game gives all its faces."""
    starred = dice.shape == "d12" and not is_game_die(dice)
    return list(dict.fromkeys([*dice.faces, STAR] if starred else dice.faces))


def standard_face(text: str, dice: DiceSet) -> str | None:
    """The face of a standard set that this text spells, if any."""
    zero = {"d10": "10", "d100": "00"}.get(dice.shape, "0")
    spelt = (text, {"star": STAR, "★": STAR, "0": zero}.get(text))
    return next((face for face in spelt if face in possible_worths(dice)), None)


def checked_worth(face: str, text: str, dice: DiceSet) -> str:
    if worth := standard_face(text.strip().lower().removesuffix(".0"), dice):
        return worth
    allowed = either(possible_worths(dice))
    raise FaceupError(f"{face} can't be worth {quote(text)}. It may be {allowed}.")


def _standard_set(shape: str, like: str, sets: Sets) -> DiceSet:
    if like and like not in sets:
        raise unknown("set", like, list(sets))
    if (shape or not like) and shape not in SHAPES:
        raise FaceupError(f"The shape must be {either(SHAPES)}.")
    dice = sets[like or shape]
    if shape not in ("", dice.shape):
        raise FaceupError(f"A {shape} can't be like {like}, whose dice are {dice.shape}s.")
    return dice


def _by_name(table: Mapping[str, Any], name: Callable[[str], str]) -> dict[str, Any]:
    tidy: dict[str, Any] = {}
    for key, value in table.items():
        if name(key) in tidy:
            raise FaceupError(f"{quote(key)} is given twice.")
        tidy[name(key)] = value
    return tidy


def _as_written(key: str, table: MutableMapping[str, Any]) -> str:
    return next((written for written in table if tidied(written) == key), key)

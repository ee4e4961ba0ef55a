"""The notation for faces: commas inside a pool, and / between pools."""

import re

from faceup.dice.standard import STAR, DiceSet
from faceup.engine.dice import D10, Thrown
from faceup.errors import FaceupError
from faceup.words import quote, tidy

_HINT = "Write faces like 9,7,5 or *,14,7/23,9."

# A shell expands an unquoted *, so the star can also be spelt out.
_STARS = (STAR, "star", "★")


def parse_faces(text: str, dice: DiceSet | None = None) -> list[list[str]]:
    """The faces of each pool. Whether they suit a check is for `Check.accept` to say.

    A 0 is a d10's ten, unless `dice` is given and has another shape. A pool that is yet to be
    thrown may be empty, as in `/2,8`.
    """
    zero_is_ten = dice is None or dice.shape == D10.shape
    pools = [pool.strip() for pool in tidy(text, "list of faces").split("/")]
    if not any(pools):
        raise FaceupError(f"No faces were given. {_HINT}")
    return [
        [_face(word, zero_is_ten) for word in re.split(" ?, ?| ", pool)] if pool else []
        for pool in pools
    ]


def write_faces(thrown: Thrown) -> str:
    return "/".join(",".join(faces) for faces in thrown)


def _face(word: str, zero_is_ten: bool) -> str:
    if not word:
        raise FaceupError(f"A face is missing beside a comma. {_HINT}")
    if word in _STARS:
        return STAR
    if word == "00" or not re.fullmatch("[0-9]{1,2}", word):
        raise FaceupError(f"{quote(word)} is not a face. {_HINT}")
    return "10" if word == "0" and zero_is_ten else str(int(word))

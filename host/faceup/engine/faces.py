"""The notation for faces: commas inside a pool, and / between pools."""

import re

from faceup.dice.faces import STAR
from faceup.engine.rules import Thrown
from faceup.errors import FaceupError
from faceup.words import quote, tidy

_HINT = "Write faces like 9,7,5 or *,14,7/23,9 or +,0,-,+ or sa,blank/t."
_STARS = (STAR, "star", "★")  # a shell expands an unquoted *


def parse_faces(text: str) -> list[list[str]]:
    """The words of each pool, for `Rules.typed`. A pool yet to be thrown is empty, as in `/2,8`."""
    pools = [pool.strip() for pool in tidy(text, "list of faces").split("/")]
    if not any(pools):
        raise FaceupError(f"No faces were given. {_HINT}")
    return [list(map(_face, _words(pool))) if pool else [] for pool in pools]


def write_faces(thrown: Thrown) -> str:
    return "/".join(",".join(faces) for faces in thrown)


def _words(pool: str) -> list[str]:
    """Fate dice may be run together, as in ++-0."""
    together = re.fullmatch("[-+0]{3,}", pool) and pool != "000"  # which is a numeral
    return list(pool) if together else re.split(" ?, ?| ", pool)


def _face(word: str) -> str:
    if not word:
        raise FaceupError(f"A face is missing beside a comma. {_HINT}")
    if word in _STARS:
        return STAR
    if not re.fullmatch(r"[0-9]{1,4}|[+-][0-9]?|[0-9]{0,4}[a-z][a-z0-9-]{0,31}", word):
        raise FaceupError(f"{quote(word)} is not a face. {_HINT}")
    return str(int(word)) if word.isdecimal() and word != "00" else word

"""Tidying what people type, and wording the replies."""

from collections.abc import Sequence
from difflib import get_close_matches

from faceup.errors import FaceupError

LONGEST_TEXT = 1000
_LONGEST_QUOTE = 24
_MOST_LISTED = 12

# Text pasted from a rule book or a chat brings typographic dashes and invisible characters.
_PASTED = str.maketrans("−–\u2010\u2011", "----", "\u200b\ufeff")


def tidy(text: str, what: str) -> str:
    """Lower case, ASCII dashes and single spaces. `what` names the text in a refusal."""
    if len(text) > LONGEST_TEXT:
        raise FaceupError(f"The {what} is too long: the limit is {LONGEST_TEXT} characters.")
    return " ".join(text.translate(_PASTED).lower().split())


def quote(word: str) -> str:
    """A user's word, made short and printable for a message."""
    return repr(word if len(word) <= _LONGEST_QUOTE else word[:_LONGEST_QUOTE] + "...")


def either(words: Sequence[str]) -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} or {words[-1]}"


def count(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}"


def unknown(what: str, word: str, known: Sequence[str]) -> FaceupError:
    """The refusal of a word, with the nearest known one where any is near."""
    names, typed = {name.lower(): name for name in known}, word.lower()
    begun = [name for name in names if typed and name.startswith(typed)]
    nearest = begun or get_close_matches(typed, names, n=1)
    guess = f" Did you mean {quote(names[nearest[0]])}?" if nearest else ""
    return FaceupError(f"Unknown {what} {quote(word)}.{guess} {choose_from(known)}")


def choose_from(known: Sequence[str]) -> str:
    if len(known) > _MOST_LISTED + 1:
        known = [*known[:_MOST_LISTED], f"{len(known) - _MOST_LISTED} more"]
    return f"Choose from {either(known)}." if known else "There are none."

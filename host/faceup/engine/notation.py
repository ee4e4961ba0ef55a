"""The notation for checks, `GAME KIND key=value …`, read from the games' declarations."""

import re
from collections.abc import Sequence
from typing import TypeVar

from faceup.engine.check import Check
from faceup.engine.declarations import Field, Form, Game, Kind
from faceup.engine.games import BUILDERS, GAMES
from faceup.errors import FaceupError
from faceup.words import either, quote, tidy, unknown

_VERSUS = ("vs", "vs.", "v", "versus")
_SPELLINGS = {"defense": "defence"}

Declared = TypeVar("Declared", Game, Kind, Field)


def parse_check(text: str) -> Check:
    game, sides = sides_of(text)
    # A game with one set of dice has no field for them, but they may still be named.
    needless = {f"dice={name}" for name, value in game.dice if not value}
    kept = ([word for word in side if word not in needless] for side in sides)
    return BUILDERS[game]([form_of(game, side) for side in kept])


def sides_of(text: str, games: Sequence[Game] = GAMES) -> tuple[Game, list[list[str]]]:
    """The game, and the words of each side."""
    words = re.sub(" ?= ?", "=", tidy(text, "check")).split()
    if not words:
        raise FaceupError("The check is empty. An example is 'synergy skill level=6 attribute=1'.")
    game = _find("game", words[0], games)
    return game, _sides(game, words[1:])


def _find(what: str, word: str, declared: Sequence[Declared]) -> Declared:
    for item in declared:
        if item.name == _SPELLINGS.get(word, word):
            return item
    raise unknown(what, word, [item.name for item in declared])


def _sides(game: Game, words: list[str]) -> list[list[str]]:
    cuts = [index for index, word in enumerate(words) if word in _VERSUS]
    if not cuts:
        return [words]
    if not game.opposable:
        raise FaceupError(f"{game.title} has no opposed rolls, so 'vs' cannot be used.")
    if len(cuts) > 1:
        raise FaceupError("An opposed roll has two sides, so 'vs' can be used only once.")
    first, second = words[: cuts[0]], words[cuts[0] + 1 :]
    if not first or not second:
        raise FaceupError("An opposed roll needs a check on each side of 'vs'.")
    return [first, second[1:] if second[0] == game.name else second]


def form_of(game: Game, words: Sequence[str]) -> Form:
    """One side's words, vetted against the game's declarations."""
    if not words or "=" in words[0]:
        kinds = either([kind.name for kind in game.kinds])
        raise FaceupError(f"The kind of {game.name} check is missing. Choose from {kinds}.")
    kind = _find(f"{game.name} check", words[0], game.kinds)
    values: dict[str, str] = {}
    for word in words[1:]:
        name, _, value = word.partition("=")
        field = _find(f"{kind.name} field", name or word, kind.fields)
        if field.name in values:
            raise FaceupError(f"'{field.name}' is given twice.")
        values[field.name] = _value(field, value)
    for field in kind.fields:
        if field.name not in values:
            if field.default is None:
                raise FaceupError(
                    f"'{game.name} {kind.name}' needs '{field.name}', as in {_example(field)}."
                )
            values[field.name] = field.default
    return Form(kind, values)


def _value(field: Field, value: str) -> str:
    # In `level= attribute=1` the next field has been taken for the value.
    if not value or "=" in value:
        raise FaceupError(f"'{field.name}' needs one value, as in {_example(field)}.")
    if field.choices:
        for one in value.split(",") if field.many else [value]:
            if one not in field.choices:
                raise unknown(f"{field.name} value", one, field.choices)
        return value
    # int() alone would also take other scripts' digits, and underscores.
    if not re.fullmatch("[+-]?[0-9]+", value):
        raise FaceupError(
            f"'{field.name}' must be a whole number in the digits 0 to 9, not {quote(value)}."
        )
    if not field.low <= int(value) <= field.high:
        raise FaceupError(
            f"'{field.name}' must be from {field.low} to {field.high}, not {quote(value)}."
        )
    return str(int(value))


def _example(field: Field) -> str:
    return f"{field.name}={field.start}"

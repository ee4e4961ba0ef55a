"""Finds the games: packages by the entry-point group `faceup.games`, and a data folder's files."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from importlib.metadata import EntryPoint
from itertools import chain
from pathlib import Path

from faceup.dice import game_file
from faceup.dice.game_folder import RESERVED
from faceup.dice.standard import GAMES, game_entry_points, own_games
from faceup.engine.check import Check
from faceup.engine.game import MOST_OFFERED, Field, Game, Kind
from faceup.engine.symbol_game import game_from
from faceup.errors import FaceupError
from faceup.words import LONGEST_NAME

MOST_DECLARED = 20  # of a game's kinds, of its outcomes, and of each kind's fields


def games(data: Path | None = None) -> tuple[Game, ...]:
    """With a data folder, also those that its files declare just now."""
    found = sorted(installed(), key=lambda game: game.place)
    for game in map(game_from, own_games(data).games):
        copied = any(game.title == other.title for other in found)  # and not yet retitled
        found.append(replace(game, title=f"{game.title} ({game.name})") if copied else game)
    return tuple(found)


def installed(name: str | None = None) -> Iterator[Game]:
    """Or just the one of that name. Each is loaded in its turn, so that a roll starts quickly."""
    loaded = (_loaded(point) for point in _points() if name in (None, point.name))
    return (each for each in loaded if isinstance(each, Game))


def troubles(data: Path | None = None) -> list[str]:
    """About each plug-in, and each file in the data folder, that can't be used."""
    loaded = (_loaded(point) for point in _points() if not _is_ours(point))
    return [*(each for each in loaded if isinstance(each, str)), *own_games(data).troubles]


def find_game(name: str, data: Path | None = None) -> Game | None:
    declared = (game_from(file) for file in own_games(data).games if file.name == name)
    return next(chain(installed(name), declared), None)


def game_of(check: Check) -> Game:
    if check.definition:
        return game_from(game_file.defined(check.game, check.definition))
    return game_named(check.game)


def game_named(name: str) -> Game:
    if not (game := find_game(name)):
        raise FaceupError(f"The game '{name}' is not installed.")
    return game


@contextmanager
def blaming(game: str) -> Iterator[None]:
    """Turns a fault in a game's code into a refusal, so that other rolls go on."""
    try:
        yield
    except FaceupError:
        raise
    except Exception as error:
        raise FaceupError(f"The game '{game}' has a fault: {error!r}.") from error


def _is_ours(point: EntryPoint) -> bool:
    return point.module.startswith(GAMES)


@cache
def _points() -> list[EntryPoint]:
    """Our own come first, so that no plug-in can take their names."""
    return sorted(game_entry_points(), key=lambda point: (not _is_ours(point), point.name))


@cache
def _loaded(point: EntryPoint) -> Game | str:
    """The game, or else what is wrong with it."""
    earlier = [each.name for each in _points()[: _points().index(point)]]
    try:
        return _vetted(point.load(), point.name, earlier)
    except (Exception, SystemExit) as error:  # a plug-in may raise anything
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        return f"The game '{point.name}' ({point.value}) could not be loaded. {cause}"


def _vetted(game: object, name: str, others: list[str]) -> Game:
    if not isinstance(game, Game):
        raise TypeError("The entry point must be a faceup.games.Game.")
    if name != game.name or not re.fullmatch("[a-z][a-z0-9-]*", name):
        raise ValueError("The game and its entry point need one name, in lower case.")
    if name in (*others, *RESERVED):
        raise ValueError("That name is taken.")
    if not game.kinds or not all(kind.rules for kind in game.kinds):
        raise ValueError("A game needs a kind of check, and each kind needs its rules.")
    fields = [field for kind in game.kinds for field in kind.fields]
    lists = (game.kinds, game.outcomes, *(kind.fields for kind in game.kinds))
    if any(len(each) > MOST_DECLARED for each in lists):
        raise ValueError(f"A game may have {MOST_DECLARED} kinds, outcomes, and fields in a kind.")
    if any(len(field.choices) > MOST_OFFERED for field in fields):
        raise ValueError(f"A field may have up to {MOST_OFFERED} choices.")
    named: list[Game | Kind | Field] = [game, *game.kinds, *fields]
    words = [each.name for each in named] + [word for field in fields for word in field.choices]
    for text in (*words, *(each.title for each in named)):
        if not isinstance(text, str) or len(text) > LONGEST_NAME:
            raise ValueError(f"Names and titles are strings of up to {LONGEST_NAME} characters.")
    for word in words:  # a check is read in lower case, and split at these
        if not re.fullmatch(r"[^\s=#,\[\]]+", word) or word != word.lower():
            raise ValueError(f"{word!r} could not be typed. Use one word, in lower case.")
    return game

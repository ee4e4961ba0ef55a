"""Ranges in a check, such as `attribute=1..5`, which stand for a whole table of checks."""

import re
from dataclasses import dataclass

from faceup.engine.notation import split_label
from faceup.engine.registry import games
from faceup.errors import FaceupError
from faceup.words import quote, tidy

LONGEST_RANGE = 25
_RANGE = re.compile(r"(?<= )([a-z]+) ?= ?([+-]?[0-9a-z]+) ?(?:\.{2,3}|…) ?([+-]?[0-9a-z]+)(?= |$)")


@dataclass(frozen=True)
class Range:
    field: str
    values: tuple[str, ...]


@dataclass(frozen=True)
class Grid:
    ranges: tuple[Range, ...]  # of the rows, and then of the columns if there are several
    checks: list[list[str]]


def parse_grid(text: str) -> Grid | None:
    """None for a check without a range."""
    text = tidy(split_label(text)[0], "check")
    ranges = tuple(Range(field, _values(field, *ends)) for field, *ends in _RANGE.findall(text))
    if not ranges:
        return None
    if len(ranges) > 2:
        raise FaceupError("A table has rows and columns, so a check may have two ranges at most.")

    def check(*values: str) -> str:
        left = iter(values)
        return _RANGE.sub(lambda found: f"{found[1]}={next(left)}", text)

    columns = ranges[1].values if len(ranges) > 1 else ("",)
    return Grid(ranges, [[check(row, column) for column in columns] for row in ranges[0].values])


def _values(name: str, first: str, last: str) -> tuple[str, ...]:
    if all(re.fullmatch("[+-]?[0-9]+", end) for end in (first, last)):
        return tuple(map(str, _between(int(first), int(last))))
    for field in (field for game in games() for kind in game.kinds for field in kind.fields):
        if field.name == name and {first, last} <= set(field.choices):
            places = _between(field.choices.index(first), field.choices.index(last))
            return tuple(field.choices[place] for place in places)
    raise FaceupError(
        f"{quote(f'{first}..{last}')} is no range of {quote(name)}. "
        "Ranges are like level=1..10 or aptitude=average..superior."
    )


def _between(first: int, last: int) -> range:
    if abs(last - first) >= LONGEST_RANGE:
        raise FaceupError(f"A range may hold up to {LONGEST_RANGE} values.")
    step = 1 if last >= first else -1
    return range(first, last + step, step)

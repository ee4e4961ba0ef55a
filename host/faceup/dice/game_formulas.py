"""The sums and conditions in a game's file, such as `hits + crits >= armour and misses = 0`."""

import operator
import re
from collections.abc import Mapping
from dataclasses import dataclass

from faceup.errors import FaceupError
from faceup.words import quote, tidy, unknown

LONGEST_FORMULA = 200
_SIGNS = {
    ">=": operator.ge,
    "<=": operator.le,
    "!=": operator.ne,
    "=": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
}
_SPELLINGS = {"≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "≠": "!=", "==": "=", "×": "*"}
_TERM = re.compile(
    r"(?P<number>[0-9]{1,4})|(?:(?P<times>[0-9]{1,4}) ?\* ?)?(?P<name>[a-z][a-z0-9_ ]*)"
)


@dataclass(frozen=True)
class Sum:
    terms: tuple[tuple[int, str], ...]  # each is a factor and a name, or a number and no name

    @property
    def names(self) -> set[str]:
        return {name for _, name in self.terms if name}

    def value(self, values: Mapping[str, int]) -> int:
        return sum(factor * (values[name] if name else 1) for factor, name in self.terms)


@dataclass(frozen=True)
class Condition:
    """It holds if every comparison of any one alternative does."""

    alternatives: tuple[tuple[tuple[Sum, str, Sum], ...], ...] = ((),)

    @property
    def names(self) -> set[str]:
        sums = (each for both in self.alternatives for a, _, b in both for each in (a, b))
        return {name for each in sums for name in each.names}

    def holds(self, values: Mapping[str, int]) -> bool:
        return any(
            all(_SIGNS[sign](a.value(values), b.value(values)) for a, sign, b in comparisons)
            for comparisons in self.alternatives
        )


def read_sum(text: str, names: Mapping[str, str]) -> Sum:
    """`names` gives each name by every way to write it."""
    return _sum(_plain(text), names)


def read_condition(text: str, names: Mapping[str, str]) -> Condition:
    return Condition(
        tuple(
            tuple(_comparison(each, names) for each in alternative.split(" and "))
            for alternative in _plain(text).split(" or ")
        )
    )


def _plain(text: str) -> str:
    if len(text) > LONGEST_FORMULA:
        raise FaceupError(f"A formula may have up to {LONGEST_FORMULA} characters.")
    return re.sub("|".join(_SPELLINGS), lambda found: _SPELLINGS[found[0]], tidy(text, "formula"))


def _comparison(text: str, names: Mapping[str, str]) -> tuple[Sum, str, Sum]:
    parts = re.split(f"({'|'.join(_SIGNS)})", text)
    if len(parts) != 3:
        raise FaceupError(
            f"{quote(text)} must be one comparison, such as hits >= 2. Put and between two."
        )
    return _sum(parts[0], names), parts[1], _sum(parts[2], names)


def _sum(text: str, names: Mapping[str, str]) -> Sum:
    text = text.strip()
    parts = re.split(" ?([+-]) ?", text if text.startswith(("+", "-")) else f"+{text}")
    terms = []
    for sign, term in zip(parts[1::2], parts[2::2], strict=True):
        if not (found := _TERM.fullmatch(term)):
            raise FaceupError(f"Can't read {quote(text)}. A sum is like hits + 2 * crits - 1.")
        if found["name"] and found["name"] not in names:
            raise unknown("name", found["name"], list(dict.fromkeys(names.values())))
        factor = int(sign + (found["number"] or found["times"] or "1"))
        terms.append((factor, names[found["name"]] if found["name"] else ""))
    return Sum(tuple(terms))

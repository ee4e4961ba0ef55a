"""A check's odds as pages show them, and its chance given the dice that it has so far."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import Any

from typing_extensions import TypedDict

from faceup.engine.check import Check
from faceup.engine.notation import odds_of, rules_of
from faceup.engine.rules import Tone
from faceup.errors import FaceupError

LONGEST_TOTALS = 8000  # characters of exact odds that a roll carries
MOST_BARS = 40
NEGLIGIBLE = 0.002  # of the tallest bar
MOST_ENDINGS = 500  # the table waits while they are counted


class Chance(TypedDict):
    key: str
    label: str
    tone: Tone
    chance: float


class Chart(TypedDict):
    """The odds of a total. Each of the `bars` is its lowest total, its highest, and its chance."""

    mean: float
    bars: list[tuple[int, int, float]]


@dataclass(frozen=True)
class Chances:
    """Exact for programs, and as plain numbers for pages."""

    odds: dict[str, Any] = field(default_factory=dict)
    chance: float | None = None  # of a good outcome
    chances: list[Chance] = field(default_factory=list)
    chart: Chart | None = None


@lru_cache(maxsize=128)
def chances_of(check: Check) -> Chances:
    """Empty where they are too costly, which is remembered too. A roll goes on without them."""
    try:
        odds = odds_of(check)
    except FaceupError:
        return Chances()
    exact = odds.as_json()
    if len(json.dumps(exact.get("totals"))) > LONGEST_TOTALS:
        del exact["totals"]
    chances = [
        Chance(
            key=each.key, label=each.label, tone=each.tone, chance=_plain(odds.outcomes[each.key])
        )
        for each in odds.chances
    ]
    chart = None if odds.mean is None else Chart(mean=float(odds.mean), bars=bars(odds.totals))
    return Chances(exact, None if odds.good is None else _plain(odds.good), chances, chart)


@lru_cache(maxsize=128)
def chance_from(check: Check, faces: tuple[tuple[str, ...], ...]) -> float | None:
    """Of a good outcome. A re-roll is taken. None where it could still end in too many ways."""
    rules, good, endings = rules_of(check), Fraction(0), 0
    unfinished = [(faces, Fraction(1))]
    while unfinished:
        thrown, chance = unfinished.pop()
        try:
            wanted = rules.pools(thrown)
            thrown += ((),) * (len(wanted) - len(thrown))
            short = [at for at, pool in enumerate(wanted) if len(thrown[at]) < len(pool.dice)]
            if not short:
                good += chance if rules.resolve(thrown).tone == "good" else 0
                endings += 1
                continue
        except FaceupError:
            return None
        at = short[0]
        sides = wanted[at].lacking(thrown[at])[0].faces
        if endings + len(unfinished) + len(sides) > MOST_ENDINGS:
            return None
        for face in sides:
            longer = (*thrown[:at], (*thrown[at], face), *thrown[at + 1 :])
            unfinished.append((longer, chance / len(sides)))
    return _plain(good)


def bars(totals: Mapping[int, Fraction]) -> list[tuple[int, int, float]]:
    """Tails too thin to see are cut."""
    chances = {total: float(chance) for total, chance in totals.items()}
    least = NEGLIGIBLE * max(chances.values())
    shown = [total for total, chance in chances.items() if chance >= least]
    step = ceil(len(shown) / MOST_BARS)
    groups = (shown[at : at + step] for at in range(0, len(shown), step))
    return [(each[0], each[-1], round(sum(map(chances.__getitem__, each)), 5)) for each in groups]


def _plain(chance: Fraction) -> float:
    """Only a certainty is 0 or 1."""
    return float(chance) if chance in (0, 1) else min(max(float(chance), 1e-12), 1 - 1e-12)

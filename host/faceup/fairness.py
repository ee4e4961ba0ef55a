"""Whether real dice fall evenly: Pearson's chi-squared test on the faces that lay in the tray."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

LEAST_FOR_EACH_FACE = 5  # below this the test's approximation fails
# A table looks at several dice, again and again, so the usual 5% would often cry wolf.
UNEVEN = 0.01
MOST_UNCONFIRMED = 0.05  # some faces are harder to read than others, so leaving them out skews


class Tally(NamedTuple):
    who: str
    dice: str
    sides: str  # the face on each, with spaces between
    face: str | None
    times: int
    at_once: int


class FaceCount(TypedDict):
    """A fair die shows a face in proportion to the `sides` that bear it."""

    face: str
    sides: int
    times: int


class Report(TypedDict):
    """How evenly one player's dice of one kind have fallen.

    Void rolls and an opponent's dice are left out. `least_bias` is how many times its share the
    rarest face must come up for that to show.
    """

    who: str
    dice: str
    counts: list[FaceCount]
    total: int
    unconfirmed: int
    pooled: bool
    verdict: str  # too few rolls, unclear, even or uneven
    p: float | None
    least_bias: float | None
    text: str


def reports(
    tallies: Iterable[Tally], symbols: Mapping[str, Sequence[str]] | None = None
) -> list[Report]:
    """`symbols` has what each symbol is worth, for each name of a user's own dice."""
    grouped = defaultdict(list)
    for tally in tallies:
        grouped[tally.who, tally.dice, tally.sides].append(tally)
    worths = {f"({name})": each for name, each in (symbols or {}).items()}
    return [
        _report(who, dice, sides.split(), each, worths.get(dice.split()[-1], ()))
        for (who, dice, sides), each in grouped.items()
    ]


def chance_of_worse(counts: Sequence[float], sides: Sequence[int]) -> float:
    """How often fair dice would fall at least this unevenly. `sides` bear each of the faces."""
    expected, freedom = [sum(counts) * each / sum(sides) for each in sides], len(counts) - 1
    half = sum((n - fair) ** 2 / fair for n, fair in zip(counts, expected, strict=True)) / 2
    if half == 0:
        return 1.0
    # The upper incomplete gamma function, which is a finite sum at whole and half numbers.
    start = freedom % 2 / 2
    orders = [start + step for step in range(freedom // 2)]
    terms = (math.exp(a * math.log(half) - half - math.lgamma(a + 1)) for a in orders)
    return min(1.0, sum(terms) + (math.erfc(math.sqrt(half)) if start else 0))


def least_bias(total: int, sides: Sequence[int]) -> float:
    """How many times its share the rarest face must come up in so many throws, to be uneven."""
    rarest, *others = sorted(sides)
    share = total * rarest / sum(sides)

    def shows(times: int) -> bool:
        counts = [times, *((total - times) * each / sum(others) for each in others)]
        return chance_of_worse(counts, [rarest, *others]) < UNEVEN

    return bisect_left(range(total), True, int(share) + 1, key=shows) / share


def _report(
    who: str, dice: str, sides: Sequence[str], tallies: Sequence[Tally], symbols: Sequence[str]
) -> Report:
    times = {tally.face: tally.times for tally in tallies}
    # Where each side has a symbol of its own, several may be worth the same.
    all_named = len(symbols) == len(sides) and {*times} - {None} <= {*symbols} <= {*sides}
    bearing = Counter(sorted(symbols, key=sides.index) if all_named else sides)
    counts, weights = {face: times.get(face, 0) for face in bearing}, list(bearing.values())
    total, unconfirmed = sum(counts.values()), times.get(None, 0)
    needed = math.ceil(LEAST_FOR_EACH_FACE * sum(weights) / min(weights))
    pooled = max(tally.at_once for tally in tallies)
    unseen = [face for face in counts if not counts[face] and symbols and face not in symbols]
    chance = None
    if total < needed:
        verdict, text = "too few rolls", f"Too few rolls: {total} faces of the {needed} needed."
    elif unconfirmed > MOST_UNCONFIRMED * total:
        verdict, text = "unclear", f"{unconfirmed} faces were unconfirmed, too many for a test."
    elif (chance := chance_of_worse(list(counts.values()), weights)) < UNEVEN and unseen:
        verdict, chance = "unclear", None
        text = (
            f"These dice have never shown {unseen[0]}, so one symbol may be on several sides. "
            "Declare their sides in a symbol game to have them tested."
        )
    elif chance < UNEVEN:
        verdict, text = "uneven", "Uneven: fair dice fall like this less than once in a hundred."
    else:
        verdict, text = "even", "No sign of bias."
    if pooled > 1:
        text += f" This pools {pooled} or more dice, so one bad die could hide among good ones."
    return {
        "who": who,
        "dice": dice,
        "counts": [{"face": f, "sides": bearing[f], "times": n} for f, n in counts.items()],
        "total": total,
        "unconfirmed": unconfirmed,
        "pooled": pooled > 1,
        "verdict": verdict,
        "p": chance,
        "least_bias": round(least_bias(total, weights), 2) if verdict == "even" else None,
        "text": text,
    }

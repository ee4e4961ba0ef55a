"""Notices a mirrored picture: `read` knows a mirrored numeral, and reads it once it is flipped."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from faceup.vision.reading.confidence import chance
from faceup.vision.reading.network import Network
from faceup.vision.reading.numerals import Looks, Top, look

# Logarithms of the odds that a picture is mirrored: before any die is seen, and once it is settled.
UNLIKELY, SETTLED = -4.5, 6.0
SUSPECT = 0.01
LEAST_DOUBT = 0.002  # so that no one die settles it


def checked(
    networks: Mapping[str, Network], tops: Sequence[Top], looks: Sequence[Looks | None], odds: float
) -> list[Looks | None]:
    """The looks, each joined with a flipped one if any numeral may be mirrored: a 2 may be a 5."""
    numerals = {at: each for at, each in enumerate(looks) if each and each.may_be_handed}
    if odds <= UNLIKELY and all(each.mirrored < SUSPECT for each in numerals.values()):
        return list(looks)
    twins = dict(zip(numerals, look(networks, [tops[at] for at in numerals], True), strict=True))
    says = {at: (_says(numerals[at]) - _says(twin)) / 2 for at, twin in twins.items() if twin}
    mirrored = chance(odds + sum(says.values()))
    return [
        replace(each, twin=(twins[at], mirrored), for_mirror=says[at])
        if each and at in says
        else each
        for at, each in enumerate(looks)
    ]


def found(looks: Sequence[Looks | None]) -> bool:
    return UNLIKELY + sum(each.for_mirror for each in looks if each) > SETTLED


def _says(looks: Looks) -> float:
    return math.log((looks.mirrored + LEAST_DOUBT) / (looks.numeral + LEAST_DOUBT))

"""Searches a picture for dice from coarse to fine, and stops when finer would find no more.

A finer level costs more than all the coarser ones together. Only dice that a closer look has
confirmed can end the search: cloth, a tray's rim and artwork look like large dice from afar.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from faceup.arrays import Picture
from faceup.vision.reading.finding import Pyramid, Spot, find
from faceup.vision.reading.network import Network
from faceup.vision.reading.posing import Pose, pose

FIRST_PIXELS = 40_000  # in the finest level of the first pass
COARSER, FINER = 2.9, 2.5  # from one level to the next; the finder sees a range of 3.6
MOST_PIXELS = 4_200_000  # in any level
SMALL_PICTURE = 500_000  # pixels; up to this, even an empty one is searched at its full size
# Dice of one throw are of about one size. Where the smallest is this many times the scale in
# width, the level also sees one of two thirds of that.
AMPLE_WIDTH = 18
MIXED = 1.55  # how much wider than its smallest die the largest of one set may be
SLACK = 1.1
PLAIN, FAINT, LARGER = 0.75, 0.5, 1.35
CONFIRMED = 0.98
ONE_DIE = 0.5  # two dice are never nearer than this, in widths
AT_ONCE, MOST_DICE = 200, 500
TOO_MANY = f"The picture shows more than {MOST_DICE} dice, which is the limit."


@dataclass(frozen=True)
class Focus:
    """What earlier pictures of the same tray tell. Without them, the whole picture is searched."""

    known: Sequence[Pose] = ()  # dice that need no second look
    hints: Sequence[Spot] = ()  # where something has landed, be it ever so unlike a die
    wanted: Callable[[Spot], bool] = lambda _: True


def search(finder: Network, poser: Network, picture: Picture, focus: Focus) -> list[Pose]:
    pyramid, pixels = Pyramid(picture), picture.shape[0] * picture.shape[1]
    finest = max(1, (pixels / MOST_PIXELS) ** 0.5)
    scales = first_scales(picture)
    dice = [*focus.known, *pose(poser, picture, focus.hints, least=0)]
    while True:
        found = _plausible(find(finder, pyramid, scales))
        for start in range(0, len(found), AT_ONCE):
            spots = [s for s in found[start:][:AT_ONCE] if focus.wanted(s) and not _known(s, dice)]
            posed = pose(poser, picture, spots)
            dice = _distinct([*dice, *posed])
            # The likeliest spots come first, so a lot with few dice in it is the last.
            duds = len(spots) - sum(each.presence > CONFIRMED for each in posed)
            if duds > 0.9 * AT_ONCE or len(dice) > MOST_DICE + AT_ONCE:
                break
        widths = [each.spot.width for each in dice if each.presence > CONFIRMED]
        wanted = max(finest, _ample(widths) if widths else 1 + (pixels > SMALL_PICTURE))
        if wanted > scales[0] / SLACK or len(widths) > MOST_DICE:
            return [each for each in dice if not _among(each, focus.known)]
        scales = [max(wanted, scales[0] / FINER)]


def first_scales(picture: Picture) -> list[float]:
    finest = max(1, math.sqrt(picture.shape[0] * picture.shape[1] / FIRST_PIXELS))
    return [finest * COARSER**power for power in range(3)]


def _ample(widths: Sequence[float]) -> float:
    """The scale that is fine enough. Among dice of several sizes, there may be tiny ones too."""
    mixed = max(widths) > MIXED * min(widths)
    return min(widths) / (AMPLE_WIDTH * (MIXED if mixed else 1))


def _plausible(spots: Sequence[Spot]) -> list[Spot]:
    """Beside plain dice, a faint spot that is far larger is a part of the tray."""
    widest = max((each.width for each in spots if each.score > PLAIN), default=math.inf)
    return [each for each in spots if each.score > FAINT or each.width < LARGER * widest]


def _among(die: Pose, dice: Sequence[Pose]) -> bool:
    return any(die.spot.apart(each.spot) < ONE_DIE for each in dice)


def _known(spot: Spot, dice: Sequence[Pose]) -> bool:
    return any(
        die.presence > CONFIRMED
        and spot.width < 1.5 * die.spot.width
        and spot.apart(die.spot) < 0.4
        for die in dice
    )


def _distinct(poses: Sequence[Pose]) -> list[Pose]:
    """Of several in one place the likeliest is the die, and the rest are its parts or its crowd."""
    dice: list[Pose] = []
    for each in sorted(poses, key=lambda each: -each.evidence):
        if not _among(each, dice):
            dice.append(each)
    return dice

"""Reads a user's own dice: which face a die shows, what that is worth, and whose die it is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from faceup.dice.store import OwnDice
from faceup.dice.taught_file import TaughtFile
from faceup.vision.reading.readings import Reading
from faceup.vision.reading.taught import Taught
from faceup.vision.teaching.face_pictures import FacePicture, colour_of, taught_from
from faceup.vision.tracking.rests import LyingDie

CLEARLY_NEARER = 0.5  # to one side's colour than to the other's


@dataclass(frozen=True)
class OwnFaces:
    shape: str
    faces: tuple[str, ...]
    taught: Taught | None


def expected(dice: OwnDice) -> OwnFaces:
    return OwnFaces(dice.declared.shape, dice.faces, _taught(dice.taught) if dice.taught else None)


def by_worth(die: LyingDie, sets: Sequence[OwnDice]) -> tuple[Reading, int | None]:
    """A reading in the game's faces, and which of two sets the die is from, if that is clear."""
    colour = colour_of(die.sightings[0])
    apart = [math.dist(colour, dice.taught.colour) if dice.taught else 0 for dice in sets]
    nearest = int(np.argmin(apart))
    dice = sets[nearest]
    reading = die.read(expected(dice))
    worths = tuple(dict.fromkeys(filter(None, map(dice.worth, reading.likely))))
    clear = len(sets) > 1 and min(apart) < CLEARLY_NEARER * max(apart)
    return replace(reading, likely=worths), nearest if clear else None


@lru_cache(maxsize=16)
def _taught(taught: TaughtFile) -> Taught | None:
    if not taught.views:
        return None
    return taught_from([(face, FacePicture.from_png(png)) for face, png in taught.views])

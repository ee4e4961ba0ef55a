"""Standard dice of every shape, at rest."""

import numpy as np

from faceup.simulator.dice import Placed
from faceup.simulator.stage import die_of
from faceup.vision.reading.readings import STANDARD_FACES

KINDS = [*STANDARD_FACES, "pips"]
GRID = [(x, y) for y in (-36, -12, 12, 36) for x in (-72, -36, 0, 36, 72)]


def resting(kind, face, place, spin=20, body="sea"):
    shape = "d6" if kind == "pips" else kind
    faces = STANDARD_FACES[shape]
    die = die_of(shape, faces, body, pips=kind == "pips")
    return Placed.resting(die, faces.index(face), *place, spin)


def one_of_each(body="sea"):
    faces = dict(zip(KINDS, ("3", "5", "7", "10", "11", "17", "70", "4"), strict=True))
    places = [(x, y) for y in (-22, 22) for x in (-66, -22, 22, 66)]
    dice = [
        resting(*each, at, 50 * len(each[0]), body)
        for each, at in zip(faces.items(), places, strict=True)
    ]
    return dice, sorted((kind.replace("pips", "d6"), face) for kind, face in faces.items())


def touching(kinds, place, spin):
    first, second = (resting(kind, "3", place, spin + 61 * at) for at, kind in enumerate(kinds))
    while second.overlaps(first):
        second = second.moved(np.array([0.3, 0, 0]))
    return [first, second]

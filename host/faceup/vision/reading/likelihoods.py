"""Joins what a die's shape suggests with what its top shows, into chances of shape and face."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from faceup.arrays import Array
from faceup.vision.reading.numerals import DESIGNS, PIPS
from faceup.vision.reading.outputs import KINDS, TEN_SIDED
from faceup.vision.reading.readings import STANDARD_FACES

# How likely a design is on a shape, against one of the expected or standard faces. Nothing is
# impossible, so a foreign die is never forced into the set.
SYMBOL = 2.0  # they are rare, but one that passes for a numeral is sure and wrong
FOREIGN = 0.5  # a star, or a Go First die, whose numerals are shared by four dice
UNHEARD_OF = 0.02  # such as 17 on a d10
STRAY_TEN = 0.25  # a 10 on the kind of ten-sided die that was not asked for
GO_FIRST = [str(number) for number in range(1, 49)]


def shape_chances(kinds: Array, shown: Array, legible: float, expected: tuple[str, ...]) -> Array:
    """The chance of each of KINDS. `expected` is a shape followed by its faces, or is empty."""
    fits = _weights(expected) @ shown * legible + FOREIGN * (1 - legible)
    joint = kinds * fits
    return np.asarray(joint / joint.sum())


def face_chances(shown: Array, shape: str, faces: Sequence[str]) -> dict[str, float]:
    """The chance of each face of a die of this shape. What is left is the chance of another."""
    joint = shown * _weights((shape, *faces))[KINDS.index(shape)]
    chances = _meanings(shape, tuple(faces)) @ joint / joint.sum()
    return dict(zip(faces, chances.tolist(), strict=True))


@lru_cache(maxsize=64)
def _meanings(shape: str, faces: tuple[str, ...]) -> Array:
    """(faces, DESIGNS): how far each design counts as each face."""
    meanings = np.array([[float(face == design) for design in DESIGNS] for face in faces])

    def counts(design: str, face: str, share: float = 1) -> None:
        if face in faces and design not in faces:
            meanings[faces.index(face), DESIGNS.index(design)] = share

    if shape == "d10":
        counts("0", "10")
    if shape == "d6":
        for count, design in enumerate(PIPS, 1):
            counts(design, str(count))
    if shape in ("d6", "d8") and "9" not in faces:  # they have no 9, so their 6 needs no mark
        counts("6 or 9", "6")
    else:
        counts("6 or 9", "6", 0.5)
        counts("6 or 9", "9", 0.5)
    return meanings.reshape(len(faces), len(DESIGNS))


@lru_cache(maxsize=64)
def _weights(expected: tuple[str, ...]) -> Array:
    """(KINDS, DESIGNS)."""
    weights = np.full((len(KINDS), len(DESIGNS)), UNHEARD_OF)
    weights[0] = FOREIGN
    weights[:, [DESIGNS.index(design) for design in ("*", *PIPS)]] = FOREIGN
    weights[:, [DESIGNS.index("symbol"), DESIGNS.index("blank")]] = SYMBOL
    weights[KINDS.index("d12"), [DESIGNS.index(design) for design in GO_FIRST]] = FOREIGN / 4
    for shape, *faces in (*((s, *f) for s, f in STANDARD_FACES.items()), *filter(None, [expected])):
        weights[KINDS.index(shape), _meanings(shape, tuple(faces)).any(axis=0)] = 1
    if expected and expected[0] in TEN_SIDED:
        other = next(shape for shape in TEN_SIDED if shape != expected[0])
        weights[KINDS.index(other), DESIGNS.index("10")] = STRAY_TEN
    return weights

"""What is expected of a die shifts the odds between readings that the networks leave open."""

import numpy as np

from faceup.vision.reading.likelihoods import shape_chances
from faceup.vision.reading.numerals import DESIGNS
from faceup.vision.reading.outputs import KINDS
from faceup.vision.reading.readings import STANDARD_FACES


def among(names, chances):
    return np.array([chances.get(name, 0.0) for name in names])


def test_a_ten_leans_to_the_ten_sided_die_that_was_asked_for():
    kinds, ten = among(KINDS, {"d10": 0.5, "d100": 0.5}), among(DESIGNS, {"10": 1})
    for shape in ("d10", "d100"):
        chances = shape_chances(kinds, ten, 1, (shape, *STANDARD_FACES[shape]))
        assert 0.7 < chances[KINDS.index(shape)] < 0.9
    assert shape_chances(kinds, ten, 1, ())[KINDS.index("d10")] == 0.5

"""The printed dice have the engine's faces, and the reader can read them."""

import json
import re

import numpy as np
import pytest

from faceup.games.spaceship47.dice_sets import PAIRS
from tests.hardware import studio
from workshop import HARDWARE

PAIR = PAIRS["renumbered"]
WHITE, BLACK = (0.85, 0.85, 0.85), (0.02, 0.02, 0.02)
DICE = {  # the engine's die, and the colours of plastic and paint that the guide suggests
    "attack": (PAIR.attack, (0.03, 0.04, 0.55), WHITE),
    "defence": (PAIR.defence, (0.5, 0.13, 0.03), WHITE),
    "special": (PAIR.special(star=True), (0.04, 0.55, 0.85), BLACK),
}


@pytest.fixture(scope="module", params=DICE)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def die(name):
    return studio.printed(HARDWARE / f"stl/die-{name}.stl", *DICE[name][1:])


@pytest.fixture(scope="module")
def readings(die, reader):
    return studio.read_each_face(reader, die)


def agreed(readings):
    return max(readings, key=lambda reading: reading.confidence).face


@pytest.mark.parametrize("side", ["attack", "defence"])
def test_the_model_lists_the_engines_faces(side):
    listed = re.search(rf"^{side} = (.*);", (HARDWARE / "scad/dice.scad").read_text(), re.M)
    assert tuple(map(str, json.loads(listed[1]))) == DICE[side][0].faces


def test_the_solid_is_a_regular_d12(die):
    assert die.radii == pytest.approx([10] * 12, abs=0.01)
    cosines = np.sort(die.normals @ die.normals.T)
    each = [-1] + [-(5**-0.5)] * 5 + [5**-0.5] * 5 + [1]
    assert cosines == pytest.approx(np.tile(each, (12, 1)), abs=0.001)
    assert np.linalg.norm(die.mesh.center_mass) < 0.05


def test_the_reader_sees_the_engines_faces_with_lowest_opposite_highest(name, die, readings):
    normals, faces = die.normals, DICE[name][0].faces
    opposites = (normals @ normals.T).argmin(axis=1)
    seen = {agreed(readings[face]): agreed(readings[other]) for face, other in enumerate(opposites)}
    assert seen == dict(zip(faces, reversed(faces), strict=True))


def test_no_reading_is_sure_and_wrong_and_few_are_unsure(readings):
    sure = [(each.face, agreed(face)) for face in readings for each in face if each.sure]
    assert [pair for pair in sure if pair[0] != pair[1]] == []
    assert len(sure) >= 0.8 * 12 * len(studio.WIDTHS)

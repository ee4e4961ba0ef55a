import numpy as np
import pytest

from faceup.simulator.solids import solid, surface
from faceup.simulator.space import UP, Lens
from tests.support.tray import lying


@pytest.mark.parametrize(("shape", "corners", "apart"), [("d10", 12, 52), ("d12", 20, 63)])
def test_the_solids_are_those_of_real_dice(shape, corners, apart):
    made = solid(shape)
    assert len(made.corners) == corners
    assert round(np.degrees(np.arccos((made.normals[1:] @ made.normals[0]).max()))) == apart


@pytest.mark.parametrize("lean", range(37, 47))
def test_a_d10s_numerals_point_at_its_poles_and_have_room(lean):
    made = solid("d10", lean)
    assert np.abs(made.tips[:, :2]).max() < 1e-5
    assert made.room > 0.5


def test_a_resting_die_stands_on_the_floor_with_its_face_up():
    placed = lying(7, (10, 20))
    assert placed.die.designs[placed.top] == "7"
    assert placed.on_table(placed.die.solid.corners)[:, 2].min() == pytest.approx(0, abs=1e-6)


def test_a_top_face_shifts_outward_at_the_edge_of_the_picture():
    lens = Lens.aimed((1280, 720), 1300, 250 * UP, np.zeros(3))
    point = np.array([560.5 * 250 / 1300, 0, 0])
    assert lens.project(point) == pytest.approx([1200, 359.5])
    assert lens.facing(point, UP)[:2] == pytest.approx([np.sin(np.arctan(560.5 / 1300)), 0])


@pytest.mark.parametrize("lean", [37, 42, 46])
@pytest.mark.parametrize("ball", [0.9, 0.97])
def test_a_d10_with_blunted_tips_keeps_its_girth(lean, ball):
    shape = solid("d10", lean)
    points = surface(shape, ball)
    assert (points @ shape.normals.T).max(axis=0) == pytest.approx(1, abs=0.02)
    ways = np.random.default_rng(0).normal(size=(3, 200))
    assert ((points @ ways).max(axis=0) >= 0.99 * ball * (shape.corners @ ways).max(axis=0)).all()

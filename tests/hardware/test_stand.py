"""At the heights that the guide gives, a camera sees the printed tray as the reader needs."""

import re

import numpy as np
import pytest
from manifold3d import Manifold

from faceup.simulator.space import Lens
from workshop import HARDWARE, fit

ROWS = [
    tuple(map(int, re.findall(r"\d+", line)))
    for line in (HARDWARE / "heights.md").read_text("utf-8").splitlines()
    if re.match(r"\| \d", line)
]
SIZE, DIE = (1280, 720), 18

each_camera = pytest.mark.parametrize(("view", "focus", "shelf", "shade", "pixels"), ROWS)


@pytest.fixture(scope="module")
def tray():
    """The corners of the rim's inner edge."""
    solid = fit.load(HARDWARE / "stl/stand-tray.stl")
    _, hollow, *_ = sorted(solid.slice(10).to_polygons(), key=lambda ring: -np.ptp(ring[:, 0]))
    rim = (solid ^ Manifold.cube((5, 5, 99)).translate((hollow[:, 0].max(), 0, 0))).bounding_box()[
        5
    ]
    return np.column_stack([hollow, np.full(len(hollow), rim)])


def lens(view, height):
    focal = np.hypot(*SIZE) / 2 / np.tan(np.radians(view / 2))
    return Lens.aimed(SIZE, focal, np.array([0, 0, height]), np.zeros(3))


def test_the_table_has_rows():
    assert len(ROWS) > 5


@each_camera
def test_the_camera_sees_the_tray_well(tray, view, focus, shelf, shade, pixels):
    camera = lens(view, shelf)
    seen = camera.project(tray)
    assert (seen > 20).all()
    assert (seen < np.subtract(SIZE, 20)).all()
    assert shelf - DIE >= focus
    farthest = np.hypot(*(tray[:, :2].max(axis=0) - DIE / 2))
    assert np.degrees(np.arctan2(farthest, shelf - DIE)) < 22
    assert camera.scale(np.zeros(3)) * DIE == pytest.approx(pixels, abs=1.5)


@each_camera
def test_no_top_face_mirrors_the_lamp(tray, view, focus, shelf, shade, pixels):
    solid = fit.load(HARDWARE / "stl/stand-shade.stl")
    beside_the_collar = solid.trim_by_plane((1, 0, 0), 40).bounding_box()
    back_die = tray[:, 1].max() - DIE / 4
    assert back_die * (1 + (shade - DIE) / (shelf - DIE)) < beside_the_collar[1]

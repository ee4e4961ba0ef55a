"""The committed sheet, as a printer would draw it."""

import cv2
import numpy as np
import pypdfium2
import pytest
import trimesh
from manifold3d import Manifold

from faceup.games.spaceship47.dice_sets import PAIRS
from faceup.simulator.solids import solid
from tests.hardware import studio
from workshop import HARDWARE, pictures, stickers

SHEET = HARDWARE / "stickers.pdf"
PAIR = PAIRS["renumbered"]
SCALE = 10  # pixels to a millimetre
A4, LETTER = (210, 297), (215.9, 279.4)


@pytest.fixture(scope="module", params=range(len(stickers.SIZES)))
def number(request):
    return request.param


@pytest.fixture(scope="module")
def ink(number):
    return (np.asarray(pictures.page(SHEET, number, SCALE)).min(axis=2) < 235).astype(np.uint8)


def test_it_fits_a4_and_letter_unscaled(ink):
    assert (np.array(ink.shape[::-1]) / SCALE < np.minimum(A4, LETTER) + 0.2).all()
    x, y, width, height = cv2.boundingRect(ink)
    assert min(x, y, ink.shape[1] - x - width, ink.shape[0] - y - height) > 12 * SCALE


def test_the_scale_bar_is_100_mm(ink):
    widths = cv2.connectedComponentsWithStats(ink)[2][1:, cv2.CC_STAT_WIDTH]
    assert widths.max() / SCALE == pytest.approx(100, abs=0.2)


def test_each_sticker_nearly_fills_a_face_of_its_die(number, ink):
    room = solid("d12").room * stickers.SIZES[number] / 2
    depth = cv2.distanceTransform(ink, cv2.DIST_L2, cv2.DIST_MASK_PRECISE) / SCALE
    count, middles = cv2.connectedComponents((depth > 2).astype(np.uint8))
    assert count - 1 == 10 * 12
    assert depth[middles == 1].max() == pytest.approx(depth.max(), abs=0.15)
    assert room - 1 < depth.max() < room - 0.4


def test_its_numerals_are_the_engines_in_opposite_pairs(number):
    with pypdfium2.PdfDocument(SHEET) as document:
        text = document[number].get_textpage().get_text_bounded()
    rows = [words.split() for words in text.split(" die")[1:]]
    dice = [PAIR.special(star=True)] + [PAIR.attack] * 4 + [PAIR.defence] * 5
    for words, die in zip(rows, dice, strict=True):
        pairs = [die.faces[end] for pair in range(6) for end in (pair, -1 - pair)]
        assert list(filter(str.isdigit, words)) == list(filter(str.isdigit, pairs))


@pytest.mark.parametrize("row", [0, 1, 9], ids=["special", "attack", "defence"])
def test_the_reader_reads_them_on_a_white_die(reader, row):
    shape = Manifold.hull_points(solid("d12").corners * 9).to_mesh()
    die = studio.Model(trimesh.Trimesh(shape.vert_properties, shape.tri_verts), *[(0.85,) * 3] * 2)
    page = np.asarray(pictures.page(SHEET, stickers.SIZES.index(18), SCALE))[..., ::-1].copy()
    cut = list(stickers.row(row, stickers.DICE[row][1]))
    for face, sticker in enumerate(cut):
        middle = sticker.x * SCALE, len(page) - sticker.y * SCALE
        paper = cv2.getRectSubPix(page, (12 * SCALE, 12 * SCALE), middle)
        die.stick(face, 0.03 + 0.97 * np.float32(paper / 255) ** 2, 12)

    faces = zip(cut, studio.read_each_face(reader, die), strict=True)
    sure = [(each.face, sticker.face) for sticker, seen in faces for each in seen if each.sure]
    assert [pair for pair in sure if pair[0] != pair[1]] == []
    assert len(sure) >= 0.8 * 12 * len(studio.WIDTHS)

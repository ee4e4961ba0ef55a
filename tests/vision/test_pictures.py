import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps

import faceup
from faceup.dice.standard import dice_sets
from faceup.errors import FaceupError
from faceup.simulator.stage import Stage
from faceup.vision import pictures
from faceup.vision.reading.readings import ANY
from tests.support.shapes import GRID, resting
from training.sets import FIXTURES, TRAYS

PLAIN = TRAYS / "tray-000.jpg"


def sideways(picture, path):
    exif = picture.getexif()
    exif[0x0112] = 6
    picture.rotate(90, expand=True).save(path, exif=exif, quality=95)


def deep(mode):
    return lambda picture, path: cv2.imwrite(
        str(path), cv2.imread(str(PLAIN), mode).astype(np.uint16) * 257
    )


def as_mode(mode):
    return lambda picture, path: picture.convert(mode).save(path, quality=95)


@pytest.mark.parametrize(
    ("name", "save"),
    [
        *((f"Würfel.{kind}", sideways) for kind in ("jpg", "png", "webp", "tif")),
        *((f"a.{kind}", deep(mode)) for kind in ("png", "tif") for mode in (0, 1)),
        *(("a.png", as_mode(mode)) for mode in ("RGBA", "LA", "P")),
        *(("a.jpg", as_mode(mode)) for mode in ("L", "CMYK")),
        ("a.webp", as_mode("RGBA")),
    ],
)
def test_a_picture_reads_alike_however_it_was_saved(reader, tmp_path, name, save):
    def read(path):
        readings = reader.read(pictures.load(path), dice_sets()["d10"])
        return sorted((each.face, each.x, each.y) for each in readings if each.sure)

    with Image.open(PLAIN) as picture:
        save(picture, tmp_path / name)
    (faces, *places), (plain, *plain_places) = (
        zip(*read(p), strict=True) for p in (tmp_path / name, PLAIN)
    )
    assert faces == plain
    assert np.sort(places) == pytest.approx(np.sort(plain_places), abs=8)


def test_what_transparency_hides_is_not_read(reader, tmp_path):
    with Image.open(PLAIN) as picture:
        picture.putalpha(0)
        picture.save(tmp_path / "a.png")
    assert reader.read(pictures.load(tmp_path / "a.png"), dice_sets()["d10"]) == []


@pytest.mark.parametrize("kept", [0, 3, 500, 40_000])
def test_a_file_that_was_cut_short_is_refused(tmp_path, kept):
    (tmp_path / "a.jpg").write_bytes(PLAIN.read_bytes()[:kept])
    with pytest.raises(FaceupError, match="damaged"):
        pictures.load(tmp_path / "a.jpg")


def test_a_phones_heic_comes_upright(reader):
    """The file holds its pixels sideways, with a turn to be applied, as an iPhone's does."""
    picture = pictures.load(FIXTURES / "sideways.heic")
    plain = pictures.load(PLAIN)
    assert picture.shape == plain.shape
    assert cv2.absdiff(picture, plain).mean() < 5
    faces = [sorted(r.face for r in reader.read(p, dice_sets()["d10"])) for p in (picture, plain)]
    assert faces[0] == faces[1]


@pytest.mark.parametrize("kept", [12, 200, -300])
def test_a_heic_that_was_cut_short_is_refused(tmp_path, kept):
    (tmp_path / "a.heic").write_bytes((FIXTURES / "sideways.heic").read_bytes()[:kept])
    with pytest.raises(FaceupError, match="damaged"):
        pictures.load(tmp_path / "a.heic")


@pytest.mark.parametrize("orientation", range(1, 9))
def test_each_orientation_is_shown_as_pillow_shows_it(tmp_path, orientation):
    picture = Image.fromarray(np.random.default_rng(0).integers(0, 255, (5, 7, 3), np.uint8))
    (exif := picture.getexif())[0x0112] = orientation
    picture.save(tmp_path / "a.png", exif=exif)
    with Image.open(tmp_path / "a.png") as saved:
        shown = np.asarray(ImageOps.exif_transpose(saved))
    assert (pictures.load(tmp_path / "a.png") == shown[..., ::-1]).all()


@pytest.mark.parametrize(("name", "zoom"), [("a.jpg", 8.3), ("a.png", 5.7)])
def test_a_large_picture_is_halved_and_its_dice_keep_their_places(tmp_path, name, zoom):
    cv2.imwrite(str(tmp_path / name), cv2.resize(pictures.load(PLAIN), None, fx=zoom, fy=zoom))
    assert pictures.load(tmp_path / name).shape[1] == round(640 * zoom)
    large, plain = (
        np.array(sorted((die.x, die.y, int(die.face)) for die in faceup.read(path, "d10")))
        for path in (tmp_path / name, PLAIN)
    )
    assert large[:, :2] / zoom == pytest.approx(plain[:, :2], abs=8)
    assert list(large[:, 2]) == list(plain[:, 2])


@pytest.mark.parametrize(
    ("name", "size", "limit"),
    [
        ("a.png", (11000, 10000), "51 megapixels"),
        ("a.tif", (5001, 5000), "25 megapixels"),
        ("a.jpg", (11000, 10001), "110 megapixels"),
        ("a.png", (70000, 1), "65,535 pixels"),
    ],
)
def test_a_huge_picture_is_refused_by_its_header(tmp_path, name, size, limit):
    Image.new("1", size).save(tmp_path / name)
    with pytest.raises(FaceupError, match=limit):
        pictures.load(tmp_path / name)


def test_hundreds_of_dice_are_all_read_or_else_refused(reader):
    tile = Stage(np.random.default_rng(0), 640, walls=False).frame(
        [resting("pips", "5", place, 9 * at) for at, place in enumerate(GRID)]
    )
    assert len(reader.read(np.tile(tile, (4, 3, 1)), ANY)) == 12 * len(GRID) > 200
    with pytest.raises(FaceupError, match="more than 500 dice"):
        reader.read(np.tile(tile, (7, 4, 1)), ANY)

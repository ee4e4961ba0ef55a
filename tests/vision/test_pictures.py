import cv2
import numpy as np
import pytest
from PIL import Image

from faceup.dice.standard import dice_sets
from faceup.errors import FaceupError
from faceup.vision import pictures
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


def test_a_64_megapixel_photograph_is_read(reader, tmp_path):
    plain = cv2.copyMakeBorder(pictures.load(PLAIN), 0, 240, 0, 0, cv2.BORDER_CONSTANT)
    cv2.imwrite(str(tmp_path / "a.jpg"), cv2.resize(plain, (9248, 6936)))
    large, small = (
        sorted((each.face, each.sure) for each in reader.read(picture, dice_sets()["d10"]))
        for picture in (pictures.load(tmp_path / "a.jpg"), plain)
    )
    assert large == small


def test_a_huge_picture_is_refused_by_its_header(tmp_path):
    Image.new("1", (11000, 10001)).save(tmp_path / "a.png")
    with pytest.raises(FaceupError, match="megapixels"):
        pictures.load(tmp_path / "a.png")

"""Pictures to and from files."""

import io
import warnings
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import ExifTags, Image

from faceup.arrays import Picture
from faceup.errors import FaceupError

MOST_BYTES, LONGEST = 100_000_000, 65_535
# By how much memory each decoder takes, so that no picture needs over 600 MB.
MOST_MEGAPIXELS = {"JPEG": 110, "PNG": 51, "BMP": 51, "HEIF": 51, "WEBP": 17, "TIFF": 25}
MOST_PROGRESSIVE = 51
JPEG_END = b"\xff\xd9"
HEIC_SUFFIXES = (".heic", ".heif", ".hif")
HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1", b"ftypmsf1")
NO_HEIC = (
    "is a HEIC picture. faceup can't open those with Python 3.15 or later, or on ARM Windows, "
    "where the HEIC library does not install. Save it as a JPEG."
)
FULL_SIZE = 28_000_000  # pixels; a larger picture is halved as it is decoded
STRIP = 500_000  # pixels that are converted at once
BEHIND = (128, 128, 128, 255)  # what shows through a transparent picture

with suppress(ModuleNotFoundError):
    from pi_heif import register_heif_opener

    register_heif_opener(thumbnails=False)
FORMATS = tuple(name for name in MOST_MEGAPIXELS if name != "HEIF" or name in Image.OPEN)


class Decoded(NamedTuple):
    picture: Picture
    shrink: int  # how many of the original's pixels go to one of these, each way


def is_picture(path: Path) -> bool:
    """By its name alone."""
    suffix = path.suffix.lower()
    return suffix in HEIC_SUFFIXES or Image.registered_extensions().get(suffix) in FORMATS


def load(path: Path) -> Picture:
    return from_file(path).picture


def from_file(path: Path) -> Decoded:
    """A picture as its viewer would show it: a phone's sideways photo comes upright."""
    try:
        with path.open("rb") as file:
            if path.stat().st_size > MOST_BYTES:
                raise FaceupError(f"{path} is over {MOST_BYTES // 10**6} MB, which is the limit.")
            data = file.read(MOST_BYTES if not path.is_file() else -1)
    except OSError as error:
        raise FaceupError(f"Can't open {path}: {error.strerror or error}.") from error
    return from_bytes(data, str(path))


def from_bytes(data: bytes, name: str) -> Decoded:
    if "HEIF" not in FORMATS and data[4:12] in HEIC_BRANDS:
        raise FaceupError(f"{name} {NO_HEIC}")
    try:
        # Pillow reads the header alone, so a huge picture is refused before it takes memory.
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(file := io.BytesIO(data), formats=FORMATS) as header,
        ):
            kind = (header.format or "").replace("MPO", "JPEG")
            most = MOST_PROGRESSIVE if "progressive" in header.info else MOST_MEGAPIXELS[kind]
            if header.width * header.height > most * 10**6:
                raise _too_large(name, most)
            if max(header.size) > LONGEST:
                raise FaceupError(f"{name} is over {LONGEST:,} pixels long, which is the limit.")
            if kind == "JPEG" and data.find(JPEG_END, file.tell()) < 0:
                raise EOFError  # OpenCV 4.10 would fill in what is missing
            return _jpeg(data, _shrink(header)) if kind == "JPEG" else _as_shown(header)
    except Image.DecompressionBombError as error:
        raise _too_large(name, MOST_MEGAPIXELS["JPEG"]) from error
    except (OSError, EOFError, RuntimeError, SyntaxError, ValueError, cv2.error) as error:
        raise FaceupError(
            f"{name} is damaged, or is not a JPEG, HEIC, PNG, WebP, BMP or TIFF picture."
        ) from error


def from_pillow(image: Image.Image) -> Decoded:
    if image.width * image.height > (most := MOST_MEGAPIXELS["JPEG"]) * 10**6:
        raise _too_large("That image", most)
    try:
        return _as_shown(image)
    except (OSError, ValueError, ZeroDivisionError, cv2.error) as error:
        raise FaceupError("That image is empty, damaged or closed.") from error


def _too_large(name: str, most: int) -> FaceupError:
    return FaceupError(
        f"{name} is over {most} megapixels, which is the limit for its format. Save it smaller."
    )


def _shrink(image: Image.Image) -> int:
    return 2 if image.width * image.height > FULL_SIZE else 1


def _jpeg(data: bytes, shrink: int) -> Decoded:
    """The usual kind, which OpenCV decodes in less time and memory."""
    flags = cv2.IMREAD_REDUCED_COLOR_2 if shrink == 2 else cv2.IMREAD_COLOR
    if (picture := cv2.imdecode(np.frombuffer(data, np.uint8), flags)) is None:
        raise ValueError("OpenCV could not decode it")
    return Decoded(picture, shrink)


def _as_shown(image: Image.Image) -> Decoded:
    """Strip by strip, since each step makes a copy. OpenCV would show what transparency hides."""
    image.load()
    shrink, (width, height) = _shrink(image), image.size
    rows = 2 * max(1, STRIP // width)
    boxes = [(0, top, width, min(height, top + rows)) for top in range(0, height, rows)]
    deep = image.mode.startswith(("I", "F"))  # grey, which Pillow would clip and not scale
    white = max(np.asarray(image.crop(box)).max() for box in boxes) if deep else 0
    shown = np.empty((-(-height // shrink), -(-width // shrink), 3), np.uint8)
    for box in boxes:
        strip = image.crop(box)
        if deep:
            levels = np.asarray(strip, np.float32)
            strip = Image.fromarray(cv2.convertScaleAbs(levels, alpha=255 / max(1, white)))
        if strip.has_transparency_data:
            behind = Image.new("RGBA", strip.size, BEHIND)
            strip = Image.alpha_composite(behind, strip.convert("RGBA"))
        part = np.asarray(strip.convert("RGB").reduce(shrink))
        shown[box[1] // shrink :][: len(part)] = part[..., ::-1]
    # Pillow would turn the whole picture, in a copy. Exif's orientations go: as it is, flipped
    # across, half a turn, flipped down; and those again with rows and columns changed over.
    turn = (
        given - 1
        if (given := image.getexif().get(ExifTags.Base.Orientation, 1)) in range(1, 9)
        else 0
    )
    shown = shown.swapaxes(0, 1) if turn > 3 else shown
    down, across = (-1 if turn % 4 in flips else 1 for flips in ((2, 3), (1, 2)))
    return Decoded(np.ascontiguousarray(shown[::down, ::across]), shrink)


def within_size(picture: Picture, longest: int) -> Picture:
    if (scale := longest / max(picture.shape[:2])) >= 1:
        return picture
    size = [max(1, round(side * scale)) for side in picture.shape[1::-1]]
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def jpeg(picture: Picture, longest: int = 1920) -> bytes:
    """Small enough to keep and to send."""
    picture = within_size(picture, longest)
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()

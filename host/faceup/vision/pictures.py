"""Pictures to and from files."""

import io
import warnings
from pathlib import Path

import cv2
import numpy as np
from pi_heif import register_heif_opener
from PIL import Image, ImageOps

from faceup.arrays import Picture
from faceup.errors import FaceupError

MOST_PIXELS = 110_000_000
MOST_BYTES = 200_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "HEIF")
BEHIND = (128, 128, 128, 255)  # what shows through a transparent picture

register_heif_opener(thumbnails=False)


def is_picture(path: Path) -> bool:
    """By its name alone."""
    return Image.registered_extensions().get(path.suffix.lower()) in FORMATS


def load(path: Path) -> Picture:
    """A picture as its viewer would show it: a phone's sideways photo comes upright."""
    try:
        with path.open("rb") as file:
            if path.stat().st_size > MOST_BYTES:
                raise FaceupError(f"{path} is over {MOST_BYTES // 10**6} MB, which is the limit.")
            data = file.read(MOST_BYTES if not path.is_file() else -1)
    except OSError as error:
        raise FaceupError(f"Can't open {path}: {error.strerror or error}.") from error
    return from_bytes(data, str(path))


def from_bytes(data: bytes, name: str) -> Picture:
    too_large = FaceupError(
        f"{name} is over {MOST_PIXELS // 10**6} megapixels, which is the limit."
    )
    unreadable = FaceupError(
        f"{name} is damaged, or is not a JPEG, HEIC, PNG, WebP, BMP or TIFF picture."
    )
    try:
        # Pillow reads the header alone, so a huge picture is refused before it takes memory.
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=FORMATS) as header,
        ):
            if header.width * header.height > MOST_PIXELS:
                raise too_large
            picture = _decoded(header, data)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, EOFError, RuntimeError, SyntaxError, ValueError, cv2.error) as error:
        raise unreadable from error
    if picture is None:
        raise unreadable
    return picture


def _decoded(opened: Image.Image, data: bytes) -> Picture | None:
    if opened.format in ("JPEG", "MPO"):  # the usual kind, which OpenCV does in half the memory
        return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    # OpenCV would show what transparency hides, and some versions ignore a WebP's orientation.
    return _as_shown(opened)


def from_pillow(image: Image.Image) -> Picture:
    if image.width * image.height > MOST_PIXELS:
        raise FaceupError(
            f"That image is over {MOST_PIXELS // 10**6} megapixels, which is the limit."
        )
    try:
        return _as_shown(image.copy())
    except (OSError, ValueError, cv2.error) as error:
        raise FaceupError("That image is empty, damaged or closed.") from error


def _as_shown(opened: Image.Image) -> Picture:
    ImageOps.exif_transpose(opened, in_place=True)
    if opened.mode.startswith(("I", "F")):  # deep grey, which Pillow would clip and not scale
        deep = np.asarray(opened)
        opened = Image.fromarray(
            cv2.convertScaleAbs(deep.astype(np.float32), alpha=255 / max(1, deep.max()))
        )
    if opened.has_transparency_data:
        opened = Image.alpha_composite(
            Image.new("RGBA", opened.size, BEHIND), opened.convert("RGBA")
        )
    return cv2.cvtColor(np.asarray(opened.convert("RGB")), cv2.COLOR_RGB2BGR)


def within_size(picture: Picture, longest: int) -> Picture:
    if (scale := longest / max(picture.shape[:2])) >= 1:
        return picture
    size = [max(1, round(side * scale)) for side in picture.shape[1::-1]]
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def jpeg(picture: Picture, longest: int = 1920) -> bytes:
    """Small enough to keep and to send."""
    picture = within_size(picture, longest)
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()

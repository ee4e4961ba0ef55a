"""The most memory that `faceup read` takes, for the largest picture of each kind."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image

from faceup.vision.pictures import MOST_MEGAPIXELS, MOST_PROGRESSIVE

TRAY = Path(__file__).parents[1] / "tests/fixtures/trays/tray-000.jpg"
# Each in the form that costs its decoder the most.
KINDS: list[tuple[str, int, str, dict[str, Any]]] = [
    ("plain.jpg", MOST_MEGAPIXELS["JPEG"], "RGB", {"quality": 98}),
    ("progressive.jpg", MOST_PROGRESSIVE, "RGB", {"progressive": True, "subsampling": 0}),
    ("transparent.png", MOST_MEGAPIXELS["PNG"], "RGBA", {"compress_level": 1}),
    ("transparent.webp", MOST_MEGAPIXELS["WEBP"], "RGBA", {"method": 0}),
    (
        "one-strip.tif",
        MOST_MEGAPIXELS["TIFF"],
        "RGBA",
        {"compression": "tiff_lzw", "strip_size": 1 << 30},
    ),
]


def made(folder: Path) -> Iterator[Path]:
    for name, megapixels, mode, options in KINDS:
        with Image.open(TRAY) as tray:
            zoom = (megapixels * 1e6 / tray.width / tray.height) ** 0.5
            large = tray.resize((int(tray.width * zoom), int(tray.height * zoom))).convert(mode)
        (exif := large.getexif())[0x0112] = 6
        large.save(folder / name, exif=exif, **options)
        yield folder / name


def peak(path: Path) -> int:
    """In MB. A child starts with its parent's peak, so a small process stands between."""
    between = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [
        sys.executable,
        "-c",
        between,
        sys.executable,
        "-m",
        "faceup",
        "read",
        os.fspath(path),
    ]
    most = int(subprocess.check_output(command).split()[-1])
    return most * (1 if sys.platform == "darwin" else 1024) // 10**6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="pictures of your own, such as a HEIC")
    with tempfile.TemporaryDirectory() as folder:
        for path in parser.parse_args().files or made(Path(folder)):
            print(f"{path.name}, a file of {path.stat().st_size // 10**6} MB: {peak(path)} MB")


if __name__ == "__main__":
    main()

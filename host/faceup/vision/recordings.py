"""A folder of recorded throws. This is a stored format: see docs/data.md."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2

from faceup.arrays import Picture
from faceup.errors import FaceupError, StorageError
from faceup.files import decoded, replace_text

LABELS = "labels.csv"
COLUMNS = ("file", "set", "die", "face", "x", "y", "confirmed")
COCKED, FOREIGN = "cocked", "foreign"  # labels of what must not be read surely
HEADINGS = re.compile(r"\bfile\b.*\bface\b|\bface\b.*\bfile\b", re.IGNORECASE)
# No picture is 20,000 pixels across, and no die's centre is within 20 of its edge.
THOUSANDS = re.compile(r"^([1-9]|1\d)[,.'\s](?=\d{3}([,.]\d+)?$)")
RATE = 25  # frames a second


@dataclass(frozen=True)
class Row:
    file: str
    set: str
    die: str
    face: str
    x: int
    y: int
    confirmed: str = "yes"
    others: tuple[tuple[str, str], ...] = ()  # the heading and cell of each column that was added


def rows(folder: Path) -> list[Row]:
    path = folder / LABELS
    try:
        text = decoded(path.read_bytes())
    except OSError as error:
        raise FaceupError(f"Can't read {path}: {error.strerror}.") from error
    lines = [line for line in text.splitlines(keepends=True) if line.strip(" ,;\t\r\n")]
    # A spreadsheet may have added a title, and chosen another delimiter.
    start = next((at for at, line in enumerate(lines) if HEADINGS.search(line)), len(lines))
    delimiter = max(",;\t", key=lines[start].count) if lines[start:] else ","
    found = []
    for given in csv.DictReader(lines[start:], delimiter=delimiter, skipinitialspace=True):
        cells = {key.strip().lower(): (cell or "").strip() for key, cell in given.items() if key}
        try:
            x, y = (_pixels(cells[axis]) for axis in "xy")
            words = (cells[column].lower() for column in ("set", "die", "face"))
            dice, die, face = (word.removesuffix(".0") for word in words)
            if not (dice and face):
                raise ValueError("a row needs its set and its face")
            confirmed = cells.get("confirmed", "yes").lower()
            added = (key for key in given if key and key.strip().lower() not in COLUMNS)
            others = tuple((key, given[key] or "") for key in added)
            found.append(Row(cells["file"], dice, die, face, x, y, confirmed, others))
        except (KeyError, ValueError, OverflowError) as error:
            row = delimiter.join(cells.values())
            raise FaceupError(f"In {path}, '{row}' does not fit {', '.join(COLUMNS)}.") from error
    if lines and start == len(lines):
        raise FaceupError(f"{path} has no line of headings: {', '.join(COLUMNS)}.")
    return found


def _pixels(cell: str) -> int:
    """A spreadsheet may set off thousands, and either mark may be its decimal one."""
    return round(float(THOUSANDS.sub(r"\1", cell).replace(",", ".")))


def save(folder: Path, jpeg: bytes, labels: Sequence[Row], frames: Sequence[Picture] = ()) -> Path:
    """Adds one throw, in place of any that had the same file."""
    path = folder / labels[0].file
    earlier = rows(folder) if (folder / LABELS).exists() else []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(jpeg)
    except OSError as error:
        raise StorageError(f"Can't write {path}: {error.strerror}.") from error
    if frames:
        size, codec = frames[0].shape[1::-1], cv2.VideoWriter.fourcc(*"mp4v")
        video = cv2.VideoWriter(str(path.with_suffix(".mp4")), codec, RATE, size)
        for frame in frames:
            video.write(frame)
        video.release()
    text = io.StringIO()
    every = [*(row for row in earlier if row.file != path.name), *labels]
    added = dict.fromkeys(key for row in earlier for key, _ in row.others)
    writer = csv.DictWriter(text, [*COLUMNS, *added], lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: getattr(r, key) for key in COLUMNS} | dict(r.others) for r in every)
    replace_text(folder / LABELS, text.getvalue())
    return path

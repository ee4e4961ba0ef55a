"""The labelled pictures that the reader is calibrated and scored on."""

import csv
import os
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import cv2

from faceup.simulator.sensor import compressed
from faceup.vision import recordings
from faceup.vision.pictures import load
from training.pictures import pictures

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests/fixtures"
TRAYS = FIXTURES / "trays"
PHOTOS = Path(os.environ.get("FACEUP_PHOTOS") or ROOT.parent / "shared/photos")
SHRUNK = (0.2, 0.25, 0.3)
ANY_SETS = ("any", "mixed")  # in these, a label's `die` begins with its shape, or is "pips"


@dataclass(frozen=True)
class Label:
    face: str
    place: tuple[float, float] | None = None  # None for the one die of a photograph
    die: str = ""  # what it is reported under
    shape: str | None = None  # where the reader is not told it


@dataclass(frozen=True)
class Throw:
    path: Path
    dice: str  # the set that the reader is told to expect
    labels: tuple[Label, ...]
    clip: str = ""


def trays(folder: Path) -> list[Throw]:
    """A folder of recordings, without those whose faces nobody has confirmed."""
    labels = defaultdict(list)
    for row in recordings.rows(folder):
        if row.confirmed in ("yes", "true"):
            untold = row.set in ANY_SETS
            shape = row.die.replace("pips", "d6").partition(" ")[0] if untold else None
            label = Label(row.face, (row.x, row.y), row.die, shape)
            labels[row.file, "any" if untold else row.set].append(label)
    return [Throw(folder / file, dice, tuple(each)) for (file, dice), each in labels.items()]


def photographs(split: str, told: bool = False) -> list[Throw]:
    """Pictures of one die each. With `told`, the reader is told its shape."""
    return [
        Throw(
            PHOTOS / row["file"],
            row["shape"] if told else "any",
            (
                Label(row["face"], die=row["shape"], shape=None if told else row["shape"]),
                *_beside(row, told),
            ),
            f"{row['die']} {row['clip']}",
        )
        for name in ("labels.csv", "shapes.csv")
        for row in _rows(PHOTOS / name)
        if row["split"] == split
    ]


def shrunk_photographs(split: str) -> list[Throw]:
    """Lurig's pictures as small and as compressed as dice are in a picture of a whole throw."""
    folder, throws = ROOT / "build/sets" / f"{split}-shrunk", list[Throw]()
    folder.mkdir(parents=True, exist_ok=True)
    for throw in photographs(split):
        if "burks" not in throw.clip:
            picture, zoom = load(throw.path), SHRUNK[len(throws) % len(SHRUNK)]
            small = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
            throws.append(replace(throw, path=folder / f"{len(throws)}-{throw.path.name}"))
            throws[-1].path.write_bytes(compressed(small, 75))
    return throws


def other_dice() -> list[Throw]:
    """Photographs without a d10 or d12, each offered as both."""
    paths = sorted((PHOTOS / "other").glob("burks-*.jpg"))
    return [Throw(path, dice, ()) for path in paths for dice in ("d10", "d12")]


def mixed_tray() -> list[Throw]:
    path = PHOTOS / "other/mixed-tray.jpg"
    return [Throw(path, "d10", (Label("1"),)), Throw(path, "d12", (Label("7"),))]


def no_dice(part: str) -> list[Throw]:
    """Pictures from packages that no network has seen."""
    folder = ROOT / "build/sets" / f"{part}-no-dice"
    folder.mkdir(parents=True, exist_ok=True)
    throws: list[Throw] = []
    for name, data in pictures(part, "photographs").items():
        path = folder / f"{name.partition('/')[0]}-{len(throws)}-{Path(name).stem}.jpg"
        path.write_bytes(data)
        throws.append(Throw(path, "any", ()))
    return throws


def _beside(row: dict[str, str], told: bool) -> tuple[Label, ...]:
    """In Burks's pictures of a d6, a d8 lies outside the tray. Its face is model-labelled."""
    there = row["die"] == "d6-burks" and not told
    return (Label("8", die="d8 beside the tray", shape="d8"),) if there else ()


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))

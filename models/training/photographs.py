"""Other people's photographs, with their labels, and the part that each belongs to.

What their makers or keepers mark `test` stays so. The rest is parted again, in runs of neighbours
since those are often one scene, so that confidence is fitted on dice that no network has seen.
"""

import csv
import os
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from faceup.arrays import Picture
from faceup.vision.pictures import load

FOLDER = Path(os.environ.get("FACEUP_PHOTOS") or Path(__file__).parents[3] / "shared/photos")
RUN = 6  # pictures
GROUND = 224  # pixels a side


@dataclass(frozen=True)
class Box:
    face: str
    x: float  # of its centre
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Single:
    """A picture of one die. A clip is one die in one resting pose."""

    path: Path
    shape: str
    face: str
    die: str
    clip: str


def rows(name: str) -> list[dict[str, str]]:
    with (FOLDER / name).open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


@cache
def pips(part: str) -> dict[Path, list[Box]]:
    found = defaultdict(list)
    for row in rows("pips.csv"):
        path = FOLDER / row["file"]
        held_back = int(path.stem) // RUN % 6 == 3
        if part == ("test" if row["split"] == "test" else "validation" if held_back else "train"):
            place = (float(row[key]) for key in ("x", "y", "width", "height"))
            found[path].append(Box(row["face"], *place))
    return dict(found)


def singles(part: str) -> list[Single]:
    every = [row for name in ("labels.csv", "shapes.csv") for row in rows(name)]
    held_back = sorted({row["clip"] for row in every if row["split"] == "train"})[::2]
    return [
        Single(FOLDER / row["file"], row["shape"], row["face"], row["die"], row["clip"])
        for row in every
        if part
        == (
            "test"
            if row["split"] == "test"
            else "validation"
            if row["clip"] in held_back
            else "train"
        )
    ]


def cards(part: str) -> list[Path]:
    parts = ("train", "test", "train", "validation", "train", "test")
    paths = sorted((FOLDER / "cards").glob("*.jpg"))
    return [path for at, path in enumerate(paths) if parts[at // RUN % len(parts)] == part]


def grounds(part: str) -> list[Picture]:
    """Squares of real tables and trays that no die lies near."""
    rng, found = np.random.default_rng(0), []
    for path, boxes in list(pips(part).items())[::2]:
        picture = load(path)
        # Dice that the picture's edge cuts have no box.
        for x, y in rng.integers(40, min(picture.shape[:2]) - GROUND - 40, (8, 2)):
            u, v = x + GROUND / 2, y + GROUND / 2
            if all(
                max(abs(b.x - u), abs(b.y - v)) > GROUND / 2 + max(b.width, b.height) for b in boxes
            ):
                found.append(picture[y : y + GROUND, x : x + GROUND].copy())
                break
    return found

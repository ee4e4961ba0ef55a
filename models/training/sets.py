"""The labelled pictures that the reader is calibrated and scored on."""

import csv
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import cv2

from faceup.simulator.sensor import compressed
from faceup.vision import recordings
from faceup.vision.pictures import load
from training import photographs as real
from training.pictures import pictures

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests/fixtures"
TRAYS = FIXTURES / "trays"
PHOTOS = real.FOLDER
UNSCORED = "?"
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
    slant: float | None = None  # where the reader is told it
    complete: bool = True  # every die has its label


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


def with_slants(throws: list[Throw]) -> list[Throw]:
    """The same, with the reader told the slant that their labels give."""
    with (throws[0].path.parent / "labels.csv").open(newline="") as file:
        slants = {row["file"]: float(row["slant"]) for row in csv.DictReader(file)}
    return [replace(throw, slant=slants[throw.path.name]) for throw in throws]


def photographs(part: str, told: bool = False) -> list[Throw]:
    """Pictures of one die each. With `told`, the reader is told its shape."""
    return [
        Throw(
            each.path,
            each.shape if told else "any",
            (
                Label(each.face, die=each.shape, shape=None if told else each.shape),
                *_beside(each.die, told),
            ),
            f"{each.die} {each.clip}",
        )
        for each in real.singles(part)
    ]


def pips(part: str) -> list[Throw]:
    return [
        Throw(
            path,
            "any",
            tuple(Label(box.face, (box.x, box.y), path.parent.name, "d6") for box in boxes),
            complete=False,
        )
        for path, boxes in real.pips(part).items()
    ]


def whole_throws() -> list[Throw]:
    labels = defaultdict(list)
    for row in real.rows("throws.csv"):
        shape, face = row["die"].replace("pips", "d6"), row["face"]
        place = (float(row["x"]), float(row["y"]))
        labels[row["file"]].append(
            Label(UNSCORED if shape == UNSCORED else face, place, row["die"], shape)
        )
    return [Throw(PHOTOS / file, "any", tuple(each)) for file, each in labels.items()]


def dome() -> list[Throw]:
    return [
        Throw(PHOTOS / row["file"], "any", (Label(row["face"], None, row["shape"], row["shape"]),))
        for row in real.rows("dome.csv")
    ]


def cards(part: str) -> list[Throw]:
    return [Throw(path, "any", ()) for path in real.cards(part)]


def mirrored(throws: list[Throw]) -> list[Throw]:
    folder, flipped = ROOT / "build/sets/mirrored", []
    folder.mkdir(parents=True, exist_ok=True)
    for throw in throws:
        picture, path = load(throw.path), folder / f"{throw.path.parent.name}-{throw.path.name}"
        path.write_bytes(compressed(cv2.flip(picture, 1), 95))
        labels = tuple(
            replace(
                each, place=each.place and (picture.shape[1] - 1 - each.place[0], each.place[1])
            )
            for each in throw.labels
        )
        flipped.append(replace(throw, path=path, labels=labels))
    return flipped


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


def _beside(die: str, told: bool) -> tuple[Label, ...]:
    """In Burks's pictures of a d6, a d8 lies outside the tray. Its face is model-labelled."""
    there = die == "d6-burks" and not told
    return (Label("8", die="d8 beside the tray", shape="d8"),) if there else ()

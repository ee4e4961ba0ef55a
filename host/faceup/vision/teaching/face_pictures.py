"""Pictures of faces to teach from: which will do, and how well they can be told apart."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from faceup.arrays import Picture
from faceup.dice.colours import Colour
from faceup.dice.taught_file import AFRESH
from faceup.errors import FaceupError
from faceup.shipped import shipped
from faceup.vision.reading.confidence import Confidence
from faceup.vision.reading.network import softmax
from faceup.vision.reading.outputs import KINDS, TEN_SIDED
from faceup.vision.reading.sighting import EDGE, Sighting
from faceup.vision.reading.taught import SAME, STRANGER, VIEW, Taught

LEAST_SHAPE_CHANCE = 0.1  # low, as symbols can disguise a shape
LIKELY_TOP = 0.8
PLAIN_NUMERAL = 0.995
FOLDS = 4


@dataclass(frozen=True, eq=False)
class FacePicture:
    """One top face, seen square on. Of a picture from a file, only the view is known."""

    view: Picture
    colour: Colour | None = None
    numeral: str | None = None  # or star, where the reader is sure of one without teaching

    @classmethod
    def of(cls, seen: Sighting) -> "FacePicture":
        view = seen.face_view()
        assert view is not None  # `flaw` refuses a die that has none
        design, chance = seen.looks.clearest if seen.looks else ("", 0)
        design = design.removesuffix(" pips") if seen.pose.shape == "d6" else design
        plain = chance > PLAIN_NUMERAL and (design.isdecimal() or design == "*")
        return cls(view, seen.colour, design if plain else None)

    @classmethod
    def from_png(cls, png: bytes) -> "FacePicture":
        view = cv2.imdecode(np.frombuffer(png or b" ", np.uint8), cv2.IMREAD_COLOR)
        if view is None or view.shape != (VIEW, VIEW, 3):
            raise FaceupError(f"The taught pictures of these dice are damaged. {AFRESH}")
        return cls(np.asarray(view, np.uint8))

    @cached_property
    def png(self) -> bytes:
        return cv2.imencode(".png", self.view)[1].tobytes()

    @cached_property
    def id(self) -> str:
        """The same for the same pixels, however they were stored."""
        return hashlib.sha256(self.view.tobytes()).hexdigest()[:16]


@dataclass(frozen=True)
class HeldOut:
    """How pictures were read when each was left out of the lesson."""

    right: int  # and sure
    asked: int
    wrong: int  # and sure
    alike: list[tuple[str, str]]  # faces that were taken for each other
    mixed: list[str]  # faces with a picture that is unlike their others


def has_shape(seen: Sighting, shape: str) -> bool:
    solids = TEN_SIDED if shape in TEN_SIDED else (shape,)
    chances = softmax(seen.kind)[[KINDS.index(solid) for solid in solids]]
    return bool(chances.sum() > LEAST_SHAPE_CHANCE)


def flaw(seen: Sighting, shape: str) -> str | None:
    """Why a die can't be taught from as it lies, in words that follow "it"."""
    if seen.to_edge < EDGE:
        return "is partly out of the picture"
    if not has_shape(seen, shape):
        return f"looks like a {KINDS[1 + int(seen.kind[1:].argmax())]}, not a {shape}"
    return None if _lies_flat(seen) else "is cocked, or is seen from the side"


def only_die(sightings: Sequence[Sighting], shape: str) -> Sighting:
    """The one die that is being shown."""
    dice = [each for each in sightings if has_shape(each, shape)]
    if not dice and len(sightings) == 1:  # it is that die, even if its symbols disguise its shape
        dice = list(sightings)
    dice = [each for each in dice if each.to_edge >= EDGE]
    if len(dice) != 1:
        found = f"{len(dice)} dice" if dice else f"no whole {shape}"
        raise FaceupError(f"The picture shows {found}. Show one {shape} alone.")
    if not _lies_flat(dice[0]):
        raise FaceupError("The die is cocked, or is seen from the side. Lay it flat.")
    return dice[0]


def apart(seen: Sighting, x: float, y: float) -> float:
    """From a die to a pixel, in die widths."""
    return float(np.hypot(seen.pose.spot.x - x, seen.pose.spot.y - y) / seen.pose.spot.width)


def taught_from(pictures: Sequence[tuple[str, FacePicture]]) -> Taught:
    return Taught(tuple(face for face, _ in pictures), np.array([p.view for _, p in pictures]))


def held_out(pictures: Sequence[tuple[str, FacePicture]]) -> HeldOut:
    """Reads a share of each face's pictures by the rest, in turn. A lone picture is not tried."""
    faces = [face for face, _ in pictures]
    folds = [
        faces[:at].count(face) % FOLDS if faces.count(face) > 1 else None
        for at, face in enumerate(faces)
    ]
    sure = Confidence.load(shipped("models") / "confidence.json").sure
    counts, alike, mixed = Counter[str](), set(), set()
    for fold in set(folds) - {None}:
        rest = taught_from([each for each, f in zip(pictures, folds, strict=True) if f != fold])
        for face, picture in (each for each, f in zip(pictures, folds, strict=True) if f == fold):
            chances, likeness = rest.chances(picture.view), rest.likeness(picture.view)
            best = max(chances, key=chances.__getitem__)
            counts["asked" if chances[best] < sure else "right" if best == face else "wrong"] += 1
            bar = min(SAME, max(STRANGER, likeness[face]))
            rivals = [other for other in likeness if other != face and likeness[other] > bar]
            alike |= {(min(face, other), max(face, other)) for other in rivals}
            if likeness[face] < STRANGER and chances[face] < 0.5:
                mixed.add(face)
    return HeldOut(counts["right"], counts["asked"], counts["wrong"], sorted(alike), sorted(mixed))


def _lies_flat(seen: Sighting) -> bool:
    return seen.tilt is not None and seen.tilt.chances.max() > LIKELY_TOP and seen.tilt.flatness > 0

"""Weighs all that was seen of a die, and decides between being sure and asking."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from faceup.vision.reading.confidence import Confidence, chance, face_measures, top_measures
from faceup.vision.reading.likelihoods import face_chances, shape_chances
from faceup.vision.reading.network import softmax
from faceup.vision.reading.numerals import DESIGNS, TEMPERATURE
from faceup.vision.reading.outputs import KINDS
from faceup.vision.reading.readings import ANY, STANDARD_FACES, ExpectedDice, Reading, Reason
from faceup.vision.reading.sighting import EDGE, Sighting
from faceup.vision.reading.slant import KNOWN

SIDE_TRUST = 0.95
# Print and counters, which pass for dice in a still picture, are not thrown.
THROWN_PRIOR = 3.5  # the logarithm of the odds that it is a die
# An answer teaches a live camera its slant for good. So until that is known, a doubt about which
# face is on top counts so many times.
WARY = 3
NAMED = 0.9  # a shape that is less likely than this is in doubt
SURELY_FOREIGN = 0.98
MOST_LIKELY = 4
NARROWED = 0.98


@dataclass(frozen=True)
class ShapeGuess:
    likeliest: str
    named: str | None  # None where it is in doubt
    expected: str  # the one that it is read as
    faces: Sequence[str]
    chance: float  # that it has the expected one


@dataclass(frozen=True)
class FaceGuess:
    chances: dict[str, float]  # what is left over is the chance of none of the expected faces
    legible: float

    @property
    def best(self) -> float:
        return max(self.chances.values())


def judge(
    seen: Sighting, dice: ExpectedDice, confidence: Confidence, thrown: bool = False
) -> Reading:
    shape, spot, cut_off = shape_of(seen, dice), seen.pose.spot, seen.to_edge < EDGE
    reading = partial(Reading, spot.x, spot.y, spot.width, shape=shape.named)
    told = dice.shape != ANY.shape
    if told and shape.chance < 0.1:
        reason = Reason.CUT_OFF if cut_off else Reason.WRONG_SHAPE
        return reading((), 0.0, reason, not cut_off and shape.chance < 1 - SURELY_FOREIGN)
    if not readable(seen, shape.expected):
        spoilt = Reason.GLARE if seen.glare > 0.5 else Reason.UNCLEAR
        return reading((), 0.0, Reason.CUT_OFF if cut_off else spoilt)
    assert seen.tilt and seen.looks

    faces = {at: face_of(seen, at, shape) for at in seen.faces}
    face = faces[seen.tilt.top]
    first = max(face.chances, key=face.chances.__getitem__)

    die = chance(seen.presence + (THROWN_PRIOR if thrown else 0))
    top = top_chance(seen, confidence, thrown)
    shows = die * chance(
        confidence.face(face_measures(seen, face.best, face.legible, shape.chance))
    )
    sureness = top * shows
    if sureness >= confidence.sure and shape.named == shape.expected and not cut_off:
        return reading((first,), sureness, None)

    among = {
        name: sum(seen.tilt.chances[at] * each.chances[name] for at, each in faces.items())
        for name in face.chances
    }
    ranked = sorted(among, key=lambda name: (name != first, -among[name]))[:MOST_LIKELY]
    likely = tuple(name for name in ranked if among[name] >= among[first] / 300)
    if cut_off:
        return reading(likely, sureness / 2, Reason.CUT_OFF)
    if top < max(0.5, shows) and top < confidence.sure:
        return reading(likely, sureness, tilt_reason(seen))
    any_face = sum(face.chances.values())
    if any_face < 0.1 and face.legible > 0.5:
        # A logo may stand for a face, so only a numeral or star of other dice goes unasked.
        other = seen.looks.designs[0][: DESIGNS.index("symbol")].max() * face.legible
        return reading((), 0.0, Reason.NOT_A_FACE, bool(other > SURELY_FOREIGN))
    twins = {"6", "9"} == set(likely[:2]) and face.legible * any_face > 0.9
    causes = {
        Reason.SIX_OR_NINE: twins and face.best < shape.chance,
        Reason.GLARE: seen.glare > 0.5,
        Reason.BLURRED: seen.blur > 0.5,
        Reason.WRONG_SHAPE: told and shape.chance < face.best * face.legible,
        Reason.NOT_A_FACE: any_face < 0.5,
    }
    reason = next((cause for cause, holds in causes.items() if holds), Reason.UNCLEAR)
    listed = sum(face.chances[name] for name in likely) * face.legible * shape.chance
    return reading(likely, sureness, reason, narrowed=die * top * listed > NARROWED)


def top_chance(seen: Sighting, confidence: Confidence, thrown: bool) -> float:
    """That it lies flat, and that the face which was read is on top."""
    assert seen.tilt
    level = float(seen.tilt.chances.max())
    level **= WARY if thrown and seen.tilt.doubt > KNOWN else 1
    return level * chance(confidence.top(top_measures(seen)))


def tilt_reason(seen: Sighting) -> Reason:
    return Reason.COCKED if seen.tilt and seen.tilt.doubt < KNOWN else Reason.SLANT


def shape_of(seen: Sighting, dice: ExpectedDice) -> ShapeGuess:
    """If it is a die at all. Its designs have a say."""
    expected = () if dice.shape == ANY.shape else (dice.shape, *dice.faces)
    kinds = np.concatenate([(0,), softmax(seen.kind[1:] / TEMPERATURE)])
    if seen.looks:
        kinds = shape_chances(kinds, *seen.looks.designs, expected)
        if seen.looks.side:
            side, legible = seen.looks.side.designs
            kinds = shape_chances(kinds, side, legible * SIDE_TRUST, expected)
    likeliest = KINDS[int(kinds.argmax())]
    shape, faces = (dice.shape, dice.faces) if expected else (likeliest, STANDARD_FACES[likeliest])
    right = float(kinds[KINDS.index(shape)])
    named = shape if right > NAMED else likeliest if kinds.max() > NAMED else None
    return ShapeGuess(likeliest, named, shape, faces, right)


def readable(seen: Sighting, shape: str) -> bool:
    """A d4 is read in another way than the rest."""
    return seen.looks is not None and (shape == "d4") == (seen.pose.shape == "d4")


def face_of(seen: Sighting, at: int, shape: ShapeGuess) -> FaceGuess:
    """What one of a pose's faces shows."""
    shown, legible = seen.faces[at].designs
    return FaceGuess(face_chances(shown, shape.expected, shape.faces), legible)

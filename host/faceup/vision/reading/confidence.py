"""Three small fitted models: whether it is a die, whether it lies flat, and what that shows.

Each turns a few measures of a sighting into the logarithm of the odds. `make calibrate` fits them.
"""

import json
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from faceup.arrays import Array
from faceup.errors import FaceupError
from faceup.vision.reading.network import logit
from faceup.vision.reading.numerals import DESIGNS, PIPS
from faceup.vision.reading.sighting import Sighting

CLEAR = 0.95
AMPLE = 14  # more evidence of a die than this says no more
SOLIDS = ("d4", "d6", "d8", "d12", "d20")  # the ten-sided dice are what is left
SYMBOL = DESIGNS.index("symbol")


@dataclass(frozen=True, eq=False)
class Model:
    """A linear part, and one hidden layer. The last row of each set of weights is its bias."""

    hidden: Array
    output: Array

    def __call__(self, measures: Sequence[float]) -> float:
        given = np.array([*measures, 1])
        count = self.hidden.shape[1]
        return float(
            np.tanh(given @ self.hidden) @ self.output[:count] + given @ self.output[count:]
        )


@dataclass(frozen=True)
class Confidence:
    die: Model
    top: Model
    face: Model
    sure: float  # the least confidence that needs no question

    @classmethod
    def load(cls, path: Path) -> "Confidence":
        try:
            stored = json.loads(path.read_bytes())
            models = (Model(*map(np.array, stored[name])) for name in ("die", "top", "face"))
            return cls(next(models), next(models), next(models), stored["sure"])
        except (OSError, ValueError, TypeError, KeyError) as error:
            raise FaceupError(f"{path} is missing or damaged. Install faceup again.") from error


def chance(odds: float) -> float:
    """From the logarithm of the odds."""
    return 0.5 + 0.5 * math.tanh(odds / 2)


def in_company(sightings: Sequence[Sighting]) -> list[Sighting]:
    """A disc may be a pip or a symbol, and pip dice are mostly thrown with others."""
    designs = [seen.looks.clearest if seen.looks else ("", 0.0) for seen in sightings]
    plain = [design in PIPS and likelihood > CLEAR for design, likelihood in designs]
    return [
        replace(seen, other_pips=sum(plain) - own)
        for seen, own in zip(sightings, plain, strict=True)
    ]


def die_measures(sightings: Sequence[Sighting]) -> list[list[float]]:
    """For each find of one picture. The dice of a throw are mostly of about one size."""
    plain = [_plain_design(seen) for seen in sightings]
    clear = [
        seen for seen, p in zip(sightings, plain, strict=True) if min(p, seen.pose.presence) > CLEAR
    ]
    shapes = Counter(seen.pose.shape for seen in sightings if seen.pose.presence > CLEAR)
    measures = []
    for seen, design in zip(sightings, plain, strict=True):
        pose, spot = seen.pose, seen.pose.spot
        others = [each.pose.spot for each in clear if each is not seen]
        measures.append(
            [
                min(pose.evidence, AMPLE),
                min(pose.evidence, AMPLE / 2),
                min(seen.second_opinion, AMPLE),
                logit(spot.score / 1.02),
                logit(design, 6),
                logit(seen.looks.clearest[1] if seen.looks else 0, 6),
                min(len(others), 3),
                min(shapes[pose.shape] - (pose.presence > CLEAR), 4),
                min([abs(math.log(spot.width / each.width)) for each in others] or [0.3]),
                min([spot.apart(each) for each in others] + [1.5]),
                math.log(min(spot.width, 120)),
                min(len(pose.normals), 3),
                logit(float(pose.scores[0]), 5) if len(pose.normals) else -3,
                max(seen.tilt.flatness, -4) if seen.tilt else -4,
                min(seen.astray, 0.3),
                min(pose.moved, 0.3),
                len(pose.kinds),
                min(seen.to_edge, 1),
                float(pose.shape == "d6"),
                logit(design, 6) if seen.looks and seen.looks.clearest[0] in PIPS else 0,
                float(pose.shape == "d4"),
            ]
        )
    return measures


def top_measures(seen: Sighting) -> list[float]:
    tilt, pose = seen.tilt, seen.pose
    assert tilt is not None
    known = math.exp(-((tilt.doubt / 10) ** 2))
    return [
        logit(float(tilt.chances.max())),
        max(tilt.flatness, -4),
        known,
        known * min(tilt.angle, 40),
        known * min(tilt.lead, 40),
        logit(float(pose.scores[tilt.top]), 5),
        seen.astray,
        *(float(pose.shape == solid) for solid in SOLIDS),
    ]


def face_measures(seen: Sighting, best: float, legible: float, shape: float) -> list[float]:
    """With the networks' chances of the likeliest face, of its being legible and of the shape."""
    tilt, looks, pose = seen.tilt, seen.looks, seen.pose
    assert tilt is not None and looks is not None
    design = looks.clearest[0]
    return [
        min(pose.evidence, AMPLE),
        min(seen.second_opinion, AMPLE),
        logit(best * legible * shape),
        logit(best),
        logit(best, 16),
        logit(legible),
        logit(shape),
        logit(float(looks.designs[0][SYMBOL])),
        logit(float(looks.side.designs[0][SYMBOL] * looks.side.designs[1]), 5)
        if looks.side
        else -3,
        math.log(min(pose.spot.width, 110)),
        float(pose.normals[tilt.top, 2]),
        seen.blur,
        logit(best * legible) * (design in PIPS),
        float(design in PIPS),
        min(seen.other_pips, 3) if design in PIPS else 0,
        *(
            each * (design in twins)
            for twins in (("1", "7"), ("6", "9"))
            for each in (1, logit(best))
        ),
        float(pose.shape == "d4"),
        float(pose.shape == "d20"),
    ]


def _plain_design(seen: Sighting) -> float:
    """The chance of the numeral or the pips that it shows, if it shows any."""
    design, likelihood = seen.looks.clearest if seen.looks else ("", 0.0)
    return likelihood if design[:1].isdigit() else 0.0

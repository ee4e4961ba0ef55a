"""Fits the temperature, the cocked-die margin and the sure line, on validation data alone."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import pairwise

import numpy as np

from faceup.dice.standard import DICE_SETS
from faceup.shipped import shipped
from faceup.vision import pictures
from faceup.vision.judging import Calibration, Sighting, judge
from faceup.vision.reader import Reader
from faceup.vision.recordings import COCKED
from training.marking import Marked, marked
from training.score import VALIDATION
from training.sets import Throw

WRONG_COST = 40  # one sure and wrong reading is as bad as so many questions
# Where confidence is true, a lower line costs more; validation is too small to show otherwise.
LEAST_SURE = 1 - 1 / WRONG_COST
Seen = list[tuple[Throw, list[Sighting]]]


def marks(seen: Seen, calibration: Calibration) -> list[Marked]:
    return [
        mark
        for throw, sightings in seen
        for mark in marked(throw, [judge(s, DICE_SETS[throw.dice], calibration) for s in sightings])
    ]


def answers(every: Sequence[Marked]) -> list[tuple[float, bool]]:
    """Each confidence in a face, and whether that face was right. Tilt is another matter."""
    return [
        (mark.reading.confidence, mark.likeliest_is_right)
        for mark in every
        if mark.label and mark.label.face != COCKED and mark.reading and mark.reading.face
        if mark.reading.reason != "cocked"
    ]


def surprise(seen: Seen, calibration: Calibration) -> float:
    chances = [c if right else 1 - c for c, right in answers(marks(seen, calibration))]
    return float(-np.log(np.maximum(chances, 1e-4)).mean())


def cost(seen: Seen, calibration: Calibration) -> int:
    counts = Counter(mark.verdict for mark in marks(seen, calibration))
    return counts["asked"] + WRONG_COST * counts["wrong"]


def main() -> None:
    reader = Reader()
    sets = {
        name: [(throw, reader.sight(pictures.load(throw.path))) for throw in throws()]
        for name, throws in VALIDATION.items()
    }
    seen = [each for part in sets.values() for each in part]
    fitted = Calibration(1.0, 15.0, LEAST_SURE)
    trials = [replace(fitted, temperature=t) for t in (0.6, 0.7, 0.8, 0.9, 1.0, 1.15, 1.3)]
    fitted = min(trials, key=lambda trial: surprise(seen, trial))
    trials = [replace(fitted, least_lead=float(lead)) for lead in range(8, 21, 2)]
    fitted = min(trials, key=lambda trial: cost(seen, trial))
    trials = [replace(fitted, sure=s) for s in (LEAST_SURE, 0.98, 0.99, 0.995)]
    fitted = min(trials, key=lambda trial: cost(seen, trial))
    (shipped("models") / "calibration.json").write_text(json.dumps(asdict(fitted), indent=2) + "\n")

    print(fitted)
    for name, part in sets.items():
        print(f"  {name}: {dict(Counter(mark.verdict for mark in marks(part, fitted)))}")
    every = answers(marks(seen, fitted))
    for low, high in pairwise((0, 0.5, 0.8, 0.9, 0.97, 0.99, 1.001)):
        if band := [answer for answer in every if low <= answer[0] < high]:
            said, right = np.mean(band, axis=0)
            print(
                f"  confidence from {low:4}: {len(band):4} dice, said {said:.2%}, right {right:.2%}"
            )


if __name__ == "__main__":
    main()

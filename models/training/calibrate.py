"""Fits the three confidence models, on validation pictures alone, real and rendered."""

import argparse
import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress, pairwise
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor

from faceup.cli.dice import dice_named
from faceup.shipped import shipped
from faceup.vision import pictures
from faceup.vision.reading.confidence import (
    Confidence,
    Model,
    chance,
    die_measures,
    face_measures,
    top_measures,
)
from faceup.vision.reading.judging import face_of, readable, shape_of
from faceup.vision.reading.reader import FAINT, FOUND, Reader
from faceup.vision.reading.readings import Reading
from faceup.vision.reading.sighting import EDGE, Sighting
from faceup.vision.reading.slant import Slant
from training.marking import marked
from training.score import VALIDATION
from training.sets import Throw

WRONG_COST = 67  # so many questions are as bad as one sure and wrong reading
HIDDEN, DECAY = 6, 1.5
FITS = 4  # from different starts. Their mean errs less than any one of them.
DECOYS = 0.07  # rendered tables are strewn with far more things that pass for dice than real ones
CROWD = 25  # no picture counts for more dice than this
# Frames of one pose are near twins. Real pip dice are few, and some of their labels are slips.
# Dice with symbols, and pictures with no dice, are where a sure reading is wrong most often.
WEIGHTS = {
    "validation-photos": 0.3,
    "validation-photos-pips": 6.0,
    "validation-symbols": 3.0,
    "validation-no-dice": 3.0,
}
SLIPS = 0.015


@dataclass(frozen=True)
class Find:
    source: str
    weight: float
    die: list[float]
    is_die: bool
    top: list[float] | None = None  # with `face`, where a face was read
    face: list[float] | None = None
    right: bool = False
    on_top: float = 1  # the chance that the face which was read is, by levelling alone
    slips: float = 1e-6  # the chance that its label is one

    def confidence(self, models: Confidence) -> float:
        odds = models.die(self.die), models.top(self.top or ()), models.face(self.face or ())
        return self.on_top * math.prod(map(chance, odds))


def finds(reader: Reader, source: str, throw: Throw) -> Iterator[Find]:
    dice = dice_named(throw.dice, None)
    weight = WEIGHTS.get(source, 1) * min(1, CROWD / max(1, len(throw.labels)))
    every = reader.finds(pictures.load(throw.path), slant=Slant.given(throw.slant))
    made: dict[Reading, tuple[list[float], Sighting, list[float] | None]] = {}
    for seen, measures in zip(every, die_measures(every), strict=True):
        shape, spot, likely, measured = shape_of(seen, dice), seen.pose.spot, (), None
        if seen.tilt and readable(seen, shape.expected):
            face = face_of(seen, seen.tilt.top, shape)
            likely = (max(face.chances, key=face.chances.__getitem__),)  # type: ignore[assignment]
            measured = face_measures(seen, face.best, face.legible, shape.chance)
        place = (spot.x, spot.y, spot.width)
        reading = Reading(*place, likely, seen.pose.evidence, None, shape=shape.expected)
        made[reading] = measures, seen, measured
    for mark in marked(throw, list(made)):
        if mark.reading:
            measures, seen, measured = made[mark.reading]
            find = Find(source, weight, measures, mark.label is not None)
            if measured and seen.tilt and seen.to_edge >= EDGE:
                find = replace(
                    find,
                    top=top_measures(seen),
                    face=measured,
                    right=mark.likeliest_is_right,
                    on_top=float(seen.tilt.chances.max()),
                    slips=SLIPS if source.endswith("pips") else find.slips,
                )
            yield find


class Fitted:
    """A `Model` in the making. It works on measures of mean 0 and deviation 1."""

    def __init__(self, measures: Sequence[list[float] | None]) -> None:
        given = torch.tensor(measures, dtype=torch.float64)
        self._mean, self._scale = given.mean(0), given.std(0) + 1e-3
        self._given = torch.nn.functional.pad((given - self._mean) / self._scale, (0, 1), value=1)
        size = self._given.shape[1]
        self.hidden = (0.2 * torch.randn(size, HIDDEN, dtype=torch.float64)).requires_grad_()
        self.output = torch.zeros(HIDDEN + size, dtype=torch.float64)
        self.output[-1] = 2
        self.output.requires_grad_()

    def chances(self) -> Tensor:
        both = torch.cat([torch.tanh(self._given @ self.hidden), self._given], 1)
        return torch.sigmoid(both @ self.output)

    def penalty(self) -> Tensor:
        return DECAY * (self.hidden[:-1].square().sum() * 2 + self.output[:-1].square().sum())

    def plain(self) -> Model:
        """For the measures as they come."""

        def plain(weights: Tensor) -> Tensor:
            scaled = weights[:-1] / self._scale[:, None]
            return torch.cat([scaled, (weights[-1] - self._mean @ scaled)[None]])

        output = torch.cat([self.output[:HIDDEN], plain(self.output[HIDDEN:, None])[:, 0]])
        return Model(plain(self.hidden).detach().numpy(), output.detach().numpy())


def mean(models: Sequence[Model]) -> Model:
    """One model, with the hidden units of them all."""
    units = np.concatenate([each.output[:HIDDEN] for each in models]) / len(models)
    linear = np.mean([each.output[HIDDEN:] for each in models], axis=0)
    hidden = np.hstack([each.hidden for each in models])
    return Model(hidden.round(6), np.concatenate([units, linear]).round(6))


def fit(
    measures: Sequence[Sequence[list[float] | None]], every: Sequence[Find], truths: Sequence[bool]
) -> list[Model]:
    """A model for each set of measures. The product of their chances is the chance of the truth."""
    fits = [_fit([Fitted(each) for each in measures], every, truths) for _ in range(FITS)]
    return [mean(each) for each in zip(*fits, strict=True)]


def _fit(models: Sequence[Fitted], every: Sequence[Find], truths: Sequence[bool]) -> list[Model]:
    truth = torch.tensor(truths, dtype=torch.float64)
    weight = torch.tensor([each.weight for each in every], dtype=torch.float64)
    slip = torch.tensor([each.slips for each in every], dtype=torch.float64)
    bound = torch.tensor([each.on_top for each in every], dtype=torch.float64)
    weights = [each for model in models for each in (model.hidden, model.output)]
    optimiser = torch.optim.LBFGS(weights, max_iter=150, line_search_fn="strong_wolfe")

    def product() -> Tensor:
        return torch.stack([bound, *(model.chances() for model in models)]).prod(0)

    def loss() -> Tensor:
        optimiser.zero_grad()
        labelled = product() * (1 - slip) + (1 - product()) * slip / 5
        total = torch.nn.functional.binary_cross_entropy(labelled, truth, weight, reduction="sum")
        total = total + sum(model.penalty() for model in models)
        torch.autograd.backward(total)
        return total

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    return [model.plain() for model in models]


def calibrate(every: Sequence[Find], path: Path) -> None:
    """Only `die` is told of what is no die, so that a thrown die is not doubted for a domino."""
    torch.manual_seed(0)
    with_dice = {each.source for each in every if each.is_die}
    weighed = [
        Find(
            e.source,
            e.weight * (1 if e.is_die or e.source not in with_dice else DECOYS),
            e.die,
            e.is_die,
        )
        for e in every
    ]
    (die,) = fit([[each.die for each in every]], weighed, [each.is_die for each in every])
    dice = [each for each in every if each.face and each.is_die and die(each.die) > FAINT]
    top, face = fit([[e.top for e in dice], [e.face for e in dice]], dice, [e.right for e in dice])
    confidence = Confidence(die, top, face, round(1 - 1 / WRONG_COST, 3))
    models = {"die": die, "top": top, "face": face}
    stored = {name: [each.hidden.tolist(), each.output.tolist()] for name, each in models.items()}
    path.write_text(json.dumps({"sure": confidence.sure, **stored}) + "\n")
    report(every, confidence)


def report(every: Sequence[Find], confidence: Confidence) -> None:
    is_die, sure = np.array([each.is_die for each in every]), confidence.sure
    taken = np.array([confidence.die(each.die) > FOUND for each in every])
    print(f"Of {is_die.sum()} dice, {(is_die & ~taken).sum()} are missed.", end=" ")
    print(f"Of {(~is_die).sum()} other finds, {(taken & ~is_die).sum()} are taken for dice.")
    read = [each for each in compress(every, taken) if each.face]
    said = np.array([each.confidence(confidence) for each in read])
    right = np.array([each.right for each in read])
    for source in dict.fromkeys(each.source for each in read):
        own = np.array([each.source == source for each in read])
        passed = own & (said >= sure)
        wrong = (passed & ~right).sum()
        print(f"  {source:28} {own.sum():5} read, {passed.sum():5} sure, {wrong} wrong")
    for low, high in pairwise((0, 0.5, 0.9, 0.97, sure, 0.995, 0.999, 1)):
        if (band := (low <= said) & (said < high)).any():
            truly = f"said {said[band].mean():.2%}, right {right[band].mean():.2%}"
            print(f"  confidence from {low:5}: {band.sum():5} dice, {truly}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", type=Path, default=shipped("models"))
    models = parser.parse_args().models
    cv2.setNumThreads(1)
    reader = Reader(models)
    every = [
        find
        for source, throws in VALIDATION.items()
        for throw in throws()
        for find in finds(reader, source, throw)
    ]
    calibrate(every, models / "confidence.json")


if __name__ == "__main__":
    main()

"""The pose network's recipe: one die in the middle of the view, or something that is no die."""

import numpy as np
from torch import Tensor, nn
from torch.nn import functional

from faceup.arrays import Array, Picture, Random
from faceup.vision.reading import outputs, views
from faceup.vision.reading.outputs import KINDS, POSE_SIZE, STRIDE
from training import networks
from training.recipes.recipe import (
    Recipe,
    Sample,
    TrainingSet,
    coarsened,
    one_of,
    presence,
    recoloured,
    stretch,
)
from training.rendering import CENTRE, NORMAL, Example

CELLS = outputs.squares(views.DIE_VIEW // STRIDE, views.DIE_VIEW // STRIDE)
ROWS = 9  # of the target: design, its weight, x, y, normal, their weight, top, its weight
WHOLE = 5  # the target's last numbers: kind, width, x, y, and the weight of those three


def sample(rng: Random, data: TrainingSet) -> Sample | None:
    roll = rng.random()
    if roll < 0.15:
        example = one_of(rng, data.mined if data.mined and roll < 0.08 else data.rendered.others)
        x, y, width, _ = example.dice[0]
        centre = np.array([x, y]) + rng.normal(0, 0.05 * width, 2)
        return _nothing(rng, example, centre, width * np.exp(rng.normal(0, 0.1)))
    favoured = data.d4s if roll > 0.96 else data.look_alikes if roll > 0.86 else None
    if 0.2 < roll < 0.36:
        favoured = data.real.dice
    example = one_of(rng, favoured or data.rendered.dice)
    if example.dice[0, 3] < 0.65:
        return None
    return _off_centre(rng, example) if roll < 0.21 else _die(rng, example)


def loss(_: nn.Module, answer: Tensor, target: Tensor) -> dict[str, Tensor]:
    count = len(CELLS)
    faces, whole = answer[:, :-POSE_SIZE].reshape(len(answer), -1, count), answer[:, -POSE_SIZE:]
    truth, facts = target[:, :-WHOLE].reshape(-1, ROWS, count), target[:, -WHOLE:]
    weight = truth[:, 6] / (truth[:, 6].sum() + 1)
    wrong = (faces[:, 1:5] - truth[:, 2:6]).abs()
    misplaced = (whole[:, outputs.POSE_WIDTH :] - facts[:, 1:4]).abs().sum(1)
    return {
        "design": 6 * presence(faces[:, 0], truth[:, 0], truth[:, 1]),
        "centre": (wrong[:, :2].sum(1) * weight).sum(),
        "normal": 4 * (wrong[:, 2:].sum(1) * weight).sum(),
        "top": 12 * presence(faces[:, 5], truth[:, 7], truth[:, 8]),
        "kind": 1.5 * functional.cross_entropy(whole[:, outputs.POSE_KIND], facts[:, 0].long()),
        "place": 2 * (misplaced * facts[:, 4]).mean(),
    }


def _view(rng: Random, example: Example, centre: Array, axes: Array) -> Picture:
    return recoloured(rng, views.square_view(example.picture(), centre, axes, views.DIE_VIEW))


def _nothing(rng: Random, example: Example, centre: Array, width: float) -> Sample:
    axes = views.die_axes(width, rng.uniform(0, 2 * np.pi))
    return _view(rng, example, centre, axes), np.zeros(ROWS * len(CELLS) + WHOLE)


def _off_centre(rng: Random, example: Example) -> Sample | None:
    """The gap between two dice that touch, a place beside a die, or a small part of a die."""
    dice = example.dice
    place, width = dice[0, :2], dice[0, 2]
    apart = np.linalg.norm(dice[1:, :2] - place, axis=1)
    if len(apart) and 0.8 * width < apart.min() < 1.25 * width and rng.random() < 0.7:
        gap = (place + dice[1 + apart.argmin(), :2]) / 2 + rng.normal(0, 0.03 * width, 2)
        return _nothing(rng, example, gap, width * rng.uniform(0.6, 1.15))
    way = views.rotation(rng.uniform(0, 2 * np.pi))[0] * width
    if rng.random() < 0.6:
        return _nothing(
            rng, example, place + way * rng.uniform(0, 0.4), width * rng.uniform(0.25, 0.5)
        )
    beside = place + way * rng.uniform(0.42, 0.6)
    if (np.linalg.norm(dice[1:, :2] - beside, axis=1) < 0.4 * width).any():
        return None
    return _nothing(rng, example, beside, width * rng.uniform(0.5, 0.9))


def _die(rng: Random, example: Example) -> Sample:
    place, width = example.dice[0, :2], example.dice[0, 2]
    careless = 2 if rng.random() < 0.15 else 1
    error, turn = rng.normal(0, 0.075 * careless**0.8), rng.uniform(0, 2 * np.pi)
    centre = place + rng.normal(0, 0.035 * width * careless, 2)
    axes = views.die_axes(width * np.exp(-error), turn) @ (np.eye(2) + rng.normal(0, 0.012, (2, 2)))
    axes = stretch(rng, example) @ axes
    inverse = np.linalg.inv(axes).T
    shift = (place - centre) @ inverse / views.DIE_VIEW_DIE
    whole = (KINDS.index(example.kind), error, *shift, 1 if len(example.faces) else 0.2)
    places = (example.faces[:, CENTRE] - centre) @ inverse + (views.DIE_VIEW - 1) / 2
    target = _faces(example, places, turn) if len(places) else np.zeros((ROWS, len(CELLS)))
    view = coarsened(rng, _view(rng, example, centre, axes), example, views.DIE_VIEW_DIE)
    return view, np.append(target, whole)


def _faces(example: Example, places: Array, turn: float) -> Array:
    target = np.zeros((ROWS, len(CELLS)))
    ways = places[:, None] - CELLS
    distances = np.linalg.norm(np.clip(places, -4, views.DIE_VIEW - 4)[:, None] - CELLS, axis=2)
    nearest, every = distances.argmin(axis=0), np.arange(len(CELLS))
    distance, normal = distances[nearest, every], example.faces[nearest, NORMAL]
    # How plainly it shows. A d4's far corner comes close to its tip before it is hidden.
    plain = normal[:, 2] + (1 if example.kind == "d4" else 0)
    target[0] = (distance < 6) & (plain > 0.37)
    target[1] = np.maximum(target[0], (distance > 8) | (plain < 0.24))
    if None in example.shows:  # of a real die, some faces may have been missed
        target[1] = np.maximum(target[0], 0.25 * target[1])
    target[2:4] = ways[nearest, every].T / STRIDE
    target[4:6] = (normal[:, :2] @ views.rotation(turn)).T
    target[6] = (distance < 8) * (0.3 + target[0]) * np.clip(2.5 * plain - 0.5, 0, 1)
    target[7], target[8] = nearest == example.top, target[0]  # a cocked die has no top
    target[6] *= 1 + target[7]
    return target


RECIPE = Recipe(networks.Pose, sample, views.standardised, loss, 96)

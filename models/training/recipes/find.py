"""The finder's recipe: patches of table with dice of many sizes, and pictures with none."""

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from faceup.arrays import Array, Picture, Random
from faceup.simulator.noise import between
from faceup.vision.reading import outputs, views
from faceup.vision.reading.outputs import STRIDE
from training import networks
from training.grounds import part_of
from training.recipes.recipe import Recipe, Sample, TrainingSet, one_of, presence, recoloured
from training.rendering import PATCH_DIE, Example

VIEW = 96
CELLS = outputs.squares(VIEW // STRIDE, VIEW // STRIDE)


def sample(rng: Random, data: TrainingSet) -> Sample:
    roll = rng.random()
    if roll < 0.14:
        return recoloured(rng, _ground(rng, data)), _target(np.zeros((0, 4)))
    # A part of a large die is no small one, and a crowd of tiny ones is no large one.
    width = between(rng, *((58, 120) if roll < 0.2 else (6, 11) if roll < 0.23 else (12.5, 46)))
    # Without these, a d6 with a symbol is outvoted by the icons among the false finds.
    alone = 0.23 < roll < 0.33 and data.look_alikes
    view, dice = _close_up(one_of(rng, alone), width) if alone else _patch(rng, data, width)
    if min(view.shape[:2]) < VIEW:
        view, dice = _laid_on(rng, _ground(rng, data), view, dice)
    if roll > 0.9 and data.mined:
        _add_false_find(rng, view, dice, data)
    for axis in (0, 1):
        if rng.random() < 0.5:
            view, dice[:, axis] = cv2.flip(view, 1 - axis), VIEW - 1 - dice[:, axis]
    if rng.random() < 0.5:
        view, dice = cv2.transpose(view), dice[:, [1, 0, 2, 3]]
    return recoloured(rng, view), _target(dice)


def loss(_: nn.Module, answer: Tensor, target: Tensor) -> dict[str, Tensor]:
    answer = answer.flatten(2)
    error = (answer[:, 1:] - target[:, 2:5]).abs() * torch.tensor([[1], [1], [7]])
    return {
        "die": 25 * presence(answer[:, 0], target[:, 0], target[:, 1]),
        "place": 2 * (error.mean(1) * target[:, 5]).sum() / (target[:, 5].sum() + 1),
    }


def _ground(rng: Random, data: TrainingSet) -> Picture:
    real = data.world.photographs and rng.random() < 0.7
    picture = data.world.photograph(rng) if real else data.world.sheet(rng)
    return part_of(rng, picture, (VIEW, VIEW), between(rng, 0.2, 1 if real else 0.7))


def _patch(rng: Random, data: TrainingSet, width: float) -> tuple[Picture, Array]:
    real = data.real.patches and rng.random() < 0.22
    example = one_of(rng, data.real.patches if real else data.rendered.patches)
    picture = example.picture()
    size = np.maximum(np.round(np.array(picture.shape[1::-1]) * width / PATCH_DIE), 1).astype(int)
    dice, zoom = example.dice.copy(), width / PATCH_DIE
    dice[:, :3] *= zoom
    room = np.maximum(0, size - VIEW)
    corner = rng.uniform(0, room)
    if len(dice) and rng.random() < 0.6:
        corner = (dice[0] if real else one_of(rng, list(dice)))[:2] - rng.uniform(16, 80, 2)
    left, top = np.clip(corner, 0, room).astype(int)
    dice[:, :2] += (zoom - 1) / 2 - np.array([left, top])
    while len(picture) >= 1.7 * size[1]:
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    dice[((dice[:, :2] < -0.1 * width) | (dice[:, :2] > size + 0.1 * width)).any(axis=1), 3] = 0
    return cv2.resize(picture, size.tolist())[top : top + VIEW, left : left + VIEW].copy(), dice


def _close_up(example: Example, width: float) -> tuple[Picture, Array]:
    zoom = width / example.dice[0, 2]
    view = cv2.resize(example.picture(), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    dice = example.dice * (zoom, zoom, zoom, 1) + ((zoom - 1) / 2, (zoom - 1) / 2, 0, 0)
    dice[1:, 3] = 0  # its neighbours are cut off
    return view, dice


def _laid_on(rng: Random, ground: Picture, patch: Picture, dice: Array) -> tuple[Picture, Array]:
    height, width = patch.shape[:2]
    left, top = rng.integers(0, (VIEW - width + 1, VIEW - height + 1))
    ground[top : top + height, left : left + width] = patch
    return ground, dice + (left, top, 0, 0)


def _add_false_find(rng: Random, view: Picture, dice: Array, data: TrainingSet) -> None:
    side = int(rng.uniform(34, 60))
    left, top = rng.integers(0, VIEW - side, 2)
    apart = np.abs(dice[:, :2] - (left + side / 2, top + side / 2)).max(axis=1, initial=0)
    if (apart > (side + dice[:, 2]) / 2).all():
        thing = one_of(rng, data.mined).picture()
        small = cv2.resize(thing, (side, side), interpolation=cv2.INTER_AREA)
        view[top : top + side, left : left + side] = small


def _target(dice: Array) -> Array:
    """For each cell of the heat map: a die, its weight, x, y, width, and their weight."""
    target = np.zeros((6, len(CELLS)))
    target[1] = 1
    dice = dice[
        (dice[:, 2] < outputs.FIND_LARGEST * 1.3) & (dice[:, 2] > outputs.FIND_SMALLEST * 0.75)
    ]
    if len(dice):
        ways = dice[:, None, :2] - CELLS
        distances = np.linalg.norm(ways, axis=2)
        nearest, every = (distances / dice[:, 2:3]).argmin(axis=0), np.arange(len(CELLS))
        distance, (x, y, width, seen) = distances[nearest, every], dice[nearest].T
        inside = (np.minimum(x, y) > -0.1 * width) & (np.maximum(x, y) < VIEW + 0.1 * width)
        fair = inside & (seen > 0.35) & (width > outputs.FIND_SMALLEST * 0.85)
        near = distance < np.maximum(0.42 * width, 7.5)
        target[0] = (
            fair & (width < outputs.FIND_LARGEST) & (distance < np.maximum(0.2 * width, 5.7))
        )
        target[1] = np.maximum(target[0] * 2, ~near)
        target[2:4] = ways[nearest, every].T / STRIDE
        target[4] = np.log(width / outputs.FIND_WIDTH)
        target[5] = (fair & near) * (0.4 + target[0])
    return target


RECIPE = Recipe(networks.Find, sample, views.levelled, loss, 40)

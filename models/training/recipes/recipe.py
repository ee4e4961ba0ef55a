"""What a network's recipe consists of, and the steps that all recipes share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

import cv2
import numpy as np
from torch import Tensor, nn
from torch.nn import functional

from faceup.arrays import Array, Picture, Random
from faceup.simulator.glyphs import Pips
from faceup.simulator.sensor import compressed
from faceup.vision.reading.outputs import TEN_SIDED
from faceup.vision.reading.views import rotation
from training.grounds import World
from training.pictures import decoded
from training.rendering import NORMAL, Example, Shard, Shown

IGNORED = -100
T = TypeVar("T")
Sample = tuple[Picture, Array]  # an input and its target


@dataclass(frozen=True, eq=False)
class TrainingSet:
    world: World
    rendered: Shard
    real: Shard = field(default_factory=Shard)
    mined: list[Example] = field(default_factory=list)  # close-ups of the finder's false finds
    doubted: list[Example] = field(default_factory=list)  # with one face, which was hard to read

    @cached_property
    def real_tops(self) -> list[Example]:
        return [each for each in self.real.dice if each.top is not None]

    @cached_property
    def look_alikes(self) -> list[Example]:
        """Dice whose top says little: a 10 of either ten-sided die, or a mere square."""
        return [
            each
            for each in self.rendered.dice
            if (each.kind in TEN_SIDED and _best_seen(each) == "10")
            or (each.kind == "d6" and isinstance(_best_seen(each), int))
            or (each.kind == "d6" and each.faces[:, NORMAL][:, 2].max(initial=0) > 0.97)
        ]

    @cached_property
    def d20s(self) -> list[Example]:
        """Their numerals are the smallest, and are often cut by their faces' edges."""
        return [each for each in self.rendered.dice if each.kind == "d20"]

    @cached_property
    def d4s(self) -> list[Example]:
        return [each for each in self.rendered.dice if each.kind == "d4"]

    @cached_property
    def symbol_d4s(self) -> list[Example]:
        return [each for each in self.d4s if all(isinstance(shown, int) for shown in each.shows)]

    @cached_property
    def blanks(self) -> list[Example]:
        return [each for each in self.rendered.dice if "" in each.shows]


@dataclass(frozen=True)
class Recipe:
    network: Callable[[], nn.Module]
    sample: Callable[[Random, TrainingSet], Sample | None]
    inputs: Callable[[list[Picture]], Array]
    loss: Callable[[nn.Module, Tensor, Tensor], dict[str, Tensor]]
    batch: int


def _best_seen(example: Example) -> Shown:
    return example.shows[example.faces[:, NORMAL][:, 2].argmax()] if example.shows else ""


def one_of(rng: Random, items: Sequence[T]) -> T:
    return items[int(rng.random() * len(items))]


def presence(answer: Tensor, truth: Tensor, weight: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(answer, truth, weight)


def stretch(rng: Random, example: Example) -> Array:
    """A (2, 2) distortion. Many real pictures of pip dice have been squeezed into a square."""
    squeezed = isinstance(_best_seen(example), Pips) and rng.random() < 0.2
    turn, ratio = (
        rotation(rng.uniform(0, np.pi)),
        np.exp(rng.uniform(0, 0.27 if squeezed else 0.02)),
    )
    return np.asarray(turn @ np.diag([ratio, 1 / ratio]) @ turn.T)


def coarsened(rng: Random, view: Picture, example: Example, width: float) -> Picture:
    """Now and then as coarse as a handful of pip dice is. `width` is the die's in the view."""
    pixels = rng.uniform(17, 30)
    if not isinstance(_best_seen(example), Pips) or example.dice[0, 2] < 1.3 * pixels:
        return view
    if rng.random() > 0.3:
        return view
    way = cv2.INTER_AREA if rng.random() < 0.6 else cv2.INTER_LINEAR
    small = cv2.resize(view, None, fx=pixels / width, fy=pixels / width, interpolation=way)
    return cv2.resize(decoded(compressed(small, int(rng.integers(60, 95)))), view.shape[:2])


def recoloured(rng: Random, view: Picture) -> Picture:
    swap, wash, bend, soften, grey = rng.random(5)
    mix = np.eye(3)[rng.permutation(3)] if swap < 0.5 else np.eye(3)
    grey = grey if wash < 0.15 else grey / 2 - 0.25
    mix = (mix * (1 - grey) + grey / 3) * np.exp(rng.normal(0, 0.08, (3, 1)) + rng.normal(0, 0.15))
    view = cv2.transform(view, np.column_stack([mix, np.full(3, rng.normal(0, 10))]))
    if bend < 0.3:
        view = cv2.LUT(view, one_of(rng, _CURVES))
    if soften < 0.08:
        view = cv2.GaussianBlur(view, (3, 3), rng.uniform(0.4, 0.9))
    return view


_CURVES = [
    (255 * np.linspace(0, 1, 256) ** np.exp(power)).astype(np.uint8)
    for power in np.linspace(-0.5, 0.5, 20)
]

"""The turn network's recipe: a numeral, unrolled about its centre, at any turn."""

import numpy as np
from torch import Tensor, nn
from torch.nn import functional

from faceup.arrays import Random
from faceup.vision.reading import views
from faceup.vision.reading.outputs import TURNS
from training import networks
from training.recipes.faces import any_face
from training.recipes.recipe import Recipe, Sample, TrainingSet, one_of, recoloured


def sample(rng: Random, data: TrainingSet) -> Sample | None:
    example = one_of(
        rng, data.doubted if data.doubted and rng.random() < 0.3 else data.rendered.dice
    )
    face = any_face(rng, example, mirror=0.08)
    if not face or face.hidden or not isinstance(face.shows, str) or face.shows in ("*", ""):
        return None
    spin = rng.uniform(0, 2 * np.pi)
    view = views.ring_view(example.picture(), face.centre, face.axes @ views.rotation(spin))
    off = np.arange(TURNS) - (face.upright - spin) * TURNS / (2 * np.pi)
    target = np.exp(-(((off + TURNS / 2) % TURNS - TURNS / 2) ** 2) / (2 * 0.5**2))
    return recoloured(rng, view), target / target.sum()


def loss(_: nn.Module, answer: Tensor, target: Tensor) -> dict[str, Tensor]:
    return {"turn": functional.kl_div(answer.log_softmax(1), target, reduction="batchmean")}


RECIPE = Recipe(networks.Turn, sample, views.standardised, loss, 96)

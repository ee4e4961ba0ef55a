"""Collects false finds in pictures without dice, for the next round to learn from."""

import pickle
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from faceup.arrays import Picture, Random
from faceup.simulator.noise import between
from faceup.vision.finding import Pyramid, find
from faceup.vision.network import Network
from faceup.vision.posing import pose
from training.grounds import SHEETS, World, part_of
from training.pictures import decoded
from training.printed import sheet
from training.rendering import Example, no_die

SCALES = (1, 2, 4, 8)
MOST = 6  # from one picture at one scale
STUBBORN = 8  # what passes the closer look too counts so many times


def mined(models: Path, world: World) -> list[Example]:
    """Mined once with the networks in this folder, and then kept there."""
    path = models / "false-finds.pickle"
    if not path.exists():
        finder, poser = (Network(models / f"{name}.onnx") for name in ("find", "pose"))
        rng, found = np.random.default_rng(0), []
        for picture in _pictures(rng, world):
            pyramid, scales = Pyramid(picture), SCALES[rng.random() < 0.7 :]
            spots = [s for at in scales for s in find(finder, pyramid, [at])[:MOST]]
            passed = [each.spot for each in pose(poser, picture, spots) if each.presence > 0.5]
            for places, times in ((spots, 1), (passed, STUBBORN)):
                found += [no_die(picture, spot.x, spot.y, spot.width) for spot in places] * times
        path.with_suffix(".part").write_bytes(pickle.dumps(found))
        path.with_suffix(".part").replace(path)
    examples: list[Example] = pickle.loads(path.read_bytes())
    return examples


def _pictures(rng: Random, world: World) -> Iterator[Picture]:
    for group in world.photographs:
        for data in group:
            yield (picture := decoded(data))
            # Mirrored about its edges, anything makes an ornament.
            yield part_of(rng, picture, (384, 384), between(rng, 0.3, 1))
    for seed in range(SHEETS):
        yield sheet(seed, world.fonts)
    for group in world.things:
        for data in group:
            yield _on_paper(rng, decoded(data))


def _on_paper(rng: Random, thing: Picture) -> Picture:
    thing = np.pad(thing, ((24, 24), (24, 24), (0, 0)))
    paper, solid = rng.uniform(0, 255, 3) if rng.random() < 0.5 else 250, thing[..., 3:] / 255
    return np.asarray(thing[..., :3] * solid + paper * (1 - solid), np.uint8)

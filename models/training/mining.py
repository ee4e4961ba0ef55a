"""Collects what one round's networks get wrong or doubt, for the next round to learn from."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from faceup.arrays import Picture, Random
from faceup.simulator.glyphs import Pips
from faceup.simulator.noise import between
from faceup.vision.reading import views
from faceup.vision.reading.finding import Pyramid, find
from faceup.vision.reading.network import BATCH, Network
from faceup.vision.reading.numerals import HOPELESS, PIPS, PLAIN_DESIGN, Looks
from faceup.vision.reading.posing import pose
from training.disk_cache import cached
from training.grounds import SHEETS, World, part_of
from training.pictures import decoded
from training.printed import sheet
from training.recipes.faces import Face, any_face
from training.rendering import Example, Shown, no_die

SCALES = (1, 2, 4, 8)
MOST = 6  # from one picture at one scale
STUBBORN = 8  # what passes the closer look too counts so many times
TRIED = 70_000


def mined(models: Path, world: World) -> list[Example]:
    """False finds in pictures without dice, by the networks in this folder. They are kept there."""
    return cached(models / "false-finds.pickle", partial(_false_finds, models, world))


def doubted(models: Path, dice: Sequence[Example]) -> list[Example]:
    """Of some of these dice, the faces that those networks doubt. Most others teach nothing."""
    found = cached(models / "doubts.pickle", lambda: list(_doubts(models, dice)))
    return [
        replace(dice[die], faces=dice[die].faces[[face]], shows=(dice[die].shows[face],), top=None)
        for die, face in found
    ]


def _false_finds(models: Path, world: World) -> list[Example]:
    finder, poser = (Network(models / f"{name}.onnx") for name in ("find", "pose"))
    rng, found = np.random.default_rng(0), []
    for picture in _pictures(rng, world):
        pyramid, scales = Pyramid(picture), SCALES[rng.random() < 0.7 :]
        spots = [s for at in scales for s in find(finder, pyramid, [at])[:MOST]]
        passed = [each.spot for each in pose(poser, picture, spots) if each.presence > 0.5]
        for places, times in ((spots, 1), (passed, STUBBORN)):
            found += [no_die(picture, spot.x, spot.y, spot.width) for spot in places] * times
    return found


def _doubts(models: Path, dice: Sequence[Example]) -> Iterator[tuple[int, int]]:
    rng, read = np.random.default_rng(list(models.name.encode())), Network(models / "read.onnx")
    every = [(at, any_face(rng, dice[at])) for at in rng.permutation(len(dice))[:TRIED].tolist()]
    legible = [(at, face) for at, face in every if face and not face.hidden]
    for start in range(0, len(legible), BATCH):
        batch = legible[start : start + BATCH]
        answers = read(views.standardised([_upright(dice[at], face) for at, face in batch]))
        for (at, face), answer in zip(batch, answers, strict=True):
            design, chance = Looks(answer[None], np.ones(1)).clearest
            if chance > HOPELESS and (chance < PLAIN_DESIGN or design != _design(face.shows)):
                yield at, face.index


def _upright(die: Example, face: Face) -> Picture:
    axes = face.axes @ views.rotation(face.upright)
    return views.square_view(die.picture(), face.centre, axes, views.FACE_VIEW)


def _design(shows: Shown) -> str:
    if isinstance(shows, Pips):
        return PIPS[shows.count - 1]
    return (shows or "blank") if isinstance(shows, str) else "symbol"


def _pictures(rng: Random, world: World) -> Iterator[Picture]:
    for group in world.photographs:
        for data in group:
            yield (picture := decoded(data))
            # Mirrored about its edges, anything makes an ornament.
            yield part_of(rng, picture, (384, 384), between(rng, 0.3, 1))
    for data in world.tables:
        yield part_of(rng, decoded(data), (512, 512), between(rng, 0.5, 1.3))
    for seed in range(SHEETS):
        yield sheet(seed, world.fonts)
    for group in world.things:
        for data in group:
            yield _on_paper(rng, decoded(data))


def _on_paper(rng: Random, thing: Picture) -> Picture:
    thing = np.pad(thing, ((24, 24), (24, 24), (0, 0)))
    paper, solid = rng.uniform(0, 255, 3) if rng.random() < 0.5 else 250, thing[..., 3:] / 255
    return np.asarray(thing[..., :3] * solid + paper * (1 - solid), np.uint8)

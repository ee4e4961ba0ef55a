"""Whole rendered trays for validation and testing, in fonts that no network was trained on."""

import csv
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from faceup.arrays import Random
from faceup.dice.standard import DICE_SETS
from faceup.engine.notation import parse_check, rules_of
from faceup.simulator.dice import Die
from faceup.simulator.glyphs import Design
from faceup.simulator.sensor import compressed
from faceup.vision.recordings import COCKED, FOREIGN
from training import scenes
from training.fonts import Fonts, fonts
from training.random_dice import any_die, pick, plain_to_see, symbols
from training.rendering import where
from training.sets import ROOT, Throw, trays

FOLDER = ROOT / "build/sets"


@dataclass(frozen=True)
class Recipe:
    fonts: str
    dice: int
    cocked: int = 0  # in each tray
    symbols: float = 0  # the share of dice whose faces are all symbols
    other_shapes: float = 0
    rough: float = 0  # how often the camera is a poor one; 1 is as in training
    most: int = 10  # dice in a tray


RECIPES = {
    "validation": Recipe("validation", 3000, symbols=0.1, other_shapes=0.1, rough=0.6),
    "validation-cocked": Recipe("validation", 500, cocked=1, most=5),
    "test": Recipe("test", 10_000),
    "test-symbols": Recipe("test", 500, symbols=1),
    "test-cocked": Recipe("test", 500, cocked=1, most=5),
}


def rendered(name: str) -> list[Throw]:
    """Rendered when first asked for, and then kept."""
    folder, recipe = FOLDER / name, RECIPES[name]
    if not (folder / "labels.csv").exists():
        folder.mkdir(parents=True, exist_ok=True)
        rng = np.random.default_rng(list(name.encode()))
        rows: list[tuple[object, ...]] = []
        while len(rows) < recipe.dice:
            print(f"Rendering {name}: {len(rows)} of {recipe.dice} dice", end="\r", file=sys.stderr)
            count = min(
                int(rng.integers(recipe.most - 4, recipe.most + 1)), recipe.dice - len(rows)
            )
            rows += _tray(rng, recipe, count, folder / f"tray-{len(rows):05d}.jpg")
        print(file=sys.stderr)
        with (folder / "labels.csv").open("w", newline="") as file:
            csv.writer(file).writerows([("file", "set", "die", "face", "x", "y"), *rows])
    return trays(folder)


def _tray(rng: Random, recipe: Recipe, count: int, path: Path) -> list[tuple[object, ...]]:
    name = pick(rng, {"d10": 35, "d12": 15, "renumbered": 30, "gofirst": 20})
    dice = [_die(rng, fonts(recipe.fonts), name, recipe) for _ in range(count)]
    scene = scenes.whole_tray(rng, dice, recipe.cocked, recipe.rough)
    picture = scene.sensor.capture(scene.canvas.light, rng)
    path.write_bytes(compressed(picture, int(rng.integers(75, 95))))
    rows: list[tuple[object, ...]] = []
    for placed, (x, y, _, _) in zip(scene.dice, where(scene), strict=True):
        design, shape = placed.die.designs[placed.top], placed.die.solid.shape
        face = "10" if design == "0" else design
        if (
            shape != DICE_SETS[name].shape
            or "00" in placed.die.designs
            or not isinstance(face, str)
        ):
            face = FOREIGN
        rows.append(
            (
                path.name,
                name,
                "plain" if plain_to_see(placed.die) else "harsh",
                COCKED if placed.tilt > 1 else face,
                round(x),
                round(y),
            )
        )
    return rows


def _die(rng: Random, lettering: Fonts, name: str, recipe: Recipe) -> Die:
    shape = DICE_SETS[name].shape
    if rng.random() < recipe.other_shapes:
        kinds = [kind for kind in scenes.KINDS if kind != shape]
        return any_die(rng, lettering, kinds[rng.integers(len(kinds))])
    designs: list[Design] = list(DICE_SETS[name].faces)
    if rng.random() < recipe.symbols:
        designs = symbols(rng, lettering, int(shape[1:]), letters=0)
    elif name == "d10" and rng.random() < 0.7:
        designs[-1] = "0"
    elif name not in ("d10", "d12"):
        attack = parse_check(f"spaceship47 attack attribute=3 defence=3 dice={name} star=yes")
        kinds_of_die = [die for pool in rules_of(attack).pools() for die in pool.dice]
        designs = list(kinds_of_die[rng.integers(len(kinds_of_die))].faces)
    return any_die(rng, lettering, shape, designs)


if __name__ == "__main__":
    for each in sys.argv[1:]:
        rendered(each)

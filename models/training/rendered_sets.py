"""Whole rendered throws for validation and testing, in fonts that no network was trained on."""

import csv
import sys
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from faceup.arrays import Random
from faceup.dice.standard import DICE_SETS, GOFIRST, RENUMBERED, STAR
from faceup.simulator.dice import Die, Placed
from faceup.simulator.glyphs import Design, Pips
from faceup.simulator.sensor import compressed
from faceup.vision.recordings import COCKED, FOREIGN
from training import scenes
from training.fonts import Fonts
from training.grounds import world
from training.random_dice import any_die, kind_of, pick, plain_to_see, standard_designs, symbols
from training.rendering import where
from training.sets import ROOT, Throw, trays

FOLDER = ROOT / "build/sets"
GAME_DICE = {"d10": 35, "d12": 15, "renumbered": 30, "gofirst": 20}


@dataclass(frozen=True)
class Recipe:
    part: str
    dice: int
    told: bool = False  # dice of the built-in games, whose set the reader is told; else any dice
    table: bool = False  # small dice on any ground; else a tray
    cocked: int = 0  # in each throw
    symbols: bool = False  # on every face
    most: int = 10  # dice in a throw


RECIPES = {
    "validation-trays": Recipe("validation", 1000),
    "validation-tables": Recipe("validation", 1200, table=True),
    "validation-symbols": Recipe("validation", 800, symbols=True),
    "validation-cocked": Recipe("validation", 400, cocked=1, most=5),
    "rendered-game-dice": Recipe("test", 2000, told=True),
    "rendered-trays": Recipe("test", 2000),
    "rendered-tables": Recipe("test", 2000, table=True),
    "rendered-symbols": Recipe("test", 3000, symbols=True),
    "rendered-cocked": Recipe("test", 500, cocked=1, most=5),
}


def rendered(name: str) -> list[Throw]:
    """Rendered when first asked for, and then kept."""
    folder, recipe = FOLDER / name, RECIPES[name]
    if not (folder / "labels.csv").exists():
        print(f"Rendering {name}", file=sys.stderr)
        folder.mkdir(parents=True, exist_ok=True)
        rng = np.random.default_rng(list(name.encode()))
        rows: list[tuple[object, ...]] = []
        while (left := recipe.dice - len(rows)) > 0:
            count = min(int(rng.integers(recipe.most - 4, recipe.most + 1)), left)
            rows += _throw(rng, recipe, count, folder / f"throw-{len(rows):05d}.jpg")
        with (folder / "labels.csv").open("w", newline="") as file:
            csv.writer(file).writerows([("file", "set", "die", "face", "x", "y"), *rows])
    return trays(folder)


def _throw(rng: Random, recipe: Recipe, count: int, path: Path) -> list[tuple[object, ...]]:
    name, surroundings = pick(rng, GAME_DICE) if recipe.told else "any", world(recipe.part)
    dice = [_die(rng, surroundings.fonts, name, recipe) for _ in range(count)]
    if recipe.table:
        scene, zoom = scenes.whole_table(rng, surroundings, dice), 0.5
    else:
        scene, zoom = scenes.whole_tray(rng, surroundings, dice, recipe.cocked), 1.0
    places = where(scene) * zoom
    light = [
        cv2.resize(c, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        for c in scene.canvas.light
    ]
    sensor = scenes.any_sensor(rng, float(np.median(places[:, 2])), rough=0)
    path.write_bytes(compressed(sensor.capture(np.array(light), rng), int(rng.integers(75, 95))))
    return [
        (path.name, name, _group(placed.die), _face(placed), round(x), round(y))
        for placed, (x, y, _, _) in zip(scene.dice, places, strict=True)
    ]


def _group(die: Die) -> str:
    shape = "pips" if isinstance(die.designs[0], Pips) else kind_of(die)
    return shape if plain_to_see(die) else f"{shape} harsh"


def _face(placed: Placed) -> str:
    design = placed.die.designs[placed.top]
    if placed.tilt > 1:
        return COCKED
    if isinstance(design, Pips):
        return str(design.count)
    return FOREIGN if not isinstance(design, str) else "10" if design == "0" else design


def _die(rng: Random, fonts: Fonts, name: str, recipe: Recipe) -> Die:
    kinds = scenes.KINDS | {"d100": 0} if recipe.symbols else scenes.KINDS
    kind = DICE_SETS[name].shape if recipe.told else pick(rng, kinds)
    designs: list[Design] = standard_designs(rng, kind)
    if recipe.symbols:
        designs = symbols(rng, fonts, len(designs), letters=0)
    elif sides := {"renumbered": RENUMBERED, "gofirst": GOFIRST}.get(name):
        roll = rng.integers(6)  # an attack of three against three
        designs = [str(number) for number in sides[int(roll >= 3)]]
        designs[-1] = STAR if roll == 0 else designs[-1]
    return any_die(rng, fonts, kind, designs)

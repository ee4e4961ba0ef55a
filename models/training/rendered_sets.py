"""Whole rendered throws for validation and testing, in fonts that no network was trained on."""

import csv
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from faceup.arrays import Random
from faceup.dice.faces import STAR
from faceup.dice.standard import dice_sets
from faceup.games.spaceship47.dice_sets import GOFIRST, RENUMBERED
from faceup.simulator.dice import Die, Placed
from faceup.simulator.glyphs import Design, Pips
from faceup.simulator.sensor import compressed
from faceup.vision.recordings import COCKED, FOREIGN
from training import scenes
from training.fonts import Fonts
from training.grounds import world
from training.random_dice import (
    any_die,
    kind_of,
    narrative,
    pick,
    plain_to_see,
    standard_designs,
    symbols,
)
from training.rendering import where
from training.sets import ROOT, Throw, trays, with_slants

FOLDER = ROOT / "build/sets"
GAME_DICE = {"d10": 35, "d12": 15, "renumbered": 30, "gofirst": 20}


@dataclass(frozen=True)
class Recipe:
    part: str
    dice: int
    told: bool = False  # dice of the built-in games, whose set the reader is told; else any dice
    slants: tuple[float, float] | None = None  # on any ground; else in a tray, from above
    widths: tuple[float, float] = (32, 70)  # of the dice on such a ground, in pixels
    known: float = 0  # the share of throws whose slant the reader is told
    cocked: int = 0  # in each throw
    symbols: bool = False  # on every face
    counts: tuple[int, int] = (6, 10)  # of dice in a throw
    small: float = 0  # the share of dice that are far smaller than the rest


ANY_SLANT, ANY_WIDTH = (0, 56), (30, 100)
RECIPES = {
    "validation-game-dice": Recipe("validation", 800, told=True),
    "validation-tables": Recipe("validation", 2500, slants=(0, 25), widths=ANY_WIDTH),
    "validation-slanted": Recipe(
        "validation", 4000, False, ANY_SLANT, ANY_WIDTH, 0.3, counts=(2, 8)
    ),
    "validation-handfuls": Recipe("validation", 600, slants=(0, 35), counts=(25, 40)),
    "validation-sizes": Recipe("validation", 700, False, (0, 30), (40, 70), small=0.25),
    "validation-lone": Recipe("validation", 1200, False, ANY_SLANT, (45, 110), 0.3, counts=(1, 1)),
    "validation-overhead": Recipe("validation", 800, False, (0, 16), (45, 110), counts=(1, 1)),
    "validation-symbols": Recipe("validation", 700, False, (0, 35), ANY_WIDTH, symbols=True),
    "validation-cocked": Recipe(
        "validation", 900, False, (0, 30), ANY_WIDTH, 0.4, 1, counts=(1, 5)
    ),
    "rendered-game-dice": Recipe("test", 1000, told=True),
    "rendered-trays": Recipe("test", 1000),
    "rendered-tables": Recipe("test", 1000, slants=(0, 25)),
    "rendered-slanted": Recipe("test", 1000, False, (25, 55), (50, 100)),
    "rendered-handfuls": Recipe("test", 400, False, (0, 25), (40, 70), counts=(40, 40)),
    "rendered-symbols": Recipe("test", 1500, symbols=True),
    "rendered-cocked": Recipe("test", 500, cocked=1, counts=(1, 5)),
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
            count = min(int(rng.integers(*recipe.counts, endpoint=True)), left)
            rows += _throw(rng, recipe, count, folder / f"throw-{len(rows):05d}.jpg")
        with (folder / "labels.csv").open("w", newline="") as file:
            csv.writer(file).writerows([("file", "set", "die", "face", "x", "y", "slant"), *rows])
    every, told = trays(folder), with_slants(trays(folder))
    known = round(recipe.known * len(every))
    return told[:known] + every[known:]


def _throw(rng: Random, recipe: Recipe, count: int, path: Path) -> list[tuple[object, ...]]:
    name, surroundings = pick(rng, GAME_DICE) if recipe.told else "any", world(recipe.part)
    dice = [_die(rng, surroundings.fonts, name, recipe) for _ in range(count)]
    if recipe.small:
        shrunk = np.where(rng.random(count) < recipe.small, rng.uniform(0.45, 0.8, count), 1)
        dice = [replace(die, width=die.width * by) for die, by in zip(dice, shrunk, strict=True)]
    if recipe.slants:
        slant = rng.uniform(*recipe.slants)
        scene = scenes.whole_table(rng, surroundings, dice, slant, recipe.cocked, recipe.widths)
    else:
        scene, slant = scenes.whole_tray(rng, surroundings, dice, recipe.cocked), 0
    places = where(scene)
    sensor = scenes.any_sensor(
        rng, float(np.median(places[:, 2])), rough=0.15 * bool(recipe.slants)
    )
    path.write_bytes(compressed(sensor.capture(scene.canvas.light, rng), int(rng.integers(75, 95))))
    return [
        (path.name, name, _group(placed.die), _face(placed), round(x), round(y), round(slant))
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
    return (
        FOREIGN if not design or not isinstance(design, str) else "10" if design == "0" else design
    )


def _die(rng: Random, fonts: Fonts, name: str, recipe: Recipe) -> Die:
    kinds = scenes.KINDS | {"d100": 0} if recipe.symbols else scenes.KINDS
    kind = dice_sets()[name].shape if recipe.told else pick(rng, kinds)
    designs: list[Design] = standard_designs(rng, kind)
    if recipe.symbols:
        designs = (narrative if rng.random() < 0.2 else symbols)(rng, fonts, len(designs))
    elif sides := {"renumbered": RENUMBERED, "gofirst": GOFIRST}.get(name):
        roll = rng.integers(6)  # an attack of three against three
        designs = [str(number) for number in sides[int(roll >= 3)]]
        designs[-1] = STAR if roll == 0 else designs[-1]
    return any_die(rng, fonts, kind, designs)

"""Renders shards of training pictures, each with its truth, and loads them again."""

from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from faceup.arrays import Array, Picture, Random
from faceup.simulator.canvas import outline_of
from faceup.simulator.dice import Die, Placed
from faceup.simulator.glyphs import Emblem, Pair, Pips, Symbol
from faceup.simulator.noise import between
from faceup.simulator.sensor import compressed
from faceup.vision.reading.outputs import D4_WIDTH
from training import extremes, scenes
from training.disk_cache import cached
from training.fonts import Fonts
from training.grounds import world
from training.pictures import decoded
from training.random_dice import kind_of

SHARD = 500  # scenes
CROP = 1.9  # die widths
PATCH_DIE = 52
UNMARKED, LETTER = "6 or 9", -1
# The columns of Example.faces. `up` runs from the centre to the design's top, in pixels; `normal`
# is right, down and towards the camera; `hidden` is the share of the design that is covered.
CENTRE, UP, NORMAL, HIDDEN, GLARE = slice(0, 2), slice(2, 4), slice(4, 7), 7, 8
_GRID = np.mgrid[-1:1:4j, -1:1:4j].reshape(2, -1).T * 0.8

# A numeral, "*", "" or UNMARKED; a symbol's number, or LETTER; or None where it is not known.
Shown = str | int | Pips | None


@dataclass(frozen=True, slots=True)
class Example:
    jpeg: bytes
    dice: Array  # (n, 4): x, y, width, and the share that is in view
    kind: str = "none"  # of the first of them, as are the faces
    faces: Array = field(default_factory=lambda: np.zeros((0, 9)))  # on a d4, its corners
    shows: tuple[Shown, ...] = ()
    blur: float = 0.0  # as a share of the die's width
    top: int | None = None  # among the faces, unless the die is cocked or its top is out of sight

    def picture(self) -> Picture:
        return decoded(self.jpeg)


@dataclass
class Shard:
    dice: list[Example] = field(default_factory=list)  # close-ups
    others: list[Example] = field(default_factory=list)  # close-ups of what is no die
    patches: list[Example] = field(default_factory=list)  # whole scenes, for the finder

    def extend(self, other: "Shard") -> None:
        self.dice += other.dice
        self.others += other.others
        self.patches += other.patches


def where(scene: scenes.Scene) -> Array:
    """Each die's x, y and width, and the share of it that is in view."""
    rows = []
    for index, placed in enumerate(scene.dice):
        moments = cv2.moments(outline_of(placed, scene.canvas.lens))
        area = moments["m00"]
        seen = np.count_nonzero(scene.canvas.owner == index) / area
        width = 2 * (area / np.pi) ** 0.5 * (D4_WIDTH if placed.die.solid.shape == "d4" else 1)
        rows.append((moments["m10"] / area, moments["m01"] / area, width, seen))
    return np.array(rows, np.float32).reshape(-1, 4)


def shard(folder: Path, seed: int, number: int, part: str = "train", size: int = SHARD) -> Shard:
    """One shard, rendered if it is not in the folder yet."""
    rng = np.random.default_rng([seed, number, *part.encode()])
    return cached(folder / f"{part}-{seed}-{number:04d}.pickle", lambda: _rendered(rng, part, size))


def _rendered(rng: Random, part: str, size: int) -> Shard:
    made, fonts = Shard(), world(part).fonts
    # Lettering a die costs as much as drawing it, so each is thrown about three times.
    makes = [scenes.any_make(rng, fonts) for _ in range(size)]
    makes = [extremes.extreme_die(rng, die) if rng.random() < 0.22 else die for die in makes]
    for _ in range(size):
        tower = rng.random() < 0.05
        made.extend(_examples(rng, scenes.cluster(rng, world(part), makes, tower), fonts, tower))
    return made


def close_up(picture: Picture, x: float, y: float, width: float) -> tuple[Picture, Array]:
    """A die with its surroundings, and where that begins in the picture."""
    size = np.array(picture.shape[1::-1])
    corner = np.clip(np.array([x, y]) - CROP * width / 2, 0, size - 8).astype(int)
    right, bottom = np.maximum(np.array([x, y]) + CROP * width / 2, corner + 8).astype(int)
    return picture[corner[1] : bottom, corner[0] : right], corner


def no_die(picture: Picture, x: float, y: float, width: float) -> Example:
    """A close-up of a place where the finder might see a die of this width."""
    crop, corner = close_up(picture, x, y, width)
    zoom = min(1, 64 / width)
    crop = cv2.resize(crop, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    place = np.array([[x - corner[0], y - corner[1], width, 0]], np.float32) * zoom
    return Example(compressed(crop, 92), place)


def _examples(rng: Random, scene: scenes.Scene, fonts: Fonts, tower: bool) -> Shard:
    """The scene as two cameras see it: one near, and one in which the dice are small."""
    made, dice, light = Shard(), where(scene), scene.canvas.light
    truths = [_faces(scene, index, fonts) for index in range(len(dice))]
    side = light.shape[1]
    usual = side / scenes.CLUSTER
    for width in (usual, between(rng, 24, 58)):
        size = round(side * width / usual)
        zoom = size / side
        sensor = scenes.any_sensor(rng, width)
        sensor = extremes.crushing(rng, sensor) if tower else sensor
        small = np.array([cv2.resize(c, (size, size), interpolation=cv2.INTER_AREA) for c in light])
        picture = sensor.capture(small, rng)
        places = dice * np.array([zoom, zoom, zoom, 1], np.float32)
        places[:, :2] += (zoom - 1) / 2
        blur = float(np.hypot(sensor.blur, np.hypot(*sensor.shake) / 3.5)) / width
        for index, (faces, shows, top) in enumerate(truths):
            if places[index, 3] > 0.5:
                crop, corner = close_up(picture, *places[index, :3])
                around = np.roll(places, -index, axis=0) - np.array([*corner, 0, 0], np.float32)
                moved = faces * np.array([zoom] * 4 + [1] * 4 + [sensor.exposure], np.float32)
                moved[:, CENTRE] += (zoom - 1) / 2 - corner
                kind = kind_of(scene.dice[index].die)
                made.dice.append(Example(_stored(rng, crop), around, kind, moved, shows, blur, top))
        spots = [(*(at * zoom), width * between(rng, 0.8, 1.3)) for at in scene.things]
        spots.append((*rng.uniform(0.3, 0.7, 2) * size, width * between(rng, 0.7, 2.6)))
        for x, y, wide in spots:
            apart = np.hypot(places[:, 0] - x, places[:, 1] - y)
            clear = (apart > 0.5 * places[:, 2]) | (wide > 2 * places[:, 2])
            if clear.all() and rng.random() < 0.6:
                made.others.append(no_die(picture, x, y, wide))
        if not made.patches:
            zoom = PATCH_DIE / width
            patch = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
            made.patches.append(Example(compressed(patch, 85), places * (zoom, zoom, zoom, 1)))
    return made


def _stored(rng: Random, crop: Picture) -> bytes:
    """Often fine JPEG, since a large die scaled down shows no trace of its compression."""
    if rng.random() < 0.55:
        return compressed(crop, int(rng.integers(60, 96)))
    full_colour = [cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
    return cv2.imencode(".jpg", crop, [cv2.IMWRITE_JPEG_QUALITY, 93, *full_colour])[1].tobytes()


def _shown(die: Die, face: int, fonts: Fonts) -> Shown:
    design = die.designs[face]
    if isinstance(design, Symbol):
        return fonts.numbers.get(design, LETTER)
    if isinstance(design, Pair | Emblem):
        return LETTER
    return UNMARKED if design in ("6", "9") and die.lettering.mark == "none" else design


def _faces(
    scene: scenes.Scene, index: int, fonts: Fonts
) -> tuple[Array, tuple[Shown, ...], int | None]:
    """The rows of Example.faces for the faces that can be seen, what each shows, and the top."""
    placed, canvas = scene.dice[index], scene.canvas
    die, lens = placed.die, canvas.lens
    normals = lens.facing(placed.position, die.solid.ups @ placed.rotation.T)
    if die.solid.shape == "d4":
        seen, rows = _corners(placed, scene, normals)
    else:
        seen, sheet = np.flatnonzero(normals[:, 2] > 0.15), die.print
        axes = np.stack([sheet.ups[seen], sheet.rights[seen]], axis=1)
        points = sheet.centres[seen, None] + np.vstack([(0, 0), (1, 0), _GRID]) @ axes
        pixels = lens.project(placed.on_table(points))
        x, y = np.moveaxis(pixels[:, 2:].round().astype(int), 2, 0)
        u, v = np.clip(x, 0, lens.size[0] - 1), np.clip(y, 0, lens.size[1] - 1)
        hidden = ((canvas.owner[v, u] != index) | (u != x) | (v != y)).mean(axis=1)
        ups, glare = pixels[:, 1] - pixels[:, 0], canvas.glare[v, u].mean(axis=1)
        rows = np.column_stack([pixels[:, 0], ups, normals[seen], hidden, glare])
    top = seen.tolist().index(placed.top) if placed.top in seen and placed.tilt < 8 else None
    return rows.astype(np.float32), tuple(_shown(die, face, fonts) for face in seen), top


def _corners(placed: Placed, scene: scenes.Scene, ways: Array) -> tuple[Array, Array]:
    """A d4's corners. One is out of sight when only the face opposite it can be seen."""
    solid = placed.die.solid
    pixels = scene.canvas.lens.project(placed.on_table(solid.ups * solid.reach))
    fronts = ways[:, 2] < -0.03
    seen = np.flatnonzero(fronts.sum() - fronts > 0)
    return seen, np.column_stack([pixels, np.zeros((4, 2)), ways, np.zeros((4, 2))])[seen]

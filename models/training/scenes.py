"""Random scenes with their truth: clusters of dice to learn from, and whole throws to test on."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from faceup.arrays import Array, Random
from faceup.simulator import clutter, noise
from faceup.simulator.canvas import Canvas
from faceup.simulator.dice import Die, Placed
from faceup.simulator.noise import between, paint, step
from faceup.simulator.sensor import Sensor
from faceup.simulator.shading import Lamp, Lighting
from faceup.simulator.space import Lens, bearing
from faceup.simulator.surfaces import draw_tray, felt, wood
from training import extremes
from training.fonts import Fonts
from training.grounds import World, any_ground, any_thing
from training.random_dice import any_die, pick, shop_die, whitened

KINDS = {"d10": 22, "d12": 19, "d100": 7, "d8": 11, "d20": 13, "d6": 27, "d4": 10}
CLUSTER = 4.0  # die widths across a cluster's picture
USUAL_WIDTH = 18.5  # millimetres
HARD = ("6", "9", "*", "10", "1", "7", "11")  # these come up more often than their share
# Half the angle between two faces: a die that is tipped so far stands on an edge.
ON_EDGE = {"d6": 45.0, "d8": 35.3, "d10": 26.0, "d12": 31.7, "d20": 20.9}


@dataclass(frozen=True)
class Scene:
    canvas: Canvas
    dice: list[Placed]
    things: list[Array] = field(default_factory=list)  # the pixel of each thing that is no die


def any_lighting(rng: Random) -> Lighting:
    ambient = rng.uniform(0.15, 0.8)
    shares = np.sort(rng.dirichlet(np.ones(rng.integers(1, 4))))[::-1] * (1.15 - ambient)
    lamps = (
        Lamp(
            bearing(rng.uniform(0, 360), rng.uniform(8, 62)),
            (share * np.exp(rng.normal(0, 0.08) * np.array([1, 0, -1]))).astype(np.float32),
            between(rng, 0.04, 0.6),
        )
        for share in shares
    )
    return Lighting(tuple(lamps), ambient, rng.uniform(0.35, 1.25))


def any_slant(rng: Random) -> float:
    """Degrees between straight down and the line of sight to a die."""
    return rng.uniform(0, 24) if rng.random() < 0.45 else rng.uniform(20, 68)


def any_sensor(rng: Random, die_width: float, rough: float = 0.7) -> Sensor:
    """A camera. `rough` scales how often it is a poor one; blur grows with the die's width."""

    def poor(chance: float) -> bool:
        return rng.random() < chance * rough

    warm, green = rng.normal(0, 0.14), rng.normal(0, 0.05)
    blur = between(rng, 0.012, 0.035) if poor(0.13) else between(rng, 0.004, 0.013)
    shake = rng.normal(0, 0.035 * die_width, 2) if poor(0.08) else np.zeros(2)
    harsh = poor(0.12)
    return Sensor(
        exposure=between(rng, 0.15, 3.5) if harsh or poor(0.1) else between(rng, 0.55, 1.4),
        cast=(float(np.exp(-warm)), float(np.exp(green)), float(np.exp(warm))),
        blur=float(np.hypot(blur * die_width, rng.uniform(0, 0.6))),
        shake=(shake[0], shake[1]),
        noise=between(rng, 3, 11) if poor(0.15) else between(rng, 0.5, 3.5),
        contrast=rng.uniform(1.1, 1.9) if harsh else rng.uniform(0.85, 1.15),
        saturation=rng.uniform(1, 2) if harsh else rng.uniform(0.7, 1.25),
        sharpening=rng.uniform(0.2, 1.3) if rng.random() < 0.45 else 0.0,
    )


def cluster(rng: Random, world: World, makes: Sequence[Die], tower: bool = False) -> Scene:
    """A few dice close together, among other things; or, now and then, those things alone."""
    width = rng.uniform(58, 72) if rng.random() < 0.75 else rng.uniform(72, 108)
    scale, distance, side = width / USUAL_WIDTH, between(rng, 110, 700), int(CLUSTER * width)
    slant, azimuth = any_slant(rng) / (3 if tower else 1), rng.uniform(0, 360)
    target = np.array([0, 0, 8.0])
    position = target + distance * bearing(azimuth, slant)
    lens = Lens.aimed((side, side), scale * distance, position, target)
    dice: list[Placed] = []
    half = np.full(2, USUAL_WIDTH * (CLUSTER / 2 - 0.6))
    die = makes[int(rng.integers(len(makes)))]
    white, handful = not tower and rng.random() < 0.1, rng.random() < 0.07
    for _ in range(24 if handful else rng.choice([0, 2, 5, 7, 10], p=[0.04, 0.16, 0.3, 0.3, 0.2])):
        other = makes[int(rng.integers(len(makes)))]
        die = _of_one_set(other, die) if rng.random() < (0.6 if handful else 0.25) else other
        made = whitened(rng, die) if white and rng.random() < 0.7 else die
        _add_anywhere(rng, dice, made, half, rng.uniform(0, 35) if rng.random() < 0.04 else 0)
    dice = [_blanked(each) if rng.random() < 0.05 else each for each in dice]
    lighting = any_lighting(rng)
    if tower or (white and rng.random() < 0.6):
        lighting = extremes.flat_light(rng, lighting)
    if tower or white:
        paper = paint(rng.random(), rng.uniform(0, 0.08), rng.uniform(0.8, 1))
        ground = felt(rng, lens.size, scale, paper if white else extremes.black(rng))
        canvas = Canvas(lens, (ground + paper[:, None, None]) / 2 if white else ground)
    else:
        canvas = _table(rng, world, lens, lighting, scale, die)
    things = list(rng.uniform(0.15, 0.85, (rng.poisson(0.8 if len(dice) > 2 else 4), 2)) * side)
    for at in things:
        any_thing(canvas, rng, world, at, scale)
    canvas.draw(dice, lighting)
    if rng.random() < 0.04:
        over = clutter.hand if rng.random() < 0.7 else clutter.pencil
        over(canvas, rng, rng.uniform(0, side, 2), scale)
    _finish(rng, canvas, scale)
    return Scene(canvas, dice, things)


def whole_tray(rng: Random, world: World, dice: Sequence[Die], cocked: int = 0) -> Scene:
    """A 1280 by 720 webcam picture of a tray, whose first `cocked` dice stand on an edge."""
    height = rng.uniform(220, 400)
    half = np.array([105, 58]) * rng.uniform(1, 1.5)
    scale = rng.uniform(0.78, 0.92) * 640 / half[0]
    position = height * bearing(rng.uniform(0, 360), abs(rng.normal(0, 4)))
    lens = Lens.aimed((1280, 720), scale * height, position, np.zeros(3))
    placed = _thrown(rng, dice, half - 13, cocked)
    lighting = any_lighting(rng)
    canvas = Canvas(lens, (felt if rng.random() < 0.5 else wood)(rng, lens.size, scale))
    corners = half * np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])
    lining = (felt if rng.random() < 0.75 else wood)(rng, lens.size, scale)
    draw_tray(canvas, lighting, corners, rng.uniform(15, 30), lining, wood(rng, lens.size, scale))
    return _furnished(rng, world, canvas, placed, lighting, 0.6)


def whole_table(
    rng: Random,
    world: World,
    dice: Sequence[Die],
    slant: float,
    cocked: int = 0,
    widths: tuple[float, float] = (32, 70),
) -> Scene:
    """A phone's picture of a throw on any ground, with the table's far side at the top."""
    scale = between(rng, *widths) / USUAL_WIDTH
    across = np.sqrt(max(len(dice), 3)) * USUAL_WIDTH * rng.uniform(2.4, 4.5)
    size = (16 * round(across * scale / 16), 9 * round(across * scale / 16))
    distance = max(across * rng.uniform(0.8, 1.5), 150)
    position = distance * bearing(rng.normal(-90, 8 if slant > 12 else 180), slant)
    lens = Lens.aimed(size, scale * distance, position, np.zeros(3))
    placed = _thrown(rng, dice, np.array(size) / scale * (0.42, 0.45) - 11, cocked)
    canvas = Canvas(lens, _foreshortened(any_ground(rng, world, size, scale), lens))
    return _furnished(rng, world, canvas, placed, any_lighting(rng), 1.2)


def _foreshortened(ground: Array, lens: Lens) -> Array:
    x, y, z = lens.axes[:, 2]  # of the table's up, in the camera's axes
    along = np.array([x, y]) / (np.hypot(x, y) + 1e-9)
    axes = np.eye(2) + np.outer(along, along) * (1 / abs(z) - 1)
    matrix = np.column_stack([axes, lens.middle - axes @ lens.middle])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.array(
        [
            cv2.warpAffine(each, matrix, lens.size, None, flags, cv2.BORDER_REFLECT)
            for each in ground
        ]
    )


def _thrown(rng: Random, dice: Sequence[Die], half: Array, cocked: int) -> list[Placed]:
    placed: list[Placed] = []
    for index, die in enumerate(dice):
        on_edge = ON_EDGE.get(die.solid.shape, 0) * rng.uniform(0.8, 1) if index < cocked else 0
        while len(placed) == index:
            _add_anywhere(rng, placed, die, half, on_edge)
            half = half * (1.001 if len(placed) == index else 1)  # the last of a handful needs room
    return placed


def _furnished(
    rng: Random, world: World, canvas: Canvas, dice: list[Placed], lighting: Lighting, things: float
) -> Scene:
    scale = canvas.lens.scale(np.zeros(3))
    places = list(rng.random((rng.poisson(things), 2)) * canvas.lens.size)
    for at in places:
        any_thing(canvas, rng, world, at, scale)
    canvas.draw(dice, lighting)
    _finish(rng, canvas, scale)
    return Scene(canvas, dice, places)


def any_make(rng: Random, fonts: Fonts) -> Die:
    return (shop_die if rng.random() < 0.5 else any_die)(rng, fonts, pick(rng, KINDS))


def _of_one_set(die: Die, like: Die) -> Die:
    """A die in another's plastic, so that no colour parts the two where they touch."""
    own = die.body
    body = replace(like.body, ball=own.ball, rounding=own.rounding, accent=None, seed=own.seed)
    return replace(die, body=body)


def _blanked(placed: Placed) -> Placed:
    """The die with nothing on top, so that training can draw any design there."""
    if placed.die.solid.shape == "d4" or "00" in placed.die.designs:
        return placed
    designs = tuple("" if at == placed.top else each for at, each in enumerate(placed.die.designs))
    return replace(placed, die=replace(placed.die, designs=designs))


def _lying(rng: Random, die: Die, at: Array, on_edge: float = 0) -> Placed:
    top, spin = int(rng.integers(len(die.designs))), rng.uniform(0, 360)
    if rng.random() < 0.12 and (hard := [i for i, d in enumerate(die.designs) if d in HARD]):
        top = hard[rng.integers(len(hard))]
    placed = Placed.resting(die, top, at[0], at[1], spin)
    if not on_edge or die.solid.shape == "d4":
        return placed
    normals = die.solid.normals @ placed.rotation.T
    x, y, _ = normals[rng.choice(np.argsort(-normals[:, 2])[1:3])]
    return Placed.resting(die, top, at[0], at[1], spin, on_edge, np.degrees(np.arctan2(-y, -x)))


def _add_beside(
    rng: Random, dice: list[Placed], die: Die, beside: Placed, on_edge: float = 0
) -> None:
    way = bearing(rng.uniform(0, 360))
    new = _lying(rng, die, beside.position + way * die.width * 0.85, on_edge)
    while new.overlaps(beside):
        new = new.moved(way * 1.3)
    new = new.moved(way * rng.exponential(1.2))
    if not any(new.overlaps(other) for other in dice):
        dice.append(new)


def _add_anywhere(
    rng: Random, dice: list[Placed], die: Die, half: Array, on_edge: float = 0
) -> None:
    if dice and rng.random() < 0.35:
        count = len(dice)
        _add_beside(rng, dice, die, dice[rng.integers(count)], on_edge)
        if len(dice) > count and (np.abs(dice[-1].position[:2]) > half).any():
            dice.pop()
        return
    new = _lying(rng, die, rng.uniform(-half, half), on_edge)
    if not any(new.overlaps(other) for other in dice):
        dice.append(new)


def _table(
    rng: Random, world: World, lens: Lens, lighting: Lighting, scale: float, die: Die
) -> Canvas:
    if rng.random() < 0.08:  # a die that matches the felt
        canvas = Canvas(lens, felt(rng, lens.size, scale, die.body.colour * between(rng, 0.5, 1.5)))
    else:
        canvas = Canvas(lens, _foreshortened(any_ground(rng, world, lens.size, scale), lens))
    if rng.random() < 0.12:
        sides, turn = int(rng.choice([4, 4, 6, 8])), rng.uniform(0, 360)
        corners = np.array([bearing(turn + 360 * k / sides)[:2] for k in range(sides)]) * 60
        slack = 60 * np.cos(np.pi / sides) - rng.uniform(30, 38)
        corners += bearing(rng.uniform(0, 360))[:2] * slack
        wall = (wood if rng.random() < 0.5 else felt)(rng, lens.size, scale)
        lining = felt(rng, lens.size, scale)
        draw_tray(canvas, lighting, corners, rng.uniform(8, 30), lining, wall)
    return canvas


def _finish(rng: Random, canvas: Canvas, scale: float) -> None:
    """Dust, and light that is not even."""
    size = canvas.lens.size
    if rng.random() < 0.25:
        clutter.dust(canvas, rng, scale, int(rng.integers(2, 25)))
    if rng.random() < 0.5:
        pools = noise.field(rng, "blobs", size, scale * between(rng, 3, 15))
        if rng.random() < 0.3:
            canvas.light *= 1.1 - rng.uniform(0.2, 0.65) * step(pools * between(rng, 1, 6) - 1)
        else:
            canvas.light *= np.exp(rng.uniform(0, 0.25) * pools)

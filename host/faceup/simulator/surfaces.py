"""What dice land on: felt, wood, stone and cloth, and the walls of a tray."""

import numpy as np

from faceup.arrays import Array, Random
from faceup.simulator.canvas import Canvas
from faceup.simulator.noise import any_colour, between, blend, field, paint, step
from faceup.simulator.shading import Lighting

Size = tuple[int, int]


def felt(rng: Random, size: Size, scale: float, colour: Array | None = None) -> Array:
    """Like the others: (3, height, width) light, at `scale` pixels to a millimetre."""
    colour = any_colour(rng) if colour is None else colour
    nap = field(rng, "rough", size, max(0.7, scale * between(rng, 0.08, 0.6)))
    return np.asarray(colour[:, None, None] * np.exp(between(rng, 0.015, 0.25) * nap))


def wood(rng: Random, size: Size, scale: float) -> Array:
    colour = paint(rng.uniform(0.02, 0.12), rng.uniform(0.1, 0.7), rng.uniform(0.3, 0.9))
    angle = rng.uniform(0, np.pi)
    zoom = max(0.6, scale * between(rng, 0.06, 0.4))
    fibres = field(rng, "rough", size, zoom, between(rng, 4, 30), angle)
    figure = field(rng, "clouds", size, zoom * 3, between(rng, 2, 10), angle)
    tone = between(rng, 0.04, 0.35) * fibres + between(rng, 0.03, 0.25) * figure
    if rng.random() < 0.5:
        tone -= rng.uniform(0, 0.5) * step(np.sin(figure * np.float32(rng.uniform(3, 9))) * 2 - 1.5)
    if rng.random() < 0.4:
        knots = field(rng, "clouds", size, max(0.8, scale * 0.5), 1.5, angle)
        tone -= rng.uniform(0.6, 2) * step(knots * 1.5 - 3.2)
    return np.asarray(
        colour[:, None, None] * np.exp(tone * np.array([[[1.25]], [[1]], [[0.8]]], np.float32))
    )


def patterned(rng: Random, size: Size, scale: float) -> Array:
    """Carpet, stone or a printed cloth."""
    light = felt(rng, size, scale)
    for _ in range(rng.integers(1, 3)):
        kind = str(rng.choice(["clouds", "blobs", "rough"]))
        shapes = field(rng, kind, size, max(0.7, scale * between(rng, 0.15, 2)))
        amount = step((shapes - rng.uniform(0, 1.5)) * between(rng, 0.3, 8))
        light = blend(light, any_colour(rng)[:, None, None], amount * rng.uniform(0.2, 1))
    return light


def draw_tray(
    canvas: Canvas, lighting: Lighting, corners: Array, height: float, lining: Array, wall: Array
) -> None:
    """A tray with (n, 2) inner corners, anticlockwise; `lining` and `wall` are whole sheets."""
    lens = canvas.lens
    foot = np.column_stack([corners, np.zeros(len(corners))])
    lip = foot + (0, 0, height)
    middle = lip.mean(axis=0)
    outer = lip + (lip - middle) / np.linalg.norm(lip - middle, axis=1, keepdims=True) * 14
    lamp = lighting.lamps[0]
    fall = -height * lamp.direction / lamp.direction[2]
    blur = 0.6 + lens.scale(foot[0]) * height * lamp.size * 0.35
    sides = [(a, (a + 1) % len(foot)) for a in range(len(foot))]
    canvas.fill(lens.project(foot), lining)
    for a, b in sides:
        shadow = np.array([foot[a], foot[b], lip[b] + fall, lip[a] + fall])
        canvas.darken(lens.project(shadow), blur, np.full(3, 0.9 - lighting.ambient * 0.9))
    for a, b in sides:
        inward = np.cross((0, 0, 1), foot[b] - foot[a])
        lit = 0.4 + 0.6 * max(0.0, inward @ lamp.direction / np.linalg.norm(inward))
        canvas.fill(lens.project(np.array([foot[a], foot[b], lip[b], lip[a]])), wall * float(lit))
    for a, b in sides:
        canvas.fill(lens.project(np.array([lip[a], lip[b], outer[b], outer[a]])), wall)

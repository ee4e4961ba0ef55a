"""The light that leaves each point of a die. Arrays here are (3, pixels) or (pixels,)."""

from dataclasses import dataclass

import cv2
import numpy as np

from faceup.arrays import Array
from faceup.simulator.dice import Body, Die, Placed
from faceup.simulator.glyphs import CELL, STEPS
from faceup.simulator.noise import blend, lookup, step
from faceup.simulator.solids import unit
from faceup.simulator.space import Lens

F32 = np.float32


@dataclass(frozen=True, eq=False)
class Lamp:
    direction: Array  # towards the lamp
    colour: Array  # with its strength
    size: float  # as an angle in radians; a large lamp casts soft shadows


@dataclass(frozen=True, eq=False)
class Lighting:
    lamps: tuple[Lamp, ...]
    ambient: float = 0.45
    occlusion: float = 1.0  # how dark it is under a die


@dataclass(frozen=True, eq=False)
class Hits:
    """Where the rays through a window of the picture meet a die, in the die's own axes."""

    shape: tuple[int, int]
    planes: Array  # (faces, 3)
    rays: Array
    points: Array
    faces: Array
    normals: Array
    edge: Array  # distance to the nearest other face
    pixel: float  # a pixel's size on the die

    def noise(self, kind: str, x: Array, y: Array) -> Array:
        x, y = (np.asarray(each, F32).reshape(self.shape) for each in (x, y))
        return lookup(kind, x, y).ravel()


def shade(
    placed: Placed, lens: Lens, lighting: Lighting, floor: Array, rows: slice, columns: slice
) -> tuple[Array, Array]:
    """A die's (3, height, width) light in a window, and the (height, width) glare on it."""
    die, body = placed.die, placed.die.body
    rng = np.random.default_rng(body.seed)
    hits = _hit(placed, lens, rows, columns)
    ink, depth, radius = _ink(die, hits, hits.points, hits.faces, 1.0)
    albedo = _pattern(body, hits)
    if body.ornament:
        ink = np.maximum(ink, _scrollwork(die, hits, depth, radius))
    if body.frame is not None:
        framed = step((F32(rng.uniform(0.05, 0.12)) - hits.edge) / hits.pixel)
        albedo = blend(albedo, body.frame[:, None], framed)
        ink = np.maximum(ink, framed) if body.gilt else ink
    if body.sticker is not None:
        label = step((F32(die.solid.room * rng.uniform(0.9, 1.05)) - radius) / hits.pixel)
        albedo = blend(albedo, body.sticker[:, None], label)

    rotation = placed.rotation.astype(F32)
    normals, rays = rotation @ hits.normals, rotation @ hits.rays
    if body.hollow:
        normals = _hollowed(normals, hits, lens, depth, ink * F32(body.hollow))
    facing = np.maximum(-(normals * rays).sum(axis=0), 0)
    mirrored = rays + 2 * facing * normals
    sky = 0.5 + 0.5 * normals[2]
    light = lighting.ambient * sky + floor[:, None] * (0.6 - 0.6 * sky)
    shine = np.zeros_like(light)
    for lamp in lighting.lamps:
        towards = lamp.direction.astype(F32)
        light += lamp.colour[:, None] * np.maximum((towards @ normals + 0.1) / 1.1, 0)
        blur = lamp.size**2 + 0.12 * (1 - body.gloss) ** 2 + 0.004
        lobe = np.exp(np.maximum((towards @ mirrored - 1) * F32(2 / blur), -20))
        shine += lamp.colour[:, None] * F32(min(0.045 / blur, 3)) * lobe
    # The room, mirrored: brighter and darker patches that slide over the rounded edges.
    room = np.exp(0.7 * hits.noise("blobs", mirrored[0] * 9 + body.seed % 97, mirrored[1] * 9))
    rim = 1 - facing
    rim *= rim
    shine += F32(body.gloss * lighting.ambient) * room * (0.035 + 0.4 * rim * rim)
    shine *= F32(0.3 + 0.7 * body.gloss)

    height = rotation[2] @ hits.points + F32(placed.position[2] / die.radius)
    light *= 1 - F32(0.3 * lighting.occlusion) * np.exp(-2 * np.maximum(height, 0))
    colour = albedo * (0.45 * light * room + 3 * shine if body.metal else light)
    if body.sheen:
        lit = np.exp((lighting.lamps[0].direction.astype(F32) @ mirrored - 1) * 5)
        flow = step(0.3 + 0.4 * hits.noise("clouds", *_plane(hits, rng, 6 * body.grain)))
        colour = colour + F32(body.sheen) * lit * flow * (0.35 + np.sqrt(albedo))
    if body.clarity:
        inside = _inside(die, hits, albedo, floor, facing)
        colour = blend(colour, inside * F32(light.mean()), np.asarray(F32(body.clarity)))

    inked = body.ink[:, None] * (0.6 * light * np.sqrt(room) + 2 * shine if body.gilt else light)
    if body.accent is not None:
        inked = np.where((hits.faces == 0) | (hits.faces == 3), body.accent[:, None] * light, inked)
    if body.wear:
        flakes = hits.noise("rough", *_plane(hits, rng, 22))
        ink = ink * (1 - body.wear * step(flakes - 0.5))
        inked *= np.maximum(1 + 0.2 * body.wear * flakes, 0)
    colour = blend(colour, inked, ink)
    # A groove is dark on the lamp's side and bright on the other, and breaks up a reflection.
    slope = lens.axes[:2] @ lighting.lamps[0].direction
    dx, dy = slope / (np.hypot(*slope) + 0.2) * body.engraving
    kernel = np.array([[0, -dy, 0], [-dx, 0, dx], [0, dy, 0]], F32)
    relief = cv2.filter2D(ink.reshape(hits.shape), -1, kernel).ravel()
    colour = colour * np.maximum(1 + relief, 0.1) + 0.06 * np.maximum(relief, 0)
    if not body.metal:
        colour += shine * (1 - F32(0 if body.hollow else min(1, 2.5 * body.engraving)) * ink)
    return colour.reshape(3, *hits.shape), shine[1].reshape(hits.shape)


def _hit(placed: Placed, lens: Lens, rows: slice, columns: slice) -> Hits:
    die = placed.die
    planes = die.solid.normals.astype(F32)
    eye = (placed.rotation.T @ (lens.position - placed.position) / die.radius).astype(F32)
    rays = placed.rotation.T.astype(F32) @ lens.rays(rows, columns)
    front = np.flatnonzero(planes @ eye > 1)
    reach = (1 - planes[front] @ eye)[:, None] / np.minimum(planes[front] @ rays, -1e-3)
    distance = reach.max(axis=0)
    faces = _which(reach, distance, front)
    if die.body.ball < 1:
        middle, radius = -eye @ rays, die.body.ball * die.solid.reach
        to_ball = middle - np.sqrt(np.maximum(middle * middle - eye @ eye + F32(radius**2), 0))
        beyond, distance = to_ball - distance, np.maximum(distance, to_ball)
    points = eye[:, None] + rays * np.minimum(distance, F32(np.linalg.norm(eye) + 3))
    pixel = 1 / (lens.scale(placed.position) * die.radius)
    depth = planes @ points
    depth -= depth.max(axis=0)
    softness = F32(max(die.body.rounding * 0.22, pixel * 0.25))
    normals = planes.T @ np.exp(np.maximum(depth / softness, -20))
    if die.body.ball < 1:
        normals = blend(normals, points / F32(radius), step(beyond / (3 * softness)))
    normals /= np.sqrt((normals * normals).sum(axis=0)) + 1e-9
    edge = distance
    if die.body.frame is not None or die.body.ornament:
        edge = -(depth - F32(9) * (depth == 0)).max(axis=0)
    shape = (rows.stop - rows.start, columns.stop - columns.start)
    return Hits(shape, planes, rays, points, faces, normals, edge, float(pixel))


def _which(values: Array, best: Array, names: Array) -> Array:
    """The name of the row that holds `best`: several times quicker than argmax down columns."""
    return np.asarray(((values == best) * names[:, None].astype(np.uint8)).max(axis=0), np.intp)


def _ink(
    die: Die, hits: Hits, points: Array, faces: Array, blur: float
) -> tuple[Array, Array, Array]:
    """For each point: its ink, its depth inside the glyph, and its distance from the centre."""
    sheet, layout = die.print, die.layout
    if die.solid.shape == "d4":
        nearness = sheet.centres.astype(F32) @ points
        faces = _which(nearness, nearness.max(axis=0), np.arange(len(nearness)))
    table = np.column_stack([sheet.centres, sheet.to_x, sheet.to_y, sheet.spread, sheet.cells])
    rows = table.T.astype(F32).take(faces, axis=1)
    offset = points - rows[:3]
    x, y = (offset * rows[3:6]).sum(axis=0), (offset * rows[6:9]).sum(axis=0)
    if layout.wobble:
        phase = die.body.seed % 61 + faces.astype(F32)
        x, y = (
            x + layout.wobble * np.sin(y / 11 + phase),
            y + layout.wobble * np.sin(x / 9 + y / 13 + 2 * phase),
        )
    x = np.clip(x + CELL / 2, 0, CELL - 1)
    y = np.clip(y + CELL / 2, 0, CELL - 1) + rows[10] * CELL
    field = cv2.remap(sheet.sheet, x.reshape(hits.shape), y.reshape(hits.shape), cv2.INTER_LINEAR)
    depth = (field.ravel().astype(F32) - 128) / STEPS + rows[9]
    if layout.outlined:
        depth = 1.3 - np.abs(depth - 0.8)
    soft = F32(min(5.0, max(1.0, blur * 1.2 * hits.pixel * float(np.linalg.norm(sheet.to_y[0])))))
    return step(depth / soft), depth, np.sqrt((offset * offset).sum(axis=0))


def _scrollwork(die: Die, hits: Hits, depth: Array, radius: Array) -> Array:
    """Ink in a border, and in curls that keep a little way from the design."""
    rng = np.random.default_rng(die.body.seed + 3)
    curls = np.abs(hits.noise("blobs", *_plane(hits, rng, rng.uniform(14, 40))))
    lines = step((F32(0.1 + 0.3 * die.body.ornament) - curls) * F32(0.2 / hits.pixel))
    if rng.random() < 0.6:  # leaves on the curls
        leaves = hits.noise("grain", *_plane(hits, rng, rng.uniform(7, 16)))
        lines = np.maximum(lines, step((leaves - F32(0.8) - curls) * F32(0.15 / hits.pixel)))
    clear = F32(die.solid.room * rng.uniform(0.95 - 0.5 * die.body.ornament, 1))
    lines *= step((radius - clear) / hits.pixel) * step(-4 - depth) * step(hits.edge * 30 - 1)
    inset = F32(rng.uniform(0.04, 0.14))
    border = step((F32(rng.uniform(0, 0.025)) - np.abs(hits.edge - inset)) / hits.pixel)
    return np.asarray(np.maximum(lines, border * step(-2 - depth)))


def _hollowed(normals: Array, hits: Hits, lens: Lens, depth: Array, amount: Array) -> Array:
    """The normals of bowls under the ink: steep at a glyph's edge, and level in its middle."""
    sheet = depth.reshape(hits.shape)
    slope = np.array([cv2.Sobel(sheet, -1, *order).ravel() for order in ((1, 0), (0, 1))])
    steep = amount * np.clip(1 - depth / (depth.max() + 1), 0, 1)
    normals = normals + lens.axes[:2].T.astype(F32) @ (slope * steep / (np.hypot(*slope) + 0.1))
    return np.asarray(normals / np.sqrt((normals * normals).sum(axis=0)))


def _plane(hits: Hits, rng: np.random.Generator, scale: float) -> tuple[Array, Array]:
    """Coordinates that lie flat on each face, for patterns that must not smear."""
    u = unit(np.cross(hits.planes, rng.standard_normal(3)))
    axes = np.hstack([u, np.cross(hits.planes, u)]).T * scale
    rows = axes.astype(F32).take(hits.faces, axis=1)
    start = 128 + hits.faces.astype(F32) * 3
    return (hits.points * rows[:3]).sum(0) + start, (hits.points * rows[3:]).sum(0) + start


def _pattern(body: Body, hits: Hits) -> Array:
    albedo = body.colour[:, None] * np.ones_like(hits.edge)
    if body.pattern == "plain":
        return albedo
    rng = np.random.default_rng(body.seed + 1)
    if body.pattern == "speckled":
        x, y = _plane(hits, rng, 17 * body.grain)
        for index, other in enumerate(body.others):
            specks = hits.noise("grain", x + 31 * index, y - 23 * index) - F32(
                rng.uniform(0.5, 1.5)
            )
            albedo = blend(albedo, other[:, None], step(specks * 2.5) * body.strength)
        return albedo
    a = (rng.standard_normal((4, 3)) * 7 * body.grain).astype(F32) @ hits.points
    a += rng.uniform(70, 190, (4, 1)).astype(F32)
    warp = hits.noise("blobs", a[0], a[1])
    clouds = hits.noise("clouds", a[2] + 6 * warp, a[3] + 0.5 * a[0] - 60)
    if body.pattern == "pearl":
        return np.asarray(albedo * np.exp(0.45 * body.strength * clouds) + 0.02 * step(clouds - 1))
    amount = {
        "marbled": lambda: step(clouds * F32(rng.uniform(0.3, 1.5)) - 0.3),
        "swirled": lambda: step(np.sin(3 * warp + 1.5 * clouds) * 1.5 - 1),
        "split": lambda: step(hits.points[0] * 2 + 0.7 * warp + 0.3 * clouds),
    }[body.pattern]()
    return blend(albedo, body.others[0][:, None], amount * body.strength)


def _inside(die: Die, hits: Hits, albedo: Array, floor: Array, facing: Array) -> Array:
    """What shows through a clear die: far numerals, the floor, and facets of trapped light."""
    rng = np.random.default_rng(die.body.seed + 2)
    planes = die.solid.normals.astype(F32)
    bend = facing / 1.5 - np.sqrt(1 - (1 - np.minimum(facing, 1) ** 2) / 2.25)
    rays, points = hits.rays / 1.5 + bend * hits.normals, hits.points
    light, share = np.zeros_like(albedo), np.ones_like(facing)
    tint = np.sqrt(albedo)
    for bounce in range(2):
        along = planes @ rays
        reach = (1.002 - planes @ points) / np.maximum(along, 1e-4) + F32(99) * (along < 1e-3)
        distance = reach.min(axis=0)
        faces = _which(reach, distance, np.arange(len(planes)))
        points = points + rays * np.clip(distance, 0, 4)
        normals = planes.T.take(faces, axis=1)
        cosine = (normals * rays).sum(axis=0)
        glow = np.exp(rng.normal(-0.4, 0.7, len(planes))).astype(F32).take(faces)
        seen = (0.45 * albedo + tint * (0.1 + 0.7 * floor[:, None])) * glow
        ink = _ink(die, hits, points, faces, rng.uniform(1.5, 4))[0]
        ghost = tint * die.body.ink[:, None] * F32(rng.uniform(0.3, 0.9))
        seen = blend(seen, ghost, ink * F32(rng.uniform(0.3, 1) * die.body.clarity))
        leaves = share if bounce else 0.25 + 0.6 * step((cosine - 0.745) * 14)
        light += seen * leaves
        share = share - leaves
        rays = rays - 2 * cosine * normals
    return light

"""Dice, trays and cameras at the ends of their ranges, which chance seldom brings together.

A dice tower's black tray under a ring of light leaves a die no shading and no shadow. Some makers
print a 1 as a bare bar, or two digits that fill a face to its edges, or swirl the ink's own colour
into the plastic.
"""

from dataclasses import replace

import numpy as np

from faceup.arrays import Array, Random
from faceup.simulator.dice import Body, Die
from faceup.simulator.noise import between, paint
from faceup.simulator.sensor import Sensor
from faceup.simulator.shading import Lighting

BARE = 0.01  # as the flag of a 1


def extreme_die(rng: Random, die: Die) -> Die:
    body, layout, lettering = die.body, die.layout, die.lettering
    if rng.random() < 0.4:
        colour = paint(rng.random(), rng.uniform(0.75, 1), rng.uniform(0.55, 0.95))
        ink = paint(0.1, 0.05, 1 if rng.random() < 0.8 else 0.05)
        body = replace(body, colour=colour, ink=ink, pattern="plain", sticker=None, frame=None)
        body = replace(body, metal=False, clarity=0.0, ornament=0.0, wear=0.0)
    elif rng.random() < 0.55:
        body = _streaked(rng, body)
    if die.solid.shape != "d4" and rng.random() < (0.8 if die.solid.shape == "d20" else 0.4):
        widest = {"d20": 1.85, "d8": 1.35, "d10": 1.3}.get(die.solid.shape, 1.15)
        layout = replace(layout, height=layout.height * 1.2, overhang=rng.uniform(1.1, widest))
    if rng.random() < 0.45:
        lettering = replace(lettering, flag=BARE)
    return replace(die, body=body, layout=layout, lettering=lettering)


def _streaked(rng: Random, body: Body) -> Body:
    """With streaks or blotches that go part of the way to the ink's colour."""
    share = rng.uniform(0.35, 0.85)
    streak = (np.sqrt(body.colour) * (1 - share) + np.sqrt(body.ink) * share) ** 2
    pattern = str(rng.choice(["marbled", "marbled", "swirled"]))
    return replace(body, pattern=pattern, others=(streak,), grain=between(rng, 0.6, 2.6))


def black(rng: Random) -> Array:
    return paint(rng.random(), rng.uniform(0, 0.5), between(rng, 0.02, 0.13))


def flat_light(rng: Random, lighting: Lighting) -> Lighting:
    left = rng.uniform(0.1, 0.6)
    lamps = tuple(replace(lamp, colour=lamp.colour * np.float32(left)) for lamp in lighting.lamps)
    return replace(lighting, lamps=lamps, ambient=1.1 - left * (1.1 - lighting.ambient))


def crushing(rng: Random, sensor: Sensor) -> Sensor:
    """A camera that has set itself for the black tray."""
    return replace(
        sensor,
        exposure=between(rng, 1, 2.6),
        contrast=rng.uniform(1.15, 1.9),
        saturation=rng.uniform(1.1, 2),
    )

"""The colours of real dice, and how far apart two are once the light is allowed for."""

import math
from collections.abc import Sequence

Colour = tuple[float, float, float]  # CIELAB, with its lightness halved
# How far one die's colour strays from room to room. Cameras differ most in how vivid they make it.
HUE, CHROMA, VIVIDNESS, LIGHTNESS = 0.068, 0.06, 0.17, 0.18
FAR = 4.5  # one die in fifty is so far from its own colour, in another room


def apart(first: Sequence[float], second: Sequence[float]) -> float:
    """In units of what a change of room does, which is about 2."""
    # Exposure scales a, b and this level alike.
    levels = [2 * colour[0] + 16 for colour in (first, second)]
    one, other = (complex(*c[1:]) / n for c, n in zip((first, second), levels, strict=True))
    mean = (one + other) / 2
    change = (one - other) * (mean.conjugate() / abs(mean) if mean else 1)
    return math.hypot(
        change.real / (CHROMA + VIVIDNESS * abs(mean)),
        change.imag / HUE,
        math.log(levels[0] / levels[1]) / LIGHTNESS,
    )


def likelihood(first: Sequence[float], second: Sequence[float]) -> float:
    """That they are one die's, against 1 for a perfect match. Student's t, as lamps can be odd."""
    return float((1 + apart(first, second) ** 2 / 4) ** -3.5)

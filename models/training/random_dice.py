"""Dice of every make: the variety that the reader must see through."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from faceup.arrays import Array, Random
from faceup.simulator.dice import Body, Die, Layout
from faceup.simulator.glyphs import MARKS, STARS, Design, Lettering, Pair, Pips, Symbol
from faceup.simulator.noise import any_colour, between, paint
from faceup.simulator.solids import solid
from faceup.vision.reading.outputs import TEN_SIDED
from training.fonts import Fonts

USUAL_WIDTH = {"d4": 15, "d6": 17.5, "d8": 17, "d10": 18, "d100": 18, "d12": 19.5, "d20": 21}
PATTERNS = {"plain": 38, "marbled": 14, "pearl": 19, "swirled": 7, "speckled": 17, "split": 5}
LETTERS = "ABBBCDEFGHJKLMNPQRSTUVWXYZaekmnrw?+=#&%@$£€"
# The least and most height of a digit, against the radius of the room on a face.
HEIGHTS = {"d4": (0.85, 1.5), "d6": (0.7, 1.4), "d8": (0.9, 1.7), "d12": (0.8, 1.45)}


def pick(rng: Random, weights: dict[str, int]) -> str:
    chances = np.array(list(weights.values()))
    return list(weights)[rng.choice(len(weights), p=chances / chances.sum())]


def any_die(rng: Random, fonts: Fonts, kind: str, designs: Sequence[Design] | None = None) -> Die:
    """A die of a kind from d4 to d100. Without `designs`, it has any that such a die may have."""
    shape = solid("d10", int(rng.integers(37, 47))) if kind in TEN_SIDED else solid(kind)
    designs = designs or any_designs(rng, fonts, kind)
    body = any_body(rng, kind)
    if isinstance(designs[0], Pips):
        body = _drilled(rng, body)
    else:
        designs = [designs[i] for i in rng.permutation(len(designs))]
    return Die(
        shape,
        tuple(designs),
        body,
        _lettering(rng, fonts, kind),
        _layout(rng, kind, body),
        USUAL_WIDTH[kind] * rng.uniform(0.92, 1.08),
    )


def kind_of(die: Die) -> str:
    return "d100" if "00" in die.designs else die.solid.shape


def plain_to_see(die: Die) -> bool:
    """Whether the ink stands out from every colour around it, and 6 and 9 are marked.

    The others are camouflaged, worn away or unmarked: many are hard for a person too.
    """
    body = die.body
    patterned = body.pattern not in ("plain", "pearl")
    around = [body.sticker] if body.sticker is not None else [body.colour, *body.others * patterned]
    clear = all(_contrast(body.ink, colour) > 0.25 for colour in around)
    marked = die.lettering.mark != "none" or not {"6", "9"} <= set(die.designs)
    return clear and marked and body.wear < 0.5 and not body.ornament


def any_plain_die(rng: Random, fonts: Fonts, kind: str, designs: Sequence[Design]) -> Die:
    while not plain_to_see(die := any_die(rng, fonts, kind, designs)):
        pass
    return die


def shop_die(rng: Random, fonts: Fonts, kind: str, designs: Sequence[Design] | None = None) -> Die:
    """Nearer to what shops sell: fine pale strokes, short underlines, small specks and glitter."""
    die = any_die(rng, fonts, kind, designs)
    while not plain_to_see(die) and rng.random() < 0.7:
        die = any_die(rng, fonts, kind, die.designs)
    body, layout, lettering = die.body, die.layout, die.lettering
    if rng.random() < 0.22:
        colour = paint(rng.random(), rng.uniform(0.1, 0.7), rng.uniform(0.3, 0.75))
        specks = (colour * between(rng, 0.02, 0.4), np.minimum(colour * between(rng, 0.6, 1.7), 1))
        ink = (
            body.ink
            if rng.random() < 0.3
            else paint(0.13, rng.uniform(0, 0.4), rng.uniform(0.85, 1))
        )
        body = replace(body, colour=colour, ink=ink, pattern="speckled", others=specks[::-1])
        body = replace(body, grain=between(rng, 0.9, 2.4), metal=False, sticker=None, frame=None)
    if rng.random() < 0.6:
        layout = replace(
            layout, weight=between(rng, 1.8, 3.4), shift=layout.shift - 0.08 * (kind == "d10")
        )
        lettering = replace(
            lettering, mark_length=rng.uniform(0.4, 1), mark_size=rng.uniform(1.8, 3)
        )
    return replace(die, body=body, layout=layout, lettering=lettering)


def standard_designs(rng: Random, kind: str) -> list[Design]:
    if kind == "d100":
        return [f"{n}0" for n in range(10)]
    if kind == "d6" and rng.random() < 0.55:
        return pips(rng)
    designs: list[Design] = [str(n + 1) for n in range(int(kind[1:]))]
    if kind == "d10" and rng.random() < 0.7:
        designs[-1] = "0"
    return designs


def any_designs(rng: Random, fonts: Fonts, kind: str) -> list[Design]:
    designs, roll = standard_designs(rng, kind), rng.random()
    if kind != "d100" and roll < {"d4": 0.05, "d6": 0.2}.get(kind, 0.1):
        return (symbols if rng.random() < 0.65 else narrative)(rng, fonts, len(designs))
    if kind == "d12" and roll > 0.4:
        designs = [str(n + 1) for n in rng.choice(24 if roll < 0.65 else 48, 12, replace=False)]
    if kind not in ("d4", "d100"):
        if rng.random() < (0.4 if kind == "d12" else 0.04):
            designs[0] = "*"
        if rng.random() < 0.12:
            designs[-1] = symbols(rng, fonts, 1)[0]
    return designs


def pips(rng: Random) -> list[Design]:
    spread = round(rng.uniform(0.34, 0.64), 2)
    radius = round(min(rng.uniform(0.11, 0.26), 0.48 * spread), 2)
    narrow = round(rng.uniform(0.72, 1), 1) if rng.random() < 0.4 else 1.0
    one = round(radius * rng.uniform(1.2, 2.3), 2) if rng.random() < 0.35 else radius
    # Two, three and four often stand nearer together than five and six.
    near = round(spread * rng.uniform(0.75, 1), 2) if rng.random() < 0.25 else spread
    return [
        Pips(count, one if count == 1 else radius, near if count in (2, 4) else spread, narrow)
        for count in range(1, 7)
    ]


def symbols(rng: Random, fonts: Fonts, count: int, letters: float = 0.15) -> list[Design]:
    if rng.random() < letters:
        font = fonts.any(rng)
        return [Symbol(font, c) for c in rng.choice(list(LETTERS), count)]
    return [fonts.symbols[i] for i in rng.choice(len(fonts.symbols), count, replace=False)]


def narrative(rng: Random, fonts: Fonts, count: int) -> list[Design]:
    """Blanks, and two symbols alone and in pairs."""
    one, other = (fonts.symbols[i] for i in rng.choice(len(fonts.symbols), 2, replace=False))
    bearing = int(rng.choice([0, 45, 90, 135]))
    pairs = [Pair(a, b, bearing) for a, b in ((one, one), (one, other), (other, other))]
    faces: list[Design] = ["", one, other, "", *pairs]
    return [faces[i] for i in rng.integers(len(faces), size=count)]


def any_body(rng: Random, kind: str) -> Body:
    colour = any_colour(rng)
    pattern = pick(rng, PATTERNS)
    clarity = rng.uniform(0.3, 1) if rng.random() < 0.25 else 0.0
    sticker = any_colour(rng) if kind == "d12" and rng.random() < 0.06 else None
    ink = _ink(rng, colour if sticker is None else sticker)

    def companion() -> Array:
        if rng.random() < 0.4:
            return np.asarray(np.minimum(colour * between(rng, 0.1, 3) + 0.01, 1))
        for _ in range(8):
            other = any_colour(rng)
            if pattern == "speckled" or _contrast(other, ink) > 0.25:
                break
        return other

    body = Body(
        colour=colour,
        ink=ink,
        pattern=pattern,
        others=tuple(companion() for _ in range(rng.integers(1, 4))),
        strength=rng.uniform(0.4, 1),
        grain=between(rng, 0.5, 1.8),
        clarity=clarity,
        metal=not clarity and rng.random() < 0.08,
        gloss=rng.uniform(0, 1) ** 0.6,
        rounding=between(rng, 0.03, 0.5 if kind == "d6" else 0.36),
        ball=_ball(rng, kind),
        sheen=between(rng, 0.2, 1.3) if rng.random() < (0.6 if pattern == "pearl" else 0.06) else 0,
        ornament=rng.uniform(0.1, 1) if rng.random() < 0.12 else 0.0,
        hollow=rng.uniform(0.2, 0.9) if rng.random() < 0.25 else 0.0,
        frame=(ink if rng.random() < 0.7 else any_colour(rng)) if rng.random() < 0.06 else None,
        sticker=sticker,
        engraving=rng.uniform(0.05, 0.6) if sticker is None and rng.random() < 0.8 else 0.0,
        wear=rng.uniform(0.1, 0.75) if rng.random() < 0.17 else 0.0,
        seed=int(rng.integers(1 << 30)),
    )
    return _cast(rng, body) if rng.random() < 0.07 else body


def _cast(rng: Random, body: Body) -> Body:
    """A metal die: its edges and numerals stand out, bright, from enamel or dark patina."""
    metal = paint(rng.uniform(0.05, 0.15), rng.uniform(0, 0.7), rng.uniform(0.65, 1))
    enamel = paint(rng.random(), rng.uniform(0, 1), rng.uniform(0.05, 0.5))
    body = replace(body, colour=enamel, ink=metal, frame=metal, gilt=True, pattern="plain")
    return replace(body, metal=False, clarity=0.0, sticker=None, rounding=min(body.rounding, 0.12))


def _ball(rng: Random, kind: str) -> float:
    chance, least = {"d4": (0.35, 0.78), "d6": (0.25, 0.82)}.get(kind, (0.06, 0.9))
    return round(rng.uniform(least, 0.97), 2) if rng.random() < chance else 1.0


def _drilled(rng: Random, body: Body) -> Body:
    """A die with pips: often plain, with round corners, and now and then with a red 1 and 4."""
    if rng.random() < 0.45:
        white = paint(rng.uniform(0.08, 0.2), rng.uniform(0, 0.2), rng.uniform(0.75, 1))
        colour = white if rng.random() < 0.45 else body.colour
        ink = paint(0.6, rng.random(), rng.uniform(0.03, 0.2)) if colour is white else body.ink
        accent = paint(0, 0.9, 0.75) if colour is white and rng.random() < 0.3 else None
        body = replace(body, colour=colour, ink=ink, accent=accent, pattern="plain", metal=False)
        body = replace(body, ornament=0.0, clarity=0.0 if colour is white else body.clarity)
    return replace(
        body,
        ball=round(rng.uniform(0.74, 0.92), 2) if rng.random() < 0.65 else 1.0,
        hollow=rng.uniform(0.2, 1.2) if rng.random() < 0.75 else 0.0,
    )


def whitened(rng: Random, die: Die) -> Die:
    colour = paint(rng.uniform(0.08, 0.2), rng.uniform(0, 0.1), rng.uniform(0.85, 1))
    body = replace(die.body, colour=colour, ink=_ink(rng, colour), pattern="plain", clarity=0.0)
    return replace(die, body=replace(body, metal=False, gilt=False, frame=None, sticker=None))


def _contrast(a: Array, b: Array) -> float:
    return float(np.sqrt(((np.sqrt(a) - np.sqrt(b)) ** 2) @ (0.2, 0.5, 0.3)))


def _ink(rng: Random, ground: Array) -> Array:
    least = 0.17 if rng.random() < 0.3 else 0.33
    while True:
        ink = {
            "white": paint(rng.uniform(0.05, 0.2), rng.uniform(0, 0.2), rng.uniform(0.8, 1)),
            "black": paint(rng.random(), rng.uniform(0, 0.5), rng.uniform(0.03, 0.22)),
            "gold": paint(rng.uniform(0.06, 0.15), rng.uniform(0.4, 0.85), rng.uniform(0.55, 0.95)),
            "any": any_colour(rng),
        }[pick(rng, {"white": 38, "black": 17, "gold": 27, "any": 18})]
        if _contrast(ink, ground) > least:
            return ink


def _lettering(rng: Random, fonts: Fonts, kind: str) -> Lettering:
    marked: tuple[str, ...] = ("6", "9")
    roll = rng.random()
    if roll < 0.04:
        marked = tuple(str(n) for n in range(49))
    elif roll < 0.3:
        marked += ("16", "18", "19")
    bare = kind in ("d6", "d8") and rng.random() < 0.35
    return Lettering(
        font=fonts.any(rng),
        spacing=int(rng.integers(1, 11)),
        mark="none" if bare else MARKS[rng.choice(4, p=[0.46, 0.44, 0.06, 0.04])],
        mark_size=rng.uniform(1.8, 4),
        mark_gap=int(rng.integers(2, 8)),
        mark_length=rng.uniform(0.6, 1.2),
        marked=marked,
        flag=round(rng.uniform(0.18, 0.45), 2) if rng.random() < 0.15 else 0.0,
        star=STARS[rng.choice(5, p=[0.42, 0.1, 0.25, 0.18, 0.05])],
        star_seed=int(rng.integers(200)),
    )


def _layout(rng: Random, kind: str, body: Body) -> Layout:
    turns = {
        "d10": {"0": 68, "180": 29, "90": 2, "270": 1},
        "d100": {"0": 25, "180": 15, "90": 30, "270": 30},
        "d12": {"0": 75, "180": 25},
        "d6": {"45": 9, "0": 1},
    }.get(kind, {"0": 19, "180": 1})
    careless = body.sticker is not None or (kind == "d12" and rng.random() < 0.04)
    return Layout(
        height=rng.uniform(*HEIGHTS.get(kind, (0.9, 1.7))),
        aspect=between(rng, 0.78, 1.25),
        slant=rng.normal(0, 0.04),
        weight=between(rng, 2, 5.2),
        turn=float(pick(rng, turns)),
        shift=rng.uniform(-0.12, 0.28) if kind in TEN_SIDED else rng.uniform(-0.08, 0.14),
        scatter=1.0 if careless else 0.0,
        wobble=rng.uniform(0.3, 1.7) if rng.random() < 0.4 else 0.0,
        squeeze=rng.random(),
        outlined=rng.random() < 0.015,
        overhang=rng.uniform(0.95, 1.25 if kind in ("d8", "d20", "d100") else 1.12),
        at_base=rng.random() < 0.4,
    )

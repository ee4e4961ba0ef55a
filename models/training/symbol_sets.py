"""Whole sets of a symbol game's dice: pictures to teach them from, and mixed throws to read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from faceup.arrays import Picture, Random
from faceup.dice.faces import DieType
from faceup.simulator.dice import Die
from faceup.simulator.glyphs import Design, Pair, Pips, Symbol
from faceup.simulator.noise import paint
from faceup.simulator.sensor import compressed
from faceup.vision import pictures, recordings
from training import scenes
from training.fonts import fonts
from training.grounds import world
from training.pictures import decoded
from training.portraits import SHOWN, cut_out, distinct_symbols, portrait
from training.random_dice import any_die, any_plain_die, plain_to_see, standard_designs
from training.rendering import where
from training.sets import FIXTURES, Label

THROWS, POOL = 8, (5, 8)
MOST_SLANT, WIDTHS = 45, (55, 100)
NARRATIVE_TRAYS = 12
PLAIN, UNTAUGHT = "plain", "untaught"
# Hue, saturation and value.
PAINTS = {
    "red": (0.99, 0.85, 0.7),
    "yellow": (0.13, 0.85, 0.9),
    "green": (0.37, 0.75, 0.5),
    "blue": (0.55, 0.35, 0.9),
    "purple": (0.76, 0.7, 0.5),
    "black": (0.6, 0.1, 0.13),
    "white": (0.12, 0.05, 0.92),
}


@dataclass
class SymbolSet:
    """A label's `die` is the name of a set, or else PLAIN or UNTAUGHT."""

    name: str
    shown: list[tuple[str, str, Picture]] = field(default_factory=list)  # a set, and a face
    throws: list[tuple[tuple[Label, ...], Picture]] = field(default_factory=list)


def narrative() -> SymbolSet:
    """The path-traced trays. Each die of the first twelve is cut out, to teach from."""
    found, trays = SymbolSet("narrative"), dict[str, list[Label]]()
    for row in recordings.rows(FIXTURES / "narrative"):
        label = Label(row.face, (row.x, row.y), f"{row.set}-{row.die}")
        trays.setdefault(row.file, []).append(label)
    for number, (file, labels) in enumerate(trays.items()):
        picture = pictures.load(FIXTURES / "narrative" / file)
        if number < NARRATIVE_TRAYS:
            found.shown += [(each.die, each.face, cut_out(picture, each)) for each in labels]
        else:
            found.throws.append((tuple(labels), picture))
    return found


def rendered(part: str, numbers: Sequence[int], kinds: Sequence[DieType]) -> Iterator[SymbolSet]:
    """Each has symbols of its own. It is taught in one room, and each throw is in another.

    Every other set has the game's colours, and the rest have any. Each throw also has a plain die
    of one of their shapes, and a die of their make with symbols that were never taught.
    """
    for number in numbers:
        rng, found = np.random.default_rng([number, 2, *part.encode()]), SymbolSet(f"set {number}")
        room, names = int(rng.integers(1 << 30)), [kind.set.name for kind in kinds]
        dice, strangers = _made(rng, part, kinds, own_colours=number % 2 == 0)
        for kind, die in zip(kinds, dice, strict=True):
            for face in kind.set.faces * SHOWN:
                picture = portrait(rng, die, kind.faces.index(face), room)[0]
                found.shown.append((kind.set.name, face, picture))
        for _ in range(THROWS):
            pool = rng.integers(len(kinds), size=rng.integers(*POOL, endpoint=True))
            shape = kinds[pool[0]].shape
            plain = any_plain_die(rng, fonts(part), shape, standard_designs(rng, shape))
            thrown = [*(dice[at] for at in pool), plain, strangers[pool[1]]]
            slant = rng.uniform(0, MOST_SLANT)
            scene = scenes.whole_table(rng, world(part), thrown, slant, widths=WIDTHS)
            places, tops = where(scene), [placed.top for placed in scene.dice]
            shows = [(names[at], kinds[at].faces[top]) for at, top in zip(pool, tops, strict=False)]
            shows += [(PLAIN, _numeral(plain.designs[tops[-2]])), (UNTAUGHT, UNTAUGHT)]
            sensor = scenes.any_sensor(rng, float(np.median(places[:, 2])), rough=0)
            labels = (
                Label(face, (x, y), die)
                for (die, face), (x, y, *_) in zip(shows, places.tolist(), strict=True)
            )
            picture = decoded(compressed(sensor.capture(scene.canvas.light, rng), 85))
            found.throws.append((tuple(labels), picture))
        yield found


def _made(
    rng: Random, part: str, kinds: Sequence[DieType], own_colours: bool
) -> tuple[list[Die], list[Die]]:
    """A die of each kind, and one like it that has other symbols, and no blank."""
    marks = sorted({mark for kind in kinds for face in kind.set.faces for mark in _marks(face)})
    every = distinct_symbols(rng, fonts(part), 2 * len(marks))
    symbols, others = (dict(zip(marks, every[at::2], strict=True)) for at in (0, 1))
    bearing, dice, strangers = int(rng.choice([0, 45, 90])), [], []
    for kind in kinds:
        designs = tuple(_design(face, symbols, bearing) for face in kind.faces)
        while True:
            die = replace(any_die(rng, fonts(part), kind.shape, designs), designs=designs)
            if own_colours:
                body = replace(die.body, pattern="plain", clarity=0, sticker=None, metal=False)
                die = replace(die, body=replace(body, colour=paint(*PAINTS[kind.colour])))
            if plain_to_see(die):
                break
        dice.append(die)
        unknown = [_design(face, others, bearing) for face in kind.faces if _marks(face)]
        strangers.append(replace(die, designs=tuple((unknown * 2)[: len(designs)])))
    return dice, strangers


def _marks(face: str) -> list[str]:
    """Genesys names a face by the initials of its symbols, or else by a word."""
    return [] if face == "blank" else list(face) if len(face) <= 2 else [face]


def _design(face: str, symbols: Mapping[str, Symbol], bearing: int) -> Design:
    shown = [symbols[mark] for mark in _marks(face)]
    return Pair(shown[0], shown[1], bearing) if len(shown) == 2 else next(iter(shown), "")


def _numeral(design: Design) -> str:
    return str(design.count if isinstance(design, Pips) else design)

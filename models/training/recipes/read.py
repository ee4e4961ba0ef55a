"""The read network's recipe: numerals, pips, stars, sides of d4s, and the embedding of symbols.

Each symbol is two classes, upright and at one other turn, and so are some pairs of symbols. An
embedding is drawn to the running mean of its class and away from all others, whatever the plastic,
light and slant.
"""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from faceup.arrays import Array, Picture, Random
from faceup.simulator.glyphs import HEIGHT, Lettering, Pair, Pips, Symbol, glyph
from faceup.vision.reading import outputs, views
from faceup.vision.reading.outputs import KINDS, SHOWS
from training import networks
from training.extremes import BARE
from training.fonts import Fonts
from training.random_dice import LETTERS
from training.recipes.faces import any_face
from training.recipes.inking import inked
from training.recipes.recipe import (
    IGNORED,
    Recipe,
    Sample,
    TrainingSet,
    coarsened,
    one_of,
    presence,
    recoloured,
)
from training.rendering import CENTRE, NORMAL, UNMARKED, Example

SAME_UPSIDE_DOWN = ("0", "00", "1", "8", "11", UNMARKED)
NOTHING, NO_D4 = "nothing upright", 4
COLUMNS = ("shows", "tens", "units", "kind", "pips", "d4", "symbol", "blur", "glare")
PAIRS = 800
SCALE, MARGIN, MEMORY = 18, 0.12, 0.6


def sample(rng: Random, data: TrainingSet) -> Sample | None:
    roll = rng.random()
    if roll < 0.11:
        d4s = data.symbol_d4s if roll < 0.008 else data.d4s
        made = _d4_side(rng, one_of(rng, d4s)) if d4s else None
    elif roll < 0.25:
        made = _drawn(rng, data) if data.blanks else None
    elif roll < 0.28:
        made = _no_face(
            rng, one_of(rng, data.rendered.dice if roll < 0.265 else data.rendered.others)
        )
    else:
        favoured = data.real_tops if roll < 0.45 else data.doubted if roll < 0.72 else None
        favoured = data.d20s if roll > 0.94 else favoured
        made = _rendered(rng, one_of(rng, favoured or data.rendered.dice))
    return made and (recoloured(rng, made[0]), made[1])


def loss(network: nn.Module, answer: Tensor, target: Tensor) -> dict[str, Tensor]:
    def choice(part: slice | list[int], column: str) -> Tensor:
        truth = target[:, COLUMNS.index(column)].long()
        return functional.cross_entropy(answer[:, part], truth, reduction="sum") / len(target)

    spoilt = target[:, -2:]
    judged = answer[:, outputs.READ_BLUR : outputs.READ_GLARE + 1]
    classes = target[:, COLUMNS.index("symbol")].long()
    return {
        "shows": choice(outputs.READ_SHOWS, "shows"),
        "tens": choice(outputs.READ_TENS, "tens"),
        "units": choice(outputs.READ_UNITS, "units"),
        "pips": choice(outputs.READ_PIPS, "pips"),
        "d4": choice(outputs.READ_D4, "d4"),
        "kind": 0.3 * choice(outputs.READ_KIND, "kind"),
        "spoilt": 0.1 * presence(judged, spoilt, (spoilt >= 0).float()),
        "symbol": 0.3 * _embedding_loss(network.get_buffer("centres"), answer, classes),
    }


def _embedding_loss(centres: Tensor, answer: Tensor, classes: Tensor) -> Tensor:
    known = classes >= 0
    seen, classes = functional.normalize(answer[known, outputs.READ_EMBEDDING]), classes[known]
    cosines, rows = seen @ centres.clone().T, torch.arange(len(classes))
    cosines[rows, classes] -= MARGIN
    cosines[rows, classes ^ 1] = -1  # a symmetrical symbol may look the same at its other turn
    with torch.no_grad():
        centres[classes] = functional.normalize(MEMORY * centres[classes] + (1 - MEMORY) * seen)
    return functional.cross_entropy(SCALE * cosines, classes, reduction="sum") / len(answer)


def _target(shows: str | None = None, **known: float) -> Array:
    if shows in SHOWS:
        known["shows"] = SHOWS.index(shows)
    elif shows:
        tens = int(shows[0]) if len(shows) > 1 else outputs.NO_TENS
        known |= {"shows": 0, "tens": tens, "units": int(shows[-1])}
    return np.array([known.get(column, IGNORED) for column in COLUMNS])


def _view(example: Example, centre: Array, axes: Array) -> Picture:
    return views.square_view(example.picture(), centre, axes, views.FACE_VIEW)


def _symbol_turn(rng: Random, number: int) -> tuple[float, int]:
    """Degrees from upright, and the class that goes with them, if any."""
    roll = rng.random()
    if roll < 0.25 or number < 0:
        square = 90 * rng.integers(4) + rng.normal(0, 8)
        return square if rng.random() < 0.5 else rng.uniform(0, 360), IGNORED
    other = roll < 0.62
    return (40 + number * 137.5 % 280 if other else 0) + rng.normal(0, 4), 2 * number + other


def _numeral_turn(rng: Random, numeral: str) -> tuple[float, str]:
    """Degrees from upright, and what the numeral counts as at that turn."""
    roll, off = rng.random(), rng.normal(0, 4) if rng.random() < 0.8 else rng.uniform(-18, 18)
    if roll < 0.07:
        return rng.uniform(38, 142) + 180 * rng.integers(2), NOTHING
    if roll < (0.38 if numeral in ("6", "9") else 0.17):
        return off + 180, numeral if numeral in SAME_UPSIDE_DOWN else NOTHING
    return off, numeral


def _rendered(rng: Random, example: Example) -> Sample | None:
    face = any_face(rng, example, mirror=0.08)
    if face is None or (face.shows == "" and rng.random() < 0.6):
        return None
    known = {
        "kind": float(KINDS.index(example.kind)),
        "blur": min(max((example.blur - 0.015) / 0.016, 0), 1),
        "glare": min(face.glare / 0.5, 1),
    }
    if not example.blur:  # nobody has judged a real picture's faults
        known = {"kind": known["kind"]}
    off, shows = rng.uniform(0, 360), "*" if face.shows == "*" else "blank"
    if face.mirrored:
        off, shows = rng.normal(0, 6) + 180 * (rng.random() < 0.3), "mirrored"
    elif isinstance(face.shows, Pips):
        shows, known["pips"] = "pips", face.shows.count - 1
    elif isinstance(face.shows, int):
        shows, (off, known["symbol"]) = "symbol", _symbol_turn(rng, face.shows)
    elif face.shows and face.shows != "*":
        off, shows = _numeral_turn(rng, face.shows)
    view = _view(example, face.centre, face.axes @ views.rotation(face.upright + np.radians(off)))
    view = coarsened(rng, view, example, views.FACE_VIEW_DIE * views.FACE_ZOOM["d6"])
    return view, _target(NOTHING) if face.hidden else _target(shows, **known)


def _drawn(rng: Random, data: TrainingSet) -> Sample | None:
    """A symbol on a blank face; or a numeral, so that being drawn is no sign of a symbol."""
    example, fonts = one_of(rng, data.blanks), data.world.fonts
    face = any_face(rng, example, blank=True)
    if face is None or face.hidden:
        return None
    view = _view(example, face.centre, face.axes @ views.rotation(rng.uniform(0, 2 * np.pi)))
    roll, lettering, shows, known = rng.random(), Lettering(), "symbol", IGNORED
    design: Symbol | Pair | str
    if roll < 0.17:
        design = str(rng.integers(0, 21)) if roll < 0.12 else one_of(rng, ("1", "7", "11"))
        flag = one_of(rng, (0, 0, BARE, BARE, BARE, 0.3, 0.42)) if "1" in design else 0
        lettering = Lettering(fonts.any(rng), one_of(rng, (4, 9)) if flag else 4, flag=flag)
        off, shows = _numeral_turn(rng, design)
    elif roll < 0.24:
        design = _letter(rng, fonts)
        off, known = _symbol_turn(rng, IGNORED)
    elif roll < 0.36:
        # A symbol twice, and then with another: each is to be told from the symbol alone.
        number = int(rng.integers(PAIRS))
        first = number // 2 * 7 % len(fonts.symbols)
        design = Pair(fonts.symbols[first], fonts.symbols[first - number % 2], number // 2 % 4 * 45)
        off, known = _symbol_turn(rng, len(fonts.symbols) + number)
    else:
        number = int(rng.integers(len(fonts.symbols)))
        design, (off, known) = fonts.symbols[number], _symbol_turn(rng, number)
    view = inked(rng, view, design, lettering, np.radians(off), example.kind, example.dice[0, 2])
    return view, _target(shows, symbol=known)


def _letter(rng: Random, fonts: Fonts) -> Symbol:
    """An I without serifs is a 1 to anyone, so it is left out."""
    font = one_of(rng, fonts.families)[0]
    serifs = glyph(Symbol(font, "I"), Lettering())[1] > 0.38 * HEIGHT
    return Symbol(font, "I" if serifs and rng.random() < 0.25 else one_of(rng, LETTERS))


def _d4_side(rng: Random, example: Example) -> Sample | None:
    tips = np.flatnonzero(example.faces[:, NORMAL][:, 2] > 0.38).tolist()
    if not tips or (example.dice[0, 2] < 45 and rng.random() < 0.6):  # those are seldom legible
        return None
    tip, width = one_of(rng, tips), example.dice[0, 2]
    error = np.full((len(example.faces), 1), width * (0.016 if rng.random() < 0.7 else 0.03))
    error[tip] *= 1.5  # the other corners stand out against the ground
    corners = example.faces[:, CENTRE] + rng.normal(0, error, (len(example.faces), 2))
    sides = views.d4_sides(corners[tip], np.delete(corners, tip, axis=0), width)
    if not sides:
        return None
    shows = example.shows[tip]
    number = int(shows) - 1 if shows and isinstance(shows, str) else NO_D4
    centre, axes = sides[0] if rng.random() < 0.3 else one_of(rng, sides)
    if rng.random() < 0.15:  # a d4 alone can't show that its picture is mirrored
        axes = axes @ views.MIRROR
    if rng.random() < 0.05:  # what a wrong guess at the corners would give
        axes, number = axes @ views.rotation(one_of(rng, (-1.05, 1.05, np.pi))), NO_D4
    return _view(example, centre, axes), _target(d4=number, kind=KINDS.index("d4"))


def _no_face(rng: Random, example: Example) -> Sample | None:
    """A view of no die, or of a place on a die that is the middle of no face."""
    x, y, width, _ = example.dice[0]
    axes = views.rotation(rng.uniform(0, 2 * np.pi)) * width / views.FACE_VIEW_DIE
    if example.kind == "none":
        return _view(example, np.array([x, y]), axes), _target(kind=0, d4=NO_D4)
    centre = np.array([x, y]) + rng.normal(0, 0.25 * width, 2)
    nearest = np.linalg.norm(example.faces[:, CENTRE] - centre, axis=1).min(initial=width)
    if example.kind == "d4" or nearest < 0.16 * width:
        return None
    return _view(example, centre, axes), _target(NOTHING, d4=NO_D4)


RECIPE = Recipe(networks.Read, sample, views.standardised, loss, 128)

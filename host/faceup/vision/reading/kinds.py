"""Reads a die as any of a table's kinds of dice: those with numerals, and those that were taught.

Each kind and face has its odds against a die that nobody knows. So two kinds that could both be
right make a question, and a taught symbol never outweighs a plain numeral by default.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from faceup.dice import colours
from faceup.dice.colours import Colour
from faceup.vision.reading import judging
from faceup.vision.reading.confidence import Confidence, chance
from faceup.vision.reading.network import logit
from faceup.vision.reading.readings import ExpectedDice, Guess, Reading, Reason
from faceup.vision.reading.sighting import EDGE, Sighting
from faceup.vision.reading.taught import Taught

# Logarithms of odds against an unknown die.
MOST_LIKENESS = 11.0  # however like a face is, its colour and shape still have a say
SAME_COLOUR, OTHER_COLOUR = 4.0, -5.0
UNTAUGHT_KIND = -3.0  # that it is another of its game's dice, which was not taught
SURE_NUMERAL = 14.0  # as much as a taught face on a die of just its colour
# A taught face with more than a die of another colour could get leaves any numeral in doubt.
RIVAL, MOST_OVER_RIVAL = MOST_LIKENESS + OTHER_COLOUR + 0.5, 20
SHAPE_WEIGHT, LEAST_SHAPE = 1.5, 0.02
SIDE_BAR, SIDE_SHARPNESS = 0.45, 11.0  # as a taught face's, for one that is seen from the side
TAUGHT_PRIOR = 5.0  # that it is a die at all: hardly anything else shows a face that was taught


@dataclass(frozen=True, eq=False)
class Kind:
    """A user's own dice, or a game's that they have taught."""

    name: str
    shape: str
    numerals: tuple[str, ...] = ()  # the faces that are read untaught
    taught: Taught | None = None
    colour: Colour | None = None
    asked_for: bool = False  # a numeral that it bears is never put down to a plain die
    lookalikes: frozenset[str] = frozenset()  # faces that another die of its game has, untaught


@dataclass(frozen=True)
class Kinds:
    """All that may lie in the tray."""

    shape: str
    faces: tuple[str, ...]
    numbered: tuple[ExpectedDice, ...]  # the first of them that gives a sure reading counts
    own: tuple[Kind, ...] = ()
    plain: bool = True  # whether a die may be none of one's own


def identify(
    seen: Sighting, dice: ExpectedDice, confidence: Confidence, thrown: bool = False
) -> Reading:
    if not isinstance(dice, Kinds):
        return judging.judge(seen, dice, confidence, thrown)
    numeral = _numeral(seen, dice, confidence, thrown)
    odds, unknown = _taught_odds(seen, dice.own)
    if not odds:
        return numeral
    plain, taught = _numeral_odds(numeral, confidence), sum(odds.values())
    if taught > math.exp(RIVAL):
        plain = min(plain, taught * MOST_OVER_RIVAL)
    total = unknown + plain + taught
    if taught / total < 1 - confidence.sure:
        return numeral
    bearers = [guess for guess in numeral.guesses if guess.face == numeral.face]
    for guess in bearers:  # a rival must not make a doubtful numeral any surer
        odds[guess] += plain * numeral.confidence / len(bearers)
    chances = {guess: odds[guess] / total for guess in sorted(odds, key=lambda g: -odds[g])}
    return _weighed(seen, dice, chances, numeral, confidence, thrown)


def shows_taught_face(seen: Sighting, dice: ExpectedDice) -> bool:
    """A blank does not count, since bare ground is like one."""
    own = dice.own if isinstance(dice, Kinds) else ()
    odds, unknown = _taught_odds(seen, own)
    likely = {guess for guess in odds if odds[guess] > unknown}
    return bool(likely and likely - _blanks(own))


def _blanks(kinds: Sequence[Kind]) -> set[Guess]:
    return {Guess(kind.name, face) for kind in kinds if kind.taught for face in kind.taught.blanks}


def _numeral(seen: Sighting, dice: Kinds, confidence: Confidence, thrown: bool) -> Reading:
    """As a die that needs no teaching, with the kinds that bear each numeral that it may show."""
    first, *others = dice.numbered
    reading = judging.judge(seen, first, confidence, thrown)
    if reading.reason:
        fitting = (each for each in others if reading.shape in (None, each.shape))
        readings = (judging.judge(seen, each, confidence, thrown) for each in fitting)
        reading = next((each for each in readings if each.sure), reading)
    if not dice.own:
        return reading
    reading = replace(reading, kinds=())
    guesses = [
        Guess(kind, face)
        for face in reading.likely
        for kind in _bearers(seen, dice, reading.shape, face, confidence)
    ]
    if reading.face and reading.face not in (guess.face for guess in guesses):
        reason, foreign = Reason.NOT_A_FACE, reading.sure
        return replace(reading.of(()), confidence=0, reason=reason, foreign=foreign, narrowed=False)
    if reading.sure and len(guesses) > 1:
        return replace(reading.of(guesses), reason=Reason.WHICH_KIND, narrowed=True)
    return reading.of(guesses)


def _bearers(
    seen: Sighting, dice: Kinds, shape: str | None, numeral: str, confidence: Confidence
) -> list[str]:
    """The kinds that a die with this numeral may be, by its colour. A plain die has no name."""
    kinds = [k for k in dice.own if shape in (None, k.shape) and numeral in k.numerals]
    asked_for = [kind for kind in kinds if kind.asked_for]
    near = [k for k in kinds if k.colour and colours.apart(seen.colour, k.colour) < colours.FAR]
    if dice.plain and not asked_for and not near:
        return [""]
    weights = {
        kind.name: colours.likelihood(seen.colour, kind.colour) if kind.colour else 1
        for kind in asked_for or kinds
    }
    # A die of none of their colours may stand in for any of them, whichever is the least unlike.
    known = any(kind in near or not kind.colour for kind in asked_for or kinds)
    least = max(weights.values()) * (1 - confidence.sure) if known else 0
    return [name for name in sorted(weights, key=lambda n: -weights[n]) if weights[name] > least]


def _numeral_odds(reading: Reading, confidence: Confidence) -> float:
    if not reading.likely:
        return 0.0
    # Symbols often have a hint of a numeral, as an & has of an 8, but seldom pass for one.
    return math.exp(SURE_NUMERAL * min(logit(reading.confidence) / logit(confidence.sure), 1))


def _taught_odds(seen: Sighting, kinds: Sequence[Kind]) -> tuple[dict[Guess, float], float]:
    """The odds of each taught face, and of an unknown die."""
    odds: dict[Guess, float] = defaultdict(float)
    unknown = 1.0
    for kind in kinds:
        shape = seen.shape_chance(kind.shape)
        if not kind.taught or shape < LEAST_SHAPE or not judging.readable(seen, kind.shape):
            continue
        if (view := seen.face_view()) is None:
            continue
        faces = kind.taught.odds(view)
        weight = shape**SHAPE_WEIGHT / (1 + sum(faces.values()) / math.exp(MOST_LIKENESS))
        colour = colours.likelihood(seen.colour, kind.colour) if kind.colour else 0
        fit = math.exp(SAME_COLOUR) * colour + math.exp(OTHER_COLOUR)
        if max(faces, key=faces.__getitem__) in kind.taught.blanks:
            fit *= _side_odds(seen, kind.taught)
        for face, each in faces.items():
            odds[Guess(kind.name, face)] = each * weight * fit
            if face in kind.lookalikes:
                unknown += each * weight * math.exp(UNTAUGHT_KIND)
    return odds, unknown


def _side_odds(seen: Sighting, taught: Taught) -> float:
    """Every kind's blank is alike, but the faces round it are not."""
    likenesses = [
        likeness
        for view in seen.side_views
        for face, likeness in taught.likeness(view).items()
        if face not in taught.blanks
    ]
    return math.exp(SIDE_SHARPNESS * (max([SIDE_BAR, *likenesses]) - SIDE_BAR))


def _weighed(
    seen: Sighting,
    dice: Kinds,
    chances: dict[Guess, float],
    numeral: Reading,
    confidence: Confidence,
    thrown: bool,
) -> Reading:
    """`chances` are likeliest first. They hold if it is a die, and its top was found."""
    first = next(iter(chances))
    likely = [g for g in chances if chances[g] > chances[first] / 300][: judging.MOST_LIKELY]
    shapes = {"": numeral.shape} | {kind.name: kind.shape for kind in dice.own}
    agreeing = sum(chances[g] for g in chances if shapes[g.kind] == shapes[first.kind])
    shape = shapes[first.kind] if agreeing > judging.NAMED else numeral.shape
    die = chance(seen.presence + TAUGHT_PRIOR + (judging.THROWN_PRIOR if thrown else 0))
    top = judging.top_chance(seen, confidence, thrown)
    sureness = die * top * chances[first]
    reading = Reading(
        numeral.x, numeral.y, numeral.width, (), sureness, None, shape=shape, kinds=()
    )
    if seen.to_edge < EDGE:
        return replace(reading.of(likely), confidence=sureness / 2, reason=Reason.CUT_OFF)
    if first in _blanks(dice.own) and seen.top_is_washed_out:
        return replace(reading.of(likely), confidence=sureness / 2, reason=Reason.GLARE)
    if sureness >= confidence.sure:
        return reading.of([first])
    narrowed = die * top * sum(chances[guess] for guess in likely) >= confidence.sure
    same_face = sum(chances[guess] for guess in chances if guess.face == first.face)
    causes = {
        judging.tilt_reason(seen): top < min(confidence.sure, max(0.5, die * chances[first])),
        Reason.WHICH_KIND: die * top * same_face >= confidence.sure,
        Reason.GLARE: seen.glare > 0.5,
        Reason.BLURRED: seen.blur > 0.5,
        Reason.NOT_A_FACE: sum(chances.values()) < 0.5,
    }
    reason = next((cause for cause, holds in causes.items() if holds), Reason.UNCLEAR)
    if reason == Reason.WHICH_KIND:
        likely = [guess for guess in likely if guess.face == first.face]
    return replace(reading.of(likely), reason=reason, narrowed=narrowed)

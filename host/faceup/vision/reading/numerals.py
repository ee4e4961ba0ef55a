"""Reads the top of each die: a face, turned upright, or the sides of a d4."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise, starmap

import numpy as np

from faceup.arrays import Array, Picture
from faceup.vision.reading import outputs, views
from faceup.vision.reading.network import Network, softmax
from faceup.vision.reading.outputs import SHOWS, TEN_SIDED, TURNS
from faceup.vision.reading.posing import Pose

LEAST_TURN_CHANCE = 0.04
MOST_TURNS = 3
TWINS = ("6", "9", "6 or 9")
PLAIN_TURN, PLAIN_DESIGN, HOPELESS = 0.9, 0.99, 0.3
# Where the first look leaves any doubt, it is also read a little turned and scaled each way.
NUDGES = ((-0.07, 0.94), (0.07, 1.06))
PIP_NUDGES = ((1.2, 0.9), (2.7, 1.1), (4.4, 1.0))  # pips have no right way up
SYMBOL_LIKE = ("0", "1", "1 pips")  # many a symbol is just a ring, a bar or a disc
MAYBE_SYMBOL, LEAST_FACING = 0.0005, 0.45
# Training shows far more faces with nothing upright, and mirrored ones, than reading does.
NOTHING, MIRRORED = 0.15, 0.1
TEMPERATURE = 1.25  # the networks are overconfident of digits and shapes
D4_AGREEMENT = 0.8  # the sides of a d4 share their faults, so each counts for less than a whole

PIPS = tuple(f"{count} pips" for count in range(1, 7))
# All that a top face can show, in the order in which `designs` gives their chances.
DESIGNS = (
    *(f"{tens}{units}" for tens in [*range(10), ""] for units in range(10)),
    *("*", "symbol", "6 or 9", "blank"),
    *PIPS,
)
_OTHERS = [SHOWS.index(each) for each in ("*", "symbol", "6 or 9", "blank")]
# The four choices that a face's design is made of, side by side, so that one softmax does for all.
_CHOICES = [
    np.arange(outputs.READ_SIZE)[part]
    for part in (outputs.READ_SHOWS, outputs.READ_TENS, outputs.READ_UNITS, outputs.READ_PIPS)
]
_COLUMNS, _WHICH = np.concatenate(_CHOICES), np.repeat(range(4), [len(c) for c in _CHOICES])
_PARTS = list(starmap(slice, pairwise(accumulate(map(len, _CHOICES), initial=0))))
_COOLING, _TOGETHER = np.where(_WHICH, 1 / TEMPERATURE, 1), np.equal.outer(_WHICH, _WHICH) * 1.0

Place = tuple[Picture, Array, Array]  # a close-up, and a face's centre and axes in it
Top = tuple[Pose, int]  # a die, and which of its faces
Turns = tuple[list[float], list[float]]  # angles, and the chance of each
Try = tuple[Place, float, float]  # with a turn and a zoom


@dataclass(frozen=True, eq=False)
class Looks:
    """A face read at several turns, of which the first is the likeliest; or each side of a d4."""

    answers: Array  # (looks, outputs.READ_SIZE)
    chances: Array | None  # that each turn is upright, going by `turn` alone; None on a d4
    side: "Looks | None" = None  # another face, where that may help
    twin: "tuple[Looks | None, float]" = (None, 0)  # flipped, and the chance that that is right
    for_mirror: float = 0  # what this face adds to the logarithm of that chance's odds

    @cached_property
    def designs(self) -> tuple[Array, float]:
        """The chance of each of DESIGNS if the top is legible, and the chance that it is."""
        (shown, legible, _), (twin, share) = self._read, self.twin
        if twin is None:
            return shown, legible
        return shown * (1 - share) + twin.designs[0] * share, max(legible, twin.designs[1])

    @cached_property
    def clearest(self) -> tuple[str, float]:
        """The likeliest design and its chance, with no dice expected."""
        shown, legible = self.designs
        best = int(shown.argmax())
        return DESIGNS[best], float(shown[best]) * legible

    @property
    def mirrored(self) -> float:
        """The chance that it shows a mirrored numeral, if those were as common as in training."""
        return self._read[2]

    @cached_property
    def numeral(self) -> float:
        """The chance that it shows a numeral that is not mirrored."""
        shown, legible, mirrored = self._read
        return float(shown[: DESIGNS.index("*")].sum()) * legible * (1 - mirrored)

    @property
    def may_be_handed(self) -> bool:
        return self.chances is not None and self.numeral + self.mirrored > 0.2

    @cached_property
    def _read(self) -> tuple[Array, float, float]:
        if self.chances is None:
            return *_d4_designs(softmax(self.answers[:, outputs.READ_D4] / TEMPERATURE)), 0.0
        return _designs(self.answers, self.chances)


def top_place(pose: Pose, top: int) -> list[Place]:
    """Where a die's result is to be read: its top face, or each side of a d4 that can be seen."""
    if pose.shape != "d4":
        axes = views.face_axes(pose.width, pose.normals[top], pose.shape)
        return [(pose.close_up, pose.centres[top], axes)]
    sides = views.d4_sides(pose.centres[top], np.delete(pose.centres, top, axis=0), pose.width)
    return [(pose.close_up, centre, axes) for centre, axes in sides[:3]]


def look(
    networks: Mapping[str, Network], tops: Sequence[Top], flipped: bool = False
) -> list[Looks | None]:
    """None for a d4 of which no side was made out."""
    read, places = networks["read"], [top_place(pose, top) for pose, top in tops]
    if flipped:
        places = [[(p, centre, axes @ views.MIRROR) for p, centre, axes in each] for each in places]
    faces = [at for at, (pose, _) in enumerate(tops) if pose.shape != "d4"]
    found = _faces(networks, [places[at][0] for at in faces])
    looks = dict(zip(faces, found, strict=True))
    helped = [(at, side) for at in faces if not flipped and (side := _side(*tops[at], looks[at]))]
    beside = _first_looks(networks, [side for _, side in helped])[0]
    looks |= {at: replace(looks[at], side=s) for (at, _), s in zip(helped, beside, strict=True)}
    d4s = [at for at, sides in enumerate(places) if at not in looks and sides]
    nudges = ((0.0, 1.0), *NUDGES)
    answers = _read(read, [[(s, *n) for s in places[at] for n in nudges] for at in d4s])
    for at, each in zip(d4s, answers, strict=True):
        looks[at] = Looks(each.reshape(-1, len(nudges), outputs.READ_SIZE).mean(axis=1), None)
    return [looks.get(at) for at in range(len(tops))]


def _designs(answers: Array, turns: Array) -> tuple[Array, float, float]:
    """As `Looks.designs`, and the chance of a mirrored numeral."""
    powers = np.exp(answers[:, _COLUMNS] * _COOLING)
    every = powers / (powers @ _TOGETHER)
    shows, tens, units, pips = (every[:, part] for part in _PARTS)
    legible = 1 + 1e-9 - shows[:, SHOWS.index("nothing upright")]
    # No turn is ruled out by `turn` alone: the networks must agree before a 6 beats a 9.
    weights = (turns + 0.01) / ((turns + 0.01) @ legible)
    numerals = ((tens.T * (shows[:, 0] * weights)) @ units).ravel()
    each = weights @ shows
    shown = np.concatenate(
        [numerals, each[_OTHERS], (shows[:, SHOWS.index("pips")] * weights) @ pips]
    )
    best, mirrored = min(1.0, max(legible.tolist())), float(each[SHOWS.index("mirrored")])
    clear = best * (1 - mirrored)
    doubt = NOTHING * (1 - best) + MIRRORED * best * mirrored
    return shown / (np.add.reduce(shown) + 1e-12), clear / (clear + doubt + 1e-12), best * mirrored


def _d4_designs(sides: Array) -> tuple[Array, float]:
    numbers, none = sides[:, :4], sides[:, 4:]
    together = np.log(numbers + none / 4 + 1e-4).sum(axis=0)
    shown, one = np.zeros(len(DESIGNS)), DESIGNS.index("1")
    shown[one : one + 4] = softmax(together * (D4_AGREEMENT if len(sides) > 1 else 1))
    return shown, float(1 - np.exp(np.log(none + 1e-9).sum() / len(sides) ** 0.5))


def _side(pose: Pose, top: int, looks: Looks) -> Place | None:
    """The next best face, if the top may be a symbol, or is a 10 of either ten-sided die."""
    design, symbol = looks.clearest[0], looks.designs[0][DESIGNS.index("symbol")]
    ten = design == "10" and pose.shape in TEN_SIDED
    if not (ten or design in SYMBOL_LIKE or MAYBE_SYMBOL < symbol < 0.9):
        return None
    facing = np.where(np.arange(len(pose.normals)) == top, 0, pose.normals[:, 2])
    return top_place(pose, int(facing.argmax()))[0] if facing.max() > LEAST_FACING else None


def _first_looks(
    networks: Mapping[str, Network], places: Sequence[Place]
) -> tuple[list[Looks], list[Turns]]:
    if not places:
        return [], []
    rings = views.standardised([views.ring_view(*place) for place in places])
    turns = [_turns(chances) for chances in softmax(networks["turn"](rings))]
    tries = [[(place, angles[0], 1)] for place, (angles, _) in zip(places, turns, strict=True)]
    first = _read(networks["read"], tries)
    return [Looks(a, np.array(m[:1])) for a, (_, m) in zip(first, turns, strict=True)], turns


def _faces(networks: Mapping[str, Network], places: Sequence[Place]) -> list[Looks]:
    """Each is read at its likeliest turn; in doubt, at the other turns; and then nudged."""
    read, (looks, turns) = networks["read"], _first_looks(networks, places)
    unturned = [at for at, each in enumerate(looks) if not _turn_settled(each)]
    tries = [[(places[at], angle, 1.0) for angle in turns[at][0][1:]] for at in unturned]
    for at, others in zip(unturned, _read(read, tries), strict=True):
        looks[at] = Looks(np.vstack([looks[at].answers, others]), np.array(turns[at][1]))
    unclear = [at for at, each in enumerate(looks) if HOPELESS < each.clearest[1] < PLAIN_DESIGN]
    nudges = {at: PIP_NUDGES if looks[at].clearest[0] in PIPS else NUDGES for at in unclear}
    tries = [
        [(places[at], turns[at][0][0] + by, zoom) for by, zoom in nudges[at]] for at in unclear
    ]
    for at, nudged in zip(unclear, _read(read, tries), strict=True):
        answers = looks[at].answers.copy()
        answers[0] = (answers[0] + nudged.sum(axis=0)) / (1 + len(nudged))
        looks[at] = Looks(answers, looks[at].chances)
    return looks


def _read(read: Network, groups: Sequence[Sequence[Try]]) -> list[Array]:
    """The answers for each group of tries, from one batch."""
    upright = [
        views.square_view(close_up, centre, axes @ views.rotation(angle) * zoom, views.FACE_VIEW)
        for group in groups
        for (close_up, centre, axes), angle, zoom in group
    ]
    if not upright:
        return []
    answers = read(views.standardised(upright))
    return [answers[start:end] for start, end in pairwise(accumulate(map(len, groups), initial=0))]


def _turn_settled(looks: Looks) -> bool:
    """A 6 or a 9 must also be seen upside down."""
    design, chance = looks.clearest
    turned = looks.chances is not None and min(looks.chances[0], chance) > PLAIN_TURN
    return design in PIPS or bool(turned and design not in TWINS)


def _turns(chances: Array) -> Turns:
    """The angles worth reading, and the chance of each. The best one's opposite always is."""
    left: list[float] = chances.tolist()
    angles, masses = [], []

    def take(middle: int) -> None:
        near = {at: left[at % TURNS] + 1e-6 for at in range(middle - 2, middle + 3)}
        masses.append(sum(near.values()))
        angles.append(sum(at * each for at, each in near.items()) / masses[-1] * math.tau / TURNS)
        for at in near:
            left[at % TURNS] = 0

    best = left.index(max(left))
    take(best)
    take(best + TURNS // 2)
    while len(angles) < MOST_TURNS and max(left) > LEAST_TURN_CHANCE:
        take(left.index(max(left)))
    return angles, masses

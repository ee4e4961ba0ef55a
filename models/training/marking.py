"""Marks readings against labels. A missed die is asked; a sure reading of nothing is wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from faceup.vision.reading.readings import Reading
from faceup.vision.recordings import COCKED, FOREIGN
from training.sets import UNSCORED, Label, Throw

Verdict = Literal["right", "asked", "wrong", "refused"]
REACH = 0.6  # die widths between a reading and its label


@dataclass(frozen=True)
class Marked:
    throw: Throw
    label: Label | None
    reading: Reading | None

    @property
    def readable(self) -> bool:
        return self.label is not None and self.label.face not in (COCKED, FOREIGN)

    @property
    def likeliest_is_right(self) -> bool:
        label, reading = self.label, self.reading
        if label is None or reading is None:
            return False
        return reading.face == label.face and label.shape in (None, reading.shape)

    @property
    def false_find(self) -> bool:
        """Something that is no labelled die, and would be asked about or counted."""
        return self.label is None and self.reading is not None and not self.reading.foreign

    @property
    def verdict(self) -> Verdict:
        if self.reading and self.reading.sure:
            return "right" if self.likeliest_is_right else "wrong"
        return "asked" if self.readable else "refused"


def marked(throw: Throw, readings: Sequence[Reading]) -> list[Marked]:
    """The nearest pairs go first, or a die that is hidden would take its neighbour's reading."""
    left = sorted(readings, key=lambda reading: -reading.confidence)
    pairs = [(at, each) for at in range(len(throw.labels)) for each in left]
    found: dict[int, Reading] = {}
    for at, reading in sorted(pairs, key=lambda pair: _apart(pair[1], throw.labels[pair[0]])):
        near = _apart(reading, throw.labels[at]) < REACH * reading.width
        if near and at not in found and reading in left:
            found[at] = reading
            left.remove(reading)
    marks = [Marked(throw, label, found.get(at)) for at, label in enumerate(throw.labels)]
    marks += [Marked(throw, None, reading) for reading in left if throw.complete]
    return [mark for mark in marks if not mark.label or mark.label.face != UNSCORED]


def _apart(reading: Reading, label: Label) -> float:
    if label.place is None:
        return 0 if label.shape in (None, reading.shape) else 1
    return float(np.hypot(reading.x - label.place[0], reading.y - label.place[1]))

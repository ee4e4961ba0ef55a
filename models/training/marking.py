"""Marks readings against labels. A missed die is asked; a sure reading of nothing is wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from faceup.vision.reading import Reading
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
    left = sorted(readings, key=lambda reading: -reading.confidence)
    marks = []
    for label in throw.labels:
        near = [each for each in left if _apart(each, label) < REACH * each.width]
        reading = min(near, key=lambda each: _apart(each, label), default=None)
        if reading:
            left.remove(reading)
        marks.append(Marked(throw, label, reading))
    marks += [Marked(throw, None, reading) for reading in left if throw.complete]
    return [mark for mark in marks if not mark.label or mark.label.face != UNSCORED]


def _apart(reading: Reading, label: Label) -> float:
    if label.place is None:
        return 0 if label.shape in (None, reading.shape) else 1
    return float(np.hypot(reading.x - label.place[0], reading.y - label.place[1]))

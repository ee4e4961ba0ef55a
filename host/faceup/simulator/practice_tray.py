"""The practice tray: throws rendered dice whenever the table waits for some.

It gives nothing but pictures. The faces that it drew reach the table only through the reader.
"""

import time
from collections.abc import Generator, Iterable, Iterator

import numpy as np

from faceup.arrays import Picture
from faceup.dice.standard import STAR, DieType
from faceup.simulator.dice import Placed
from faceup.simulator.stage import Stage, die_of
from faceup.table.pools import dice_to_throw
from faceup.table.roll import Roll
from faceup.table.table import Table

PERIOD = 1 / 20
PAUSE = 0.6  # seconds for the eye between two moves
PATIENCE = 4.0  # seconds before a throw that changed nothing is made again
COCKED = 0.04  # now and then a die lands on its edge, to show how the table asks
MOST_DICE = 12  # in one throw
BODY_OF_COLOUR = {"red": "flame", "blue": "sea"}
BODY_OF_SHAPE = {"d4": "gold", "d6": "ivory", "d8": "flame", "d20": "flame"}


class PracticeTray:
    def __init__(self, table: Table, stage: Stage | None = None) -> None:
        self._table = table
        self._stage = stage or Stage(np.random.default_rng())

    def frames(self) -> Generator[Picture, None, None]:
        picture = self._stage.frame()
        served, when = None, 0.0
        yield from self._paced([picture] * round(PAUSE / PERIOD))
        while True:
            roll = self._table.at_tray()
            turn = roll and (roll.id, roll.photo)
            due = turn != served or time.monotonic() - when > PATIENCE
            if roll and roll.state == "waiting" and due:
                for picture in self._paced(self.moves(roll)):
                    yield picture
                served, when = turn, time.monotonic()
            yield from self._paced([picture])

    def _paced(self, pictures: Iterable[Picture]) -> Iterator[Picture]:
        due = time.monotonic()
        for picture in pictures:
            due += PERIOD
            time.sleep(max(0, due - time.monotonic()))
            yield picture

    def moves(self, roll: Roll) -> Iterator[Picture]:
        """The frames of one throw of what this roll is waiting for."""
        stage = self._stage
        if stage.dice and (not any(roll.pools) or len(stage.dice) > MOST_DICE):
            yield from stage.clear()
        yield from [stage.frame()] * round(PAUSE / PERIOD)
        ends: list[Placed] = []
        for die in dice_to_throw(roll)[:MOST_DICE]:
            top = int(stage.rng.integers(len(die.faces)))
            pips = die.shape == "d6" and stage.rng.random() < 0.5
            end = stage.landing(die_of(die.shape, die.faces, _body(die), pips), top, ends)
            if stage.rng.random() < COCKED:
                x, y, _ = end.position
                end = Placed.resting(end.die, top, x, y, stage.rng.uniform(0, 360), 30, 0)
            ends.append(end)
        yield from stage.throw(ends)


def _body(die: DieType) -> str:
    if STAR in die.faces:
        return "gold"
    return BODY_OF_COLOUR.get(die.colour) or BODY_OF_SHAPE.get(die.shape, "sea")

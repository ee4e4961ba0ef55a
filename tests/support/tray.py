"""A table under a camera. Only the light is simulated: real frames go through the real reader."""

from dataclasses import replace

import numpy as np

from faceup.dice.standard import dice_sets
from faceup.simulator.dice import Placed
from faceup.simulator.glyphs import Symbol
from faceup.simulator.stage import BODIES, Stage, die_of
from faceup.table.ask import Ask
from faceup.vision.tracking.watch import Watch
from tests.support.table import make_table

PLACES = [(-55, 12), (-15, -18), (22, 16), (58, -14), (-45, -28), (55, 28), (-12, 28), (20, -30)]


def with_symbols(placed, characters, body="sea"):
    """The die with other designs on some faces. Pillow's font has a few that are no numerals."""
    characters = characters | ({"0": characters["10"]} if "10" in characters else {})
    designs = [Symbol(None, characters[d]) if d in characters else d for d in placed.die.designs]
    return replace(placed, die=replace(placed.die, designs=tuple(designs), body=BODIES[body]))


def lying(face, place, dice="d10", tilt=0, spin=40, body="sea"):
    """A die of a set that shows `face`. A tilted one is tipped over one of its edges."""
    count = int(dice_sets()[dice].shape[1:]) if dice in dice_sets() else int(dice[1:])
    faces = dice_sets()[dice].faces if dice in dice_sets() else [str(n + 1) for n in range(count)]
    others = [each for each in faces if each != str(face)]
    die = die_of(f"d{count}", [str(face), *others[: count - 1]], body)
    flat = Placed.resting(die, 0, *place, spin)
    normals = die.solid.normals @ flat.rotation.T
    x, y, _ = normals[np.argsort(-normals[:, 2])[1]]
    return Placed.resting(die, 0, *place, spin, tilt, np.degrees(np.arctan2(-y, -x)))


class Tray:
    def __init__(self, folder, reader, marked=False, **stage):
        self.now, self._folder, self._reader = 1_000_000.0, folder, reader
        self.table = make_table(folder, lambda: self.now)
        self.stage = Stage(np.random.default_rng(1), width=960, **stage)
        corners = self.stage.corners if marked else None
        self.watch = Watch(reader, self.stage.frame(), self.now, corners, self._glimpsed)
        self.table.camera_changed("ok")
        self.wait()

    def _glimpsed(self, rest):
        self.table.glimpsed(rest)

    def ask(self, check, **fields):
        self._asked = self.table.ask(Ask(check, **fields)).id
        return self.roll

    @property
    def roll(self):
        """The roll that was asked for last, as it now stands."""
        return self.table.roll(self._asked)

    def answer(self, choice):
        return self.table.answer(self._asked, choice)

    def play(self, frames):
        for frame in frames:
            self.now += 1 / 30
            if rest := self.watch.see(frame, self.now):
                self.table.saw(rest)

    def wait(self, seconds=1.2, **scene):
        self.play([self.stage.frame(**scene)] * round(30 * seconds))

    def throw(self, *faces, dice="d10", wait=1.2):
        """Each face is a numeral, or a die that has been placed already."""
        taken = [die.position[:2] for die in self.stage.dice]
        free = iter(p for p in PLACES if all(np.hypot(*(p - at)) > 24 for at in taken))
        ends = [f if isinstance(f, Placed) else lying(f, next(free), dice) for f in faces]
        self.play(self.stage.throw(ends, frames=5))
        self.wait(wait)
        return self.roll if hasattr(self, "_asked") else None

    def gap(self, restart):
        """The camera drops out for two seconds, or the whole daemon starts again."""
        self.table.camera_changed("lost")
        if restart:
            self.table.journal.close()
            self.table = make_table(self._folder, lambda: self.now)
        self.now += 2
        self.watch = Watch(self._reader, self.stage.frame(), self.now)
        self.table.camera_changed("ok")
        self.wait()

    def clear(self):
        self.play(self.stage.clear())
        self.wait()

    def reach(self, *points, carrying=None):
        self.play(self.stage.reach(*points, carrying=carrying))

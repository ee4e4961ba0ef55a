"""When the watch says that the tray is at rest, and which dice it finds there."""

from dataclasses import replace

import numpy as np
import pytest

from faceup.simulator.stage import Stage
from faceup.vision.reading import ANY
from faceup.vision.throws import AT_REST, FOCUS_WAIT, Watch
from tests.support.shapes import GRID, one_of_each, resting, touching

RATE = 30


class Camera:
    def __init__(self, reader):
        self.stage, self.now = Stage(np.random.default_rng(1), width=960), 0.0
        self.watch = Watch(reader, self.stage.frame(), self.now)
        self.until_rest()

    def play(self, frames):
        rests = []
        for frame in frames:
            self.now += 1 / RATE
            rests += filter(None, [self.watch.see(frame, self.now)])
        return rests

    def until_rest(self):
        """The next rest, and how long the picture had been still by then."""
        began, frame = self.now, self.stage.frame()
        while not (rests := self.play([frame])):
            assert self.now < began + 5
        return rests[0], self.now - began

    def throw(self, dice):
        self.play(self.stage.throw(dice, frames=4))
        return self.until_rest()


def test_a_cleared_tray_is_not_taken_for_a_lost_focus(reader):
    camera = Camera(reader)
    camera.throw([resting("d20", "18", place, body="flame") for place in GRID])
    camera.stage.dice = []
    rest, waited = camera.until_rest()
    assert not rest.dice
    assert waited < AT_REST + 3 / RATE


def test_a_lost_focus_is_waited_for(reader):
    camera = Camera(reader)
    camera.play(camera.stage.throw([resting("d10", "7", (0, 0))], frames=4))
    sharp, camera.stage.sensor = camera.stage.sensor, replace(camera.stage.sensor, blur=4)
    assert camera.play([camera.stage.frame()] * round(0.7 * FOCUS_WAIT * RATE)) == []
    camera.stage.sensor = sharp
    (die,) = camera.until_rest()[0].thrown
    assert (die.read(ANY).face, die.read(ANY).sure) == ("7", True)


@pytest.mark.parametrize("kinds", [("d10", "d10"), ("d12", "d12"), ("d20", "pips")])
def test_two_dice_that_touch_are_two_dice(reader, kinds):
    rest, _ = Camera(reader).throw(touching(kinds, (-10, 5), 20))
    readings = [die.read(ANY) for die in rest.dice]
    assert [(each.face, each.sure) for each in readings] == [("3", True)] * 2
    assert len(rest.thrown) == 2


def test_a_throw_of_every_shape_is_followed(reader):
    dice, truth = one_of_each()
    readings = [die.read(ANY) for die in Camera(reader).throw(dice)[0].thrown]
    assert sorted((each.shape, each.face) for each in readings if each.sure) == truth

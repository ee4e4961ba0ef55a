import queue
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from faceup.errors import FaceupError
from faceup.simulator.virtual_box import VirtualBox
from tests.box.tabletop import Tabletop, linked
from tests.support.pico import PATIENCE, Pico
from tests.support.pico_fakes.panel import read_text


@pytest.fixture
def box(top):
    box = VirtualBox(top.access)
    box.start()
    yield box
    box.stop()


def test_it_rolls_and_tells_its_followers_of_the_outcome(box, top):
    top.with_camera()
    box.act("roll")
    assert box.screen().light == "waiting"
    screens = queue.Queue()
    unfollow = box.follow(screens.put)
    top.throw(9)
    screen = screens.get(timeout=PATIENCE)
    assert ("FAILURE" in screen.text, screen.light) == (True, "failure")
    assert read_text(screen.pixels) == list(screen.text)
    unfollow()
    box.act("back")
    assert screens.empty()


def test_presses_from_many_threads_make_a_roll_each(box, top):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(box.act, ["roll"] * 12))
    assert top.rolls[-1].outcome.key.upper() in box.screen().text
    assert top.count == 12


def test_it_is_no_real_box_and_leaves_no_module_behind(box, top):
    box.stop()
    assert top.table.status.box == "none"
    assert not [name for name in sys.modules if name.split(".")[0] in ("dicebox", "config")]


def test_an_unknown_action_is_refused(box):
    before = box.screen()
    with pytest.raises(FaceupError, match="roll, left"):
        box.act("shake")
    assert box.screen() == before


def test_it_shows_the_same_pixels_as_the_real_box(top, tmp_path_factory):
    with closing(Tabletop(tmp_path_factory.mktemp("twin"))) as twin, Pico() as pico:
        for each in (top, twin):
            each.play("blue-planet")
            each.with_camera()
        box = VirtualBox(top.access)
        box.start()
        with linked(twin, pico.port):
            pico.wait_for("%")
            for action in ("push", "right", "back", "right", "roll", "right", "back"):
                box.act(action)
                if action in ("left", "right"):
                    pico.turn(1 if action == "right" else -1)
                else:
                    pico.press(action)
                pico.wait_for(" ".join(box.screen().text))
                assert pico.pixels() == box.screen().pixels
        box.stop()

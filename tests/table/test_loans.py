"""Throws for teaching, or for the camera's test, go to no roll by themselves."""

import pytest

from faceup.table.ask import Ask
from faceup.table.loans import CAMERA_TEST, LOAN, TEACHING

ONE = "synergy skill level=5"
uses = pytest.mark.parametrize("use", [TEACHING, CAMERA_TEST], ids=lambda use: use.words)


@uses
def test_a_standing_check_takes_no_throw_until_the_page_stops_asking(tray, use):
    tray.table.stand(Ask(ONE, "Mara"))
    assert tray.table.lend_tray(use)
    tray.throw(3)
    assert tray.table.latest is None
    tray.wait(LOAN)
    tray.throw(8)
    assert tray.table.latest.roll.faces == [["8"]]


@uses
def test_a_waiting_roll_says_why_it_waits_and_gets_the_tray_back(tray, use):
    tray.ask(ONE)
    tray.table.lend_tray(use)
    assert tray.throw(3).prompt.startswith(f"The tray is in use for {use.words}.")
    tray.table.return_tray(use)
    assert tray.roll.prompt == "Throw 1 d10"
    assert tray.throw(8).faces == [["8"]]


@pytest.mark.parametrize(("use", "state"), [(TEACHING, "waiting"), (CAMERA_TEST, "resolved")])
def test_a_later_roll_takes_the_tray_from_the_test_but_not_from_a_lesson(tray, use, state):
    tray.table.lend_tray(use)
    tray.ask(ONE)
    assert tray.table.lend_tray(use) is (use is TEACHING)
    assert tray.throw(3).state == state

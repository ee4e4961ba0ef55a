"""A player's journeys on real MicroPython, from pins to pixels."""

import re

import pytest

from faceup.box import link, wire
from faceup.box.ports import PICO, Port
from tests.box.tabletop import TOO_LARGE, large_campaign, linked
from tests.support.daemon import eventually
from tests.support.pico import Pico


@pytest.fixture
def pico(top):
    with Pico() as pico, linked(top, pico.port):
        pico.wait_for("%")
        yield pico


@pytest.mark.parametrize(
    ("check", "odds"),
    [
        ("synergy skill level=6 attribute=1 aptitude=strong", "Odds 91%"),
        ("spaceship47 attack attribute=4 defence=3", "Odds 57%"),
        ("synergy attribute score=1 vs skill level=5 aptitude=strong", "%"),
    ],
)
def test_dial_a_check_see_its_odds_and_roll(pico, top, check, odds):
    pico.choose(check)
    pico.wait_for(odds)
    pico.press("roll")
    lines = pico.wait_for("(software dice)")
    (roll,) = top.rolls
    assert roll.check.text == check
    assert lines[1] == roll.outcome.key.upper()
    assert re.findall(r"[\d*]+", " ".join(lines[3:])) == [f for pool in roll.faces for f in pool]


def test_a_bouncing_button_makes_one_roll_and_the_next_press_repeats_it(pico, top):
    for presses in (1, 2):
        pico.press("roll", bounces=6)
        pico.wait_for("Roll again")
        assert top.checks == ["synergy skill level=5"] * presses


def test_a_player_and_a_saved_check_are_picked_and_a_fast_spin_loses_no_click(pico, top):
    top.play(large_campaign())
    pico.wait_for("Deckhand")
    pico.press("push")
    pico.turn(9)
    pico.press("back")
    pico.turn(20)  # which takes strides in so long a list
    pico.press("roll")
    pico.wait_for("Roll again")
    (roll,) = top.rolls
    assert (roll.call.who, roll.call.titles[0].subject[:19]) == (
        "Deckhand no. 9",
        "Remote Operation 99",
    )


def test_what_is_done_while_the_box_is_busy_keeps_its_order_and_its_pace(pico, top):
    top.play(large_campaign(players=40))
    pico.wait_for("Deckhand")
    pico.while_busy("push", 1, 1, 1, "roll", 1)
    pico.wait_for("Roll again")
    assert [roll.call.who for roll in top.rolls] == ["Deckhand no. 3"]


def test_a_roll_that_waits_for_the_camera_can_take_software_dice(pico, top):
    top.with_camera()
    pico.press("roll")
    pico.wait_for("Throw 1 d10")
    pico.turn(1)
    pico.wait_for("> Use software dice")
    pico.press("push")
    pico.wait_for("(software dice)")
    assert [roll.state for roll in top.rolls] == ["resolved"]


def test_a_throw_from_before_the_press_is_adopted(pico, top):
    top.with_camera()
    top.throw(2)
    pico.press("roll")
    pico.wait_for("Throw 1 d10")
    pico.press("push")
    pico.wait_for("> Use the dice")
    pico.press("push")
    assert pico.wait_for("SUCCESS")[2:4] == ["by 3", "2"]


def test_a_doubtful_die_is_settled_with_the_encoder(pico, top):
    top.with_camera()
    pico.press("roll")
    pico.wait_for("Throw")
    top.throw((6, 9))
    pico.wait_for("a 6 or a 9? > 6")
    pico.turn(1)
    pico.press("push")
    assert pico.wait_for("FAILURE")[1:] == ["FAILURE", "by 4", "9", "Roll again"]


@pytest.mark.parametrize(("taken", "outcome"), [(True, "SUCCESS"), (False, "FAILURE")])
def test_a_species_re_roll_is_thrown_or_declined(pico, top, taken, outcome):
    top.with_camera()
    pico.choose("spaceship47 defend attack=1 attribute=1 reroll=yes")
    pico.press("roll")
    pico.wait_for("Throw")
    top.throw(15, 3)
    pico.wait_for("e-roll")
    if taken:
        top.throw(20)
    else:
        pico.press("push")
        pico.wait_for("> No re-roll")
        pico.press("push")
    pico.wait_for(outcome)


def test_the_last_roll_is_undone(pico, top):
    pico.press("roll")
    pico.wait_for("Roll again")
    pico.press("push")
    pico.turn(1)
    pico.wait_for("> Undo it")
    pico.press("push")
    pico.wait_for("VOID")
    assert [roll.state for roll in top.rolls] == ["void"]


def test_each_state_has_its_own_colour_rhythm_and_tune(pico, top):
    top.with_camera()
    check, signals = "spaceship47 attack attribute=1 defence=1", []
    for faces, text in (("14/9", "SUCC"), ("7/23", "FAIL"), ("*/9", "CRIT"), (None, "Throw")):
        pico.tones.clear()
        top.ask(check, faces=faces)
        pico.wait_for(text)
        pico.beats.clear()
        while len(pico.beats) < 16:
            # Only the box's clock is moved on, and it would take the host for gone.
            pico.hear(wire.frame(f"hello {wire.VERSION} 0"))
            pico.skip(0.125)
        beats = pico.beats[:16]
        changes = sum(beat != beats[at - 1] for at, beat in enumerate(beats))
        signals.append((set().union(*beats), changes, tuple(pico.tones)))
    colours, rhythms, tunes = zip(*signals, strict=True)
    assert colours == ({"green"}, {"red"}, {"red", "green", "blue"}, {"blue"})
    assert rhythms == (0, 4, 16, 2)
    assert len(set(tunes)) == 4
    assert {tune[-1] for tune in tunes} == {0}


def test_the_screen_dims_when_idle_and_a_press_still_rolls(pico, top):
    bright = pico.contrast
    pico.skip(61)
    pico.wait_until(lambda: pico.contrast < bright / 10 and "Odds 50%" in pico.lines())
    pico.press("roll")
    pico.wait_for("Roll again")
    assert (pico.contrast, top.count) == (bright, 1)


def test_an_sh1106_shows_what_an_ssd1306_does():
    with Pico(screen="ssd1306") as one, Pico(screen="sh1106") as other:
        assert "No host yet" in " ".join(other.lines())
        assert one.pixels() == other.pixels()


def test_each_player_has_a_box_which_comes_back_as_theirs(top, monkeypatch):
    monkeypatch.setattr(link, "SCAN_SECONDS", 0.05)
    top.play("blue-planet")
    with Pico("aa") as first, Pico("bb") as second:
        ports = [Port(first.port, PICO, "aa"), Port(second.port, PICO, "bb")]
        with linked(top, "auto", ports):
            first.dial(("Who", "Teo"))
            second.dial(("Who", "Zoe"))
            ports.pop()
            second.unplug()
            second.plug_in()
            ports.append(Port(second.port, PICO, "bb"))
            second.wait_for("Who Zoe")
            for pico, name in ((second, "Zoe:"), (first, "Teo:")):
                pico.press("roll")
                pico.wait_for(name)
    assert [roll.call.who for roll in top.rolls] == ["Zoë", "Teo"]


def test_the_box_says_when_the_host_is_gone_and_rolls_when_it_is_back(top):
    with Pico() as pico:
        pico.wait_for("No host yet")
        pico.press("roll")
        with linked(top, pico.port):
            pico.choose("synergy skill level=7")
        pico.wait_for("Host gone")
        pico.press("roll")
        top.restart()
        with linked(top, pico.port):
            pico.wait_for("%")
            pico.press("roll")
            pico.wait_for("Roll again")
    assert top.checks == ["synergy skill level=7"]


def test_the_link_comes_back_after_a_crash_and_repeats_no_roll(pico, top, caplog):
    pico.press("roll")
    pico.wait_for("Roll again")
    pico.babble(b"\r\nTraceback (most recent call last):\r\n#roll 12")
    pico.restart()
    pico.wait_for("Odds 50%")
    assert top.count == 1
    pico.press("roll")
    pico.wait_for("Roll again")
    assert top.count == 2
    assert caplog.text.count("Ignored a line of noise") == 1


def test_a_loose_screen_stops_no_roll_and_lights_up_again(pico, top):
    pico.plug_screen(False)
    pico.press("roll")
    eventually(lambda: top.count)
    pico.plug_screen(True)
    pico.wait_for("Roll again")


@pytest.mark.parametrize("chip", ["ssd1306", "sh1106"])
def test_a_screen_that_loses_power_for_a_moment_comes_back_by_itself(chip):
    with Pico(screen=chip) as pico:
        before = pico.pixels()
        pico.cut_screens_power()
        pico.skip(2)
        pico.wait_until(lambda: pico.pixels() == before)


def test_the_heap_holds_the_largest_menu_and_does_not_grow(pico, top):
    top.with_camera()
    heaps = []
    for night in range(3):
        top.play(large_campaign(**TOO_LARGE).replace("The Long Night", f"Night {night}"))
        pico.wait_for(f"Night {night}")
        pico.press("back")
        for _ in range(20):
            pico.turn(7)
            pico.press("roll")
            pico.wait_for("Throw")
            top.throw(3)
            pico.wait_for("Roll again")
        pico.dial(("Saved", "none"))
        heaps.append(pico.heap())
    assert top.count == 60
    assert heaps[-1] - heaps[0] < 40 * 32, heaps  # less than the smallest block for each roll

"""Press, throw, read, resolve, show: on real firmware, daemon, camera code and browser."""

import pytest
from playwright.sync_api import expect

from tests.support.daemon import serve
from tests.support.phone import THROWS, Phone, frames_of
from tests.support.pico import Pico


@pytest.mark.parametrize(
    ("check", "prompt", "faces", "outcome", "reason"),
    [
        (
            "synergy skill level=6 aptitude=superior",
            "Throw 3 d10",
            ["10", "4", "7"],
            "Success",
            "keeps 4 against 6. Success by 2.",
        ),
        (
            "spaceship47 attack attribute=3 defence=2",
            "Throw 3 attack dice",
            ["14", "23", "6", "9", "★"],
            "Critical",
            "star",
        ),
    ],
)
def test_a_press_and_a_throw_show_the_outcome(
    page, tmp_path, check, prompt, faces, outcome, reason
):
    frames = frames_of(THROWS / f"{check.split()[0]}.mp4")
    with (
        Pico() as pico,
        Phone(frames[0]) as phone,
        serve(tmp_path, phone.address, pico.port) as daemon,
    ):
        daemon.wait_for_status(camera="ok", box="ok")
        page.goto(daemon.link)
        pico.choose(check)
        pico.press("roll", bounces=3)
        pico.wait_for(prompt)
        expect(page.locator(".prompt")).to_contain_text(prompt)

        phone.play(frames)
        pico.wait_for(outcome.upper())
        expect(page.locator(".outcome")).to_contain_text(outcome)
        expect(page.locator(".reason")).to_contain_text(reason)
        assert sorted(page.locator(".mark").all_inner_texts()) == faces
        page.wait_for_function("() => document.querySelector('#tray img').naturalWidth > 0")
        (roll,) = daemon.rolls()
        assert (roll["check"], {die["source"] for die in roll["dice"]}) == (check, {"camera"})


def test_without_a_camera_software_dice_stand_in_and_noise_changes_nothing(page, tmp_path):
    with Pico() as pico, serve(tmp_path, box=pico.port) as daemon:
        daemon.wait_for_status(camera="none", box="ok")
        page.goto(daemon.link)
        pico.wait_for("Odds 50%")
        pico.babble(b"roll synergy skill level=5 \xff\xfe\r\n")
        pico.press("roll")
        lines = pico.wait_for("(software dice)")
        (roll,) = daemon.rolls()
        ((face, source),) = [(int(die["face"]), die["source"]) for die in roll["dice"]]
        outcome = "Success" if face <= 5 else "Failure"
        assert source == "rng"
        assert outcome.upper() in lines
        expect(page.locator(".outcome")).to_contain_text(outcome)
        expect(page.locator(".die")).to_have_text(str(face))
        expect(page.locator(".notes")).to_contain_text("software dice stood in")
    assert "noise" in daemon.said.lower()

"""The set-up page, walked through as a new user would."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from faceup.simulator.stage import Stage
from tests.support.accessibility import assert_accessible
from tests.support.daemon import eventually, serve
from tests.support.phone import Phone
from tests.support.screenshots import keep
from tests.support.tray import lying


@pytest.fixture
def stage():
    return Stage(np.random.default_rng(7), width=960, slant=12)


def connect(page, address):
    page.get_by_label("Or a stream's address").fill(address)
    page.get_by_role("button", name="Connect").click()


def test_from_no_camera_to_a_first_read_throw(page, tmp_path, stage):
    with Phone(stage.frame()) as phone:
        with serve(tmp_path, camera=None) as daemon:

            def corners():
                return daemon.seat.get("/setup/camera").json()["corners"]

            page.goto(daemon.link)
            page.get_by_role("link", name="Set-up").click()
            expect(page.locator("#no-picture")).to_contain_text("No camera is open")
            expect(page.locator("#no-lan")).to_contain_text("--lan")
            connect(page, "ftp://127.0.0.1/x")
            expect(page.get_by_role("alert")).to_contain_text("starts with http")
            connect(page, phone.host)
            expect(page.locator("#chosen")).to_contain_text("Using the stream")
            expect(page.locator("#advice")).to_contain_text("Put a few dice")

            page.get_by_role("button", name="Yes, that is the tray").click()
            expect(page.locator("#advice")).to_contain_text("off the vertical, which is fine")
            page.get_by_role("button", name="Start again").click()
            eventually(lambda: corners() is None)
            page.get_by_role("button", name="Place the corners myself").press("Enter")
            page.keyboard.press("Shift+ArrowUp")
            eventually(corners)
            page.get_by_role("button", name="Start again").click()
            eventually(lambda: corners() is None)

            picture = page.locator("#picture")
            box = picture.bounding_box()
            for x, y in np.array(stage.corners) * (box["width"], box["height"]):
                picture.click(position={"x": x, "y": min(max(y, 1), box["height"] - 1)})
            expect(page.locator("#marking")).to_contain_text("The tray is marked")
            marked = corners()

            connect(page, f"me:secret@{phone.host}/vidoe")
            expect(page.get_by_role("alert")).to_contain_text("Nothing has been changed")
            assert (corners(), "secret" in page.get_by_role("alert").inner_text()) == (
                marked,
                False,
            )
            connect(page, phone.host)
            expect(page.get_by_role("alert")).to_be_hidden()

            phone.play([stage.frame()] * 15 + list(stage.throw([lying(1, (-50, 5), tilt=26)], 4)))
            expect(page.locator("#test")).to_contain_text("seems not to lie flat")
            phone.play(stage.throw([lying(8, (20, 5))], frames=4))
            expect(page.locator("#test")).to_contain_text("It read 8 on a d10.")
            expect(page.locator("#advice")).to_contain_text("The dice are sharp")
            assert daemon.rolls() == []
            assert_accessible(page)
            keep(page, "setup")

            assert Image.open(io.BytesIO(daemon.seat.get("/display/tray.jpg").content)).width < 900
            for path in ("/setup/camera", "/setup/phone", "/display/tray.jpg", "/teach/lesson"):
                assert daemon.anyone.get(path).status_code == 401

        with serve(tmp_path, camera=f"{phone.host}/vidoe") as daemon:
            assert "no stream at that path" in daemon.said
        with serve(tmp_path, camera=None) as daemon:
            daemon.wait_for_status(camera="ok")
            assert corners() == marked

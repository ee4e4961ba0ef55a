"""The set-up page, walked through as a new user would."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from faceup.simulator.stage import Stage
from tests.support.daemon import serve
from tests.support.phone import Phone
from tests.support.screenshots import keep
from tests.support.tray import lying


@pytest.fixture
def stage():
    return Stage(np.random.default_rng(7), width=960, slant=12)


def test_from_no_camera_to_a_first_read_roll(page, tmp_path, stage):
    with Phone(stage.frame()) as phone:
        with serve(tmp_path, camera=None) as daemon:
            page.goto(daemon.link)
            page.get_by_role("link", name="Set-up").click()
            expect(page.locator("#no-picture")).to_contain_text("No camera is open")
            for address in ("ftp://127.0.0.1/x", phone.address):
                page.get_by_label("Or a phone's address").fill(address)
                page.get_by_role("button", name="Connect").click()
                if address != phone.address:
                    expect(page.get_by_role("alert")).to_contain_text("starts with http")
            expect(page.locator("#chosen")).to_contain_text("Using the stream")
            expect(page.locator("#advice")).to_contain_text("Put a few dice")

            picture = page.locator("#picture")
            rim = np.array([(x, y, 20) for x in (-100, 100) for y in (-54, 54)])
            scale = picture.bounding_box()["width"] / stage.lens.size[0]
            for x, y in stage.lens.project(rim) * scale:
                picture.click(position={"x": x, "y": y})
            expect(page.locator("#marking")).to_contain_text("The tray is marked")
            expect(page.locator("#advice")).to_contain_text("off the vertical, which is fine")

            page.get_by_role("button", name="Test with a d10").click()
            expect(page.locator("#test")).to_contain_text("Throw 1 d10")
            phone.play([stage.frame()] * 15 + list(stage.throw([lying(8, (20, 5))], frames=4)))
            expect(page.locator("#test")).to_contain_text("It read 8.")
            expect(page.locator("#advice")).to_contain_text("The dice are sharp")
            keep(page, "setup")

            photo = daemon.anyone.get(f"/api/photos/{daemon.rolls()[0]['photo']}").content
            assert Image.open(io.BytesIO(photo)).width < 900
            corners = daemon.seat.get("/setup/camera").json()["corners"]
            for path in ("/setup/camera", "/display/tray.jpg", "/teach/lesson"):
                assert daemon.anyone.get(path).status_code == 401

        with serve(tmp_path, camera=None) as daemon:
            daemon.wait_for_status(camera="ok")
            assert daemon.seat.get("/setup/camera").json()["corners"] == corners

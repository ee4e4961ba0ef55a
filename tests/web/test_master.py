"""What the game master's page must get right, beyond a plain evening."""

import pytest
from playwright.sync_api import expect

from tests.support.daemon import eventually, serve


@pytest.fixture
def daemon(tmp_path, page):
    with serve(tmp_path) as daemon:
        daemon.start_campaign("blue-planet")
        page.goto(daemon.master_link)
        yield daemon


def test_a_saved_check_is_kept_secret_is_not_doubled_and_can_be_revealed_much_later(page, daemon):
    page.get_by_role("radio", name="Only me").click()
    expect(page.locator("#preview")).to_contain_text("hidden")
    page.get_by_role("button", name="Swim for it").dblclick(delay=150)
    page.get_by_role("button", name="Roll", exact=True).dblclick(delay=150)
    expect(page.locator(".card")).to_have_count(2)
    assert daemon.anyone.get("/api/rolls").json() == {"rolls": []}
    for _ in range(5):
        daemon.ask("keep watch")
    assert len(daemon.rolls()) == 17
    expect(page.locator("#roll-17")).to_be_visible()
    page.get_by_role("button", name="Older rolls").click()
    page.locator("#roll-1").get_by_role("button", name="Reveal").click()
    eventually(lambda: daemon.anyone.get("/api/rolls/1").is_success)
    expect(page.locator("#roll-1")).not_to_contain_text("Hidden")


def test_half_typed_faces_outlast_other_changes(page, daemon):
    first = daemon.ask("keep watch", source="typed")["id"]
    field = page.locator(f"#roll-{first + 2}").get_by_label("Or type the faces")
    field.fill("4,")
    daemon.master.post(f"/api/rolls/{first}/faces", json={"faces": "1,2"})
    daemon.master.post(f"/api/rolls/{first + 2}/correct", json={"values": {"difficulty": "easy"}})
    expect(page.locator(f"#roll-{first + 2}")).to_contain_text("easy")
    page.keyboard.type("7")
    expect(field).to_have_value("4,7")


def test_a_saved_check_is_as_secret_as_its_own_fighter_whoever_is_in_the_form(page, daemon):
    check = "campaign attribute attribute=agility"
    sneak = {"title": "Thug sneaks", "check": check, "who": "Thug"}
    daemon.master.post("/campaign/saved", json=sneak).raise_for_status()
    daemon.master.post("/api/fight/fighters", json={"sheet": "Thug", "hidden": True})
    expect(page.locator(".order")).to_contain_text("hidden")
    for made, (who, saved) in enumerate([("Mara", "Thug sneaks"), ("Thug", "Mara shoots")], 1):
        page.get_by_role("radiogroup", name="Who").get_by_role("radio", name=who).click()
        page.get_by_role("button", name=saved).click()
        expect(page.locator(".card")).to_have_count(made)
    assert {roll["who"]: roll["hidden"] for roll in daemon.rolls()} == {"Thug": True, "Mara": False}


@pytest.mark.parametrize("hidden", [False, True])
def test_undo_leaves_an_earlier_result_alone_while_a_newer_roll_waits(page, daemon, hidden):
    undo = page.get_by_role("button", name="Undo last roll")
    daemon.ask("d6", faces="4")
    expect(undo).to_be_enabled()
    waiting = daemon.ask("d8", source="typed", hidden=hidden)["id"]
    assert "A newer roll is waiting" in daemon.master.post("/api/undo").text
    expect(undo).to_be_disabled()
    page.locator(f"#roll-{waiting}").get_by_role("button", name="Cancel").click()
    undo.click()
    eventually(lambda: daemon.rolls()[-1]["state"] == "void")

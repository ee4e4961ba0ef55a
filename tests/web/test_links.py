"""Keys that are mistyped or out of date, invitations, and the links between pages."""

import pytest
from playwright.sync_api import expect

from tests.support.daemon import serve

TOKEN = "50%41%"


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("data"), "none", "none", "--token", TOKEN) as daemon:
        daemon.start_campaign("blue-planet")
        daemon.ask("2d6")
        yield daemon


def give(page, token):
    page.get_by_label("Or give the token").fill(token)
    with page.expect_event("load"):
        page.keyboard.press("Enter")


@pytest.mark.parametrize("as_link", [False, True])
def test_a_token_can_be_given_again_whatever_was_typed_before(page, daemon, as_link):
    page.goto(f"{daemon.address}/master")
    give(page, "“it\N{RIGHT SINGLE QUOTATION MARK}s”")
    expect(page.locator("#gate")).to_contain_text("not this table's")
    give(page, daemon.master_link if as_link else TOKEN)
    expect(page.locator("#roll-1")).to_be_visible()


def test_the_history_needs_no_key_and_does_not_complain_of_an_old_one(page, daemon):
    page.goto(f"{daemon.address}/master#key=from-the-demo")
    with page.expect_response("**/master/photos") as refused:
        page.get_by_role("link", name="History").click()
    refused.value.finished()
    expect(page.locator(".past")).to_have_count(1)
    expect(page.locator("#trouble")).to_be_hidden()


def test_a_complaint_about_a_filter_is_true_and_goes_with_that_filter(page, daemon):
    page.goto(f"{daemon.address}/history?result=sucess")
    expect(page.locator("#trouble")).to_contain_text("Unknown result")
    page.get_by_label("Result").select_option("")
    expect(page.locator(".past")).to_have_count(1)
    expect(page.locator("#trouble")).to_be_hidden()
    page.route("**/export.csv*", lambda route: route.fulfill(status=507, json={"error": "Full."}))
    page.get_by_role("button", name="Export CSV").click()
    expect(page.locator("#trouble")).to_have_text("Full.")


@pytest.fixture
def invite(page, daemon):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(daemon.master_link)
    page.get_by_role("button", name="Invite").click()
    return page.get_by_role("dialog")


def test_a_refused_name_is_not_answered_with_the_game_masters_own_link(page, invite):
    invite.get_by_role("button", name="My phone").click()
    expect(invite.get_by_label("Link", exact=True)).to_be_visible()
    invite.get_by_label("Another player").fill("everyone")
    page.keyboard.press("Enter")
    expect(invite).to_contain_text("Give one player's name.")
    expect(invite.get_by_label("Link", exact=True)).to_be_hidden()


def test_an_invitation_hides_the_rolls_where_a_backdrop_inherits_no_variables(page, invite):
    colour = """(dialog) => {
      document.documentElement.style.setProperty("--ground", "initial");  // as before Safari 17.4
      return getComputedStyle(dialog, "::backdrop").backgroundColor;
    }"""
    assert invite.evaluate(colour).startswith("rgb(")


def test_the_names_stay_in_place_when_a_link_is_shown(invite):
    mara = invite.get_by_role("button", name="Mara")
    before = mara.bounding_box()
    mara.click()
    expect(invite).to_contain_text("For Mara")
    assert mara.bounding_box() == before


def test_the_players_links_are_cancelled_only_after_a_yes(page, daemon, invite):
    mara, asked, paths = daemon.player("Mara"), [], []
    page.on("request", lambda request: paths.append(request.url.rpartition("/")[2]))
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    invite.get_by_role("button", name="Cancel all").click()
    assert asked and mara.get("/api/me").json()["who"] == "Mara"
    page.once("dialog", lambda dialog: dialog.accept())
    invite.get_by_role("button", name="Cancel all").click()
    expect(invite).to_contain_text("no longer work")
    assert (mara.get("/api/me").json()["who"], paths.count("renew")) == (None, 1)


def test_a_phone_shows_which_page_it_is_on(page, daemon):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(daemon.master_link)
    page.goto(f"{daemon.address}/teach")
    expect(page.get_by_role("link", name="Your dice")).to_be_in_viewport(ratio=0.9)


def test_an_open_phone_follows_its_players_new_name(page, tmp_path):
    with serve(tmp_path) as daemon:
        daemon.start_campaign("blue-planet")
        page.goto(daemon.master.get("/master/links/player", params={"who": "Teo"}).json()["link"])
        expect(page.locator("#preview")).to_contain_text("Teo")
        file = daemon.master.get("/campaign/file", params={"name": "blue-planet"}).json()
        file["text"] = file["text"].replace('"Teo"', '"Theo"')
        daemon.master.post("/campaign/file", json=file).raise_for_status()
        expect(page.locator("#preview")).to_contain_text("Theo · ")
        page.get_by_role("button", name="Roll", exact=True).click()
        assert daemon.wait_for("resolved")["who"] == "Theo"

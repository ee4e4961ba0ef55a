"""Teaching dice in Chromium, with a real daemon whose camera sees rendered throws."""

import base64
import shutil
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from faceup.dice.store import DiceStore
from faceup.simulator.stage import Stage
from faceup.vision import recordings
from faceup.vision.teaching.face_pictures import FacePicture, apart
from tests.support.accessibility import assert_accessible
from tests.support.daemon import eventually, serve
from tests.support.phone import Phone
from tests.support.screenshots import keep
from tests.support.tray import PLACES, lying, with_symbols

SYMBOLS = dict(zip(map(str, range(1, 13)), "&@#%?+RKWAEY", strict=True))
NAMES = "knot snail gate beads hook cross rider kite waves tent comb fork".split()  # noqa: SIM905
RELEASED = Path(__file__).parents[1] / "fixtures/stored/data-1/dice"


class Visit:
    """A person at the table, with the page open."""

    def __init__(self, page, daemon, phone, stage):
        self.page, self.daemon, self._phone, self.stage = page, daemon, phone, stage
        self.agreeing, self.asked = True, []
        page.on("dialog", self._answer)
        page.goto(daemon.link)

    def _answer(self, dialog):
        self.asked.append(dialog.message)
        dialog.accept("Game Shop") if self.agreeing else dialog.dismiss()

    def press(self, name):
        self.page.get_by_role("button", name=name).click()

    def begin(self, name, like):
        self.page.get_by_role("link", name="Your dice").click()
        self.page.get_by_label("Name", exact=True).fill(name)
        self.page.get_by_label("They stand for").select_option(like)
        self.page.locator("#begin button").dblclick()
        expect(self.page.locator("#teaching")).to_have_text(f"Teaching {name.lower()}")

    def throw(self, *faces, dice="d10", symbols=SYMBOLS):
        """Clears the tray first."""
        stage = self.stage
        if stage.dice:
            self._phone.play([*stage.clear(), *[stage.frame()] * 15])
        places = np.array(PLACES[: len(faces)]) + stage.rng.uniform(-3, 3, (len(faces), 2))
        ends = [
            with_symbols(lying(face, place, dice, spin=stage.rng.uniform(0, 360)), symbols)
            for face, place in zip(faces, places, strict=True)
        ]
        self._phone.play(stage.throw(ends, frames=3))
        self._phone.show(stage.frame())

    def name(self, card, face, worth):
        card.get_by_label("It shows").fill(face)
        card.get_by_label("Worth").select_option(str(worth))
        card.get_by_label("It shows").press("Enter")

    def expect_pictures(self, count):
        expect(self.page.locator("#groups button.picture")).to_have_count(count)

    @property
    def unnamed(self):
        return self.page.locator("#groups .unnamed")


@pytest.fixture
def visit(page, tmp_path):
    stage = Stage(np.random.default_rng(7), width=960, slant=6)
    with Phone(stage.frame()) as phone, serve(tmp_path, phone.address) as daemon:
        daemon.wait_for_status(camera="ok")
        yield Visit(page, daemon, phone, stage)


def test_a_twelve_symbol_die_is_taught_from_throws_and_decides_a_roll(
    visit, page, reader, tmp_path
):
    visit.begin("Relics", "d12")
    steps = 1
    order = np.random.default_rng(2).permutation(np.repeat(np.arange(1, 13), 3)).tolist()
    shown = {}  # by picture: what the person sees in it
    for throw in range(6):
        faces = order[6 * throw : 6 * throw + 6]
        visit.throw(*faces, dice="d12")
        visit.expect_pictures(6 * throw + 6)
        for face, picture in zip(faces, pictures_in_tray(visit, reader, shown), strict=True):
            shown[picture] = face

    named = set()
    for group in visit.daemon.seat.get("/teach/lesson").json()["lesson"]["groups"]:
        (face,) = {shown[picture["png"]] for picture in group["pictures"]}  # none is mixed
        if face not in named:
            if len(named) == 9:
                keep(page, "teach")
            visit.name(page.locator(f"#group-{group['id']}"), NAMES[face - 1], face)
            expect(page.locator("#groups")).to_contain_text(f"{NAMES[face - 1]} = {face}")
            named.add(face)
            steps += 1
    if visit.unnamed.count():
        page.get_by_role("button", name="Yes").first.click()
        steps += 1
    expect(page.locator("#next")).to_have_text("That is every face. Save the dice.")
    assert_accessible(page)
    visit.press("Save these dice")
    expect(page.locator("#learnt")).to_contain_text("Of 36 pictures, each held out")
    expect(page.locator("#learnt")).to_contain_text(" 0 wrong")
    steps += 1 + len(visit.asked)
    print(f"{steps} names and confirmations")
    assert steps <= 15
    assert DiceStore(tmp_path).own("relics").declared.worths == dict(
        zip(NAMES, SYMBOLS, strict=True)
    )

    page.get_by_role("link", name="Table").click()
    visit.daemon.ask("spaceship47 defend attack=1 attribute=1 dice=relics")
    visit.throw(8, dice="d12")
    eventually(lambda: visit.daemon.rolls()[0]["dice"])
    visit.throw(3, dice="d12")
    roll = visit.daemon.wait_for("resolved")
    assert [(die["face"], die["source"]) for die in roll["dice"]] == [
        ("8", "camera"),
        ("3", "camera"),
    ]
    expect(page.locator(".reason")).to_have_text(roll["text"])


def pictures_in_tray(visit, reader, known):
    """The lesson's new pictures, in the order in which their dice were thrown."""
    groups = visit.daemon.seat.get("/teach/lesson").json()["lesson"]["groups"]
    new = [p["png"] for group in groups for p in group["pictures"] if p["png"] not in known]
    views = [FacePicture.from_png(base64.b64decode(png)).view.astype(float) for png in new]
    sightings = reader.sight(visit.stage.frame())
    for die in visit.stage.dice:
        x, y = visit.stage.lens.project(die.position)
        view = FacePicture.of(min(sightings, key=lambda seen: apart(seen, x, y))).view
        yield new[np.argmin([np.abs(each - view).mean() for each in views])]


def test_slips_are_caught_and_nothing_typed_or_taught_is_lost(visit, page, tmp_path):
    shutil.copytree(RELEASED, tmp_path / "dice")
    page.set_viewport_size({"width": 375, "height": 740})
    visit.begin("Shop", "d10")
    visit.expect_pictures(3)
    visit.throw(1, symbols={"1": "&"})
    visit.unnamed.get_by_label("It shows").fill("kn")
    visit.throw(1, 1, 7, symbols={"1": "&"})
    visit.expect_pictures(6)
    expect(visit.unnamed.first.get_by_label("It shows")).to_have_value("kn")
    expect(page.locator("#numerals button")).to_have_text(["7"])
    page.reload()

    visit.name(visit.unnamed.first, "<b>knot</b>", 1)
    expect(page.get_by_role("alert")).to_contain_text("'<b>knot</b>' can't name a face")
    visit.agreeing = False
    visit.name(visit.unnamed.first, "knot", 10)
    assert eventually(lambda: page.title() and visit.asked) == [
        "logo is worth 10 already. Is knot really worth the same?"
    ]
    visit.name(visit.unnamed.first, "knot", 1)
    expect(page.locator("#groups")).to_contain_text("knot = 1")
    page.get_by_role("button", name="Take out picture 1 of knot").dblclick()
    expect(page.locator("#next")).to_contain_text("knot (1 more)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert_accessible(page)
    visit.unnamed.get_by_role("button", name="Discard").click()
    expect(visit.unnamed).to_have_count(0)
    page.get_by_role("button", name="Save these dice").dblclick()
    expect(page.locator("#own")).to_contain_text("logo = 10knot = 1")
    expect(page.locator("#learnt")).to_contain_text("knot has fewer than 3 pictures")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_sets_are_made_the_default_renamed_and_deleted(visit, page, tmp_path):
    shutil.copytree(RELEASED, tmp_path / "dice")
    (tmp_path / "dice/red.toml").write_text('shape = "d10"\ndefault = true')
    page.get_by_role("link", name="Your dice").click()
    expect(page.locator("#begin")).to_contain_text("in place of red")
    page.get_by_label("Use shop whenever").check()
    expect(page.get_by_label("Use red whenever")).not_to_be_checked()
    visit.press("Rename shop")
    expect(page.get_by_label("Use game-shop whenever")).to_be_checked()
    assert visit.daemon.ask("synergy skill level=5")["check"].endswith("dice=game-shop")
    assert_accessible(page)
    visit.press("Delete game-shop")
    expect(page.locator("#own h2")).to_have_text(["red · d10s"])


def test_a_throw_for_the_lesson_is_no_roll_and_the_roll_gets_the_next(visit, page):
    visit.begin("Shop", "d10")
    visit.daemon.ask("d10")
    visit.throw(7, symbols={})
    expect(page.locator("#numerals button")).to_have_text(["7"])
    visit.press("Save these dice")
    expect(page.locator("#learnt")).to_contain_text("Saved.")
    assert [roll["state"] for roll in visit.daemon.rolls()] == ["waiting"]
    visit.throw(3, symbols={})
    assert visit.daemon.wait_for("resolved")["total"] == 3


def test_saving_takes_the_names_and_worths_that_are_still_on_screen(visit, page, tmp_path):
    visit.begin("Runes", "d12")
    visit.throw(1, 2, dice="d12")
    expect(visit.unnamed).to_have_count(2)
    for at, (face, worth) in enumerate((("knot", "4"), ("snail", "9"))):
        visit.unnamed.nth(at).get_by_label("It shows").fill(face)
        visit.unnamed.nth(at).get_by_label("Worth").select_option(worth)
    page.get_by_role("button", name="Save these dice").dblclick()
    expect(page.locator("#learnt")).to_contain_text("Saved.")
    visit.press("Add or change faces of runes")
    visit.press("Change knot")
    visit.unnamed.get_by_label("Worth").select_option("5")
    visit.press("Save these dice")
    expect(page.locator("#own")).to_contain_text("knot = 5")
    assert DiceStore(tmp_path).own("runes").declared.worths == {"knot": "5", "snail": "9"}
    assert visit.asked == []


def test_an_answered_picture_is_learnt_only_with_consent(visit, page, tmp_path):
    (tmp_path / "dice").mkdir()
    (tmp_path / "dice/shop.toml").write_text('shape = "d10"\n[faces]\nlogo = 10')
    for consent, link in (("No", visit.daemon.link), ("Add as logo", visit.daemon.master_link)):
        page.goto(link)
        roll = visit.daemon.ask("synergy skill level=5 dice=shop")
        visit.throw(10, symbols={"0": "@"})
        visit.press("logo (10)")
        expect(page.locator(".offers")).to_contain_text("Add this picture to shop?")
        assert DiceStore(tmp_path).own("shop").taught is None
        page.get_by_role("button", name=consent, exact=True).dblclick()
        expect(page.locator(".offers img")).to_have_count(0)
    expect(page.locator(".offers")).to_have_text("Added to shop as logo.")
    assert [face for face, _ in DiceStore(tmp_path).own("shop").taught.views] == ["logo"]
    assert visit.daemon.seat.get("/teach/offers", params={"roll": roll["id"]}).json() == {
        "offers": []
    }
    assert visit.daemon.anyone.get("/teach/offers", params={"roll": roll["id"]}).status_code == 401

    visit.daemon.ask("synergy skill level=5 dice=shop")
    visit.throw(10, symbols={"0": "@"})
    assert visit.daemon.wait_for("resolved")["dice"][0]["source"] == "camera"


def test_the_true_faces_of_a_misread_throw_stay_on_their_own_dice(visit, page, tmp_path):
    def labels():
        rows = sorted(recordings.rows(tmp_path / "recordings"), key=lambda row: row.x)
        return [(row.face, row.confirmed) for row in rows]

    roll = visit.daemon.ask("synergy skill level=5 aptitude=strong")
    visit.throw(8, 2, symbols={})
    page.get_by_role("button", name="Misread?").dblclick()
    form = page.locator(".misread")
    expect(form.locator("canvas")).to_have_count(2)
    assert labels() == [("8", "no"), ("2", "no")]
    read = [die["face"] for die in visit.daemon.wait_for("resolved")["dice"]]
    form.get_by_role("combobox").nth(read.index("8")).select_option("3")

    # The game master puts the dice in another order, and play goes on, while the form is open.
    correction = {"faces": ",".join(reversed(read))}
    visit.daemon.master.post(f"/api/rolls/{roll['id']}/correct", json=correction).raise_for_status()
    visit.daemon.ask("synergy skill level=5", who="Mara", faces="4")
    expect(page.locator("#roll")).to_contain_text("Mara")
    assert_accessible(page)
    visit.press("Confirm")
    expect(form).to_contain_text("true faces")
    assert labels() == [("3", "yes"), ("2", "yes")]

    again = visit.daemon.seat.post("/setup/misread", json={"roll": roll["id"]}).json()
    assert sorted(die["face"] for die in again["dice"]) == ["2", "3"]
    assert labels() == [("3", "yes"), ("2", "yes")]


def test_the_first_releases_routes_still_teach_a_face_at_a_time(visit, tmp_path):
    def post(path, **fields):
        return visit.daemon.seat.post(f"/teach/{path}", json=fields).json()

    for face, numeral, symbols in (("logo", 10, {"0": "@"}), ("knot", 1, {"1": "&"})):
        post("begin", name="shop", like="d10", default=True)
        visit.throw(numeral, symbols=symbols)
        shown = post("show", face=face, worth=numeral)["lesson"]["faces"][-1]
        assert (shown["face"], shown["worth"], len(shown["pictures"])) == (face, str(numeral), 1)
        assert post("finish")["known"] == ["shop"]
    assert DiceStore(tmp_path).own("shop").taught.faces == ("logo", "knot")

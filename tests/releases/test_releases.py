"""Each release's data opens whole, and what the last one's manual shows still works."""

import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from faceup.simulator.stage import Stage
from faceup.vision import recordings
from tests.support import pico, release
from tests.support.daemon import faceup, serve
from tests.support.phone import Phone
from tests.support.release import as_now, assert_holds

RELEASES = sorted(Path(__file__).parents[1].glob("fixtures/releases/[0-9]*"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def frozen(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "release")


@pytest.fixture
def last(tmp_path):
    return shutil.copytree(RELEASES[-1], tmp_path / "release")


def recorded(frozen, name):
    return json.loads((frozen / name).read_text("utf-8"), object_hook=as_now)


def leave_contests_undecided(rows):
    column = {name: at for at, name in rows[0].items()}
    for row in rows:
        if row[column["hidden"]] == "opponent" and row[column["outcome"]]:
            row[column["outcome"]] = "undecided"
            del row[column["text"]]


def opened(frozen):
    return release.serve_at((frozen / "time.txt").read_text(), frozen / "data")


def test_the_stored_evening_is_shown_and_goes_on_as_it_did(frozen):
    with opened(frozen) as daemon:
        for request, answer in recorded(frozen, "routes.json"):
            unlike = ("time",) if len(request) > 2 else ()
            unlike += ("revision",) if request[0] == "Mara" else ()  # which now skips no secret one
            if request == ["anyone", "/api/export.csv"]:
                leave_contests_undecided(answer["answer"])
            if frozen.joinpath("links.json").exists() and "who=sniper" in str(request):
                answer["answer"]["rolls"][0]["hidden"] = "opponent"  # he is a hidden foe there
            assert_holds(release.call_route(daemon, *request), answer, (request,), unlike)
        assert daemon.master.get("/master/photos").json() == {"days": 365}


def test_the_stored_evening_can_be_sought_by_result_and_by_opponent(frozen):
    with opened(frozen) as daemon:

        def found(client, **filters):
            return client.get("/api/rolls", params=filters).json()["rolls"]

        def opposed(hidden):
            named = (r for r in daemon.rolls() if "sides" in r and r["sides"][1]["who"])
            return [roll for roll in named if roll["hidden"] == hidden]

        secret = [roll for roll in found(daemon.anyone) if roll["hidden"] and roll["outcome"]]
        assert found(daemon.anyone, result="undecided") == secret != []
        daemon.master.post(f"/api/rolls/{opposed('opponent')[0]['id']}/reveal").raise_for_status()
        for roll in (opposed(False)[0], opposed("opponent")[0]):
            ids = [
                [each["id"] for each in found(client, involving=roll["sides"][1]["who"])]
                for client in (daemon.master, daemon.anyone)
            ]
            assert [roll["id"] in each for each in ids] == [True, not roll["hidden"]]


def test_the_journal_is_copied_as_it_was_before_it_is_upgraded(frozen):
    def contents(path):
        with closing(sqlite3.connect(path)) as db:
            return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())

    before = contents(frozen / "data/journal.sqlite")
    with opened(frozen) as daemon:
        daemon.ask("d6")
    assert contents(frozen / f"data/journal-version-{before[0]}.sqlite") == before


def test_the_taught_dice_and_the_recording_open(frozen):
    read = faceup("read", "logo.jpg", "--dice", "shop", "--data", "data", "--json", cwd=frozen)
    assert [(die["face"], die["sure"]) for die in json.loads(read.stdout)["dice"]] == [
        ("logo", True)
    ]
    rows = recordings.rows(frozen / "data/recordings")
    assert sorted((row.die, row.face) for row in rows) == [("d10", "3"), ("d10", "7")]


def test_discord_gets_just_what_it_had_yet_to_get(last):
    posts = release.posts_on_opening((last / "time.txt").read_text(), last / "data")
    assert posts == recorded(last, "discord.json")


def test_the_players_links_still_work_and_outlive_a_new_name(last):
    with opened(last) as daemon:

        def names():
            links = ({"Authorization": link} for _, link in recorded(last, "links.json"))
            return [daemon.anyone.get("/api/me", headers=each).json()["who"] for each in links]

        assert names() == ["Mara", "Guest"]
        before = daemon.master.get("/api/fight").text
        file = last / "data/campaigns/reef.toml"
        file.write_text(file.read_text("utf-8").replace('"Mara"', '"Mira"'), "utf-8")
        assert names() == ["Mira", "Guest"]
        after = daemon.master.get("/api/fight").json()
        assert after | {"likely": 0} == json.loads(before.replace("Mara", "Mira")) | {"likely": 0}


def test_the_commands_json_and_the_events_are_as_they_were(last):
    for words, answer in recorded(last, "commands.json"):
        unlike = ("time", "ms") if "--json" in words else ("printed",)
        assert_holds(release.run_command(words, last), answer, (words,), unlike)
    with opened(last) as daemon:
        body, events = recorded(last, "events.json")
        assert_holds(release.first_events(daemon, body), events, ("events",), ("time", "id"))


def test_the_serial_exchange_goes_as_it_did(last, tmp_path):
    with (
        Phone(Stage(np.random.default_rng(6), width=640).frame()) as phone,
        release.scripted_box() as (box, port),
        serve(tmp_path / "new", phone.address, port) as daemon,
    ):
        daemon.wait_for_status(camera="ok")
        for step, answer in recorded(last, "serial.json"):
            if step[0] == "roll":  # an earlier result can't be undone while this one waits
                answer.pop("undo", None)
            assert_holds(release.box_step(box, daemon, *step), answer, (step,))


def test_a_box_with_that_firmware_rolls(last, tmp_path, monkeypatch):
    zipfile.ZipFile(last / "firmware.zip").extractall(tmp_path / "firmware")
    monkeypatch.setattr(pico, "FIRMWARE", tmp_path / "firmware")
    with pico.Pico() as box, serve(tmp_path / "new", "none", box.port) as daemon:
        assert box.choose("synergy skill level=10")[0] == "Odds 100%"
        box.press("roll")
        box.wait_for("SUCCESS")
        assert [roll["check"] for roll in daemon.rolls()] == ["synergy skill level=10"]


def test_the_last_releases_wild_names_and_wound_dice_are_put_right(last):
    with closing(sqlite3.connect(last / "data/journal.sqlite")) as db, db:
        db.execute(r"""UPDATE entries SET entry = replace(entry, '"Teo"', '"\u202eTeo"')""")
        db.execute("UPDATE rolls SET who = char(8238) || who WHERE who = 'teo'")
        query = 'SELECT roll, entry FROM entries WHERE entry LIKE \'%"kind":"wound"%\''
        wound, entry = db.execute(f'{query} AND entry NOT LIKE \'%"thrower":""%\'').fetchone()
        db.execute("DELETE FROM faces")
        db.execute("INSERT INTO faces VALUES (?, 'victim', 'd10', '1 2', '1', 3)", [wound])
    with opened(last) as daemon:
        assert "\u202e" not in daemon.master.get("/api/export.csv").text
        assert daemon.master.get("/api/rolls?who=Teo").json()["rolls"][0]["who"] == "Teo"
        (report,) = daemon.master.get("/api/fairness").json()["dice"]
        assert report["who"] == json.loads(entry)["thrower"]

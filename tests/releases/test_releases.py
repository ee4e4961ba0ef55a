"""Each frozen release's data opens, and what it answered is still answered. Fields may be added."""

import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

from faceup.simulator.stage import Stage
from faceup.table.secrecy import SECRET_DICE, UNDECIDED
from faceup.vision import recordings
from tests.support import pico, release
from tests.support.daemon import serve
from tests.support.phone import Phone
from tests.support.release import assert_holds

RELEASES = sorted(Path(__file__).parents[1].glob("fixtures/releases/[0-9]*"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def frozen(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "release")


def recorded(frozen, name):
    return json.loads((frozen / name).read_text("utf-8"))


def leave_contests_undecided(rows):
    """Release 0.1.0's public spreadsheet gave a player's side alone as the contest's outcome."""
    column = {name: at for at, name in rows[0].items()}
    for row in rows:
        if row[column["hidden"]] == "opponent" and row[column["outcome"]]:
            row |= {column["outcome"]: UNDECIDED, column["text"]: SECRET_DICE}


def test_the_commands_answer_as_they_did(frozen):
    for words, answer in recorded(frozen, "commands.json"):
        assert_holds(release.run_command(words, frozen), answer, (words,), unlike=("time", "ms"))


def test_the_stored_evening_is_shown_and_goes_on_as_it_did(frozen):
    with release.serve_at((frozen / "time.txt").read_text(), frozen / "data") as daemon:
        for request, answer in recorded(frozen, "routes.json"):
            unlike = ("time",) if len(request) > 2 else ()
            if request == ["anyone", "/api/export.csv"]:
                leave_contests_undecided(answer["answer"])
            assert_holds(release.call_route(daemon, *request), answer, (request,), unlike)
        body, events = recorded(frozen, "events.json")
        assert_holds(release.first_events(daemon, body), events, ("events",), unlike=("time",))
        assert daemon.master.get("/master/photos").json() == {"days": 365}


def test_the_stored_evening_can_be_sought_in_the_new_ways(frozen):
    with release.serve_at((frozen / "time.txt").read_text(), frozen / "data") as daemon:

        def found(client, **filters):
            return client.get("/api/rolls", params=filters).json()["rolls"]

        secret = [roll for roll in found(daemon.anyone) if roll["hidden"] and roll["outcome"]]
        assert found(daemon.anyone, result="undecided") == secret != []
        daemon.master.post("/api/rolls/19/reveal").raise_for_status()
        opposed = [roll for roll in daemon.rolls() if "sides" in roll and roll["sides"][1]["who"]]
        assert {roll["hidden"] for roll in opposed} == {False, "opponent"}
        for roll in opposed:
            ids = [
                [each["id"] for each in found(client, involving=roll["sides"][1]["who"])]
                for client in (daemon.master, daemon.anyone)
            ]
            assert [roll["id"] in each for each in ids] == [True, not roll["hidden"]]


def test_the_recording_opens(frozen):
    rows = recordings.rows(frozen / "data/recordings")
    assert sorted((row.die, row.face) for row in rows) == [("d10", "3"), ("d10", "7")]


@pytest.fixture
def camera():
    with Phone(Stage(np.random.default_rng(6), width=640).frame()) as phone:
        yield phone.address


def test_the_serial_exchange_goes_as_it_did(frozen, tmp_path, camera):
    with release.scripted_box() as (box, port), serve(tmp_path / "new", camera, port) as daemon:
        daemon.wait_for_status(camera="ok")
        for step, answer in recorded(frozen, "serial.json"):
            assert_holds(release.box_step(box, daemon, *step), answer, (step,))


def test_a_box_with_that_firmware_rolls(frozen, tmp_path, monkeypatch):
    zipfile.ZipFile(frozen / "firmware.zip").extractall(tmp_path / "firmware")
    monkeypatch.setattr(pico, "FIRMWARE", tmp_path / "firmware")
    with pico.Pico() as box, serve(tmp_path / "new", "none", box.port) as daemon:
        assert box.choose("synergy skill level=10")[0] == "Odds 100%"
        box.press("roll")
        box.wait_for("SUCCESS")
        assert [roll["check"] for roll in daemon.rolls()] == ["synergy skill level=10"]

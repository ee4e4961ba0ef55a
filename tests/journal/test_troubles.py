"""A full disk, a damaged folder and `kill -9`, on the real daemon."""

import resource
import sqlite3
import sys
import time
from contextlib import closing
from dataclasses import replace

import pytest

from benchmarks import kills
from faceup.campaign.store import CampaignStore
from faceup.data_folder import JOURNAL, SETTINGS
from faceup.journal.journal import Journal
from faceup.table.ask import Ask
from faceup.table.record import Record
from faceup.table.storage import Search
from faceup.table.table import Table
from faceup.vision.teaching.own_dice_reader import OwnDiceReader
from tests.support.daemon import eventually, serve

SKILL = "synergy skill level=5"


def status(daemon):
    return daemon.anyone.get("/api/status").json()


def test_what_was_shown_survives_kill_9(tmp_path):
    tally = kills.run(tmp_path, kills=3, seed=1)
    assert tally.shown > 10
    assert tally.thrown == 1
    assert (tally.lost, tally.doubled) == (0, 0)
    assert tally.discord.passed


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")
def test_play_goes_on_with_a_full_disk_and_is_saved_when_there_is_room(tmp_path):
    with serve(tmp_path) as daemon:
        waiting = daemon.ask(SKILL, source="typed")
        _, roomy = resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (0, roomy))
        made = daemon.ask(SKILL, key="k")
        assert daemon.master.post(
            f"/api/rolls/{waiting['id']}/faces", json={"faces": "3"}
        ).is_success
        assert daemon.ask(SKILL, key="k") == made
        assert status(daemon)["unsaved"]
        shown = daemon.rolls()
        assert [roll["state"] for roll in shown] == ["resolved"] * 2
        resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (roomy, roomy))
        eventually(lambda: "unsaved" not in status(daemon))
    assert "Rolls are not being saved" in daemon.said
    with serve(tmp_path) as daemon:
        assert daemon.rolls() == shown


def test_damaged_files_are_named_and_left_alone_and_play_goes_on(tmp_path):
    files = {tmp_path / JOURNAL: b"not a database" * 100, tmp_path / SETTINGS: b'{"version": 1,'}
    for path, content in files.items():
        path.write_bytes(content)
    with serve(tmp_path) as daemon:
        assert daemon.ask(SKILL, faces="3")["outcome"] == "success"
        assert status(daemon)["unsaved"]
        assert daemon.master.post("/master/photos", json={"days": 365}).status_code == 507
    assert all(str(path) in daemon.said for path in files)
    assert {path: path.read_bytes() for path in files} == files


def test_a_folder_that_cannot_be_written_is_named_and_play_goes_on(tmp_path):
    # Permissions don't stop root, but a folder in each file's place stops anyone.
    for name in ("lock", JOURNAL, f".{SETTINGS}.new"):
        (tmp_path / name).mkdir()
    with serve(tmp_path) as daemon:
        assert daemon.ask(SKILL)["state"] == "resolved"
    assert f"Can't write in the data folder {tmp_path}" in daemon.said


def test_a_lock_that_passes_loses_nothing(tmp_path):
    with closing(Journal(tmp_path / JOURNAL)) as journal:
        table = Table(journal, OwnDiceReader(tmp_path), CampaignStore(tmp_path))
        first = replace(table.ask(Ask(SKILL)), revision=2)
        journal.append([Record.of(first)], {"old": b"x"})
        with closing(sqlite3.connect(tmp_path / JOURNAL)) as browser:
            browser.execute("BEGIN IMMEDIATE")
            journal.forget_photos(before=time.time())
            second = table.ask(Ask(SKILL))
        journal.catch_up()
    with closing(Journal(tmp_path / JOURNAL)) as journal:
        assert [each.roll for each in journal.newest(Search(9))] == [second, first]

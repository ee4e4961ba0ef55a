"""While the journal fails, another folder takes the rolls, and the next start has them back."""

import os
import shutil
import signal
import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from faceup import data_folder
from faceup.data_folder import JOURNAL
from faceup.journal import spare
from faceup.table import corrections
from faceup.table.ask import Ask
from tests.journal.test_bad_disk import ALL, SKILL, full_disk, overwrite, play, rolls, stored
from tests.support.daemon import serve
from tests.support.namespaces import own_namespace
from training.sets import TRAYS

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it limits and moves open files")


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def spares(folder):
    return spare.left_behind(folder / JOURNAL)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_an_evening_on_a_full_disk_comes_back_whole(tmp_path, how):
    """The data folder is a small disk of its own, which is filled."""
    with own_namespace("--mount") as computer:
        computer.run("mount", "-t", "tmpfs", "-o", "size=2m", "small", tmp_path)
        with serve(tmp_path, host=computer) as daemon:
            old, waiting = daemon.ask("d6", faces="1"), daemon.ask("6d10", source="typed")
            computer.run("sh", "-c", f"! cat /dev/zero > {tmp_path}/filler")
            photo = {"content": (TRAYS / "tray-000.jpg").read_bytes()}
            name = daemon.master.post(f"/api/rolls/{waiting['id']}/photo", **photo).json()["photo"]
            daemon.master.post(f"/api/rolls/{old['id']}/correct", json={"faces": "6"})
            daemon.master.post("/api/characters/Mara/conditions", json={"name": "prone"})
            daemon.ask("d8", who="Lurker", hidden=True)
            paths = ["export.json", "characters/Mara", "fairness", "people", f"photos/{name}"]
            shown = [daemon.master.get(f"/api/{path}").content for path in paths]
            daemon.stop(how)
        assert "Meanwhile, rolls are kept in" in daemon.said and b"prone" in shown[1]
        for room in (False, True):
            if room:
                computer.run("rm", tmp_path / "filler")
            with serve(tmp_path, host=computer) as daemon:
                assert [daemon.master.get(f"/api/{path}").content for path in paths] == shown
                assert ("unsaved" not in daemon.anyone.get("/api/status").json()) == room
            assert len(spares(tmp_path)) == (0 if room else 1)


def test_rolls_come_back_with_a_folder_that_was_unplugged(start, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    shown = play(table := start(folder), 2)
    folder.rename(tmp_path / "unplugged")
    table.journal.catch_up()
    shown = play(table, 1) + shown
    table.journal.close()
    (kept,) = spares(folder)
    assert kept.parent.stat().st_mode & 0o077 == 0
    (tmp_path / "unplugged").rename(folder)
    assert stored(folder / JOURNAL) == shown and not kept.parent.exists()


def test_evenings_beside_a_damaged_journal_add_up_and_go_into_a_new_one(start, tmp_path):
    shown = play(table := start(), 2)
    overwrite(tmp_path / JOURNAL)
    for _ in range(2):
        shown = play(table, 1) + shown
        table.journal.close()
        table = start()
        assert rolls(table.journal.newest(ALL)) == shown
    table.journal.close()
    (tmp_path / JOURNAL).unlink()
    assert stored(tmp_path / JOURNAL) == shown and not spares(tmp_path)


def test_a_spare_that_fills_up_and_has_room_again_loses_nothing(start, tmp_path):
    table = start()
    with locked(tmp_path / JOURNAL):
        shown = play(table, 1)
        with full_disk():
            shown = play(table, 1) + shown
            assert "will be gone" in table.journal.trouble
        table.journal.close()
    assert stored(tmp_path / JOURNAL) == shown and not spares(tmp_path)


def test_a_spare_that_was_not_deleted_takes_nothing_back(start, tmp_path):
    table = start()
    with locked(tmp_path / JOURNAL):
        (roll,) = play(table, 1)
        table.journal.close()
    (kept,) = spares(tmp_path)
    content = kept.read_bytes()
    void = (table := start()).correct(roll.id, lambda each: corrections.voided(each, "Undone."))
    table.journal.close()
    kept.write_bytes(content)
    table = start()
    assert rolls(table.journal.newest(ALL)) == [void] and table.journal.results(True) == ["void"]


def test_rolls_are_not_mixed_into_another_journal_but_set_aside(start, tmp_path, caplog):
    (other := tmp_path / "other").mkdir()
    theirs = play(table := start(other), 2)
    table.journal.close()
    (tmp_path / JOURNAL).write_bytes(b"damaged" * 100)
    ours = play(table := start(), 1)
    table.journal.close()
    shutil.copy(other / JOURNAL, tmp_path)
    assert stored(tmp_path / JOURNAL) == theirs
    (aside,) = tmp_path.glob("journal-other-*")
    assert str(aside) in caplog.text and stored(aside.replace(other / JOURNAL)) == ours


def test_a_running_tables_spare_is_not_taken_from_it(start, tmp_path):
    (tmp_path / JOURNAL).write_bytes(b"damaged" * 100)
    shown = play(table := start(), 1)
    start().journal.close()
    shown = [table.ask(Ask(SKILL)), *shown]
    table.journal.close()
    assert stored(tmp_path / JOURNAL) == shown


def test_another_users_folder_is_neither_written_nor_read(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    monkeypatch.setattr(data_folder, "TEMPORARY", [])
    gone = tmp_path / "gone"
    assert data_folder.keep_anywhere(gone, "file", Path.touch).is_file()
    monkeypatch.setattr(os, "getuid", lambda: tmp_path.stat().st_uid + 1)
    assert data_folder.kept_anywhere(gone, "file") == []
    assert data_folder.keep_anywhere(gone, "another", Path.touch) is None

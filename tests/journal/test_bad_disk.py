"""A real table over real SQLite, on a disk that fills up, and a file that is damaged or moved."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from faceup.data_folder import JOURNAL
from faceup.errors import StorageError
from faceup.journal import database
from faceup.journal.journal import Journal
from faceup.table import corrections
from faceup.table.ask import Ask, Standing
from faceup.table.storage import Search

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it limits and moves open files")

SKILL = "synergy skill level=5"
ALL = Search(1000, game_master=True)


@contextmanager
def full_disk():
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def play(table, count):
    return [table.ask(Ask(SKILL)) for _ in range(count)][::-1]


def rolls(records):
    return [each.roll for each in records]


def stored(path):
    with closing(Journal(path)) as journal:
        return rolls(journal.newest(ALL))


def overwrite(path, keeping=0):
    """Spoils the file after its first pages, and has the open connection read it again."""
    with closing(sqlite3.connect(path)) as db:
        db.execute("INSERT INTO states VALUES (NULL, 'stir', '')")
        db.commit()
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    content = path.read_bytes()
    path.write_bytes(content[: 4096 * keeping].ljust(len(content), b"\xff"))
    return path.read_bytes()


@pytest.mark.parametrize("killed", [False, True])
def test_a_start_on_a_full_disk_keeps_the_history_and_its_ids(start, tmp_path, killed):
    (before := tmp_path / "before").mkdir()
    table = start(before)
    history = play(table, 3)
    waiting = table.ask(Ask(SKILL, source="typed", key="k"))
    if not killed:  # or else the rolls are in the write-ahead log alone
        table.journal.close()
    folder = shutil.copytree(before, tmp_path / "after", ignore=shutil.ignore_patterns("*-shm"))
    with full_disk():
        table = start(folder)
        assert "not being saved" in table.status.unsaved
        assert rolls(table.journal.newest(ALL)) == [waiting, *history]
        assert table.ask(Ask(SKILL, key="k")) == waiting
        finished = table.type_faces(waiting.id, "3")
        table.journal.catch_up()
        (new,) = play(table, 1)
        assert (new.id, table.ledger.last_event.whole) == (5, 6)
        assert rolls(table.journal.events(0, True, 99)) == [*history[::-1], waiting, finished, new]
    table.journal.catch_up()
    assert table.journal.trouble == ""
    assert stored(folder / JOURNAL) == [new, finished, *history]


def test_a_journal_of_the_last_release_is_read_on_a_full_disk_and_migrated_later(start, tmp_path):
    sample = Path(__file__).parents[1] / "fixtures/stored/data-1"
    last = json.loads((sample / "rolls.jsonl").read_text().splitlines()[-1])["id"]
    shutil.copy(sample / JOURNAL, tmp_path)
    with full_disk():
        table = start()
        assert play(table, 1)[0].id == last + 1
        shown = rolls(table.journal.newest(ALL))
    table.journal.catch_up()
    assert len(shown) == last + 1
    assert stored(tmp_path / JOURNAL) == shown


def test_without_room_for_its_copy_an_old_journal_is_left_and_the_room_is_named(
    start, tmp_path, monkeypatch
):
    path = shutil.copy(Path(__file__).parents[1] / "fixtures/stored/data-2" / JOURNAL, tmp_path)
    before, usage = Path(path).read_bytes(), shutil.disk_usage(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=len(before) - 1))
        shown = play(table := start(), 1)
        table.journal.catch_up()
        assert "Free 1 MB" in table.status.unsaved and Path(path).read_bytes() == before
    table.journal.catch_up()
    assert stored(tmp_path / JOURNAL)[:1] == shown


def test_a_first_start_on_a_full_disk_is_saved_when_there_is_room(start, tmp_path):
    with full_disk():
        table = start()
        shown = play(table, 2)
    table.journal.catch_up()
    assert stored(tmp_path / JOURNAL) == shown


def test_a_long_backlog_is_saved_a_few_changes_at_a_time(start, tmp_path, monkeypatch):
    table = start()
    monkeypatch.setattr(database, "CHANGES_AT_ONCE", 4)
    before = play(table, 1)
    with full_disk():
        shown = play(table, 30)
        table.journal.catch_up()
        assert table.journal.trouble
    table.journal.catch_up()
    assert stored(tmp_path / JOURNAL) == shown + before


def test_on_a_full_disk_the_whole_history_and_its_photos_still_show(tray, monkeypatch):
    monkeypatch.setattr(database, "RECENT", 1)
    tray.ask(SKILL)
    old = tray.throw(7)
    for _ in range(9):
        tray.ask(SKILL, source="rng")
    tray.gap(restart=True)
    with full_disk():
        tray.ask(SKILL)
        new, journal = tray.throw(3), tray.table.journal
        assert journal.trouble and len(journal.newest(ALL)) == 11
        assert journal.photo(old.photo) and journal.photo(new.photo)
    journal.catch_up()
    assert not journal.trouble and journal.photo(new.photo)


def test_past_what_memory_holds_a_roll_is_refused_and_the_rest_are_kept(
    start, tmp_path, monkeypatch
):
    monkeypatch.setattr(database, "MOST_UNSAVED", 2)
    table = start()
    with full_disk():
        shown = play(table, 2)
        with pytest.raises(StorageError, match="No more fit in memory"):
            play(table, 1)
    table.journal.catch_up()
    assert play(table, 1) + shown == stored(tmp_path / JOURNAL)


def test_a_standing_check_that_ends_on_a_full_disk_stays_ended(start):
    table = start()
    table.camera_changed("ok")
    table.stand(Ask(SKILL))
    with full_disk():
        table.stand(None)
        assert table.journal.state("standing", Standing) is None
    table.journal.close()
    assert start().status.standing is None


def test_a_new_journal_carries_on_what_stood_in_the_damaged_one(start, tmp_path):
    table = start()
    table.camera_changed("ok")
    table.stand(Ask(SKILL))
    table.journal.close()
    table = start()
    overwrite(tmp_path / JOURNAL)
    table.journal.people()
    (tmp_path / JOURNAL).unlink()
    table.journal.close()
    assert start().status.standing == table.status.standing is not None


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("keeping", [0, 1, 3, 9])
def test_damage_in_play_strands_no_roll(start, tmp_path, monkeypatch, keeping, restarted):
    monkeypatch.setattr(database, "RECENT", 3)
    table, path = start(), tmp_path / JOURNAL
    waiting = table.ask(Ask(SKILL, source="typed"))
    play(table, 5)
    keyed = table.ask(Ask(SKILL, key="k"))
    if restarted:
        table.journal.close()
        table = start()
    spoilt = overwrite(path, keeping)

    assert table.ask(Ask(SKILL, key="k")) == keyed
    assert table.undo().id == keyed.id
    finished = table.type_faces(waiting.id, "3")
    assert rolls(table.journal.revisions(waiting.id)) == [waiting, finished]
    assert play(table, 1)[0].id == keyed.id + 1
    table.journal.catch_up()
    assert "Move it away" in table.status.unsaved
    assert path.read_bytes() == spoilt

    shown = rolls(table.journal.newest(ALL))
    path.rename(tmp_path / "damaged")
    table.journal.catch_up()
    assert table.journal.trouble == ""
    assert stored(path) == shown
    assert {roll.id for roll in shown} == ({1, 5, 6, 7, 8} if restarted else set(range(1, 9)))


def test_after_damage_the_dice_in_the_tray_still_count_once(tray, tmp_path):
    tray.ask(SKILL)
    tray.throw(7)
    overwrite(tmp_path / JOURNAL)
    assert "adopt" not in [choice.key for choice in tray.ask(SKILL).choices]
    assert tray.throw(3).state == "resolved"
    assert tray.table.journal.photo(tray.roll.photo)
    assert [throw.id for throw in tray.table.journal.throws(1)] == [2]


def test_an_old_void_roll_that_changes_on_a_full_disk_frees_no_die(tray, monkeypatch):
    monkeypatch.setattr(database, "RECENT", 1)
    tray.ask(SKILL)
    undone = tray.throw(7)
    tray.table.undo()
    tray.ask(SKILL)
    holder = tray.answer("adopt")
    with full_disk():
        tray.table.stand(None)
        tray.table.correct(undone.id, lambda roll: replace(roll, notes=("Misread.",)))
        assert set(tray.table.journal.holders(holder.held).values()) == {holder.id}


@pytest.mark.parametrize("entry", ["'{'", "'[]'", "CAST(x'ff' AS TEXT)"])
def test_a_damaged_entry_costs_only_its_own_roll(start, tmp_path, caplog, entry):
    table = start()
    first, waiting = play(table, 1)[0], table.ask(Ask(SKILL, source="typed"))
    lost = play(table, 1)[0]
    with closing(sqlite3.connect(tmp_path / JOURNAL)) as db, db:
        db.execute(f"UPDATE entries SET entry = {entry} WHERE roll > 1")
    finished = table.type_faces(waiting.id, "3")
    table.journal.close()

    table = start()
    assert play(table, 1) + [finished, first] == stored(tmp_path / JOURNAL)
    assert "has a damaged entry" in caplog.text
    with pytest.raises(StorageError, match="damaged entry"):
        table.roll(lost.id)
    table.correct(finished.id, lambda roll: corrections.voided(roll, "Undone."))
    restored = table.correct(finished.id, lambda roll: corrections.restored(roll, table.journal))
    assert restored.faces == finished.faces


def test_a_journal_that_is_moved_in_play_is_whole_and_a_new_one_follows(start, tmp_path):
    table, path = start(), tmp_path / JOURNAL
    before = play(table, 2)
    path.rename(tmp_path / "moved")
    table.journal.catch_up()
    assert play(table, 1) + before == stored(path)
    assert stored(tmp_path / "moved") == before


def test_a_folder_that_goes_and_comes_back_loses_nothing(start, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    table = start(folder)
    shown = play(table, 2)
    folder.rename(tmp_path / "unplugged")
    table.journal.catch_up()
    shown = play(table, 1) + shown
    assert table.status.unsaved
    (tmp_path / "unplugged").rename(folder)
    table.journal.catch_up()
    assert stored(folder / JOURNAL) == shown


def test_another_journal_in_its_place_is_not_mixed_with_this_one(start, tmp_path):
    (other := tmp_path / "other").mkdir()
    theirs = play(table := start(other), 3)
    table.journal.close()
    ours = play(table := start(), 1)
    (other / JOURNAL).replace(tmp_path / JOURNAL)
    table.journal.catch_up()
    assert play(table, 1) + ours == rolls(table.journal.newest(ALL))
    assert "is not the journal that faceup began with" in table.status.unsaved
    assert stored(tmp_path / JOURNAL) == theirs

import sqlite3
from contextlib import closing

from faceup.journal import entries
from faceup.journal.journal import Journal
from faceup.table.record import Record
from tests.support.tray import lying


def test_every_revision_is_kept_and_reads_back_whole(tray, tmp_path):
    heard = []
    tray.table.listen(heard.append)
    tray.ask("synergy skill level=5 aptitude=strong", who="'); DROP TABLE rolls; --Zoë")
    tray.throw(7, lying(1, (20, 10), tilt=26), lying(3, (-20, -20), "d20"))
    tray.answer("face:1")
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as db:
        stored = [entries.read(Record, text) for (text,) in db.execute("SELECT entry FROM entries")]
    assert stored == [news for news in heard if isinstance(news, Record)]
    assert [each.roll.state for each in stored] == ["waiting", "asking", "resolved"]


def test_old_photos_go_and_their_rolls_stay(tray):
    tray.ask("synergy skill level=5")
    roll, journal = tray.throw(7), tray.table.journal
    journal.forget_photos(before=roll.request.time)
    assert journal.photo(roll.photo).startswith(b"\xff\xd8")
    journal.forget_photos(before=roll.request.time + 1)
    assert (journal.photo(roll.photo), journal.record(roll.id).roll) == (None, roll)


def test_a_damaged_journal_is_named_and_left_alone(tmp_path):
    path = tmp_path / "journal.sqlite"
    path.write_bytes(b"not a database" * 100)
    with closing(Journal(path)) as journal:
        assert "journal.sqlite" in journal.trouble
    assert path.read_bytes() == b"not a database" * 100

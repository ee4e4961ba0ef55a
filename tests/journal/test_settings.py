import json
import sqlite3
import sys
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from faceup.cli.housekeeping import DAY
from faceup.cli.setting_checks import CHECKS
from faceup.errors import FaceupError
from faceup.journal.journal import Journal
from faceup.settings import Settings, SettingsFile
from tests.support.daemon import serve

# The daemon, whose housekeeping comes round often and says so.
TICKING = """
import faceup.cli.housekeeping as housekeeping, faceup.cli.main
from faceup.table.table import Table
housekeeping.TICK, Table.tick = 0.2, lambda _: print("tick", flush=True)
faceup.cli.main.main()
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_read_back_however_an_editor_saves_them(tmp_path, encoding):
    path, settings = tmp_path / "settings.json", Settings(camera="Caméra [046d:0825]")
    settings.save(path)
    assert path.stat().st_mode & 0o077 == 0
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode(encoding))
    assert Settings.load(path) == settings


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{", "Can't read"),
        ("[]", "no version"),
        ('{"version": 4}', "newer"),
        ('{"version": 4.0}', "newer"),
        ('{"version": 1.5}', "whole number"),
    ],
)
def test_a_file_that_cannot_be_used_is_named(tmp_path, text, words):
    (tmp_path / "settings.json").write_text(text)
    with pytest.raises(FaceupError, match=words):
        Settings.load(tmp_path / "settings.json")


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("camera", None, "some text"),
        ("camera", "http://", "address"),
        ("camra", "0", "Did you mean 'camera'?"),
        ("table_key", "", "some text"),
        ("cameras", {"browser": {"tray": [[0, 0]]}}, "four corners"),
        ("cameras", {"browser": {"tray": [[0.5, 0.5]] * 4}}, "don't outline a tray"),
        ("cameras", {"browser": {"mirrored": "yes"}}, "true or false"),
        ("cameras", {"http://": {}}, "address"),
    ],
)
def test_an_odd_value_loses_that_setting_alone(tmp_path, name, value, words):
    path = tmp_path / "settings.json"
    path.write_text(json.dumps({"version": 3.0, "token": "t", "photo_days": 7, name: value}))
    settings, (loss,) = Settings.read(path, CHECKS)
    assert (settings.token, settings.photo_days, settings.camera) == ("t", 7, "none")
    assert repr(name) in loss and words in loss


@pytest.mark.parametrize("odd", [{"photo_days": "a year"}, {"photo_day": 365}])
def test_a_lost_setting_deletes_no_photos(tmp_path, odd):
    (tmp_path / "settings.json").write_text(json.dumps({"version": 2, **odd}))
    assert Settings.load(tmp_path / "settings.json").photo_days is None


@pytest.mark.parametrize(
    ("stored", "days"),
    [
        (None, None),
        ({"version": 1, "photo_days": 90}, None),
        ({"version": 2, "photo_days": 90}, None),
        ({"version": 2, "photo_days": 30}, 30),
        ({"version": 3, "photo_days": 90}, 90),
    ],
)
def test_photos_are_deleted_only_after_a_time_that_someone_chose(tmp_path, stored, days):
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as db, db:
        Journal(tmp_path / "journal.sqlite").close()
        db.execute("INSERT INTO photos VALUES ('old', ?, x'ff')", [time.time() - 100 * DAY])
    if stored:
        (tmp_path / "settings.json").write_text(json.dumps(stored))
    with serve(tmp_path, program=(sys.executable, "-c", TICKING)) as daemon:
        for _ in range(2):
            next(line for line in daemon.process.stdout if "tick" in line)
        assert daemon.anyone.get("/api/photos/old").status_code == (404 if days else 200)
    assert Settings.load(tmp_path / "settings.json").photo_days == days


def test_the_settings_are_copied_as_they_were_before_they_are_upgraded(tmp_path):
    path, old = tmp_path / "settings.json", {"version": 2, "token": "t", "photo_days": 90}
    path.write_text(json.dumps(old))
    for camera in ("0", "1"):
        SettingsFile(path).change(camera=camera)
    (copy,) = set(tmp_path.iterdir()) - {path}
    assert (copy.name, json.loads(copy.read_text())) == ("settings-version-2.json", old)
    assert copy.stat().st_mode & 0o077 == 0


def test_a_mistyped_setting_is_not_written_over_without_a_copy(tmp_path):
    path = tmp_path / "settings.json"
    path.write_text(typed := '{"version": 3, "discord": "htps://discord.com/api/webhooks/1/a"}')
    (settings := SettingsFile(path, CHECKS)).change()
    assert "settings-with-mistakes.json" in settings.losses[0]
    assert (tmp_path / "settings-with-mistakes.json").read_text() == typed


def test_a_choice_that_could_not_be_saved_is_saved_once_it_can_be(tmp_path):
    with serve(data := tmp_path / "data") as daemon:
        (obstacle := data / ".settings.json.new").mkdir()
        assert daemon.master.post("/master/photos", json={"days": 7}).status_code == 507
        obstacle.rmdir()
    assert Settings.load(data / "settings.json").photo_days == 7
    assert data.stat().st_mode & 0o077 == 0


def test_the_links_outlast_an_odd_value_and_the_game_master_is_told(tmp_path, page):
    stored = {"version": 1, "token": "kept", "table_key": "too", "camera": None}
    (tmp_path / "settings.json").write_text(json.dumps(stored))
    with serve(tmp_path, camera=None) as daemon:
        assert (daemon.token, daemon.link[-4:]) == ("kept", "=too")
        page.goto(daemon.master_link)
        expect(page.locator("#complaints")).to_contain_text("The setting 'camera'")
    assert "The setting 'camera'" in daemon.said

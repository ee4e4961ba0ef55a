import itertools
import threading
import time

import cv2
import pytest

from faceup.camera import sources
from faceup.camera.watcher import Watcher
from faceup.table.request import Request
from tests.support.daemon import eventually
from tests.support.phone import THROWS, Phone, frames_of
from tests.support.table import make_table

CHECK = "synergy skill level=5 aptitude=superior"
FRAMES = frames_of(THROWS / "synergy.mp4")


@pytest.fixture
def watched(tmp_path, reader):
    table, watchers = make_table(tmp_path), []

    def watched(name):
        watchers.append(Watcher(table, reader, sources.choose(name)))
        watchers[-1].start()
        return table

    yield watched
    for watcher in watchers:
        watcher.stop()


@pytest.mark.parametrize("fault", ["stalled", "dead"])
def test_a_stream_that_fails_is_lost_and_comes_back_by_itself(watched, fault):
    with Phone(FRAMES[0]) as phone:
        table = watched(phone.address)
        roll = table.ask(Request(CHECK))
        phone.state = fault
        eventually(lambda: table.status.camera == "lost")
        assert "Use software dice" in [choice.label for choice in table.roll(roll.id).choices]
        phone.state = "on"
        eventually(lambda: table.status.camera == "ok")
        phone.play(FRAMES[:1] * 20 + FRAMES)
        eventually(lambda: table.roll(roll.id).state == "resolved")
    assert sorted(table.roll(roll.id).faces[0]) == ["10", "4", "7"]


def test_dice_that_lie_there_when_the_camera_opens_were_not_thrown(watched):
    with Phone(FRAMES[-1]) as phone:
        table = watched(phone.address)
        roll = table.ask(Request(CHECK))
        eventually(lambda: table.roll(roll.id).choices[0].key == "adopt")
    assert table.roll(roll.id).faces == []


def test_old_frames_that_come_first_are_never_read_as_a_throw(tmp_path, reader):
    def frames():
        yield from FRAMES[:1] * 4  # the tray was empty when the driver was last read
        while True:
            time.sleep(0.03)
            yield FRAMES[-1]

    table = make_table(tmp_path)
    table.camera_changed("lost")
    roll = table.ask(Request(CHECK, source="camera"))
    watcher = Watcher(table, reader, sources.Source("a driver with a buffer", frames))
    watcher.start()
    eventually(lambda: table.roll(roll.id).choices[0].key == "adopt")
    watcher.stop()
    assert table.roll(roll.id).faces == []


def test_a_read_that_blocks_for_ever_is_left_behind(tmp_path, reader):
    openings, released = [], threading.Event()

    def frames():
        openings.append(1)
        for count in itertools.count():
            released.wait(None if len(openings) == 1 and count == 10 else 0.03)
            yield FRAMES[0]

    table, states = make_table(tmp_path), []
    table.listen(lambda status: states.append(status.camera))
    watcher = Watcher(table, reader, sources.Source("a driver that hangs", frames))
    watcher.start()
    eventually(lambda: states == ["lost", "ok", "lost", "ok"])
    released.set()
    watcher.stop()
    assert len(openings) == 2


def test_a_video_file_plays_as_a_camera(watched, tmp_path):
    video = cv2.VideoWriter(
        str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 20, (1280, 720)
    )
    for frame in FRAMES[:1] * 30 + FRAMES + FRAMES[-1:] * 40:
        video.write(frame)
    video.release()
    table = watched(str(tmp_path / "a.avi"))
    roll = table.ask(Request(CHECK))
    eventually(lambda: table.roll(roll.id).state == "resolved")
    assert table.roll(roll.id).outcome.values["action_value"] == 1

import itertools
import threading
import time

import cv2
import numpy as np
import pytest

from faceup.camera import slant_file, sources
from faceup.camera.browser import BrowserSource, Sent
from faceup.camera.feed import Feed, Source, drained
from faceup.camera.framing import SET_ASIDE, Framing
from faceup.camera.watcher import Watcher
from faceup.simulator.stage import Stage
from faceup.table.ask import Ask
from faceup.vision import pictures
from faceup.vision.area import ordered
from tests.support.daemon import eventually
from tests.support.phone import THROWS, Phone, frames_of, write_video
from tests.support.table import make_table
from tests.support.tray import PLACES, lying

CHECK = "synergy skill level=5 aptitude=superior"
FRAMES = frames_of(THROWS / "synergy.mp4")


@pytest.fixture
def watched(tmp_path, reader):
    table, watchers = make_table(tmp_path), []

    def watched(name, framing=None):
        watchers.append(Watcher(table, reader, sources.choose(name), framing, watched.kept.append))
        watchers[-1].start()
        return table

    watched.kept = []
    yield watched
    for watcher in watchers:
        watcher.stop()


@pytest.mark.parametrize("fault", ["stalled", "dead"])
def test_a_stream_that_fails_is_lost_and_comes_back_by_itself(watched, fault):
    with Phone(FRAMES[0]) as phone:
        table = watched(phone.address)
        roll = table.ask(Ask(CHECK))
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
        roll = table.ask(Ask(CHECK))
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
    roll = table.ask(Ask(CHECK, source="camera"))
    watcher = Watcher(table, reader, Source("a driver with a buffer", drained(frames)))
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
    watcher = Watcher(table, reader, Source("a driver that hangs", drained(frames)))
    watcher.start()
    eventually(lambda: states == ["lost", "ok", "lost", "ok"])
    released.set()
    watcher.stop()
    assert len(openings) == 2


def test_a_video_file_plays_as_a_camera(watched, tmp_path):
    write_video(tmp_path / "a.avi", FRAMES[:1] * 30 + FRAMES + FRAMES[-1:] * 40, 20)
    table = watched(str(tmp_path / "a.avi"))
    roll = table.ask(Ask(CHECK))
    eventually(lambda: table.roll(roll.id).state == "resolved")
    assert table.roll(roll.id).outcome.values["action_value"] == 1


def test_a_damaged_frame_and_junk_lose_no_throw(watched):
    with Phone(FRAMES[0]) as phone:
        table, states = watched(phone.address), []
        table.listen(lambda news: states.append(table.status.camera))
        roll, half = table.ask(Ask(CHECK)), pictures.jpeg(FRAMES[5])[:9000]
        phone.play([*FRAMES[:1] * 15, *FRAMES[:5], half, b"\r\n--junk\xff\xd9", *FRAMES[5:]])
        eventually(lambda: table.roll(roll.id).state == "resolved")
        assert set(states) == {"ok"}


def test_corners_are_not_stretched_over_a_picture_that_is_turned(watched):
    stage, corners = Stage(np.random.default_rng(0), 960), ((0, 0), (0.3, 0), (0.3, 0.3), (0, 0.3))

    def upright(frames):
        return [cv2.rotate(frame, cv2.ROTATE_90_CLOCKWISE) for frame in frames]

    with Phone(stage.frame()) as phone:
        table = watched(phone.address, Framing(corners))
        phone.play(upright([stage.frame()]))
        eventually(lambda: table.status.complaints == (SET_ASIDE,))
        roll = table.ask(Ask("d10"))
        phone.play(upright([stage.frame()] * 15 + list(stage.throw([lying(7, (0, 0))], frames=4))))
        eventually(lambda: table.roll(roll.id).faces == [["7"]])
        phone.play([stage.frame()])
        eventually(lambda: not table.status.complaints)
        assert watched.kept[-1] == Framing(ordered(corners), (960, 540))


def test_a_mirrored_picture_is_read_and_put_right(watched):
    stage = Stage(np.random.default_rng(0), 960)
    empty, dice = (
        stage.frame(),
        [lying(face, at) for face, at in zip((2, 7, 4), PLACES, strict=False)],
    )
    frames = [cv2.flip(frame, 1) for frame in (*[empty] * 15, *stage.throw(dice, frames=4))]
    with Phone(frames[0]) as phone:
        table = watched(phone.address, Framing(ordered([(0.05, 0), (1, 0), (1, 1), (0.05, 1)])))
        roll = table.ask(Ask("3d10"))
        phone.play(frames)
        eventually(lambda: watched.kept[-1].mirrored)
    assert sorted(table.roll(roll.id).faces[0]) == ["2", "4", "7"]
    assert sorted({x for x, _ in watched.kept[-1].corners}) == [0, 0.95]


def test_a_browsers_gravity_is_the_slant_and_is_kept_for_the_next_run(tmp_path, reader):
    source, table, path = BrowserSource(), make_table(tmp_path), tmp_path / "slant.json"
    watcher = Watcher(table, reader, source, slant_path=path)
    watcher.start()

    def kept():
        source.inbox.receive(Sent(pictures.jpeg(FRAMES[0]), gravity=(10, -35)))
        return slant_file.load(path)

    eventually(kept)
    watcher.stop()
    assert kept().lean == pytest.approx((10, -35), abs=3)
    assert Watcher(table, reader, source, slant_path=path).viewpoint.remembered.lean == kept().lean


def test_the_table_is_told_why_the_tray_never_rests(tmp_path, reader):
    steady, ticks = threading.Event(), itertools.count()

    class InStep(Feed):
        """Drops no frame, and keeps its own time."""

        def next(self, patience):
            tick = next(ticks)
            return np.roll(FRAMES[0], 0 if steady.is_set() else 48 * (tick % 2), axis=1), tick / 10

    table = make_table(tmp_path)
    watcher = Watcher(table, reader, Source("a shaky camera", InStep))
    watcher.start()
    eventually(lambda: "The camera keeps moving" in "".join(table.status.complaints))
    steady.set()
    eventually(lambda: not table.status.complaints)
    watcher.stop()

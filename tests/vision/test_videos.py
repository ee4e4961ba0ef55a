"""Real videos, through `faceup watch` and through the table."""

import json
from itertools import islice

import cv2
import pytest

from faceup.camera import sources
from faceup.table.throws import Throw
from faceup.vision.tracking.watch import Watch
from tests.support import daemon
from tests.support.table import make_table

VIDEOS = {
    "quick-grab.mp4": ["11234"],
    "five-dice.mp4": ["22224"],
    "dim-webcam.mp4": ["3", "2", "46"],
    "moving-camera.avi": [],
}


def shown(dice):
    return "".join(sorted(face if sure else "?" for face, sure in dice))


@pytest.mark.parametrize("name", VIDEOS)
def test_watch_gives_every_throw_and_makes_none_up(photos, name):
    lines = daemon.faceup("watch", photos / "videos" / name, "--json").stdout.splitlines()
    throws = [json.loads(line)["dice"] for line in lines]
    assert [shown((die["face"], die["sure"]) for die in dice) for dice in throws] == VIDEOS[name]


@pytest.mark.parametrize("name", VIDEOS)
@pytest.mark.parametrize("every", [1, 2])
def test_the_table_gets_every_throw_though_a_slow_machine_drops_frames(
    photos, reader, tmp_path, name, every
):
    frames = sources.timed_frames(cv2.VideoCapture(str(photos / "videos" / name)))
    table, throws = make_table(tmp_path), []
    table.listen(lambda news: isinstance(news, Throw) and throws.append(news))
    watch = Watch(reader, *next(frames), glimpsed=table.glimpsed)
    for frame, time in islice(frames, 0, None, every):
        if rest := watch.see(frame, time):
            table.saw(rest)
    assert [shown((die.face, True) for die in each.dice) for each in throws] == VIDEOS[name]
    assert sum(not die.sure for each in throws for die in each.dice) < every

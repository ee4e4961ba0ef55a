"""`faceup watch` and `faceup fairness`, and the Python that matches them."""

import io
import json
import os
import pty
import subprocess

import cv2
import numpy as np
import pytest
from PIL import Image

import faceup
from faceup.simulator.stage import Stage
from faceup.vision import pictures
from tests.support import daemon
from tests.support.phone import Phone, write_video
from tests.support.shapes import GRID, resting


@pytest.fixture(scope="module")
def frames():
    """Two throws. In the second, a 3 seems to stop and then tips over to a 5."""
    stage = Stage(np.random.default_rng(1), 960)
    film = [stage.frame()] * 15
    film += stage.throw([resting("d10", "7", (-40, 0)), resting("d20", "17", (40, 10))], frames=6)
    film += [*film[-1:] * 15, *stage.clear(), *stage.throw([resting("d6", "3", (0, 0))], frames=6)]
    stage.dice = [resting("d6", "5", (12, 3))]
    return film + film[-1:] * 15 + [stage.frame()] * 15


@pytest.fixture(scope="module")
def video(frames, tmp_path_factory):
    return write_video(tmp_path_factory.mktemp("video") / "two throws.avi", frames)


def test_a_file_gives_a_line_for_each_throw_as_it_ended_up_and_the_same_every_time(video):
    said = daemon.faceup("watch", video, "--json").stdout
    first, second = map(json.loads, said.splitlines())
    assert [(die["shape"], die["face"], die["sure"]) for die in first["dice"]] == [
        ("d10", "7", True),
        ("d20", "17", True),
    ]
    assert list(first) == ["time", "dice"]
    assert list(first["dice"][0]) == ["shape", "face", "x", "y", "width", "confidence", "sure"]
    assert first["time"] == pytest.approx(21 / 30, abs=0.07)
    assert [die["face"] for die in second["dice"]] == ["5"]
    assert daemon.faceup("watch", video, "--json").stdout == said
    assert daemon.faceup("watch", video).stdout.splitlines()[0].endswith(" s: d10 7, d20 17")


def test_python_yields_the_same(video):
    assert [[die.face for die in each.dice] for each in faceup.watch(video)] == [["7", "17"], ["5"]]
    assert [die.reason for die in next(faceup.watch(video, "d10")).dice] == [None, "wrong shape"]


def test_a_stream_is_followed_as_it_comes(frames):
    with Phone(frames[0]) as phone:
        words = [*daemon.FACEUP, "watch", phone.address, "--json"]
        with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
            phone.play([pictures.jpeg(frame) for frame in frames[:36]] * 60)  # until it has started
            line = process.stdout.readline()
            process.terminate()
    assert [die["face"] for die in json.loads(line)["dice"]] == ["7", "17"]


def test_a_terminal_shows_how_far_a_long_file_has_got(video):
    code = (
        "import sys, faceup; from faceup.camera.watching import BAR; BAR['delay'] = 0;"
        "BAR['ncols'], BAR['nrows'] = 80, 24; list(faceup.watch(sys.argv[1]))"
    )
    screen, line = pty.openpty()
    subprocess.run([daemon.FACEUP[0], "-c", code, video], stderr=line, check=True)
    assert b"%|" in os.read(screen, 1000)


@pytest.mark.parametrize(
    ("source", "words"),
    [("no such file.mp4", "names no video file"), (__file__, "not a video"), ("browser", "serve")],
)
def test_what_cannot_be_watched_is_refused_at_once(source, words):
    with pytest.raises(faceup.Error, match=words):
        faceup.watch(source)
    for command in ("watch", "fairness"):
        done = subprocess.run([*daemon.FACEUP, command, source], capture_output=True, text=True)
        assert (done.returncode, done.stdout, words in done.stderr) == (2, "", True)


def test_fairness_counts_videos_and_pictures_and_each_file_once(video, tmp_path):
    stage = Stage(np.random.default_rng(1))
    for number, shown in enumerate(["66666666666666123456", "66666666666666234545"]):
        dice = [
            resting("pips", face, at, body="ivory") for face, at in zip(shown, GRID, strict=True)
        ]
        cv2.imwrite(str(tmp_path / f"{number}.JPG"), stage.frame(dice))
    answer = json.loads(
        daemon.faceup("fairness", video, tmp_path, tmp_path / "0.JPG", "--json").stdout
    )
    assert (answer["throws"], [each["dice"] for each in answer["dice"]]) == (
        4,
        ["d6", "d10", "d20"],
    )
    six, ten, _ = answer["dice"]
    assert [each["times"] for each in six["counts"]] == [1, 2, 2, 3, 4, 29]
    assert (six["verdict"], six["pooled"], ten["verdict"]) == ("uneven", True, "too few rolls")
    assert "d6: Uneven" in daemon.faceup("fairness", tmp_path, "--dice", "d6").stdout


def test_read_takes_bytes_and_pillow_images(frames):
    jpeg = cv2.imencode(".jpg", frames[25])[1].tobytes()
    opened = Image.open(io.BytesIO(jpeg))
    for image in (jpeg, bytearray(jpeg), opened, opened.convert("RGBA"), opened.convert("L")):
        assert sorted(die.face for die in faceup.read(image)) == ["17", "7"]
    opened.close()
    for image in (b"", b"not a picture", opened, Image.new("RGB", (0, 0))):
        with pytest.raises(faceup.Error, match="image"):
            faceup.read(image)


def test_a_mirrored_picture_is_read_rightly_by_read_and_roll(tmp_path):
    dice = [resting("d10", face, GRID[6 + at]) for at, face in enumerate("257")]
    cv2.imwrite(
        path := str(tmp_path / "a.jpg"), Stage(np.random.default_rng(1)).frame(dice)[:, ::-1]
    )
    assert daemon.faceup("read", path).stdout.endswith("d10 7, d10 5, d10 2\n")
    assert (
        json.loads(daemon.faceup("roll", "3d10", "--image", path, "--json").stdout)["total"] == 14
    )


def test_read_and_roll_take_the_slant(tmp_path):
    stage = Stage(np.random.default_rng(1), slant=45, azimuth=-90)
    cv2.imwrite(path := str(tmp_path / "a.jpg"), stage.frame([resting("d20", "17", (0, 0))]))
    assert daemon.faceup("read", path, "--slant", "45").stdout.endswith("d20 17\n")
    assert "17" in daemon.faceup("roll", "d20", "--image", path, "--slant", "45").stdout
    assert faceup.roll("d20", image=path, slant=45).total == 17
    with pytest.raises(faceup.Error, match="Give an image"):
        faceup.roll("d20", slant=45)

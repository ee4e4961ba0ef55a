"""Webcams. OpenCV's capture and the system's permission are faked."""

import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from faceup.camera import sources, webcams
from faceup.camera.feed import captured
from faceup.errors import FaceupError
from faceup.vision import pictures
from tests.support.daemon import eventually

LAPTOP, WEBCAM = ("Integrated Camera", 0x5986, 0x2113), ("C270 HD WEBCAM", 0x046D, 0x0825)
GREY, BLACK = np.full((48, 64, 3), 128, np.uint8), np.zeros((48, 64, 3), np.uint8)


class Capture:
    """Gives each of `reads`, and then a grey frame for as long as it is `alive`."""

    def __init__(self, *reads, alive=False):
        self.reads, self.alive, self.settings, self.released = list(reads), alive, {}, False
        self.get, self.set = self.settings.get, self.settings.__setitem__
        self.isOpened = self.grab = lambda: True

    def retrieve(self):
        if self.reads:
            return self.reads.pop(0)
        threading.Event().wait(0.01 * self.alive)
        return (True, GREY) if self.alive else (False, BLACK)

    def release(self):
        self.released = True


@pytest.fixture
def plug(monkeypatch):
    """Sets which cameras the system lists, and notes which numbers are opened."""

    def plug(*cameras, backend=cv2.CAP_V4L2, capture=Capture):
        opened = []
        listed = [
            SimpleNamespace(index=index, name=name, vid=vid, pid=pid)
            for index, (name, vid, pid) in enumerate(cameras)
        ]
        monkeypatch.setattr(webcams, "BACKEND", backend)
        monkeypatch.setattr(webcams, "enumerate_cameras", lambda _: listed)
        monkeypatch.setattr(cv2, "VideoCapture", lambda n, _: opened.append(n) or capture())
        return opened

    return plug


@pytest.mark.parametrize("name", ["1", "c270", "/dev/video1"])
def test_a_camera_is_found_again_by_identity_and_never_replaced_by_another(plug, name):
    plug(LAPTOP, WEBCAM)
    source = sources.recall(sources.choose(name).remembered)
    for cameras, numbers in (((LAPTOP, WEBCAM), [1]), ((WEBCAM, LAPTOP), [0]), ((LAPTOP,), [])):
        opened, feed = plug(*cameras), source.open()
        assert (feed.next(5), opened) == (None, numbers)
    assert feed.trouble == "It is not plugged in."


@pytest.mark.parametrize("name", ["7", "cam", "missing.mp4", "C:\\missing.mp4", "x" * 5000])
def test_a_name_that_fits_no_single_camera_gets_the_list(plug, name):
    assert plug(LAPTOP, WEBCAM) == []
    with pytest.raises(FaceupError, match="1 is C270"):
        sources.choose(name)


def test_a_raspberry_pis_picture_processors_are_not_offered(plug):
    plug(WEBCAM, ("bcm2835-isp-capture0", None, None), ("pispbe-output0", None, None))
    assert list(webcams.listed().values()) == [0]


def test_a_file_that_is_no_video_is_refused(tmp_path):
    (tmp_path / "a.mp4").write_text("nothing")
    with pytest.raises(FaceupError, match="not a video"):
        sources.choose(str(tmp_path / "a.mp4"))


def test_a_failed_read_is_skipped_and_a_timed_out_one_is_no_black_frame():
    capture = Capture((True, GREY), (False, None), (False, BLACK), (True, GREY))
    assert [frame.mean() for frame in captured(capture)] == [128, 128]
    assert capture.released


def test_a_webcams_padded_jpegs_are_decoded_in_silence(plug, capfd):
    padded = np.frombuffer(pictures.jpeg(GREY)[:-2] + bytes(40) + b"\xff\xd9", np.uint8)[None]
    cv2.imdecode(padded, cv2.IMREAD_COLOR)
    assert "Corrupt JPEG" in capfd.readouterr().err
    capture = Capture(*[(True, padded)] * 6, (True, padded[:, :200]))
    plug(WEBCAM, capture=lambda: capture)
    assert sources.choose("0").open().next(5)[0].shape == GREY.shape
    assert (capture.settings[cv2.CAP_PROP_CONVERT_RGB], capfd.readouterr().err) == (0, "")


def test_on_directshow_a_webcam_is_opened_again_only_once_it_is_released(plug):
    captures = []

    def capture():
        assert all(each.released for each in captures)
        captures.append(Capture(alive=True))
        return captures[-1]

    plug(WEBCAM, backend=cv2.CAP_DSHOW, capture=capture)
    first = sources.choose("0").open()
    assert first.next(5)
    with closing(sources.choose("0").open()) as second:
        assert second.next(0.2) is None
        first.close()
        assert second.next(5)
    eventually(lambda: second.released)


@pytest.mark.parametrize("answer", [2, 3])
def test_macos_is_asked_and_its_refusal_is_named(plug, monkeypatch, answer):
    status = [0]

    def ask(_, done):
        threading.Timer(0.1, lambda: (status.append(answer), done(answer == 3))).start()

    device = SimpleNamespace(
        authorizationStatusForMediaType_=lambda _: status[-1],
        requestAccessForMediaType_completionHandler_=ask,
    )
    foundation = SimpleNamespace(AVCaptureDevice=device, AVMediaTypeVideo="vide")
    monkeypatch.setitem(sys.modules, "AVFoundation", foundation)
    opened = plug(WEBCAM, backend=cv2.CAP_AVFOUNDATION, capture=lambda: Capture(alive=True))
    with closing(sources.choose("0").open()) as feed:
        got = bool(feed.next(5))
    expected = (True, [0], "") if answer == 3 else (False, [], webcams.DENIED)
    assert (got, opened, feed.trouble) == expected

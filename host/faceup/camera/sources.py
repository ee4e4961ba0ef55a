"""Where frames come from, by the name that a user gave: a browser, webcam, stream or video."""

import time
from collections.abc import Iterator
from pathlib import Path

import cv2

from faceup.arrays import Picture
from faceup.camera import webcams
from faceup.camera.browser import BROWSER, BrowserSource
from faceup.camera.certificates import Certificates
from faceup.camera.feed import MOST_FAILURES, Frames, Source, drained
from faceup.camera.stream_addresses import is_address
from faceup.camera.streams import stream
from faceup.errors import FaceupError


def choose(text: str, certificates: Certificates | None = None, files: bool = True) -> Source:
    """The source that a user named. Nothing is opened yet, except to vet a video file."""
    if text.lower() == BROWSER:
        return BrowserSource()
    if "://" in text:
        return recall(text, certificates)
    if files and not text.isdecimal() and _is_file(text):
        return _video(Path(text).expanduser())
    cameras = webcams.listed()
    found = [name for name, n in cameras.items() if text in (str(n), f"/dev/video{n}", name)]
    if not found and text and not text.isdecimal():
        found = [name for name in cameras if text.casefold() in name.casefold()]
    if len(found) == 1:
        return recall(found[0])
    if is_address(text):
        return stream(text, certificates or Certificates())
    listed = "; ".join(f"{number} is {identity}" for identity, number in cameras.items())
    shown = "That" if {":", "?", "="} & set(text) else repr(text[:200])  # it may hold a password
    raise FaceupError(
        f"{shown} names no {'video file, no ' if files else ''}address, and no single camera. "
        + (f"Of the cameras here, {listed}." if cameras else "No camera is plugged in.")
    )


def recall(remembered: str, certificates: Certificates | None = None) -> Source:
    """A camera that was chosen before. It need not be there now."""
    if remembered == BROWSER:
        return BrowserSource()
    if "://" in remembered:
        return stream(remembered, certificates or Certificates())
    return webcams.webcam(remembered)


def _is_file(text: str) -> bool:
    try:
        return Path(text).expanduser().is_file()
    except (OSError, RuntimeError):  # too long for a path, or nobody's home
        return False


def timed_frames(video: cv2.VideoCapture) -> Iterator[tuple[Picture, float]]:
    """Each with its time by the file's own clock, which need not tick evenly.

    A damaged frame is skipped.
    """
    rate = video.get(cv2.CAP_PROP_FPS)
    period = 1 / (rate if 1 <= rate <= 240 else 30)
    failures, time = 0, -period
    try:
        while failures < MOST_FAILURES:
            got, frame = video.read()
            failures = 0 if got else failures + 1
            if got:
                stamp = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
                time = stamp if stamp > time else time + period
                yield frame, time
    finally:
        video.release()


def _video(path: Path) -> Source:
    def frames() -> Frames:
        began = None
        for frame, due in timed_frames(cv2.VideoCapture(str(path))):
            began = began or time.monotonic() - due
            time.sleep(max(0, began + due - time.monotonic()))
            yield frame

    if next(frames(), None) is None:
        raise FaceupError(f"{path} is damaged, or is not a video.")
    return Source(f"the video {path.name}", drained(frames), file=path)

"""Webcams: which there are, the system's permission to use one, and its frames."""

import sys
import threading
from collections import defaultdict
from importlib import import_module

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from faceup.camera.feed import OPENING, Frames, Source, captured, drained
from faceup.errors import FaceupError

WANTED_SIZE = (1280, 720)
# A Raspberry Pi lists its picture processors as cameras. OpenCV gets no frame from them, nor from a
# ribbon camera, which needs libcamera.
NO_CAMERAS = ("bcm2835-isp", "bcm2835-codec", "pispbe", "rpivid", "rpi-hevc", "rp1-cfe", "unicam")
BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
MJPEG = cv2.VideoWriter.fourcc(*"MJPG")
CURE = "Check its cable, and close any other program that uses it."
WINDOWS_CURE = "Allow desktop apps under Settings, Privacy & security, Camera."
DENIED = (
    "macOS does not let faceup use the camera. Allow your terminal under System Settings, "
    "Privacy & Security, Camera."
)
UNASKED, ALLOWED = 0, 3  # of AVAuthorizationStatus
ANSWERING = 60  # seconds for a person to answer the system's question

_in_use: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


def listed() -> dict[str, int]:
    """The number that each camera has now, by an identity that outlasts replugging."""
    cameras: dict[str, int] = {}
    for camera in sorted(enumerate_cameras(BACKEND), key=lambda camera: camera.index):
        if camera.name.startswith(NO_CAMERAS):
            continue
        usb = f" [{camera.vid:04x}:{camera.pid:04x}]" if camera.vid and camera.pid else ""
        identity = name = camera.name + usb
        twins = 1
        while identity in cameras:
            twins += 1
            identity = f"{name} #{twins}"
        cameras[identity] = camera.index
    return cameras


def webcam(identity: str) -> Source:
    def frames() -> Frames:
        # Here, and not on the feed's thread, so that nobody stops waiting for a picture meanwhile.
        return _frames(identity, BACKEND != cv2.CAP_AVFOUNDATION or _allowed_by_macos())

    cure = f"{CURE} {WINDOWS_CURE}" if BACKEND == cv2.CAP_DSHOW else CURE
    return Source(identity, drained(frames), identity, cure)


def _allowed_by_macos() -> bool:
    """OpenCV asks too, but waits for the answer only on the main thread."""
    foundation = import_module("AVFoundation")
    device, video = foundation.AVCaptureDevice, foundation.AVMediaTypeVideo
    if device.authorizationStatusForMediaType_(video) == UNASKED:
        answered = threading.Event()
        device.requestAccessForMediaType_completionHandler_(video, lambda _: answered.set())
        answered.wait(ANSWERING)
    return bool(device.authorizationStatusForMediaType_(video) == ALLOWED)


def _frames(identity: str, allowed: bool) -> Frames:
    if not allowed:
        raise FaceupError(DENIED)
    # On DirectShow two openings of one webcam share unlocked state. Elsewhere a read may block for
    # ever, which must not keep the webcam shut once it has been plugged in again.
    turn = _in_use[identity] if BACKEND == cv2.CAP_DSHOW else threading.Lock()
    if not turn.acquire(timeout=OPENING / 2):
        raise FaceupError("It has not been released since it stopped. Plug it in again.")
    try:
        if (number := listed().get(identity)) is None:
            raise FaceupError("It is not plugged in.")
        yield from captured(_opened(number))
    finally:
        turn.release()


def _opened(number: int) -> cv2.VideoCapture:
    capture = cv2.VideoCapture(number, BACKEND)
    # Most webcams manage 720p at full speed only as MJPEG. A driver may ignore all of this.
    # Some back ends take the format only before the size, and some only after.
    capture.set(cv2.CAP_PROP_FOURCC, MJPEG)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])
    capture.set(cv2.CAP_PROP_FOURCC, MJPEG)
    if BACKEND == cv2.CAP_V4L2 and capture.get(cv2.CAP_PROP_FOURCC) == MJPEG:
        capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)  # for `jpegs` to decode
    return capture

"""A camera signs its own certificate, so the first is trusted, and a change is noticed."""

import logging
import re
import socket
import ssl
from contextlib import suppress
from pathlib import Path

from faceup import data_folder
from faceup.errors import FaceupError, StorageError
from faceup.files import replace_text

CHANGED = (
    "Its certificate has changed, so another device may be in its place. No password was sent. "
    "If you have reset or replaced the camera, trust its new certificate under Set-up."
)

log = logging.getLogger(__name__)


class Certificates:
    """By each camera's host and port. Those that can't be saved hold for this run."""

    def __init__(self, data: Path | None = None) -> None:
        self._folder = data_folder.located(data) / data_folder.CAMERA_CERTIFICATES
        self._unsaved: dict[str, str] = {}
        self.changed: dict[str, str] = {}  # what was offered in place of the trusted one

    def check(self, host: str, port: int, offered: bytes | None) -> None:
        place, pem = f"{host}:{port}", ssl.DER_cert_to_PEM_cert(offered or b"")
        if (trusted := self._trusted(place)) is None:
            self._keep(place, pem)
        elif trusted.split() != pem.split():
            self.changed[place] = pem
            raise FaceupError(CHANGED)
        self.changed.pop(place, None)

    def ask_and_check(self, host: str, port: int, patience: float) -> None:
        """For a stream whose connection FFmpeg makes, and does not show to us."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        with (
            socket.create_connection((host, port), patience) as line,
            context.wrap_socket(line, server_hostname=host) as secure,
        ):
            self.check(host, port, secure.getpeercert(True))

    def trust(self, place: str) -> None:
        """The one that was last offered there."""
        if pem := self.changed.pop(place, None):
            self._keep(place, pem)

    def _trusted(self, place: str) -> str | None:
        with suppress(FileNotFoundError, NotADirectoryError):
            return self._unsaved.get(place) or self._path(place).read_text("latin-1")
        return None

    def _keep(self, place: str, pem: str) -> None:
        self._unsaved[place] = pem
        try:
            replace_text(self._path(place), pem)
            self._unsaved.pop(place, None)
        except StorageError as error:
            log.error("%s The camera's certificate is known only until faceup stops.", error)

    def _path(self, place: str) -> Path:
        name = re.sub(r"[^\w.-]", "_", place)
        return self._folder / f"{name}.pem"

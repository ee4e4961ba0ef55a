"""Messages as checksummed lines, and a log of lines that are none. See docs/protocol.md."""

import logging
import re
from dataclasses import dataclass
from zlib import crc32

VERSION = 1
LONGEST_LINE = 253  # without its ending

_LINE = re.compile(rb"#([ -~]+)\*([0-9a-f]{8})")
QUIET_SECONDS = 30.0

log = logging.getLogger(__name__)

_SIGNS = {
    b">>>": "the board is at MicroPython's prompt. If it is the box, replug it or flash it",
    b"Traceback": "the firmware has crashed, and should restart by itself",
    b"MicroPython v": "the board has restarted",
    b"MPY:": "the board has restarted",
    b"AT+": "another program, probably ModemManager, is probing the port",
}


@dataclass(frozen=True)
class Noise:
    """A line that is no message."""

    line: bytes


def frame(message: str) -> bytes:
    # The "#" makes the line a comment, should it reach MicroPython's prompt.
    body = message.encode("ascii")
    line = b"#%b*%08x" % (body, crc32(body))
    if _read(line) != message:
        raise ValueError(f"not a short, printable message: {message!r}")
    return line + b"\r\n"


class LineReader:
    def __init__(self) -> None:
        self._rest = b""

    def feed(self, data: bytes) -> list[str | Noise]:
        *lines, rest = re.split(rb"[\r\n]", self._rest + data)
        self._rest = rest[: LONGEST_LINE + 1]
        return [_read(line[: LONGEST_LINE + 1]) for line in lines if line]


def _read(line: bytes) -> str | Noise:
    match = _LINE.fullmatch(line)
    if match and len(line) <= LONGEST_LINE and int(match[2], 16) == crc32(match[1]):
        return match[1].decode()
    return Noise(line)


class NoiseLog:
    def __init__(self, place: str) -> None:
        self._place = place
        self._quiet_until = float("-inf")
        self._unreported = 0

    def note(self, line: bytes, now: float) -> None:
        if now < self._quiet_until:
            self._unreported += 1
            return
        causes = (cause for sign, cause in _SIGNS.items() if sign in line)
        cause = next(causes, "if this goes on, try another cable")
        more = f" and {self._unreported} more before it" if self._unreported else ""
        shown = ascii(line[:60].decode("latin-1"))
        log.warning("Ignored a line of noise from %s (%s%s): %s.", self._place, shown, more, cause)
        self._quiet_until, self._unreported = now + QUIET_SECONDS, 0

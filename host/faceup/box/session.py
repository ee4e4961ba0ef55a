"""The host's end of the conversation with one box. Bytes and time go in; bytes come out."""

import logging
import re
import time
from collections import deque
from collections.abc import Callable

from faceup.box.documents import Document
from faceup.box.requests import Requests
from faceup.box.summary import Summary
from faceup.box.table_access import TableAccess
from faceup.box.wire import VERSION, LineReader, Noise, NoiseLog, frame

HELLO_SECONDS = 1.0
SILENCE_SECONDS = 6.0
FRESH_BEATS = 50  # a beat is a tenth of a second

log = logging.getLogger(__name__)

# Each may be followed by words that a later box adds.
BOX = re.compile(r"box (\d+) (\w{1,32}) (\w{1,32})(?: .*)?")
_GOT = re.compile(r"got (\w+) (\S+) (\d+)(?: .*)?")
_PICK = re.compile(r"pick (\S+) (\S+)(?: .*)?")
_REQUEST = re.compile(r"(\w+) (\d+) (\w+)\.(\d{1,9})( .*)?")


class Session:
    """Use from one thread at a time. `wake` is called, on any thread, when a step is due early."""

    def __init__(
        self,
        table: TableAccess,
        noise: NoiseLog,
        now: float,
        wake: Callable[[], None] = lambda: None,
        wall_clock: Callable[[], float] = time.time,
    ) -> None:
        self.ready = False  # whether the box has had its menu, so that Roll works
        self.shared = True  # whether it is the table's only box
        self._table = table
        self._noise = noise
        self._wake = wake
        self._wall_clock = wall_clock
        self._reader = LineReader()
        self._output: list[str] = []
        self._hello_due = self._heard = now
        self._version = VERSION
        self._requests: Requests | None = None
        self._documents: dict[str, Document] = {}
        self._changes: deque[Summary] = deque()
        self._stirred = False  # by a throw, or a change of the scene
        self._unfollow = table.follow(self._hear, self._stir)

    @property
    def name(self) -> str | None:
        """The box's, once it has answered."""
        return self._requests.name if self._requests else None

    def step(self, received: bytes, now: float) -> bytes:
        """Take what the box has sent, if anything, and give what to send to it."""
        self._publish(now)
        for line in self._reader.feed(received):
            if isinstance(line, Noise):
                self._noise.note(line.line, now)
            else:
                self._take(line, now)
        if received:
            self._publish(now)
        if now >= self._hello_due:
            self._hello_due = now + HELLO_SECONDS
            self._output.append(f"hello {VERSION} {self._beat()}")
        output, self._output = self._output, []
        return b"".join(frame(message) for message in dict.fromkeys(output))

    def silent(self, now: float) -> bool:
        return now - self._heard > SILENCE_SECONDS

    def close(self) -> bytes:
        """Stop following the table, and give the last bytes to send."""
        self._unfollow()
        return frame("bye") if self._requests else b""

    def _hear(self, roll: Summary) -> None:
        self._changes.append(roll)
        self._wake()

    def _stir(self) -> None:
        self._stirred = True
        self._wake()

    def _beat(self) -> int:
        # A monotonic clock stops while a laptop sleeps, and a request would stay fresh all night.
        return int(10 * self._wall_clock())

    def _take(self, message: str, now: float) -> None:
        if match := BOX.fullmatch(message):
            self._meet(int(match[1]), match[2], match[3], now)
        elif not self._requests:
            return
        elif match := _GOT.fullmatch(message):
            self._continue(match[1], match[2], int(match[3]))
        elif match := _PICK.fullmatch(message):
            self._requests.preview(match[1], match[2])
        elif match := _REQUEST.fullmatch(message):
            # A request that lay in a buffer may have been given up; if not, it will come again.
            fresh = 0 <= self._beat() - int(match[2]) <= FRESH_BEATS
            if fresh and match[3] == self._requests.boot:
                self._requests.answer(int(match[4]), match[1], (match[5] or "").split(), now)
                self._documents.pop("table", None)  # a repeat means that the answer was lost

    def _meet(self, version: int, name: str, boot: str, now: float) -> None:
        if version != VERSION:
            if version != self._version:
                log.warning(
                    "Box %s speaks protocol %d, and this faceup speaks %d. "
                    "Stop faceup serve, and run faceup flash.",
                    *(name, version, VERSION),
                )
            self._version = version
            return
        self._heard = now
        if not self._requests or (name, boot) != (self._requests.name, self._requests.boot):
            self._requests, self._documents = Requests(self._table, name, boot, now), {}
        self._requests.look_again(self.shared)
        # The box is about to say what it holds, which may be all of this.
        self._documents = self._requests.documents(now) | self._documents

    def _publish(self, now: float) -> None:
        changes = [self._changes.popleft() for _ in range(len(self._changes))]
        if not self._requests:
            return
        stirred, self._stirred = self._stirred, False
        self._requests.hear(changes, now)
        if changes or stirred:
            self._requests.look_ahead()
        for name, document in self._requests.documents(now).items():
            if document != self._documents.get(name):
                self._documents[name] = document
                self._send_part(name, 0)

    def _continue(self, name: str, stamp: str, count: int) -> None:
        if document := self._documents.get(name):
            held = count if stamp == document.stamp else 0
            self.ready |= name == "menu" and held == len(document.parts)
            self._send_part(name, held)

    def _send_part(self, name: str, index: int) -> None:
        document = self._documents[name]
        if index < (total := len(document.parts)):
            part = document.parts[index]
            self._output.append(f"part {name} {document.stamp} {index} {total} {part}")

"""The on-screen box: the real firmware and the real host session, with no cable between."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from faceup.box.session import HELLO_SECONDS, Session
from faceup.box.table_access import TableAccess
from faceup.box.wire import NoiseLog
from faceup.errors import FaceupError
from faceup.simulator.virtual_firmware import boot_firmware

ACTIONS = ("roll", "left", "right", "push", "back")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Screen:
    pixels: bytes  # pixel (x, y) is bit y % 8 of byte 128 * (y // 8) + x
    text: tuple[str, ...]
    light: str  # off, waiting, asking, success, critical, failure, draw or trouble
    dim: bool


class VirtualBox:
    """Safe to call from any thread."""

    def __init__(self, table: TableAccess) -> None:
        self._table = table
        self._box = boot_firmware("screen", secrets.token_hex(6))
        self._session: Session | None = None
        self._listeners: list[Callable[[Screen], None]] = []
        self._lock = threading.RLock()
        self._woken = threading.Event()
        self._thread = threading.Thread(target=self._run, name="virtual-box", daemon=True)
        self._ticked_ms = int(1000 * time.monotonic())
        self._redraw()

    def start(self) -> None:
        """The menu is on the screen when this returns."""
        with self._lock:
            noise = NoiseLog("the on-screen box")
            self._session = Session(self._table, noise, time.monotonic(), self._woken.set)
            self._exchange()
        self._thread.start()

    def stop(self) -> None:
        with self._lock:
            if self._session:
                self._box.receive(self._session.close())
                self._session = None
                self._redraw()
        self._woken.set()
        if self._thread.is_alive():
            self._thread.join()

    def act(self, action: str) -> None:
        """The table has answered, and the screen shows it, when this returns."""
        if action not in ACTIONS:
            raise FaceupError(f"The box cannot do {action!r}. It knows {', '.join(ACTIONS)}.")
        with self._lock:
            self._exchange()  # catch up, in case the computer has been asleep
            self._box.act(action)
            self._exchange()

    def screen(self) -> Screen:
        return self._screen

    def follow(self, listener: Callable[[Screen], None]) -> Callable[[], None]:
        """Hear of each new screen, in order, until the returned function is called.

        The listener runs on whichever thread made the change, and must not block.
        """
        # No lock here: an event loop may call this while the table is writing its journal.
        self._listeners.append(listener)

        def unfollow() -> None:
            if listener in self._listeners:
                self._listeners.remove(listener)

        return unfollow

    def _run(self) -> None:
        while self._session:
            self._woken.wait(HELLO_SECONDS)
            self._woken.clear()
            try:
                with self._lock:
                    self._exchange()
            except Exception:
                log.exception("The on-screen box failed, and carries on.")

    def _exchange(self) -> None:
        """Let the two ends talk until neither has more to say."""
        if not self._session:
            return
        now = time.monotonic()
        self._box.tick(int(1000 * now) - self._ticked_ms)
        self._ticked_ms = int(1000 * now)
        said = self._box.take_output()
        while True:
            self._box.receive(self._session.step(said, now))
            if not (said := self._box.take_output()):
                break
        self._redraw()

    def _redraw(self) -> None:
        if self._box.redraw():
            box = self._box
            self._screen = Screen(bytes(box.pixels), tuple(box.text), box.light, box.dim)
            for listener in tuple(self._listeners):
                listener(self._screen)

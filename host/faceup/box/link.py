"""Keeps the table joined to its boxes as they are plugged in and out, with a thread for each."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import serial

from faceup.box.ports import Finder, ListPorts, Port, open_port, system_ports
from faceup.box.session import Session
from faceup.box.table_access import TableAccess
from faceup.box.wire import NoiseLog
from faceup.errors import FaceupError

SCAN_SECONDS = 1.0
READ_SECONDS = 0.04  # the longest that news of a roll waits for the port's read to return
RETRY_SECONDS = 1.0
LONGEST_RETRY_SECONDS = 30.0

log = logging.getLogger(__name__)


class Connection:
    """Makes one attempt for each `attempt()`, so that the port's identity is checked between."""

    def __init__(
        self, table: TableAccess, port: Port, named: bool, on_answer: Callable[[Port], None]
    ) -> None:
        self.connected: str | None = None  # the box's name
        self.shared = True  # whether it is the table's only box
        self._table = table
        self._port = port
        self._named = named
        self._on_answer = on_answer
        self._noise = NoiseLog(port.device)
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None
        self._complaint = ""
        self._was_a_box = False
        self._pause = RETRY_SECONDS
        self._next_attempt = float("-inf")

    def attempt(self) -> None:
        """Open the port, unless it is open or resting after a failure."""
        if (self._thread and self._thread.is_alive()) or time.monotonic() < self._next_attempt:
            return
        self._thread = threading.Thread(target=self._run, name="box-port", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread:
            self._thread.join()

    def _run(self) -> None:
        device = self._port.device
        try:
            line = open_port(device, READ_SECONDS)
        except FaceupError as error:
            self._complain(str(error))
            return
        try:
            self._talk(line)
        except OSError as error:
            self._complain(f"Lost {device} ({error}). Check the cable; faceup keeps looking.")
        except Exception:
            log.exception("The link to %s failed, and will start again.", device)
        finally:
            # Linux's close() waits up to 30 s for bytes that a dead board will never take.
            with suppress(Exception):
                if line.out_waiting:
                    line.reset_output_buffer()
            with suppress(OSError):
                line.close()
            self._next_attempt = time.monotonic() + self._pause
            self._announce(None)

    def _talk(self, line: serial.Serial) -> None:
        session = Session(self._table, self._noise, time.monotonic())
        try:
            received = b""
            while not self._stopping.is_set():
                now, session.shared = time.monotonic(), self.shared
                if output := session.step(received, now):
                    line.write(output)
                self._announce(session.name if session.ready else None)
                if session.silent(now):
                    self._give_up()
                    return
                received = line.read(1)
                received += line.read(line.in_waiting)
        finally:
            farewell = session.close()
        if farewell:
            line.write(farewell)
            time.sleep(READ_SECONDS)  # flush() has no time limit

    def _give_up(self) -> None:
        if self._was_a_box:
            self._complain(f"The box on {self._port.device} has stopped answering. Replug it.")
            return
        if not self._named:
            # Probably someone else's Pico: keep off its port for longer each time.
            self._pause = min(4 * self._pause, LONGEST_RETRY_SECONDS)
        self._complain(
            f"No box answers on {self._port.device}. "
            "If that is the box, stop faceup serve and run faceup flash."
        )

    def _announce(self, name: str | None) -> None:
        if name == self.connected:
            return
        if self.connected:
            self._table.box_changed(self.connected, False)
        self.connected = name
        if name:
            self._was_a_box, self._pause, self._complaint = True, RETRY_SECONDS, ""
            self._on_answer(self._port)
            log.info("Box %s is on %s.", name, self._port.device)
            self._table.box_changed(name, True)

    def _complain(self, complaint: str) -> None:
        if complaint != self._complaint:
            log.warning("%s", complaint)
        self._complaint = complaint


class BoxLink:
    """Each of `ports` is a serial port's name, or "auto" for every box that is plugged in."""

    def __init__(
        self, table: TableAccess, *ports: str, list_ports: ListPorts = system_ports
    ) -> None:
        self._table = table
        self._finders = {name: Finder(name, list_ports) for name in ports}
        self._connections: dict[Port, Connection] = {}
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="box-link", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._tend({p: name for name, f in self._finders.items() for p in f.candidates()})
            except (OSError, TypeError, ValueError) as error:
                # pyserial trips over a device that is unplugged while it is being listed.
                log.debug("Could not list the serial ports: %s", error)
            self._stopping.wait(SCAN_SECONDS)
        self._tend({})

    def _tend(self, ports: dict[Port, str]) -> None:
        for port in self._connections.keys() - ports.keys():
            self._connections.pop(port).stop()
        for port, name in ports.items():
            if port not in self._connections:
                self._connections[port] = Connection(
                    self._table, port, name != "auto", self._finders[name].remember
                )
            self._connections[port].attempt()
        boxes = sum(bool(each.connected) for each in self._connections.values())
        for each in self._connections.values():
            each.shared = boxes < 2

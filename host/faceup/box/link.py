"""Keeps the table joined to its real boxes, as they are plugged in and pulled out."""

import logging
import threading

from faceup.box.connection import Connection
from faceup.box.ports import Finder, ListPorts, Port, system_ports
from faceup.box.table_access import TableAccess

SCAN_SECONDS = 1.0

log = logging.getLogger(__name__)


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

"""What the daemon does by the clock."""

import logging
import threading
import time

from faceup.errors import FaceupError
from faceup.journal.journal import Journal
from faceup.settings import SettingsFile
from faceup.table.table import Table

TICK = 5  # seconds
DAY = 24 * 60 * 60

log = logging.getLogger(__name__)


class Housekeeping:
    def __init__(self, table: Table, journal: Journal, settings: SettingsFile) -> None:
        self._table, self._journal, self._settings = table, journal, settings
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="housekeeping", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()
        self._settings.catch_up()

    def _run(self) -> None:
        self._table.own_dice.known().prepare()
        while not self._stopping.wait(TICK):
            try:
                self._journal.catch_up()
                self._settings.catch_up()
                self._table.tick()
                if days := self._settings.now.photo_days:
                    self._journal.forget_photos(time.time() - days * DAY)
            except FaceupError as error:
                log.error("%s", error)

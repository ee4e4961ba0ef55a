"""What the daemon does by the clock, and the settings that the game master changes in play."""

import logging
import threading
import time

from faceup.errors import FaceupError, StorageError
from faceup.journal.buffered import BufferedJournal
from faceup.journal.settings import SettingsFile, secret
from faceup.table.table import Table

TICK = 5  # seconds
DAY = 24 * 60 * 60

log = logging.getLogger(__name__)


class Housekeeping:
    def __init__(self, table: Table, journal: BufferedJournal, settings: SettingsFile) -> None:
        self._table, self._journal, self._settings = table, journal, settings
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="housekeeping", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    @property
    def photo_days(self) -> int | None:
        return self._settings.now.photo_days

    @property
    def trouble(self) -> str:
        return self._settings.trouble

    def keep_photos(self, days: int | None) -> None:
        self._change(photo_days=days)
        self._forget_photos()

    def renew_players(self) -> None:
        self._change(players_secret=secret())

    def _change(self, **values: object) -> None:
        self._settings.change(**values)
        if self.trouble:
            raise StorageError(f"That holds only until faceup stops. {self.trouble}")

    def _run(self) -> None:
        while not self._stopping.wait(TICK):
            try:
                self._journal.catch_up()
                self._table.tick()
                self._forget_photos()
            except FaceupError as error:
                log.error("%s", error)

    def _forget_photos(self) -> None:
        # Settings that can't be read may have asked for longer than the default.
        if self.photo_days and self._settings.readable:
            self._journal.forget_photos(time.time() - self.photo_days * DAY)

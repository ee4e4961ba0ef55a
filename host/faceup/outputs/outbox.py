"""Keeps an output up to date with the journal, from a thread, so that play never waits for it.

Its place, and what it has posted, are among the journal's states. This is a stored format.
"""

import hashlib
import json
import logging
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, replace

from faceup.errors import FaceupError, StorageError
from faceup.outputs.output import GoneError, Output, RefusedError, RetryError, UnansweredError
from faceup.settings import SettingsFile
from faceup.table.record import Record
from faceup.table.table import Table

FIRST_RETRY, SLOWEST_RETRY = 0.5, 30  # seconds
UNREMARKED_PAUSE = 10  # a shorter rate limit is no trouble
NOT_ENDED = 2**62  # a pause's last event
LAST_ANSWER = 5  # how long a stop waits for one that is on its way
KEPT = "Rolls are kept, and posted in order as soon as they can be."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Cursor:
    after: int = 0  # the last event of the public's series that is dealt with
    gone: str = ""  # the digest of an address at which there was nothing
    # The events after one id and up to another, for each time when no address was set.
    pauses: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class Post:
    """What the service has of one roll."""

    message: str | None = None  # its id
    digest: str = ""  # of what it says; empty while that is unknown
    unanswered: bool = False  # an earlier copy may stand, whose id is unknown
    deleted: bool = False


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class Channel:
    """One address's posts."""

    def __init__(self, table: Table, name: str, output: Output) -> None:
        self._table, self._journal, self.output = table, table.journal, output
        self._name = f"{name} {digest(output.channel)}"
        kept = self._journal.state(self._name, Cursor) or Cursor()
        self.cursor = replace(kept, after=min(kept.after, table.ledger.last_event.public))
        self.to_check, self.confirmed = True, False

    @property
    def gone(self) -> bool:
        return self.cursor.gone == digest(self.output.address)

    def move(self, **changes: object) -> None:
        self.cursor = replace(self.cursor, **changes)  # type: ignore[arg-type]
        self._journal.append(states={self._name: self.cursor})

    def take_next(self, photos: bool) -> bool:
        """Deals with one event, if there is one. After a RetryError that event is still next."""
        for event in [] if self.gone else self._journal.events(self.cursor.after, False, 1):
            for first, last in self.cursor.pauses:
                if first < event.event.public <= last:
                    self.cursor = replace(self.cursor, after=last)
                    return True
            try:
                if isinstance(event, Record) and (post := self._post_for(event)):
                    self._update(event.roll.id, post, photos)
                    self.move(after=event.event.public)
            except RefusedError:
                self.move(after=event.event.public)
                raise
            self.cursor = replace(self.cursor, after=event.event.public)
            return True
        return False

    def _post_for(self, record: Record) -> Post | None:
        """None for a roll that has no outcome yet, or had one before the address was given."""
        if post := self._journal.state(f"{self._name} {record.roll.id}", Post):
            return None if post.deleted else post
        revisions = self._journal.revisions(record.roll.id) if _has_open_outcome(record) else []
        first = next(filter(_has_open_outcome, revisions), None)
        return Post() if first and first.roll.revision == record.roll.revision else None

    def _update(self, number: int, post: Post, photos: bool) -> None:
        roll = self._table.view(number)  # the latest, so that nothing is posted that is known wrong
        message = self.output.message(roll, post.unanswered)
        photo = roll["photo"] if photos and roll["outcome"] else None
        if (says := digest(json.dumps([message, photo]))) == post.digest:
            return
        # What holds if no answer comes, or if faceup is killed before it does.
        after = replace(post, digest="", unanswered=post.unanswered or not post.message)
        self._journal.append(states={(name := f"{self._name} {number}"): after})
        try:
            sent = self.output.send(message, self._journal.photo(photo or ""), post.message or "")
            self.confirmed = True
            after = replace(post, message=sent, digest=says, deleted=sent is None)
        except FaceupError as error:
            after = after if isinstance(error, UnansweredError) else post
            raise
        finally:
            self._journal.append(states={name: after})


def _has_open_outcome(record: Record) -> bool:
    known = record.seen(game_master=False)
    return bool(known and known.roll.outcome)


class Outbox:
    def __init__(
        self, name: str, kind: type[Output], table: Table, settings: SettingsFile, given: str | None
    ) -> None:
        """`given` is an address, or "none", in place of the remembered one."""
        self._name, self._kind, self._table, self._settings = name, kind, table, settings
        self._news, self._stopping = threading.Event(), False
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._channel: Channel | None = None
        self._retry, self._retry_at, self._refusal, self.trouble = 0.0, 0.0, "", ""
        text = getattr(settings.now, name) if given is None else given
        try:
            self._use(kind(text) if text and text.lower() != "none" else None)
        except StorageError as error:
            self._report(f"{error} Nothing is posted to {kind.TITLE}.")
        table.listen(lambda _: self._news.set())

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping = True
        self._news.set()
        self._thread.join(LAST_ANSWER)

    def connect(self, address: str | None) -> None:
        """Posts to this address from now on, with what the last one did not get; or to none."""
        self._use(None if address is None else self._kind(address))
        self._settings.change(**{self._name: address and address.strip()})

    def show_photos(self, photos: bool) -> None:
        self._settings.change(**{f"{self._name}_photos": photos})
        self._report(self.trouble)

    def check_again(self) -> None:
        """The address may have been deleted since anything was sent to it."""
        if channel := self._channel:
            channel.to_check = True
            self._news.set()

    def test(self) -> None:
        """Sends a test message, and raises whatever is wrong."""
        if not (channel := self._channel):
            raise FaceupError(f"Paste an address for {self._kind.TITLE} first.")
        try:
            if channel.gone:
                raise GoneError(self._kind.GONE)
            channel.output.send(self._kind.TEST)
        except GoneError as error:
            self._failed(channel, error)
            raise
        channel.confirmed = True
        self._start_afresh("")

    @property
    def _photos(self) -> bool:
        return bool(getattr(self._settings.now, f"{self._name}_photos"))

    def _use(self, output: Output | None) -> None:
        table, in_use, old = self._table, digest(output.channel) if output else "", self._channel
        with table.lock:
            if not old or not output or old.output.address != output.address:
                channel = Channel(table, self._name, output) if output else None
                if (before := table.journal.state(self._name, str) or "") != in_use:
                    self._hand_over(before, channel)
                    table.journal.append(states={self._name: in_use})
                self._channel = channel
            self._start_afresh(self._kind.GONE if self._channel and self._channel.gone else "")

    def _hand_over(self, before: str, channel: Channel | None) -> None:
        """What is still to be posted goes to the next address. With none, it is kept for later."""
        journal, now = self._table.journal, self._table.ledger.last_event.public
        kept = journal.state(f"{self._name} {before}", Cursor)
        owed = self._channel.cursor if self._channel else kept or Cursor(now)
        pauses = tuple((first, min(last, now)) for first, last in owed.pauses if last > owed.after)
        if channel:
            channel.move(after=owed.after, pauses=pauses)
        else:
            paused = Cursor(owed.after, pauses=(*pauses, (now, NOT_ENDED)))
            journal.append(states={f"{self._name} ": paused})

    def _start_afresh(self, trouble: str) -> None:
        self._retry, self._retry_at, self._refusal = 0, 0, ""
        self._report(trouble)
        self._news.set()

    def _run(self) -> None:
        while True:
            self._news.clear()
            if self._stopping:
                return
            if (pause := self._retry_at - time.monotonic()) > 0:
                self._news.wait(pause)
            elif not self._channel or not self._take_next(self._channel):
                self._news.wait()

    def _take_next(self, channel: Channel) -> bool:
        """Whether there may be more to do."""
        try:
            if not channel.take_next(self._photos):
                if channel.gone or not channel.to_check:
                    return False
                channel.to_check = False
                channel.confirmed = channel.output.check()
        except FaceupError as error:
            self._failed(channel, error)
        else:
            if channel is self._channel:
                self._retry = 0
                self._report(self._refusal)
        return True

    def _failed(self, channel: Channel, error: FaceupError) -> None:
        with self._table.lock:
            if channel is not self._channel:
                return
            if isinstance(error, GoneError):
                with suppress(StorageError):  # it holds for this run all the same
                    channel.move(gone=digest(channel.output.address))
                self._report(str(error))
            elif isinstance(error, RefusedError):  # this stays up, as the next roll would clear it
                self._refusal = (
                    f"A roll is missing from {self._kind.TITLE}, or out of date. {error}"
                )
                self._report(self._refusal)
            else:
                asked = error.seconds if isinstance(error, RetryError) else 0
                self._retry = 0 if asked else min(SLOWEST_RETRY, 2 * self._retry or FIRST_RETRY)
                self._retry_at = time.monotonic() + (asked or self._retry)
                self._report(self._refusal if 0 < asked < UNREMARKED_PAUSE else f"{error} {KEPT}")

    def _report(self, trouble: str) -> None:
        with self._table.lock:
            if trouble and trouble != self.trouble:
                log.warning("%s", trouble)
            self.trouble = trouble
            channel = self._channel
            status = {
                "connected": bool(channel),
                "confirmed": bool(channel and channel.confirmed and not channel.gone),
                "photos": self._photos,
                "trouble": trouble,
            }
            self._table.report(outputs={**self._table.status.outputs, self._name: status})

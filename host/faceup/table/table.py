"""The table: takes requests, answers and throws one at a time, and tells everyone the result."""

import secrets
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from typing import Literal

from faceup.campaign.store import CampaignStore
from faceup.dice.standard import DiceSet
from faceup.engine.faces import parse_faces
from faceup.errors import FaceupError, NotAllowedError, OutOfDateError, UnknownRollError
from faceup.fight.scene import Scene
from faceup.table import (
    consequences,
    corrections,
    groups,
    photographed_dice,
    pools,
    secrecy,
    states,
    thrown_dice,
)
from faceup.table.events import EventCounter
from faceup.table.ledger import Ledger
from faceup.table.queue import ADOPT, CANCEL, DECLINE, SKIP, SOFTWARE, Queue
from faceup.table.records import Records, Search
from faceup.table.request import Request, Standing
from faceup.table.roll import Roll
from faceup.table.scenes import Scenes
from faceup.table.secrecy import TABLE, Rights
from faceup.table.throws import Glimpse, SeenDie, Throw
from faceup.table.tray import OwnDiceSource, Rest, TrayDie
from faceup.table.views import described

Link = Literal["ok", "lost", "none"]
LONGEST_WAIT = 30 * 60
MOST_OPEN = 100
UNDO_GRACE = 60  # seconds in which a player may still undo, though another has rolled
TOO_LATE = "You have no roll that you may still undo. Ask the game master."


@dataclass(frozen=True)
class Status:
    camera: Link = "none"
    box: Link = "none"
    simulated: bool = False
    complaints: tuple[str, ...] = ()  # about the camera's picture
    unsaved: str = ""  # why rolls are not being kept
    standing: Standing | None = None


News = Roll | Status | Throw | Glimpse | Scene


class Table:
    """Safe to call from any thread. Rolls come out whole: `secrecy` is for the caller to apply."""

    def __init__(
        self,
        journal: Records,
        dice_store: OwnDiceSource,
        sheets: CampaignStore,
        clock: Callable[[], float] = time.time,
        simulated: bool = False,
    ) -> None:
        self.journal, self.dice_store, self.sheets = (
            journal,
            dice_store,
            sheets,
        )
        self.status = Status(simulated=simulated, standing=states.standing(journal))
        self.scenes, self._campaign = (
            Scenes(journal, self.sheets),
            self.sheets.now().roster.campaign,
        )
        self._clock = clock
        self._lock = threading.RLock()
        self._listeners: list[Callable[[News], None]] = []
        waiting = journal.still_open()
        self.queue = Queue.of(roll for roll in waiting if roll.playable)
        self.latest = next(iter(journal.newest(Search(1))), None)  # never a wholly hidden one
        self._boxes: set[str] = set()
        self.events = EventCounter(journal.last_event())
        self.ledger = Ledger(journal, self.events)
        self.unasked: Throw | None = None  # the last throw, until a roll takes it or follows it
        self.glimpse = Glimpse()
        self._tray_since = clock()
        for roll in waiting:
            if not roll.playable:
                self._commit(corrections.voided(roll, "Its game is no longer installed."))
        self.tick()

    def ask(self, request: Request) -> Roll:
        """A request may make several rolls. This is the first, and the others follow its id."""
        with self._lock:
            if (key := request.vetted_key) and (earlier := self.journal.keyed(key)):
                if earlier.hidden is True and not request.rights.game_master:
                    raise NotAllowedError("That key is taken. Use another.")
                return earlier
            first, *others = rolls = self._new_rolls(request)
            self._make_room(rolls)
            if request.throw is None:
                return self._commit(*rolls)
            rest, dice = self.ledger.unused(request.throw)
            if request.rights.player is not None and request.throw != self.ledger.last_id:
                raise NotAllowedError("A player may use only the last throw.")
            name = secrets.token_hex(12)
            thrown = thrown_dice.seen(first, rest, dice, name, self.dice_store)
            if len(thrown.ignored) == len(dice):
                raise FaceupError(f"Those are not this check's dice. {pools.what_to_throw(first)}.")
            return self._commit(thrown, *others, photos={name: rest.photo()})

    def ask_together(self, requests: Sequence[Request]) -> list[Roll]:
        """One group of rolls, from requests that make one each."""
        with self._lock:
            first = self.journal.next_id()
            rolls = [self._new_rolls(each, at)[0] for at, each in enumerate(requests)]
            self._make_room(rolls)
            self._commit(*(replace(roll, group=first) for roll in rolls))
            return [self.roll(roll.id) for roll in rolls]

    def set_scene(self, scene: Scene) -> None:
        """Of the campaign in use."""
        self.set_scenes({self.sheets.now().roster.campaign: scene})

    def set_scenes(self, scenes: dict[str, Scene]) -> None:
        """By the names of their campaigns."""
        with self._lock:
            if changed := {name: s for name, s in scenes.items() if s != self.scenes.of(name)}:
                self.journal.append([], {}, states.of_scenes(changed))
            self._show_scenes(scenes)

    def fitting(self, request: Request) -> Roll | None:
        """The one roll that a request would make, if its throw is just the dice that it wants."""
        with self._lock:
            try:
                roll, *others = self._new_rolls(request)
                rest, dice = self.ledger.unused(request.throw or 0)
                thrown = thrown_dice.seen(roll, rest, dice, "", self.dice_store)
            except FaceupError:
                return None
            return roll if not others and thrown_dice.fits(roll, thrown, len(dice)) else None

    def stand(self, request: Request | None, rights: Rights = TABLE) -> None:
        """Sets the standing check, or ends it."""
        with self._lock:
            now, player = self.status.standing, rights.player
            if now and player is not None and player.casefold() != now.who.casefold():
                raise NotAllowedError(f"{now.title} is standing, and is not yours to end.")
            standing = self._standing(request) if request else None
            self.journal.append([], {}, states.of_standing(standing))
            self._set_status(replace(self.status, standing=standing))

    def preview(self, request: Request) -> list[Roll]:
        """The rolls that a request would make, before any die is thrown. Nothing changes."""
        return list(map(described, self._new_rolls(replace(request, source="typed", faces=None))))

    def answer(
        self, number: int, choice: str, revision: int | None = None, rights: Rights = TABLE
    ) -> Roll:
        with self._lock:
            roll = self._still_open(number, revision, rights)
            if choice == CANCEL.key:
                rights.require_whole(roll)
            else:
                rights.require(roll, pools.side_now(roll))
            offered = [each.key for each in roll.choices]
            offered += [f"face:{face}" for face in thrown_dice.sayable_faces(roll)]
            if choice not in offered:
                raise FaceupError(f"This roll's choices are {', '.join(offered)}.")
            if choice == ADOPT.key and self.ledger.rest:
                return self._thrown(roll, self.ledger.rest, self.ledger.free())
            if choice == SKIP.key:
                return self._commit(self.queue.at_back(roll))
            if choice == CANCEL.key:
                return self._commit(corrections.voided(roll, "Cancelled."))
            if choice == DECLINE.key:
                return self._commit(pools.resolved(roll))
            if choice == SOFTWARE.key:
                return self._commit(
                    thrown_dice.advanced(pools.left_to_software(roll, rights.sides(roll)))
                )
            if roll.about and choice.startswith("face:"):
                self.ledger.confirm(roll.about.die, choice.removeprefix("face:"))
            return self._commit(thrown_dice.answered(roll, choice))

    def type_faces(self, number: int, text: str, rights: Rights = TABLE) -> Roll:
        with self._lock:
            roll = self._still_open(number, None, rights)
            return self._commit(corrections.typed_in(roll, parse_faces(text), rights))

    def photographed(self, number: int, read: Callable[[], Rest], rights: Rights = TABLE) -> Roll:
        """Takes a roll's dice from a photograph. The table does not wait while that is read."""
        photographed_dice.vet(self._still_open(number, None, rights), rights)
        rest, name = read(), secrets.token_hex(12)
        photo = rest.photo()
        with self._lock:
            photographed_dice.vet(roll := self._still_open(number, None, rights), rights)
            holders = self.journal.holders([die.id for die in rest.dice])
            roll = photographed_dice.seen(roll, rest, holders, name, self.dice_store)
            return self._commit(roll, photos={name: photo})

    def correct(self, number: int, change: Callable[[Roll], Roll]) -> Roll:
        """Applies one of `corrections`."""
        with self._lock:
            roll = self.roll(number)
            if (changed := change(roll)) == roll:
                return roll
            if roll.state == "void":
                changed = groups.caught_up(changed, self.journal)
            self.ledger.vet(changed)
            # The next throw is meant for whoever was told to make it.
            if pools.wants_tray(changed) and not pools.wants_tray(roll):
                changed = self.queue.at_back(changed)
            return self._commit(changed)

    def undoable(self, who: str | None = None) -> Roll | None:
        """The last roll that all saw resolved, of anyone or of one player, if they may undo it."""
        roll = self.journal.last_resolved(who)
        if not roll or roll.state != "resolved" or roll.hidden:
            return None
        if who is None:
            return roll
        last, age = self.journal.last_resolved(None), self._clock() - (roll.resolved or 0)
        overtaken = last and last.id != roll.id and age > UNDO_GRACE
        not_theirs_alone = len(roll.sources) > 1 or roll.follows is not None
        return None if overtaken or roll.change or not_theirs_alone else roll

    def undo(self, number: int | None = None, who: str | None = None) -> Roll:
        with self._lock:
            if not (roll := self.undoable(who)):
                raise OutOfDateError("There is no roll to undo." if who is None else TOO_LATE)
            if number not in (None, roll.id):
                raise OutOfDateError("Only the last roll can be undone.")
            return self.correct(roll.id, lambda roll: corrections.voided(roll, "Undone."))

    def glimpsed(self, seen: Rest) -> None:
        """Shows the faces of dice that have only just stopped. Nothing counts before `saw`."""
        with self._lock:
            dice = [SeenDie.of(die, self._dice_in_play()) for die in seen.thrown]
            self._set_glimpse(Glimpse(tuple(sorted(dice, key=lambda die: die.x))))

    def saw(self, seen: Rest) -> None:
        with self._lock:
            self._set_glimpse(Glimpse())
            rest, throws = self.ledger.note(seen, self._dice_in_play())
            self._set_status(replace(self.status, complaints=tuple(rest.complaints)))
            for number in self.ledger.rolls_with(rest.tipped):
                self._amend(self.roll(number), rest)
            if roll := self.at_tray():
                fresh = rest.thrown if rest.time >= self._tray_since else []
                self._thrown(thrown_dice.with_knocks(roll, rest), rest, fresh)
            elif rest.thrown and (standing := self.status.standing):
                request = replace(standing.request, throw=throws[-1].id)
                if self.fitting(request):
                    self.ask(request)
            for throw in throws:
                if throw.id == self.ledger.last_id and not self.ledger.rolls_with(throw.dice):
                    self.unasked = throw
                self._tell(throw)

    def tick(self) -> None:
        """Call now and then: voids the rolls that have waited too long."""
        with self._lock:
            if self._campaign != (campaign := self.sheets.now().roster.campaign):
                self._campaign = campaign
                self._show_scenes({})
            note = f"Nobody finished this roll in {LONGEST_WAIT // 60} minutes."
            old = [r for r in self.queue.rolls.values() if self._clock() - r.opened > LONGEST_WAIT]
            if old:
                self._commit(*(corrections.voided(roll, note) for roll in old))
            self._set_status(replace(self.status, unsaved=self.journal.trouble))

    def roll(self, number: int) -> Roll:
        if (roll := self.journal.roll(number)) is None:
            raise UnknownRollError(number)
        return roll

    def still(self) -> AbstractContextManager[object]:
        """Nothing changes within this, so that several looks agree."""
        return self._lock

    def at_tray(self) -> Roll | None:
        with self._lock:
            return self.queue.owner

    def listen(self, listener: Callable[[News], None]) -> Callable[[], None]:
        """The listener hears of hidden rolls too. It must not block."""
        # No lock, so that a server's event loop never waits here for the disk.
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def complain(self, complaint: str) -> None:
        """Of the camera's picture, until the tray's next rest."""
        with self._lock:
            self._set_status(replace(self.status, complaints=(complaint,)))

    def camera_changed(self, camera: Link, complaints: Sequence[str] = ()) -> None:
        with self._lock:
            self.ledger.lose_sight()
            self._set_glimpse(Glimpse())
            self._set_status(replace(self.status, camera=camera, complaints=tuple(complaints)))
            if roll := self.at_tray():
                self._commit(roll)

    def box_changed(self, name: str, connected: bool) -> None:
        with self._lock:
            (self._boxes.add if connected else self._boxes.discard)(name)
            self._set_status(replace(self.status, box="ok" if self._boxes else "lost"))

    def _still_open(self, number: int, revision: int | None, rights: Rights) -> Roll:
        roll = self.roll(number)
        if not (known := secrecy.seen(roll, rights.game_master)).open:
            raise OutOfDateError(f"Roll {number} is already {known.state}.")
        if revision not in (None, known.revision):
            raise OutOfDateError(f"Roll {number} has changed meanwhile. Look at it again.")
        return roll

    def _make_room(self, rolls: Sequence[Roll]) -> None:
        if len(self.queue.rolls) + sum(roll.open for roll in rolls) > MOST_OPEN:
            raise FaceupError(f"Too many rolls are waiting: the limit is {MOST_OPEN}.")

    def _standing(self, request: Request) -> Standing:
        roll, *others = self._new_rolls(replace(request, throw=0))
        if others:
            raise FaceupError("A check for several people can't stand. Choose one.")
        shown = secrecy.seen(described(roll), game_master=False)
        return Standing(request, shown.who, shown.shown["title"])

    def _show_scenes(self, scenes: dict[str, Scene]) -> None:
        self.scenes.note(scenes)
        if standing := self.status.standing:  # its title names conditions
            with suppress(FaceupError):
                self._set_status(replace(self.status, standing=self._standing(standing.request)))
        self._tell(self.scenes.whole)

    def _new_rolls(self, request: Request, after: int = 0) -> list[Roll]:
        number, status = self.journal.next_id() + after, self.status
        scene = self.scenes.seen(request.rights.game_master)
        rolls = request.rolls(
            number, self._clock(), status.camera, self.dice_store, self.sheets.now(), scene
        )
        return [replace(r, simulated=status.simulated and "camera" in r.sources) for r in rolls]

    def _dice_in_play(self) -> Sequence[DiceSet]:
        roll = self.queue.owner or self.latest
        return roll.rules.dice_sets() if roll and roll.playable else ()

    def _amend(self, roll: Roll, rest: Rest) -> None:
        name = secrets.token_hex(12)
        if (amended := thrown_dice.with_tipped_dice(roll, rest, name, self.dice_store)) != roll:
            # Its thrower still has the dice in hand, so it gets the tray back.
            amended = self.queue.at_front(amended) if amended.open and not roll.open else amended
            self._commit(amended, photos={name: rest.photo()})

    def _thrown(self, roll: Roll, rest: Rest, dice: Sequence[TrayDie]) -> Roll:
        name = secrets.token_hex(12)
        try:
            roll = thrown_dice.seen(roll, rest, dice, name, self.dice_store)
        except FaceupError as error:  # the file of the user's own dice has gone, or is broken
            return self._commit(replace(roll, notes=(f"That throw could not be read. {error}",)))
        if not dice:
            return self._commit(roll)
        return self._commit(roll, photos={name: rest.photo()})

    def _commit(self, *rolls: Roll, photos: Mapping[str, bytes] | None = None) -> Roll:
        """Writes rolls, and any others whose prompts they change, and only then tells anyone."""
        before, now = self.queue.owner, self._clock()
        every = self._with_consequences(rolls)
        stamped = [described(roll).stamped(now, roll.id in self.queue.rolls) for roll in every]
        lost, unclaimed = self.status.camera != "ok", bool(self.ledger.free(every))
        changes = [(self._before(r), r) for r in self.queue.revised(stamped, lost, unclaimed)]
        campaign, was = self.sheets.now().roster.campaign, self.scenes.whole
        scene = consequences.scene_after(was, changes, self.journal)
        scenes = {} if scene == was else {campaign: scene}
        changed = [secrecy.numbered(roll, earlier) for earlier, roll in changes]
        changed = [replace(r, event=self.events.take(secrecy.is_news(r))) for r in changed]
        queue = Queue.of({**self.queue.rolls, **{roll.id: roll for roll in changed}}.values())
        if changed:
            self.journal.append(changed, photos or {}, states.of_scenes(scenes))
        self.queue = queue
        if queue.owner and (not before or before.id != queue.owner.id):
            self._tray_since = now
        own = [roll for roll in changed if any(roll.id == given.id for given in rolls)]
        if news := [roll for roll in own if secrecy.is_news(roll)]:
            self.latest, self.unasked = news[-1], None
        self._set_status(replace(self.status, unsaved=self.journal.trouble))
        if scenes:
            self._show_scenes(scenes)
        for roll in changed:
            self._tell(roll)
        return own[0] if own else queue.rolls[rolls[0].id]

    def _before(self, roll: Roll) -> Roll | None:
        return self.queue.rolls.get(roll.id) or self.journal.roll(roll.id)

    def _with_consequences(self, rolls: Sequence[Roll]) -> list[Roll]:
        """With the other rolls that these change."""
        every = {roll.id: roll for roll in rolls}
        for roll in rolls:
            before = self._before(roll)
            for bring in (groups.sharers, consequences.followers):
                for other in bring(roll, before, self.journal):
                    every.setdefault(other.id, other)
        return list(every.values())

    def _set_status(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            self._tell(status)

    def _set_glimpse(self, glimpse: Glimpse) -> None:
        if glimpse != self.glimpse:
            self.glimpse = glimpse
            self._tell(glimpse)

    def _tell(self, news: News) -> None:
        for listener in tuple(self._listeners):
            listener(news)

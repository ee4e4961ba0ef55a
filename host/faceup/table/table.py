"""The table: takes requests, answers and throws one at a time, and tells everyone the result."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from faceup.campaign.menu import Likely, Menu
from faceup.campaign.store import CampaignStore
from faceup.dice.faces import DiceSet
from faceup.engine.faces import parse_faces
from faceup.errors import FaceupError, NotAllowedError, OutOfDateError
from faceup.fight.fight import Fight
from faceup.fight.scene import Scene
from faceup.table import assignment, consequences, corrections, pools
from faceup.table.ask import Ask, Moment, Standing
from faceup.table.ledger import Ledger
from faceup.table.queue import ADOPT, CANCEL, DECLINE, SKIP, SOFTWARE, Queue
from faceup.table.record import Record
from faceup.table.rights import TABLE, Rights
from faceup.table.roll import Roll
from faceup.table.scenes import Scenes, kept
from faceup.table.status import Link, Status
from faceup.table.storage import Search, Storage
from faceup.table.thrown_dice import Sight
from faceup.table.throws import Glimpse, Throw
from faceup.table.views import RollView, roll_view, seen
from faceup.vision.teaching.own_dice_reader import OwnDiceReader
from faceup.vision.tracking.layout import SeenDie

if TYPE_CHECKING:  # a roll that needs no camera loads no OpenCV
    from faceup.vision.tracking.rests import LyingDie, Rest

LONGEST_WAIT = 30 * 60
MOST_OPEN = 100
UNDO_GRACE = 60  # seconds in which a player may still undo, though another has rolled
TOO_LATE = "You have no roll that you may still undo. Ask the game master."

News = Record | Status | Throw | Glimpse | Scene


class Table:
    """Safe to call from any thread. A roll leaves the daemon only as a `view`."""

    def __init__(
        self,
        journal: Storage,
        own_dice: OwnDiceReader,
        campaigns: CampaignStore,
        clock: Callable[[], float] = time.time,
        simulated: bool = False,
    ) -> None:
        self.journal, self.own_dice, self.campaigns = journal, own_dice, campaigns
        self.lock = threading.RLock()  # held by whoever needs several looks to agree
        self.status = Status(simulated=simulated, standing=kept(journal, "standing", Standing))
        self.ledger, self.glimpse = Ledger(journal), Glimpse()
        self.unasked: Throw | None = None  # the last throw, until a roll takes it or follows it
        self.latest = next(iter(journal.newest(Search(1))), None)  # never a wholly hidden one
        self.open = {r.roll.id: r for r in journal.newest(Search(-1, True, result="open"))}
        self.queue = Queue.of(each.roll for each in self.open.values() if each.roll.playable)
        self._scenes = Scenes(journal)
        self._followed: object = None
        self._clock, self._tray_since = clock, clock()
        self._listeners: list[Callable[[News], None]] = []
        self._boxes: set[str] = set()
        for roll in [each.roll for each in self.open.values() if not each.roll.playable]:
            self._commit(corrections.voided(roll, "Its game is no longer installed."))
        self.tick()

    # Looking

    def roll(self, number: int) -> Roll:
        return self._record(number).roll.named(self.campaigns.now().roster)

    def view(self, number: int, game_master: bool = False) -> RollView:
        return roll_view(self._record(number), game_master)

    def public(self, number: int) -> Roll:
        return seen(self._record(number), game_master=False).roll

    def keyed(self, key: str) -> Roll | None:
        return next((each.roll for each in self.journal.newest(Search(1, True, key=key))), None)

    def fight(self) -> Fight:
        return self._scenes.fight(self.campaigns.now())

    def menu(self, game_master: bool) -> Menu:
        fighters = self.fight().seen(game_master).encounter.fighters
        return self.campaigns.now().menu(game_master, fighters)

    def likely(self, game_master: bool) -> Sequence[Likely]:
        scene = self.fight().seen(game_master)
        return self.campaigns.now().likely(game_master, scene) if scene.encounter.turn else ()

    def preview(self, ask: Ask) -> list[Record]:
        """The rolls that would be made, before any die is thrown. Nothing changes."""
        return list(map(Record.of, self._new_rolls(replace(ask, source="typed", faces=None))))

    def fitting(self, ask: Ask) -> Roll | None:
        """The one roll that would be made, if its throw is just the dice that it wants."""
        with self.lock, suppress(FaceupError):
            roll, *others = self._new_rolls(ask)
            if not others and Sight(self.ledger.unused(ask.throw or 0), self.own_dice).fits(roll):
                return roll
        return None

    def undoable(self, who: str | None = None) -> Record | None:
        """The last roll that all saw resolved, of anyone or of one player, if they may undo it."""
        record = self.journal.last_resolved(who)
        if not record or (roll := record.roll).state != "resolved" or roll.hidden:
            return None
        last, age = self.journal.last_resolved(None), self._clock() - (record.resolved or 0)
        overtaken = last and last.roll.id != roll.id and age > UNDO_GRACE
        shared = len(roll.sources) > 1 or roll.request.follows is not None
        return None if who is not None and (overtaken or roll.change or shared) else record

    def listen(self, listener: Callable[[News], None]) -> Callable[[], None]:
        """The listener hears of hidden rolls too. It must not block."""
        # No lock, so that a server's event loop never waits here for the disk.
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    # What people do

    def ask(self, ask: Ask) -> Roll:
        """Where several rolls are made, this is the first, and the others follow its id."""
        with self.lock:
            if (key := ask.vetted_key) and (earlier := self.keyed(key)):
                if earlier.hidden is True and not ask.rights.game_master:
                    raise NotAllowedError("That key is taken. Use another.")
                return earlier
            first, *others = self._with_room(self._new_rolls(ask))
            if ask.throw is None:
                return self._commit(first, *others)
            sight = Sight(self.ledger.unused(ask.throw), self.own_dice)
            self.ledger.vet_throw(ask.throw, ask.rights)
            return self._commit(sight.offered(first, sight.rest.thrown), *others, sight=sight)

    def ask_together(self, asks: Sequence[Ask]) -> list[Roll]:
        """One group of rolls, where each of these makes one."""
        with self.lock:
            first = self.journal.next_id()
            rolls = [self._new_rolls(ask, at, first)[0] for at, ask in enumerate(asks)]
            self._commit(*self._with_room(rolls))
            return [self.roll(roll.id) for roll in rolls]

    def stand(self, ask: Ask | None, rights: Rights = TABLE) -> None:
        """Sets the standing check, or ends it."""
        with self.lock:
            if (now := self.status.standing) and not rights.acts_for(now.who):
                raise NotAllowedError(f"{now.title} is standing, and is not yours to end.")
            standing = self._standing(ask) if ask else None
            self.journal.append(states={"standing": standing})
            self.report(standing=standing)

    def answer(
        self, number: int, choice: str, revision: int | None = None, rights: Rights = TABLE
    ) -> Roll:
        with self.lock:
            roll = self._still_open(number, rights, revision)
            if choice == CANCEL.key:
                rights.require_whole(roll)
            else:
                rights.require(roll, pools.side_now(roll))
            offered = [each.key for each in roll.choices]
            offered += [f"face:{face}" for face in self.open[number].shown.question]
            if choice not in offered:
                raise FaceupError(f"This roll's choices are {', '.join(offered)}.")
            if choice == ADOPT.key and self.ledger.rest:
                return self._thrown(
                    roll, Sight(self.ledger.rest, self.own_dice), self.ledger.free()
                )
            if choice == SKIP.key:
                return self._commit(self.queue.at_back(roll))
            if choice == CANCEL.key:
                return self._commit(corrections.voided(roll, "Cancelled."))
            if choice == DECLINE.key:
                return self._commit(pools.resolved(roll))
            if choice == SOFTWARE.key:
                roll = pools.left_to_software(roll, rights.sides(roll))
                return self._commit(assignment.advanced(roll))
            if roll.about and choice.startswith("face:"):
                self.ledger.confirm(roll.about.die, choice.removeprefix("face:"))
            return self._commit(assignment.answered(roll, choice))

    def type_faces(self, number: int, text: str, rights: Rights = TABLE) -> Roll:
        with self.lock:
            roll = self._still_open(number, rights)
            return self._commit(corrections.typed_in(roll, parse_faces(text), rights))

    def photographed(self, number: int, read: Callable[[], Rest], rights: Rights = TABLE) -> Roll:
        """Takes a roll's dice from a photograph. The table does not wait while that is read."""
        self._fit_for_photograph(number, rights)
        sight = Sight(read(), self.own_dice)
        with self.lock:
            roll = self._fit_for_photograph(number, rights)
            return self._commit(sight.offered(roll, self.ledger.unheld(sight.rest)), sight=sight)

    def correct(self, number: int, change: Callable[[Roll], Roll]) -> Roll:
        """Applies one of `corrections`."""
        with self.lock:
            if (changed := change(roll := self.roll(number))) == roll:
                return roll
            if roll.state == "void":
                changed = consequences.caught_up(changed, self.journal)
            self.ledger.vet(changed)
            # The next throw is meant for whoever was told to make it.
            if pools.wants_tray(changed) and not pools.wants_tray(roll):
                changed = self.queue.at_back(changed)
            return self._commit(changed)

    def undo(self, number: int | None = None, who: str | None = None) -> Roll:
        with self.lock:
            if not (record := self.undoable(who)):
                raise OutOfDateError("There is no roll to undo." if who is None else TOO_LATE)
            if number not in (None, record.roll.id):
                raise OutOfDateError("Only the last roll can be undone.")
            return self.correct(record.roll.id, lambda roll: corrections.voided(roll, "Undone."))

    def change(self, change: Callable[[Fight], Scene]) -> None:
        """Of the scene of the campaign in use."""
        with self.lock:
            play = self.campaigns.now()
            scene = change(self._scenes.fight(play)).renamed(play.roster.id)
            self.journal.append(states=(scenes := {Scenes.name(play.roster.campaign): scene}))
            self._show_scenes(scenes)

    # What devices and the clock do

    def glimpsed(self, seen: Rest) -> None:
        """Shows the faces of dice that have only just stopped. Nothing counts before `saw`."""
        with self.lock:
            dice = [SeenDie.of(die, self._dice_in_play()) for die in seen.thrown]
            self._set_glimpse(*sorted(dice, key=lambda die: die.x))

    def saw(self, seen: Rest) -> None:
        with self.lock:
            self._set_glimpse()
            rest, throws = self.ledger.note(seen, self._dice_in_play())
            self.report(complaints=tuple(rest.complaints))
            for roll in map(self.roll, self.ledger.rolls_with(rest.tipped)):
                if (new := (sight := Sight(rest, self.own_dice)).with_tipped_dice(roll)) != roll:
                    # Its thrower still has the dice in hand, so it gets the tray back.
                    reopened = new.open and not roll.open
                    self._commit(self.queue.at_front(new) if reopened else new, sight=sight)
            if owner := self.queue.owner:
                sight, fresh = Sight(rest, self.own_dice), rest.time >= self._tray_since
                self._thrown(sight.with_knocks(owner), sight, rest.thrown if fresh else [])
            elif rest.thrown and (standing := self.status.standing):
                ask = replace(standing.request, throw=throws[-1].id)
                if self.fitting(ask):
                    self.ask(ask)
            for throw in throws:
                if throw.id == self.ledger.last_id and not self.ledger.rolls_with(throw.dice):
                    self.unasked = throw
                self._tell(throw)

    def camera_changed(self, camera: Link, complaints: Sequence[str] = ()) -> None:
        with self.lock:
            self.ledger.rest = None
            self._set_glimpse()
            self.report(camera=camera, complaints=tuple(complaints))
            if roll := self.queue.owner:
                self._commit(roll)

    def box_changed(self, name: str, connected: bool) -> None:
        with self.lock:
            (self._boxes.add if connected else self._boxes.discard)(name)
            self.report(box="ok" if self._boxes else "lost")

    def report(self, **changes: Any) -> None:
        """Of the status."""
        with self.lock:
            if (status := replace(self.status, **changes)) != self.status:
                self.status = status
                self._tell(status)

    def tick(self) -> None:
        """Call now and then: follows the campaign, and voids rolls that have waited too long."""
        with self.lock:
            play = self.campaigns.now()
            if self._followed != (campaign := (play.roster, play.menu(game_master=True))):
                self._followed = campaign
                if renamed := [r for r in self.queue.rolls.values() if r.named(play.roster) != r]:
                    self._commit(*renamed)
                self._show_scenes({})
            note = f"Nobody finished this roll in {LONGEST_WAIT // 60} minutes."
            if old := [r for r in self.open.values() if self._clock() - r.opened > LONGEST_WAIT]:
                self._commit(*(corrections.voided(each.roll, note) for each in old))
            self.report(unsaved=self.journal.trouble)

    def _record(self, number: int) -> Record:
        return self.open.get(number) or self.journal.record(number)

    def _still_open(self, number: int, rights: Rights, revision: int | None = None) -> Roll:
        if not (known := seen(self._record(number), rights.game_master).roll).open:
            raise OutOfDateError(f"Roll {number} is already {known.state}.")
        if revision not in (None, known.revision):
            raise OutOfDateError(f"Roll {number} has changed meanwhile. Look at it again.")
        return self.roll(number)

    def _fit_for_photograph(self, number: int, rights: Rights) -> Roll:
        roll = self._still_open(number, rights)
        rights.require(roll, side := pools.side_now(roll))
        if roll.hidden is True or (roll.hidden and side):
            raise FaceupError("Everyone can see a photograph, so hidden dice must be typed.")
        if roll.state == "asking":
            raise OutOfDateError(f"Roll {roll.id} has a question. Answer that first.")
        return roll

    def _new_rolls(self, ask: Ask, after: int = 0, group: int | None = None) -> list[Roll]:
        play, status = self.campaigns.now(), self.status
        scene = self._scenes.fight(play).seen(ask.rights.game_master)
        now = Moment(self._clock(), play, self.own_dice, scene, status.camera, status.simulated)
        return ask.rolls(self.journal.next_id() + after, now, group)

    def _with_room(self, rolls: list[Roll]) -> list[Roll]:
        if len(self.open) + sum(roll.open for roll in rolls) > MOST_OPEN:
            raise FaceupError(f"Too many rolls are waiting: the limit is {MOST_OPEN}.")
        return rolls

    def _standing(self, ask: Ask) -> Standing:
        roll, *others = self._new_rolls(replace(ask, throw=0))
        if others:
            raise FaceupError("A check for several people can't stand. Choose one.")
        title = seen(Record.of(roll), game_master=False).shown.title
        return Standing(ask, roll.call.who, title, roll.request.people[0])

    def _show_scenes(self, scenes: Mapping[str, Scene]) -> None:
        self._scenes.update(scenes)
        if standing := self.status.standing:  # its title names conditions
            with suppress(FaceupError):
                self.report(standing=self._standing(standing.named(self.campaigns.now().roster)))
        self._tell(self.fight().scene)

    def _dice_in_play(self) -> Sequence[DiceSet]:
        roll = self.queue.owner or (self.latest and self.latest.roll)
        return roll.rules.dice_sets() if roll and roll.playable else ()

    def _thrown(self, roll: Roll, sight: Sight, dice: Sequence[LyingDie]) -> Roll:
        try:
            roll = sight.taken(roll, dice)
        except FaceupError as error:  # the file of the user's own dice has gone, or is broken
            return self._commit(replace(roll, notes=(f"That throw could not be read. {error}",)))
        return self._commit(roll, sight=sight if dice else None)

    def _commit(self, *rolls: Roll, sight: Sight | None = None) -> Roll:
        """Writes rolls, and any others that they change, and only then tells anyone."""
        owner, now, roster = self.queue.owner, self._clock(), self.campaigns.now().roster
        earlier = [self._record(roll.id).roll if roll.revision else None for roll in rolls]
        every = [r.named(roster) for r in consequences.spread(earlier, rolls, self.journal)]
        lost, unclaimed = self.status.camera != "ok", bool(self.ledger.free(every))
        records, changes = [], []
        for roll in self.queue.revised(every, lost, unclaimed):
            before = self._record(roll.id) if roll.revision > 1 else None
            record = Record.of(roll, now, before)
            records.append(replace(record, event=self.ledger.next_event(record.is_news(before))))
            changes.append((before.roll if before else None, roll))
        scenes = consequences.scenes_after(changes, self._scenes, roster.campaign, self.journal)
        if records:
            self.journal.append(records, {sight.photo: sight.rest.photo()} if sight else {}, scenes)
        changed = {each.roll.id: each for each in records}
        self.open = {key: each for key, each in (self.open | changed).items() if each.roll.open}
        self.queue = Queue.of(each.roll for each in self.open.values() if each.roll.playable)
        if self.queue.owner and (not owner or owner.id != self.queue.owner.id):
            self._tray_since = now
        if news := [changed[r.id] for r in rolls if r.id in changed and changed[r.id].event.public]:
            self.latest, self.unasked = news[-1], None
        self.report(unsaved=self.journal.trouble)
        if scenes:
            self._show_scenes(scenes)
        for record in records:
            self._tell(record)
        return (self.open | changed)[rolls[0].id].roll

    def _set_glimpse(self, *dice: SeenDie) -> None:
        if dice != self.glimpse.dice:
            self.glimpse = Glimpse(dice)
            self._tell(self.glimpse)

    def _tell(self, news: News) -> None:
        for listener in tuple(self._listeners):
            listener(news)

"""The routes that ask for rolls, answer their questions, correct them and follow them."""

from collections.abc import AsyncIterator, Callable
from typing import Annotated, Any

from fastapi import APIRouter, Header
from fastapi.sse import ServerSentEvent

from faceup.campaign.menu import Hidden
from faceup.engine.faces import parse_faces
from faceup.errors import FaceupError, OutOfDateError
from faceup.table import corrections
from faceup.table.request import Request
from faceup.table.roll import Roll
from faceup.table.table import News, Status, Table
from faceup.table.views import as_json, throw_json
from faceup.web.body import Body
from faceup.web.roles import GAME_MASTER_ONLY, Anyone, Asker, Seated
from faceup.web.streams import PAGE, STREAM, Event, Streams

PREVIEWED = (
    *("who", "check", "title", "label", "modifiers", "target", "sides", "hidden"),
    *("odds", "chance", "chances", "chart"),
)


class Asked(Body):
    """A request for a roll.

    Hidden dice are software or typed. A hidden fighter's roll is hidden unless `hidden` is false.
    Each player has keys of their own. `throw` must be one of the last ten since faceup started, and
    for a player the last.
    """

    check: str
    who: str | None = None
    source: str | None = None
    faces: str | None = None
    hidden: Hidden | None = None
    key: str | None = None
    throw: int | None = None

    def request(self, asker: Asker) -> Request:
        given = self.model_dump(exclude_none=True)
        return Request(**given, rights=asker.rights)


class Answer(Body):
    """One of a roll's `choices`, or `face:F` for a face in its `question`.

    With `revision`, it is refused if the roll has changed.
    """

    choice: str
    revision: int | None = None


class Typed(Body):
    """Faces for a roll that is waiting or asking.

    Give all of them, one side's of an opposed roll, the re-roll that is on offer, or just the dice
    that it lacks. Only the game master may change a die that the camera or software gave.
    """

    faces: str


class Undo(Body):
    """Undoes the last roll that all saw resolved; with `roll`, only if that is the one."""

    roll: int | None = None


class Correction(Body):
    """Either new `faces`, or new `values` for fields of one `side` of the check.

    Ordinary dice have the one field `check`.
    """

    faces: str | None = None
    values: dict[str, str] | None = None
    side: int = 0


def status_json(status: Status) -> dict[str, Any]:
    standing = status.standing and {"who": status.standing.who, "title": status.standing.title}
    unusual = {"simulated": status.simulated, "unsaved": bool(status.unsaved), "standing": standing}
    return {"camera": status.camera, "box": status.box} | {k: v for k, v in unusual.items() if v}


class Follower:
    """One event stream's place in the journal."""

    def __init__(self, table: Table, game_master: bool, last_id: int | None) -> None:
        self._table, self._game_master, self._greeted = table, game_master, False
        newest = table.events.last.of(game_master)
        self._last = newest if last_id is None else min(last_id, newest)

    def told(self, batch: list[News]) -> list[Event]:
        table, whole = self._table, self._game_master
        first = [] if self._greeted else [table.status]
        changes = [*first, *(news for news in batch if isinstance(news, Status))]
        events = [Event("status", status_json(status), self._last) for status in changes]
        self._greeted = True
        with table.still():  # by when a throw has gone to its roll
            missed = table.journal.events(self._last, whole, PAGE)
        for each in missed:
            self._last = each.event.of(whole)
            if isinstance(each, Roll):
                events.append(Event("roll", as_json(each, whole), self._last))
            else:
                rolls = table.ledger.rolls_with(each.dice)
                events.append(Event("throw", throw_json(each, rolls), self._last))
        return events


def routes(table: Table, streams: Streams) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.post("/rolls")
    def ask(asked: Asked, asker: Seated) -> dict[str, Any]:
        return as_json(table.ask(asked.request(asker)), asker.game_master)

    @router.post("/preview")
    def preview(asked: Asked, asker: Seated) -> dict[str, Any]:
        rolls = [as_json(roll, asker.game_master) for roll in table.preview(asked.request(asker))]
        return {"rolls": [{key: roll[key] for key in PREVIEWED if key in roll} for roll in rolls]}

    @router.get("/rolls/{number}")
    def one(number: int, asker: Anyone) -> dict[str, Any]:
        return as_json(table.roll(number), asker.game_master)

    @router.post("/rolls/{number}/answer")
    def answer(number: int, given: Answer, asker: Seated) -> dict[str, Any]:
        roll = table.answer(number, given.choice, given.revision, asker.rights)
        return as_json(roll, asker.game_master)

    @router.post("/rolls/{number}/faces")
    def type_faces(number: int, given: Typed, asker: Seated) -> dict[str, Any]:
        return as_json(table.type_faces(number, given.faces, asker.rights), asker.game_master)

    @router.post("/undo")
    def undo(asker: Seated, given: Undo | None = None) -> dict[str, Any]:
        return as_json(table.undo(given.roll if given else None, asker.player))

    @router.get("/me")
    def me(asker: Anyone) -> dict[str, Any]:
        return {"role": asker.role, "who": asker.player}

    @router.get("/status")
    def status() -> dict[str, Any]:
        return status_json(table.status)

    @router.get("/events", **STREAM)
    async def events(
        asker: Anyone, last_event_id: Annotated[int | None, Header(ge=0)] = None
    ) -> AsyncIterator[ServerSentEvent]:
        """`Last-Event-ID` resumes after that event, also across a restart.

        A throw is sent again if one of its dice tips over. The game master's ids are a series
        apart, so the public's have no gaps. A client that falls 1,000 events behind is dropped.
        """
        told = Follower(table, asker.game_master, last_event_id).told
        async for event in streams.events([table.listen], told):
            yield event

    return router


def correcting_routes(table: Table) -> APIRouter:
    """For the game master."""
    router = APIRouter(prefix="/api/rolls/{number}", dependencies=GAME_MASTER_ONLY)

    def changed(number: int, change: Callable[[Roll], Roll]) -> dict[str, Any]:
        return as_json(table.correct(number, change), game_master=True)

    @router.post("/correct")
    def correct(number: int, given: Correction) -> dict[str, Any]:
        def change(roll: Roll) -> Roll:
            if given.faces is not None and given.values is None:
                return corrections.with_faces(roll, parse_faces(given.faces))
            if given.values and given.faces is None:
                return corrections.with_values(roll, given.side, given.values)
            raise FaceupError("Give either 'faces' or 'values'.")

        return changed(number, change)

    @router.post("/void")
    def void(number: int) -> dict[str, Any]:
        note = "The game master made this roll void."
        return changed(number, lambda roll: corrections.voided(roll, note))

    @router.post("/reveal")
    def reveal(number: int) -> dict[str, Any]:
        return changed(number, corrections.revealed)

    @router.post("/restore")
    def restore(number: int) -> dict[str, Any]:
        """For the last correction or void of a resolved roll. 409 if another roll has its dice."""

        def change(roll: Roll) -> Roll:
            if roll.undoes_to is None:
                raise OutOfDateError(f"Roll {number} has no change to undo.")
            return corrections.restored(roll, table.journal.revisions(number)[roll.undoes_to - 1])

        return changed(number, change)

    return router

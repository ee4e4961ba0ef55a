"""The routes behind the live pages: their state and menu, the tray, and the on-screen box."""

import base64
import threading
from collections.abc import AsyncIterator, Iterable
from dataclasses import asdict, replace
from itertools import count
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.sse import ServerSentEvent

from faceup.camera.table_camera import TableCamera
from faceup.engine.game import Game
from faceup.engine.notation import adjustable
from faceup.engine.rules import Pool
from faceup.settings import SettingsFile
from faceup.simulator.virtual_box import VirtualBox
from faceup.table.consequences import group_of
from faceup.table.record import Record
from faceup.table.storage import Search
from faceup.table.table import Table
from faceup.table.throws import Throw
from faceup.table.views import roll_view, throw_view
from faceup.vision.teaching.thumbnails import thumbnails
from faceup.web import fights
from faceup.web.body import posts
from faceup.web.history import MOST_LISTED
from faceup.web.roles import GAME_MASTER_ONLY, TABLE_ONLY, Seated, asker_of
from faceup.web.streams import STREAM, Event, Streams

RECENT = 12


class LiveState:
    """All that the live pages show. They get it whole each time, so a missed event is no harm.

    Each state is worked out once, however many are watching.
    """

    def __init__(self, table: Table, settings: SettingsFile) -> None:
        self._table, self._settings = table, settings
        self._lock = threading.Lock()
        self._changes, self._change = count(1), 0
        self._kept: dict[bool, tuple[int, dict[str, Any]]] = {}
        self._pictures: tuple[int | None, dict[str, str]] = (None, {})
        table.listen(self._changed)  # before any stream does, so it hears first

    def now(self, game_master: bool) -> dict[str, Any]:
        with self._lock:
            if self._kept.get(game_master, (None,))[0] != (change := self._change):
                self._kept[game_master] = (change, self._state(game_master))
            return self._kept[game_master][1]

    def pictures(self) -> dict[str, str]:
        """Of taught faces. They are looked for again with each change of the table."""
        with self._lock:
            if self._pictures[0] != (change := self._change):
                self._pictures = (change, thumbnails(self._table.own_dice.usable().values()))
            return self._pictures[1]

    def _changed(self, _: object) -> None:
        self._change = next(self._changes)

    def _state(self, game_master: bool) -> dict[str, Any]:
        table = self._table

        def shown(records: Iterable[Record]) -> list[Any]:
            known = (each for each in records if each.seen(game_master))
            return [_with_corrections(r) if game_master else roll_view(r) for r in known]

        with table.lock:
            status, owner, latest = table.status, table.queue.owner, table.latest
            recent = table.journal.newest(Search(RECENT, game_master))
            undoable = table.undoable(None, game_master)
            waiting = [table.open[number] for number in table.queue.rolls]
            group = group_of(latest.roll, table.journal) if latest else []
            thrower = table.private_thrower
            throw, fight = table.unasked, fights.shown(table, game_master)
            crowded, rolls = table.fight().scene.warning, table.journal.next_serial() - 1
        # With each change, since an older roll may be what has changed.
        extra = {"change": self._change, "count": rolls, **status.outputs} if game_master else {}
        private = [
            crowded,
            *self._settings.losses,
            *(each["trouble"] for each in status.outputs.values()),
        ]
        troubles = [status.unsaved, self._settings.trouble, *(private if game_master else ())]
        return extra | {
            "status": status.view(),
            "complaints": [*status.complaints, *filter(None, troubles)],
            "tray": None if not owner or (thrower and not game_master) else owner.id,
            "private_thrower": thrower,
            "lent": status.lent,
            "open": [roll for roll in shown(waiting) if roll["state"] in ("waiting", "asking")],
            "latest": latest and shown([latest])[0],
            "group": [roll_view(each) for each in group if each.seen(False)],
            "recent": shown(recent),
            "fight": fight,
            "undoable": undoable and undoable.roll.id,
            "throw": throw and throw_view(throw),
            "glimpse": throw_view(Throw(0, 0, status.glimpse)) if status.glimpse else None,
        }


def routes(
    table: Table, streams: Streams, box: VirtualBox, camera: TableCamera, settings: SettingsFile
) -> APIRouter:
    router, live = APIRouter(prefix="/display"), LiveState(table, settings)

    @router.get("/state", **STREAM)
    async def state(request: Request, secrets: bool = False) -> AsyncIterator[ServerSentEvent]:
        """Even the game master gets the public state unless asking, as a TV may hold that key."""
        sent: dict[str, Any] = {"pictures": {}}

        def told(_: list[Any]) -> list[Event]:
            asker, screen = asker_of(request), box.screen()  # a player may get another name
            pixels = base64.b64encode(screen.pixels).decode()
            now = {
                "role": {"role": asker.role, "who": asker.player},
                "pictures": live.pictures(),
                "state": live.now(secrets and asker.game_master),
                "box": {"pixels": pixels, "text": screen.text, "light": screen.light},
            }
            # Nothing is sent for a change that this viewer can't see.
            news = [Event(name, data) for name, data in now.items() if sent.get(name) != data]
            sent.update(now)
            return news

        async for event in streams.events([table.listen, box.follow], told):
            yield event

    @router.get("/menu")
    def menu(asker: Seated) -> dict[str, Any]:
        offer = table.menu(asker.game_master)
        if asker.player is not None and asker.player not in offer.people:
            offer = replace(offer, by_name=None, saved=())  # a guest has no sheet
        return {
            "games": [_game_json(game, game is offer.by_name) for game in offer.offered],
            "people": offer.people,
            "players": offer.players,
            "words": offer.words,
            "shortcuts": {who: list(map(asdict, own)) for who, own in offer.shortcuts.items()},
            "sheets": [n for n in (*offer.people, *offer.creatures) if n not in offer.copies],
            "creatures": offer.creatures,
            "conditions": list(map(asdict, offer.conditions)),
            "rolled_initiative": offer.rolled_initiative,
            "saved": list(map(asdict, offer.saved)),
            "troubles": table.campaigns.troubles() if asker.game_master else [],
        }

    @router.get("/older", dependencies=GAME_MASTER_ONLY)
    def older(limit: Annotated[int, Query(ge=0, le=MOST_LISTED)]) -> dict[str, Any]:
        rolls = table.journal.newest(Search(limit, game_master=True))
        return {"rolls": list(map(_with_corrections, rolls))}

    posts(router, lambda _: None, {"/box": box.act}, TABLE_ONLY)

    @router.get("/tray.jpg", dependencies=TABLE_ONLY)
    def tray(whole: bool = False) -> Response:
        if (jpeg := camera.live(whole)) is None:
            raise HTTPException(404, "The camera has no picture.")
        return Response(jpeg, media_type="image/jpeg")

    return router


def _game_json(game: Game, by_name: bool) -> dict[str, Any]:
    kinds = [
        {
            "name": kind.name,
            "title": kind.title,
            "fields": [asdict(field) | {"reset_by": field.reset_by} for field in kind.fields],
            "modified": bool(kind.modified),
            "opposable": kind.opposable,
        }
        for kind in game.kinds
    ]
    return {
        "name": game.name,
        "title": game.title,
        "kinds": kinds,
        "opposable": bool(game.opposed),
        "by_name": by_name,
        "keys": game.notation and game.notation.keys,
    }


def _with_corrections(record: Record) -> dict[str, Any]:
    """A roll, and what the game master's page needs to offer its corrections."""
    roll = record.roll
    sides = range(len(roll.check.sides)) if roll.playable else ()
    return dict(roll_view(record, game_master=True)) | {
        "forms": [
            [
                asdict(field) | {"value": value}
                for field, value in adjustable(roll.check, at).items()
            ]
            for at in sides
        ],
        "pool_faces": [_faces_by_shape(pool) for pool in roll.wanted] if sides else [],
        "restorable": roll.undoes_to is not None and roll.playable,
    }


def _faces_by_shape(pool: Pool) -> dict[str, list[tuple[str, str]]]:
    """Each with its label."""
    labels = {side.id: side.label for die in dict.fromkeys(pool.dice) for side in die.sides}
    return {
        shape: [(face, labels[face]) for face in pool.faces if pool.face_for(face, shape) == face]
        for shape in {die.shape for die in pool.dice}
    }

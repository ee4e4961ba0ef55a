"""The routes behind the teaching page, and the offer to learn from a die that was asked about."""

from typing import Any

from fastapi import APIRouter

from faceup.camera.answered import AnsweredPictures
from faceup.table.table import Table
from faceup.table.views import seen
from faceup.vision.teaching.live import LiveTeaching
from faceup.web.body import Body
from faceup.web.roles import TABLE_ONLY

State = dict[str, Any]


class Named(Body):
    name: str


class Default(Named):
    default: bool


class Dice(Default):
    like: str


class Renaming(Named):
    to: str


class Watching(Body):
    watched: bool  # the page has been in sight since its last call, and no roll waited then


class Face(Body):
    face: str
    worth: str = ""


class Group(Body):
    group: str


class Naming(Group, Face):
    pass


class Picture(Body):
    picture: str


class Consent(Picture):
    roll: int
    face: str


def routes(table: Table, teaching: LiveTeaching, answered: AnsweredPictures) -> APIRouter:
    router = APIRouter(prefix="/teach", dependencies=TABLE_ONLY)
    router.get("/lesson")(teaching.describe)

    @router.post("/begin")
    def begin(given: Dice) -> State:
        teaching.begin(given.name, given.like, given.default)
        return teaching.describe()

    @router.post("/gather")
    def gather(given: Watching) -> dict[str, Any]:
        """The open page calls this. Nothing is gathered without it, nor from a roll's throw."""
        playing = table.queue.owner is not None
        revision = teaching.gather() if given.watched and not playing else teaching.pass_over()
        return {"revision": revision, "playing": playing}

    @router.post("/adopt")
    def adopt() -> State:
        teaching.adopt()
        return teaching.describe()

    @router.post("/show")
    def show(given: Face) -> State:
        teaching.show(given.face, given.worth)
        return teaching.describe()

    @router.post("/name")
    def name(given: Naming) -> State:
        teaching.name_group(given.group, given.face, given.worth)
        return teaching.describe()

    @router.post("/take-out")
    def take_out(given: Picture) -> State:
        teaching.take_out(given.picture)
        return teaching.describe()

    @router.post("/discard")
    def discard(given: Group) -> State:
        teaching.discard(given.group)
        return teaching.describe()

    @router.post("/forget")
    def forget(given: Face) -> State:
        teaching.forget(given.face)
        return teaching.describe()

    @router.post("/finish")
    def finish() -> State:
        return teaching.finish() | teaching.describe()

    @router.post("/abandon")
    def abandon() -> State:
        teaching.abandon()
        return teaching.describe()

    @router.post("/default")
    def make_default(given: Default) -> State:
        teaching.make_default(given.name, given.default)
        return teaching.describe()

    @router.post("/rename")
    def rename(given: Renaming) -> State:
        teaching.rename(given.name, given.to)
        return teaching.describe()

    @router.post("/delete")
    def delete(given: Named) -> State:
        return {"folder": teaching.delete(given.name)} | teaching.describe()

    @router.get("/offers")
    def offers(roll: int) -> dict[str, Any]:
        return {"offers": answered.offers(seen(table.journal.record(roll), game_master=False).roll)}

    @router.post("/accept", status_code=204)
    def accept(given: Consent) -> None:
        answered.accept(
            seen(table.journal.record(given.roll), game_master=False).roll,
            given.picture,
            given.face,
        )

    return router

"""The routes behind the teaching page. Each answers with the whole state of the lesson."""

from typing import Any, Protocol

from fastapi import APIRouter

from faceup.web.body import Body
from faceup.web.roles import TABLE_ONLY


class LiveTeaching(Protocol):
    def describe(self) -> dict[str, Any]: ...
    def begin(self, name: str, like: str, default: bool) -> None: ...
    def show(self, face: str, worth: str) -> None: ...
    def forget(self, face: str) -> None: ...
    def finish(self) -> list[str]: ...
    def abandon(self) -> None: ...


class Dice(Body):
    name: str
    like: str
    default: bool


class Face(Body):
    face: str
    worth: str = ""


def routes(live_teaching: LiveTeaching) -> APIRouter:
    router = APIRouter(prefix="/teach", dependencies=TABLE_ONLY)
    router.get("/lesson")(live_teaching.describe)

    @router.post("/begin")
    def begin(given: Dice) -> dict[str, Any]:
        live_teaching.begin(given.name, given.like, given.default)
        return live_teaching.describe()

    @router.post("/show")
    def show(given: Face) -> dict[str, Any]:
        live_teaching.show(given.face, given.worth)
        return live_teaching.describe()

    @router.post("/forget")
    def forget(given: Face) -> dict[str, Any]:
        live_teaching.forget(given.face)
        return live_teaching.describe()

    @router.post("/finish")
    def finish() -> dict[str, Any]:
        return {"warnings": live_teaching.finish(), **live_teaching.describe()}

    @router.post("/abandon")
    def abandon() -> dict[str, Any]:
        live_teaching.abandon()
        return live_teaching.describe()

    return router

"""The routes behind the set-up page, and the one that saves a misread roll."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from fastapi import APIRouter

from faceup.table.roll import Roll
from faceup.table.secrecy import seen
from faceup.table.table import Table
from faceup.web.body import Body
from faceup.web.roles import TABLE_ONLY

SaveMisread = Callable[[Roll, Sequence[str] | None, Mapping[str, str]], dict[str, Any]]


class Station(Protocol):
    def describe(self) -> dict[str, Any]: ...
    def choose(self, name: str) -> None: ...
    def mark(self, corners: Sequence[Sequence[float]] | None) -> None: ...
    def live(self, whole: bool) -> bytes | None: ...
    def advice(self) -> dict[str, Any]: ...


class Camera(Body):
    camera: str


class Tray(Body):
    corners: list[tuple[float, float]] | None


class Misread(Body):
    roll: int
    faces: list[str] | None = None
    labels: dict[str, str] | None = None


def routes(table: Table, station: Station, save_misread: SaveMisread) -> APIRouter:
    router = APIRouter(prefix="/setup", dependencies=TABLE_ONLY)
    router.get("/camera")(station.describe)
    router.get("/advice")(station.advice)

    @router.post("/camera")
    def choose(given: Camera) -> dict[str, Any]:
        station.choose(given.camera)
        return station.describe()

    @router.post("/tray")
    def mark(given: Tray) -> dict[str, Any]:
        station.mark(given.corners)
        return station.describe()

    @router.post("/misread")
    def misread(given: Misread) -> dict[str, Any]:
        roll = seen(table.roll(given.roll), game_master=False)
        return save_misread(roll, given.faces, given.labels or {})

    return router

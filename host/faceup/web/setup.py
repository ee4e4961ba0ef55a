"""The routes behind the set-up page, and the one that saves a misread roll."""

from typing import Any

from fastapi import APIRouter

from faceup.camera.misreads import Misreads
from faceup.camera.table_camera import TableCamera
from faceup.table.table import Table
from faceup.table.views import seen
from faceup.web.body import Body
from faceup.web.roles import TABLE_ONLY


class Camera(Body):
    camera: str


class Tray(Body):
    corners: list[tuple[float, float]] | None


class Misread(Body):
    roll: int
    faces: list[str] | None = None
    labels: dict[str, str] | None = None


def routes(table: Table, camera: TableCamera, misreads: Misreads) -> APIRouter:
    router = APIRouter(prefix="/setup", dependencies=TABLE_ONLY)
    router.get("/camera")(camera.describe)
    router.get("/advice")(camera.advice)

    @router.get("/state")
    def state() -> dict[str, Any]:
        in_play = bool(table.queue.owner or table.status.standing)
        return camera.state() | {"trial": camera.trial(), "in_play": in_play}

    @router.post("/camera")
    def choose(given: Camera) -> dict[str, Any]:
        camera.choose(given.camera)
        return camera.describe()

    @router.post("/tray")
    def mark(given: Tray) -> dict[str, Any]:
        camera.mark(given.corners)
        return camera.describe()

    @router.post("/misread")
    def misread(given: Misread) -> dict[str, Any]:
        roll = seen(table.journal.record(given.roll), game_master=False).roll
        return misreads.save(roll, given.faces, given.labels or {})

    return router

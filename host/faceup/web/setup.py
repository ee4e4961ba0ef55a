"""The routes behind the set-up page, and the one that saves a misread roll."""

from typing import Any

from fastapi import APIRouter

from faceup.camera.misreads import Misreads
from faceup.camera.table_camera import TableCamera
from faceup.table.loans import CAMERA_TEST
from faceup.table.table import Table
from faceup.web.body import posts
from faceup.web.roles import TABLE_ONLY


def routes(table: Table, tray: TableCamera, misreads: Misreads) -> APIRouter:
    router = APIRouter(prefix="/setup", dependencies=TABLE_ONLY)
    router.get("/advice")(tray.advice)

    @router.get("/camera")
    def describe() -> dict[str, Any]:
        table.return_tray(CAMERA_TEST)  # so that a page which has just opened borrows it anew
        return tray.describe()

    @router.get("/state")
    def state() -> dict[str, Any]:
        in_play = not table.lend_tray(CAMERA_TEST)
        return tray.state() | {"trial": tray.trial(), "in_play": in_play}

    def misread(
        roll: int, faces: list[str] | None = None, labels: dict[str, str] | None = None
    ) -> dict[str, Any]:
        return misreads.save(table.public(roll), faces, labels or {})

    def choose(camera: str) -> None:
        tray.choose(camera)

    def mark(corners: list[tuple[float, float]] | None) -> None:
        tray.mark(corners)

    posts(router, lambda _: tray.describe(), {"/camera": choose, "/tray": mark})
    posts(router, lambda _: tray.describe(), {"/forget": tray.forget, "/trust": tray.trust})
    posts(router, lambda saved: saved, {"/misread": misread})
    return router

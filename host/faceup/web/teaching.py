"""The routes behind the teaching page, and the offer to learn from a die that was asked about."""

from typing import Any

from fastapi import APIRouter, Response

from faceup.camera.answered import AnsweredPictures
from faceup.table.loans import TEACHING
from faceup.table.table import Table
from faceup.vision.teaching.live import LiveTeaching
from faceup.web.body import Acts, RawBody, posts
from faceup.web.roles import TABLE_ONLY


def routes(table: Table, teaching: LiveTeaching, answered: AnsweredPictures) -> APIRouter:
    router = APIRouter(prefix="/teach", dependencies=TABLE_ONLY)
    router.get("/lesson")(teaching.describe)

    def gather(watched: bool) -> dict[str, Any]:
        """The open page calls this. Only so is anything gathered, and kept from the rolls.

        It is `watched` if it has been in sight since its last call.
        """
        lend()
        return {"revision": teaching.gather() if watched else teaching.pass_over()}

    def lend() -> None:
        (table.lend_tray if teaching.open else table.return_tray)(TEACHING)

    def described(report: dict[str, Any] | None) -> dict[str, Any]:
        lend()
        return (report or {}) | teaching.describe()

    @router.get("/export")
    def export(name: str) -> Response:
        return Response(teaching.export(name), media_type="application/json")

    @router.post("/import")
    def take_in(content: RawBody) -> dict[str, Any]:
        return described(teaching.take_in(content))

    @router.get("/offers")
    def offers(roll: int) -> dict[str, Any]:
        return {"offers": answered.offers(table.public(roll))}

    def accept(roll: int, picture: str, face: str) -> None:
        answered.accept(table.public(roll), picture, face)

    posts(router, lambda answer: answer, {"/gather": gather, "/accept": accept})
    changes: Acts = {
        "/begin": teaching.begin,
        "/begin-game": teaching.begin_game,
        "/adopt": teaching.adopt,
        "/choose": teaching.choose,
        "/agree": teaching.agree,
        "/leave-out": teaching.leave_out,
        "/split": teaching.split,
        "/ask-again": teaching.ask_again,
        "/call": teaching.call,
        "/undo": teaching.undo,
        "/save": teaching.save,
        "/skip": teaching.skip,
        "/stop": teaching.stop,
        "/rename": teaching.rename,
        "/delete": teaching.delete,
    }
    posts(router, described, changes)
    return router

"""The routes by which the game master changes a roll afterwards."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter

from faceup.engine import parse_faces
from faceup.errors import FaceupError, OutOfDateError
from faceup.table import corrections
from faceup.table.published import as_json
from faceup.table.roll import Roll
from faceup.table.table import Table
from faceup.web.body import Body
from faceup.web.roles import GAME_MASTER_ONLY


class Correction(Body):
    faces: str | None = None
    values: dict[str, str] | None = None
    side: int = 0


def for_game_master(roll: Roll) -> dict[str, Any]:
    """A roll, and what the game master's page needs to offer its corrections."""
    forms = [
        [asdict(field) | {"value": value} for field, value in form.items()]
        for form in corrections.adjustable(roll)
    ]
    faces = [pool.faces for pool in roll.rules.pools(roll.faces)]
    extra = {"forms": forms, "pool_faces": faces, "restorable": roll.undoes_to is not None}
    return as_json(roll, game_master=True) | extra


def routes(table: Table) -> APIRouter:
    router = APIRouter(prefix="/api/rolls/{number}", dependencies=GAME_MASTER_ONLY)

    def changed(number: int, change: Callable[[Roll], Roll]) -> dict[str, Any]:
        return as_json(table.correct(number, change), game_master=True)

    @router.post("/correct")
    def correct(number: int, given: Correction) -> dict[str, Any]:
        def change(roll: Roll) -> Roll:
            if given.faces is not None and given.values is None:
                return corrections.with_faces(roll, parse_faces(given.faces, roll.rules.dice_set))
            if given.values and given.faces is None:
                return corrections.with_values(roll, given.side, given.values, table.dice_store)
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
        def change(roll: Roll) -> Roll:
            if roll.undoes_to is None:
                raise OutOfDateError(f"Roll {number} has no change to undo.")
            return corrections.restored(roll, table.journal.revisions(number)[roll.undoes_to - 1])

        return changed(number, change)

    return router

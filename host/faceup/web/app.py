"""The web application: its routes and pages, and one plain message for each refusal."""

import mimetypes
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from faceup.errors import (
    FaceupError,
    NotAllowedError,
    OutOfDateError,
    StorageError,
    UnknownRollError,
)
from faceup.table.table import Table
from faceup.web import (
    campaigns,
    corrections,
    display,
    history,
    hosting,
    menus,
    rolls,
    setup,
    teaching,
)
from faceup.web.addresses import Addresses
from faceup.web.board import Board, Box
from faceup.web.guard import Guard
from faceup.web.roles import Keys
from faceup.web.streams import Streams
from faceup.words import quote

PAGES = Path(__file__).with_name("pages")
STATUSES = {NotAllowedError: 403, UnknownRollError: 404, OutOfDateError: 409, StorageError: 507}


@dataclass(frozen=True)
class Parts:
    """What the pages work with, besides the table."""

    box: Box
    station: setup.Station
    live_teaching: teaching.LiveTeaching
    answered_pictures: teaching.AnsweredPictures
    shelf: campaigns.Shelf
    preferences: hosting.Preferences
    fairness: Callable[[], list[dict[str, Any]]]
    save_misread: setup.SaveMisread


def application(
    table: Table, keys: Keys, addresses: Addresses, streams: Streams, parts: Parts
) -> FastAPI:
    # Windows may have .js down as plain text, and browsers then refuse the modules.
    mimetypes.add_type("text/javascript", ".js")
    app = FastAPI(openapi_url=None)
    app.state.keys = keys
    app.add_middleware(Guard, addresses)
    for router in (
        rolls.routes(table, streams),
        corrections.routes(table),
        history.routes(table, parts.fairness),
        display.routes(
            table,
            streams,
            Board(table, parts.box, lambda: parts.preferences.trouble),
            parts.station,
        ),
        menus.routes(table),
        campaigns.routes(parts.shelf),
        hosting.routes(keys, addresses, parts.preferences, table.sheets),
        setup.routes(table, parts.station, parts.save_misread),
        teaching.routes(table, parts.live_teaching, parts.answered_pictures),
    ):
        app.include_router(router)
    app.mount("/pages", StaticFiles(directory=PAGES))

    def page(request: Request) -> FileResponse:
        return FileResponse(PAGES / f"{request.url.path.strip('/') or 'index'}.html")

    for file in PAGES.glob("*.html"):
        app.get("/" + file.stem.removesuffix("index"))(page)

    @app.exception_handler(FaceupError)
    def refused(_: Request, error: FaceupError) -> JSONResponse:
        return JSONResponse(
            {"error": str(error)},
            next((n for kind, n in STATUSES.items() if isinstance(error, kind)), 400),
        )

    @app.exception_handler(HTTPException)
    def not_served(_: Request, error: HTTPException) -> JSONResponse:
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)

    @app.exception_handler(RequestValidationError)
    def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        if first["type"] == "json_invalid" or len(first["loc"]) < 2:
            message = "The request must be a JSON object, sent as application/json."
        elif first["type"] == "extra_forbidden":
            message = f"There is no field {quote(str(first['loc'][1]))}."
        else:
            message = f"{quote(str(first['loc'][1]))}: {first['msg']}."
        return JSONResponse({"error": message}, 400)

    return app

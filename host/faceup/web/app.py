"""The web application: its routes and pages, and one plain message for each refusal."""

import mimetypes
import socket
from dataclasses import dataclass
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from faceup.camera.table_camera import TableCamera
from faceup.campaign.store import CampaignStore
from faceup.errors import (
    FaceupError,
    MistakesError,
    NotAllowedError,
    OutOfDateError,
    StorageError,
    UnknownRollError,
)
from faceup.journal.buffered import BufferedJournal
from faceup.journal.housekeeping import Housekeeping
from faceup.simulator.virtual_box import VirtualBox
from faceup.table.table import Table
from faceup.teaching.answers import AnsweredPictures
from faceup.teaching.live import LiveTeaching
from faceup.teaching.misreads import Misreads
from faceup.web import campaigns, display, history, invitations, rolls, setup, teaching, throws
from faceup.web.addresses import Addresses
from faceup.web.guard import Guard
from faceup.web.roles import Keys
from faceup.web.streams import Streams
from faceup.words import quote

PAGES = Path(__file__).with_name("pages")
MOST_CONNECTIONS = 200  # macOS lets a program have 256 files open
STATUSES = {NotAllowedError: 403, UnknownRollError: 404, OutOfDateError: 409, StorageError: 507}


@dataclass(frozen=True)
class Parts:
    """What the pages work with, besides the table."""

    box: VirtualBox
    camera: TableCamera
    live_teaching: LiveTeaching
    answered_pictures: AnsweredPictures
    campaigns: CampaignStore
    housekeeping: Housekeeping
    journal: BufferedJournal
    misreads: Misreads


def application(
    table: Table, keys: Keys, addresses: Addresses, streams: Streams, parts: Parts
) -> FastAPI:
    # Windows may have .js down as plain text, and browsers then refuse the modules.
    mimetypes.add_type("text/javascript", ".js")
    app = FastAPI(openapi_url=None)
    app.state.keys, app.state.streams = keys, streams
    app.add_middleware(Guard, addresses)
    for router in (
        rolls.routes(table, streams),
        rolls.correcting_routes(table),
        throws.routes(table),
        history.routes(table, parts.journal),
        display.routes(table, streams, parts.box, parts.camera, parts.housekeeping),
        campaigns.routes(parts.campaigns),
        invitations.routes(keys, addresses, parts.housekeeping, table.sheets),
        setup.routes(table, parts.camera, parts.misreads),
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
        mistakes = error.mistakes if isinstance(error, MistakesError) else []
        lines = (
            {"mistakes": [{"line": n, "text": text} for n, text in mistakes]} if mistakes else {}
        )
        return JSONResponse(
            {"error": str(error), **lines},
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


class Server(uvicorn.Server):
    def __init__(self, app: FastAPI, streams: Streams) -> None:
        config = uvicorn.Config(
            app,
            log_level="error",
            lifespan="off",
            ws="none",
            limit_concurrency=MOST_CONNECTIONS,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._streams = streams

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._streams.close()
        # A viewer that has stopped reading would never take the end of its stream.
        for connection in list(self.server_state.connections):
            if connection.transport.get_write_buffer_size():
                connection.transport.abort()
        await super().shutdown(sockets)

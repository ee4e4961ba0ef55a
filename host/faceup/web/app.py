"""The web application: its routes and pages, and one plain message for each refusal."""

import mimetypes
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse, Response
from fastapi.routing import APIRoute
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from faceup.errors import (
    FaceupError,
    MistakesError,
    NotAllowedError,
    NotFoundError,
    OutOfDateError,
    StorageError,
    TooOftenError,
)
from faceup.web.addresses import Addresses
from faceup.web.guard import Guard, typed_in
from faceup.web.origins import Origins
from faceup.web.roles import Keys
from faceup.web.streams import Streams
from faceup.words import quote

PAGES = Path(__file__).with_name("pages")
# Python would otherwise ask Windows' registry, where any program may have put a wrong one.
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
STATUSES = {
    NotAllowedError: 403,
    NotFoundError: 404,
    OutOfDateError: 409,
    TooOftenError: 429,
    StorageError: 507,
}


def application(
    routers: Sequence[APIRouter],
    keys: Keys,
    addresses: Addresses,
    origins: Origins,
    streams: Streams,
) -> FastAPI:
    for suffix, media_type in TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = FastAPI(
        title="faceup",
        version=version("faceup"),
        summary="Reads real dice at a game table, and resolves the roll.",
        openapi_url=None,
        responses={"default": {"description": "Refused", "model": dict[Literal["error"], str]}},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.keys, app.state.streams = keys, streams
    pages = ["/" + file.stem.removesuffix("index") for file in PAGES.glob("*.html")]
    not_found = HTMLResponse(PAGES.with_name("not-found.html").read_bytes(), 404)
    app.add_middleware(Guard, addresses, origins, keys, pages, not_found)
    for router in routers:
        for route in router.routes:
            if isinstance(route, APIRoute):
                route.include_in_schema = route.path.startswith("/api/")
        app.include_router(router)
    app.mount("/pages", StaticFiles(directory=PAGES))

    @app.get("/api/openapi.json", include_in_schema=False)
    def description() -> object:
        # FastAPI describes a stream's items in a way that OpenAPI 3.1 does not allow.
        stream = app.openapi()["paths"]["/api/events"]["get"]["responses"]["200"]
        stream["content"] = {"text/event-stream": {}}
        return app.openapi()

    def page(request: Request) -> FileResponse:
        return FileResponse(PAGES / f"{request.url.path.strip('/') or 'index'}.html")

    for path in pages:
        app.get(path, include_in_schema=False)(page)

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
    def not_served(request: Request, error: HTTPException) -> Response:
        if error.status_code == 404 and typed_in(request.scope, request.headers):
            return not_found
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

"""Refuses oversized requests, and those of sites that are not allowed, before any route."""

from fnmatch import fnmatch

from anyio import BrokenResourceError
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from faceup.web.addresses import Addresses
from faceup.web.origins import Origins
from faceup.web.roles import NO_KEY, Keys

LARGEST_BODY = 16_384
LARGER = {
    "/campaign/file": 1_000_000,
    "/campaign/sheet": 200_000,
    "/api/camera/frames": 4_000_000,
    "/api/rolls/*/photo": 20_000_000,
}
SAFETY = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'self'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
    "Vary": "Origin",
}
PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Last-Event-ID",
    "Access-Control-Allow-Private-Network": "true",
    "Access-Control-Max-Age": "600",
}


class Guard:
    def __init__(self, app: ASGIApp, addresses: Addresses, origins: Origins, keys: Keys) -> None:
        self._app, self._addresses, self._origins, self._keys = app, addresses, origins, keys

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        origin = headers.get("origin")
        allowed = origin and scope["path"].startswith("/api/") and origin in self._origins.allowed
        shared = {"Access-Control-Allow-Origin": origin} if origin and allowed else {}

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                for name, value in (SAFETY | shared).items():
                    sent.setdefault(name, value)
            await send(message)

        answer = self._answer(scope, headers, bool(allowed))
        try:
            await (answer or self._app)(scope, receive, send_safely)
        except* BrokenResourceError:
            pass  # FastAPI raises it when a viewer leaves with events unsent

    def _answer(self, scope: Scope, headers: Headers, allowed: bool) -> Response | None:
        """None for a request that may go on to its route."""
        host, addresses, path = headers.get("host", ""), self._addresses, scope["path"]
        largest = next((n for each, n in LARGER.items() if fnmatch(path, each)), LARGEST_BODY)
        if not addresses.answers_to(host):
            where = "its own name and addresses" if addresses.lan else "127.0.0.1, without --lan"
            return JSONResponse({"error": f"faceup answers only at {where}."}, 400)
        if headers.get("origin", f"//{host}").partition("//")[2] != host:
            if not allowed:
                return JSONResponse({"error": "faceup does not answer other sites' pages."}, 403)
            if scope["method"] == "OPTIONS":
                return Response(None, 204, PREFLIGHT)
            if not self._keys.asker(headers.get("authorization", "")).seated:
                return JSONResponse({"error": NO_KEY}, 401, {"WWW-Authenticate": "Bearer"})
        if "transfer-encoding" in headers:
            return JSONResponse({"error": "A request must state its Content-Length."}, 411)
        if int(headers.get("content-length", 0)) > largest:
            return JSONResponse({"error": f"This request may be {largest} bytes at most."}, 413)
        return None

"""A stand-in for a Discord webhook on loopback. It keeps the documented rules, and can fail."""

import json
import re
import threading
import time
from contextlib import suppress
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qsl, urlsplit

import httpx

from tests.support.daemon import PATIENCE, eventually

TOKEN = "s3cr3t-t0ken_of.the-hook"
LONGEST = {"title": 256, "description": 4096}
LARGEST_FILE = 10 * 2**20


class Refusal(Exception):
    def __init__(self, status, code, message, **more):
        self.answer = status, {"code": code, "message": message, **more}


class Discord:
    """`fault()` says what befalls each message: nothing, a status, "drop", or seconds of stall.

    A stall, and "lose", come after the message is saved. `offences` are what a client must not do.
    """

    def __init__(self, rate=(1000, 1.0), thread=None):
        self.messages, self.calls, self.offences = {}, [], []
        self.fault, self.exists, self.largest_file = lambda: None, True, LARGEST_FILE
        self.released = threading.Event()  # ends every stall
        self._rate, self._thread, self._ids = rate, thread, count(10**18)
        self._left, self._reset, self._barred, self._denied = 0, 0, 0, False
        self._lock = threading.Lock()
        discord = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                with suppress(OSError):  # the client was killed
                    discord._handle(self)

            do_PATCH = do_GET = do_POST

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            def process_request(self, *connection):
                handler = threading.Thread(None, self.process_request_thread, None, connection)
                handler.daemon = True
                handler.start()
                discord._handlers.append(handler)

        self._handlers, self._stalled = [], set()
        self._server = Server(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}/api/webhooks/47/{TOKEN}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()

    def forgive(self):
        """Finishes with a client that was killed, which can't know how long it was told to wait."""
        # This is taken after all that were sent before it.
        httpx.head(self.address, trust_env=False, timeout=PATIENCE)
        handlers, self._handlers = self._handlers, []
        eventually(lambda: all(each in self._stalled or not each.is_alive() for each in handlers))
        self._barred = 0

    def shown(self):
        """Each message's text as a reader sees it, oldest first."""
        return [rendered(message) for message in list(self.messages.values())]

    def _handle(self, request):
        body = request.rfile.read(length := int(request.headers.get("Content-Length", 0)))
        if len(body) < length:
            return
        with self._lock:
            fault = None if request.command == "GET" else self.fault()
            try:
                status, answer = self._answer(request, body, fault)
            except Refusal as refusal:
                status, answer = refusal.answer
            if (request.command, status) != ("GET", 200):
                self.calls.append((request.command, status))
            headers = {
                "X-RateLimit-Remaining": self._left,
                "X-RateLimit-Reset-After": f"{max(0, self._reset - time.monotonic()) + 0.001:.3f}",
            }
        if isinstance(fault, float):
            self._stalled.add(threading.current_thread())
            self.released.wait(fault)
        if fault in ("drop", "lose"):
            return
        text = json.dumps(answer).encode() if answer else b""
        request.send_response(status)
        for name, value in (headers | {"Content-Length": len(text)}).items():
            request.send_header(name, str(value))
        request.end_headers()
        request.wfile.write(text)

    def _answer(self, request, body, fault):
        url = urlsplit(request.path)
        query = dict(parse_qsl(url.query))
        found = re.fullmatch(rf"/api/webhooks/47/{TOKEN}(?:/messages/(\d+))?", url.path)
        if not found or not self.exists:
            self._offend(self._denied, "called again after a 404")
            self._denied = True
            raise Refusal(404, 10015, "Unknown Webhook")
        if request.command == "GET":
            return 200, {"id": "47", "type": 1}
        self._count(fault)
        if isinstance(fault, int) or fault == "drop":
            raise Refusal(502 if fault == "drop" else fault, 0, "Error")
        if query.get("thread_id", self._thread) != self._thread:
            raise Refusal(400, 10003, "Unknown Channel")
        if query.get("thread_id") != self._thread:
            raise Refusal(400, 220001, "Webhooks posted to forum channels must have a thread")
        if request.command == "PATCH" and found[1] not in self.messages:
            raise Refusal(404, 10008, "Unknown Message")
        message = self._vetted(*_parts(request, body), self.messages.get(found[1], {}))
        message["id"] = found[1] or str(next(self._ids))
        self.messages[message["id"]] = message
        waits = request.command == "PATCH" or query.get("wait") == "true"
        return (200, {"id": message["id"]}) if waits else (204, None)

    def _count(self, fault):
        now = time.monotonic()
        self._offend(now < self._barred, "did not wait as it was told to")
        if now >= self._reset:
            self._left, self._reset = self._rate[0], now + self._rate[1]
        if fault == 429 or not self._left:
            wait = self._reset - now if not self._left else 0.25
            self._barred = now + wait
            raise Refusal(429, 0, "You are being rate limited.", retry_after=wait + 0.001)
        self._left -= 1
        if not self._left and fault not in ("drop", "lose"):
            self._barred = self._reset

    def _vetted(self, payload, files, before):
        embeds = payload.get("embeds", [])
        footers = [embed["footer"]["text"] for embed in embeds if "footer" in embed]
        texts = [(embed.get(name, ""), most) for embed in embeds for name, most in LONGEST.items()]
        texts += [(footer, 2048) for footer in footers]
        invalid = (
            not (embeds or files or payload.get("content"))
            or not all(footers)
            or len(payload.get("content", "")) > 2000
            or any(len(text) > most for text, most in texts)
            or sum(len(text) for text, _ in texts) > 6000
        )
        self._offend(invalid, "sent an invalid message")
        self._offend(payload.get("allowed_mentions") != {"parse": []}, "allowed mentions")
        if invalid:
            raise Refusal(400, 50035, "Invalid Form Body")
        if any(len(file) > self.largest_file for file in files.values()):
            raise Refusal(413, 40005, "Request entity too large")
        files = files if "attachments" in payload else before.get("files", {}) | files
        pictures = [embed["image"]["url"] for embed in embeds if "image" in embed]
        self._offend(pictures != [f"attachment://{name}" for name in files], "mislaid a picture")
        return before | payload | {"files": files}

    def _offend(self, did, what):
        if did:
            self.offences.append(what)


def _parts(request, body):
    """A request's payload, and its files by name."""
    kind = request.headers["Content-Type"]
    if kind == "application/json":
        return json.loads(body), {}
    form = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body).get_payload()
    parts = {part.get_param("name", header="content-disposition"): part for part in form}
    payload = json.loads(parts.pop("payload_json").get_payload(decode=True))
    assert list(parts) == [f"files[{each['id']}]" for each in payload["attachments"]]
    return payload, {part.get_filename(): part.get_payload(decode=True) for part in parts.values()}


def rendered(message):
    """Markup that is not escaped vanishes, as it does in Discord. A footer has none."""
    (embed,) = message["embeds"]
    text = f"{embed['title']}\n{embed['description']}"
    text = re.sub(r"\\([^\w\s]|_)|[*_~`|<>\[\]#@]", lambda found: found[1] or "", text)
    return "\n".join(filter(None, [text, embed.get("footer", {}).get("text")]))

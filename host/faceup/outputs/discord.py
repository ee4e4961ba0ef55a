"""Posts rolls to a Discord channel, through a webhook."""

import json
import math
import re
import time
from contextlib import suppress
from functools import cached_property
from importlib.metadata import version
from typing import Any

import httpx

from faceup.errors import FaceupError
from faceup.outputs.output import (
    GoneError,
    Message,
    Output,
    RefusedError,
    RetryError,
    UnansweredError,
)
from faceup.table.views import RollView

LOOPBACK = ("127.0.0.1", "localhost", "::1")
HOSTS = re.compile(r"((ptb|canary)\.)?discord(app)?\.com")
HOOK = re.compile(r"/webhooks/([\w-]+/[\w.-]+)$", re.ASCII)
NO_ADDRESS = (
    "That is not a webhook's address. In Discord, open the channel's settings, then "
    "Integrations, Webhooks and Copy Webhook URL."
)
# To give up on an answer is to risk a second copy, so the wait for one is long.
TIMEOUT = httpx.Timeout(30, connect=10)
LONGEST_PAUSE = 24 * 60 * 60
CHECK_TIMEOUT = 5  # a roll may be waiting behind it
# Discord's codes
UNKNOWN_MESSAGE, FORUM_NEEDS_THREAD = 10008, 220001
UNKNOWN_WEBHOOK = (10015, 50027)  # its id, or its token
CLOSED_THREAD = (10003, 50083, 160005)  # unknown, archived or locked

LONGEST_ADDRESS, LONGEST_TITLE, LONGEST_LINE, LONGEST_DESCRIPTION = 500, 256, 1500, 4096
PHOTO = "tray.jpg"
COLOURS = {"good": 0x6FE0A3, "mixed": 0xFFB86B, "bad": 0xFF8F85, "neutral": 0xAAB6CC}
SOURCES = {
    "camera": "real dice, seen by the camera",
    "rng": "software dice",
    "typed": "typed faces",
}
REPEATED = "Sent again, as Discord did not answer. If this roll stands twice, go by this one."
# Markdown, mentions, links and emoji; and what begins a list.
MARKUP = re.compile(r"[\\*_~`|<>\[\]#@]|:(?=\S)|^[-+]|(?<=\d)\.(?= )")


class Discord(Output):
    TITLE = "Discord"
    GONE = (
        "Discord does not know this webhook: it was deleted, or its address is not whole. "
        "Rolls are kept, and posted when you paste another."
    )
    TEST = {"title": "faceup is connected", "description": "Open rolls will appear here."}  # noqa: RUF012

    def __init__(self, address: str) -> None:
        try:
            url = httpx.URL(
                address.strip().strip("<>\"'") if len(address) <= LONGEST_ADDRESS else ""
            )
            host, path = url.host, url.path.rstrip("/")
            host.encode("idna")
        except (httpx.InvalidURL, ValueError):
            raise FaceupError(NO_ADDRESS) from None
        hook = HOOK.search(path)
        if url.scheme not in ("http", "https") or not host or not hook or (url.port or 0) > 65535:
            raise FaceupError(NO_ADDRESS)
        if url.scheme == "http" and host not in LOOPBACK:
            raise FaceupError("A webhook's address must begin with https, since it is a secret.")
        if HOSTS.fullmatch(host):
            # The address that Discord hands out has no version, and so gets an old one's rules.
            path = f"/api/v10{hook[0]}"
        self._url = url.copy_with(path=path, fragment=None).copy_remove_param("wait")
        self.address, self.channel = str(self._url), f"{hook[1]}/{url.params.get('thread_id', '')}"
        self._free_at = 0.0  # when the rate limit allows another call

    def check(self) -> bool:
        try:
            response = self._client.get(self._url.copy_with(query=None), timeout=CHECK_TIMEOUT)
        except (httpx.HTTPError, RetryError):
            return False
        if (answer := _json(response)).get("code") in UNKNOWN_WEBHOOK:
            raise GoneError(self.GONE)
        return response.is_success and "id" in answer

    def message(self, roll: RollView, repeated: bool) -> Message:
        """An embed. It has no roll's number, since a gap would betray a hidden roll."""
        title = " ".join(filter(None, [roll["label"] and f"“{roll['label']}”", roll["title"]]))
        embed = {
            "title": _plain(" · ".join(filter(None, [roll["who"], title])), LONGEST_TITLE),
            "description": _cut("\n".join(_lines(roll)), LONGEST_DESCRIPTION),
            "color": COLOURS[roll["verdict"]["tone"] if roll["verdict"] else "neutral"],
            "timestamp": roll["time"],
        }
        footer = "\n".join(filter(None, [_sources(roll), REPEATED if repeated else ""]))
        return embed | {"footer": {"text": footer}} if footer else embed

    def send(self, message: Message, jpeg: bytes | None = None, edit: str = "") -> str | None:
        self._keep_rate_limit()
        response = self._call(message, jpeg, edit)
        answer, status, headers = _json(response), response.status_code, response.headers
        if headers.get("x-ratelimit-remaining") == "0":
            self._wait(headers.get("x-ratelimit-reset-after"))
        if status == 429:
            self._wait(answer.get("retry_after", headers.get("retry-after")))
            self._keep_rate_limit()
        if response.is_success and str(answer.get("id")).isdecimal():
            return str(answer["id"])
        if status in (400, 413) and jpeg:  # the roll matters more than its photo
            time.sleep(max(0, self._free_at - time.monotonic()))
            return self.send(message, None, edit)
        if edit and answer.get("code") == UNKNOWN_MESSAGE:
            return None
        raise _failure(status, answer)

    @property
    def proxied(self) -> bool:
        return self._url.host not in LOOPBACK

    @cached_property
    def _client(self) -> httpx.Client:
        try:
            return httpx.Client(
                timeout=TIMEOUT,
                headers={"User-Agent": f"DiscordBot (faceup, {version('faceup')})"},
                # A kept connection that has died would make a post's fate unknown.
                limits=httpx.Limits(max_keepalive_connections=0),
                trust_env=self.proxied,
            )
        except (ImportError, OSError, ValueError, httpx.InvalidURL):
            raise RetryError(
                "Discord can't be reached with this computer's proxy or certificate settings."
            ) from None

    def _call(self, embed: Message, jpeg: bytes | None, edit: str) -> httpx.Response:
        # An edit keeps only the attachments that it lists, and pings unless told again not to.
        payload = {"embeds": [embed], "attachments": [], "allowed_mentions": {"parse": []}}
        body: dict[str, Any] = {"json": payload}
        if jpeg:
            payload["embeds"] = [embed | {"image": {"url": f"attachment://{PHOTO}"}}]
            payload["attachments"] = [{"id": 0, "filename": PHOTO}]
            files = {"files[0]": (PHOTO, jpeg, "image/jpeg")}
            body = {"data": {"payload_json": json.dumps(payload)}, "files": files}
        try:
            if edit:
                edited = self._url.copy_with(path=f"{self._url.path}/messages/{edit}")
                return self._client.patch(edited, **body)
            return self._client.post(self._url.copy_set_param("wait", "true"), **body)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError):
            raise RetryError("Discord can't be reached. Is this computer online?") from None
        except httpx.HTTPError:
            raise UnansweredError("Discord is not answering.") from None

    def _wait(self, seconds: Any) -> None:
        try:
            pause = min(LONGEST_PAUSE, float(seconds))
        except (TypeError, ValueError):
            pause = 1
        self._free_at = max(self._free_at, time.monotonic() + pause)

    def _keep_rate_limit(self) -> None:
        if (pause := self._free_at - time.monotonic()) > 0:
            raise RetryError(f"Discord asks faceup to wait {math.ceil(pause)} s.", pause)


def _json(response: httpx.Response) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(answer := response.json(), dict):
            return answer
    return {}


def _failure(status: int, answer: dict[str, Any]) -> FaceupError:
    """Only a fault of the message itself is a refusal. One of the address must not cost a roll."""
    code, faulty = answer.get("code"), str(answer.get("errors", list(answer)))
    if (
        status in (401, 404) or "webhook_id" in faulty
    ):  # to call it again could get this network banned
        return GoneError(Discord.GONE)
    if code == FORUM_NEEDS_THREAD:
        return RetryError(
            "That channel is a forum. Add ?thread_id= and the id of a post to the address."
        )
    if code in CLOSED_THREAD or "thread_id" in faulty:
        return RetryError("The thread_id in the address is not that of an open post.")
    if status in (400, 413):
        return RefusedError(f"Discord refused the message (error {code or status}).")
    if status < 300:
        return GoneError(
            "That address does not answer as Discord does. "
            "Rolls are kept, and posted when you paste another."
        )
    if status >= 500:
        return UnansweredError(f"Discord is having trouble (error {status}).")
    return RetryError(f"Discord does not let faceup post there (error {status}).")


def _plain(text: str, longest: int = LONGEST_LINE) -> str:
    """Text that Discord shows as it was typed."""
    return _cut(MARKUP.sub(r"\\\g<0>", text), longest)


def _cut(text: str, longest: int) -> str:
    """Counts an emoji as two characters, which is the stricter way."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * longest:
        return text
    return units[: 2 * longest - 2].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def _lines(roll: RollView) -> list[str]:
    notes = [_plain(note) for note in dict.fromkeys([*roll["notes"], roll["change"]]) if note]
    if not (verdict := roll["verdict"]):
        return ["**Void**" if roll["state"] == "void" else "**Not settled yet**", *notes]
    headline = " ".join(filter(None, [verdict["label"], verdict["margin"]]))
    return [f"**{_plain(headline)}**", _plain(roll["text"]), _plain(_faces(roll)), *notes]


def _faces(roll: RollView) -> str:
    pools: dict[int, list[str]] = {}
    for die in roll["dice"]:
        pools.setdefault(die["pool"], []).append(die["label"] + ("" if die["confirmed"] else "?"))
    faces = "Faces: " + " / ".join(", ".join(pool) for pool in pools.values())
    return f"{faces} (? was hard to read, but could not matter)" if "?" in faces else faces


def _sources(roll: RollView) -> str:
    names = dict(SOURCES)
    if roll["simulated"]:
        names["camera"] = "simulated dice, from the practice tray"
    elif roll["photographed"]:
        names["camera"] = "dice in a photograph"
    return "; ".join(dict.fromkeys(names[die["source"]] for die in roll["dice"])).capitalize()

"""Uses faceup as an outside program does: by its commands, its routes and its serial line.

`tests/fixtures/releases/record.py` writes down the answers, and `tests/releases` asks again.
"""

import csv
import io
import json
import os
import select
import sys
import time
import tty
import zlib
from contextlib import contextmanager

import pytest

from faceup.engine.registry import games
from tests.support.daemon import PATIENCE, eventually, faceup, serve
from tests.support.discord import Discord

MEASURED = ("x", "y", "width", "confidence")  # by the networks, which get better
CLOCK_SET = (
    "import sys, time; real = time.time; ahead = float(sys.argv.pop(1)) - real(); "
    "time.time = lambda: real() + ahead; from faceup.cli.main import main; main()"
)


def serve_at(moment, data, *more):
    """A daemon whose clock starts at `moment`, so that stored open rolls have not expired."""
    program = (sys.executable, "-c", CLOCK_SET, str(moment))
    return serve(data, "none", "none", *more, program=program)


def posts_on_opening(moment, data):
    """The first line of each message that the stored evening has yet to post."""
    with Discord() as discord, serve_at(moment, data, "--discord", discord.address) as daemon:
        daemon.ask("d6 # The end")
        eventually(lambda: any("The end" in text for text in discord.shown()))
        return [text.splitlines()[0] for text in discord.shown()]


def run_command(words, folder):
    done = faceup(*words, "--data", "data", cwd=folder)
    lines = done.stdout.splitlines()
    printed = [json.loads(line) for line in lines] if "--json" in words else lines
    return {"status": done.returncode, "printed": printed}


def call_route(daemon, role, path, body=None):
    roles = {"master": daemon.master, "table": daemon.seat, "anyone": daemon.anyone}
    client = roles.get(role) or daemon.player(role)
    response = client.get(path) if body is None else client.post(path, json=body)
    kind = response.headers.get("content-type", "").partition(";")[0]
    if not response.content:
        return {"status": response.status_code, "type": "application/json", "answer": None}
    if response.is_error:
        answer = sorted(response.json())  # the wording of a refusal may improve
    elif kind == "text/csv":
        rows = csv.reader(io.StringIO(response.text))
        answer = [dict(enumerate(row)) for row in rows]
    elif kind == "image/jpeg":
        answer = zlib.crc32(response.content)
    else:
        answer = response.json()
    return json.loads(json.dumps({"status": response.status_code, "type": kind, "answer": answer}))


def first_events(daemon, body):
    """The event stream's first two events, while this roll is asked for."""
    events = []
    with daemon.anyone.stream("GET", "/api/events") as stream:
        for line in stream.iter_lines():
            if line.startswith("event: "):
                events.append({"event": line.removeprefix("event: ")})
            elif line.startswith("data: "):
                events[-1]["data"] = json.loads(line.removeprefix("data: "))
                if events[-1]["event"] == "roll":
                    return [events[0], events[-1]]
                if len(events) == 1:
                    daemon.seat.post("/api/rolls", json=body)
    raise AssertionError("The stream ended.")


class ScriptedBox:
    """A box written from docs/protocol.md alone."""

    def __init__(self, line):
        self._line, self._unread, self._beat, self._requests = line, b"", None, 0
        self._parts, self.stamps, self.documents = {}, {}, {}

    def menu(self):
        """Each row in view at the start, with its labels."""
        self._listen(lambda: "menu" in self.documents)
        items = self.documents["menu"]
        labels = [item for item in items if isinstance(item, str)]
        rows = [item for item in items if isinstance(item, dict) and not item.get("parent")]
        return [
            {
                "title": row["title"],
                **dict(enumerate(labels[row.get("first", 0) :][: row["count"]])),
            }
            for row in rows
        ]

    def pick(self, places):
        pick = f"{self.stamps['menu']} {places}"
        self._say(f"pick {pick}")
        self._listen(lambda: self.documents.get("odds", {}).get("pick") == pick)
        return {key: value for key, value in self.documents["odds"].items() if key != "pick"}

    def request(self, verb, words):
        self._requests += 1
        name = f"boot.{self._requests}"
        self._say(f"{verb} {self._beat} {name} {words.replace('STAMP', self.stamps['menu'])}")
        self._listen(lambda: self.documents.get("table", {}).get("answered") == name)
        return self.documents["table"]

    def outcome(self, number):
        def shown():
            roll = self.documents["table"].get("roll", {})
            return roll.get("id") == number and roll["state"] == "resolved"

        self._listen(shown)
        return self.documents["table"]["roll"]

    def _say(self, message):
        os.write(self._line, f"#{message}*{zlib.crc32(message.encode()):08x}\r\n".encode())

    def _listen(self, done):
        deadline = time.monotonic() + PATIENCE
        while not done():
            assert time.monotonic() < deadline, self.documents
            if select.select([self._line], [], [], 0.1)[0]:
                *lines, self._unread = (self._unread + os.read(self._line, 4096)).split(b"\r\n")
                for line in filter(None, lines):
                    assert len(line) <= 253 and line[-8:] == b"%08x" % zlib.crc32(line[1:-9])
                    self._take(line[1:-9].decode("ascii"))

    def _take(self, message):
        match message.split(" ", 5):
            case ["hello", "1", beat, *_]:
                self._beat = beat
                self._say("box 1 scripted boot")
                for name in {"menu", "table"} - set(self.stamps):
                    self._say(f"got {name} - 0")
            case ["part", name, stamp, index, total, text]:
                parts = self._parts[name] if self.stamps.get(name) == stamp else []
                parts = parts[: int(index)] + [text]
                self._parts[name], self.stamps[name] = parts, stamp
                self._say(f"got {name} {stamp} {len(parts)}")
                if len(parts) == int(total) and name == "menu":
                    self.documents[name] = [item for part in parts for item in json.loads(part)]
                elif len(parts) == int(total):
                    self.documents[name] = json.loads("".join(parts))


@contextmanager
def scripted_box():
    """A box, and the name of its port."""
    box_end, host_end = os.openpty()
    tty.setraw(host_end)
    try:
        yield ScriptedBox(box_end), os.ttyname(host_end)
    finally:
        os.close(box_end)
        os.close(host_end)


def box_step(box, daemon, verb, *words):
    if verb == "type":
        number, faces = words
        daemon.master.post(f"/api/rolls/{number}/faces", json={"faces": faces}).raise_for_status()
        answer = box.outcome(number)
    elif verb in ("menu", "pick"):
        answer = getattr(box, verb)(*words)
    else:
        answer = box.request(verb, *words)
    return json.loads(json.dumps(answer))


def as_now(answer):
    """With the changes that the changelog lists."""
    if "blanks" in answer:  # there are more games to start a campaign for
        return answer | {"blanks": [game.name for game in games() if not game.example]}
    if "revision" not in answer or "dice" not in answer:
        return answer
    gone = {"shape", "set", "lacking"}
    if answer["hidden"] == "opponent" and "sides" not in answer:
        answer |= {"odds": {}} | ({"outcome": "undecided"} if answer["outcome"] else {})
        gone |= {"chance", "chances", "chance_now", *(["text"] if answer["outcome"] else [])}
    return {key: value for key, value in answer.items() if key not in gone}


def assert_holds(new, old, where, unlike=()):
    if isinstance(old, dict):
        assert isinstance(new, dict) and set(old) <= set(new), where
        for key in set(old) - set(unlike):
            if key in MEASURED:
                assert new[key] == pytest.approx(old[key], rel=0.25), (*where, key)
            else:
                assert_holds(new[key], old[key], (*where, key), unlike)
    elif isinstance(old, list):
        assert len(new) == len(old), (where, new, old)
        for at, pair in enumerate(zip(left_to_right(new), left_to_right(old), strict=True)):
            assert_holds(*pair, (*where, at), unlike)
    else:
        assert new == old, where


def left_to_right(items):
    """Readings come in the order of their confidence."""
    readings = all(isinstance(item, dict) and "confidence" in item for item in items)
    return sorted(items, key=lambda item: item["x"]) if readings else items

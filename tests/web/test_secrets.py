"""Nothing of a hidden roll reaches anyone but the game master."""

import json
import re
import threading
from contextlib import suppress

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import open_live
from tests.support.daemon import eventually, serve
from tests.support.pico import Pico

# Its name, its levels and its targets.
TRACES = re.compile(
    r"Lurker|level=(83|61)|\b(target|against)\W+(97|74)\b|modifier[= ]", re.IGNORECASE
)
SECRET = "skill level=83 modifier=14"
ROUTES = ["rolls", "export.csv", "export.json", "people", "fairness", "status"]


class Eavesdropper(threading.Thread):
    def __init__(self, client, path):
        super().__init__(daemon=True)
        self.client, self.path, self.heard = client, path, ""
        self.start()
        eventually(lambda: "data:" in self.heard)

    def run(self):
        with suppress(httpx.HTTPError), self.client.stream("GET", self.path) as response:
            for text in response.iter_text():
                self.heard += text


@pytest.fixture
def daemon(tmp_path):
    with serve(tmp_path) as daemon:
        yield daemon


def test_no_trace_reaches_a_page_route_stream_export_or_box(browser, tmp_path):
    with Pico() as pico, serve(tmp_path, box=pico.port) as daemon, browser.new_context() as tv:
        daemon.wait_for_status(box="ok")
        public = (daemon.anyone, daemon.seat, daemon.player("Mara"))
        paths = ("/api/events", "/display/state", "/display/state?secrets=true")
        streams = [Eavesdropper(client, path) for client in public for path in paths]
        private = Eavesdropper(daemon.master, "/api/events")
        # The browser on the TV may well be the one that holds the game master's key.
        tv.new_page().goto(daemon.master_link)
        pages = [tv.new_page() for _ in range(2)]
        for page, path in zip(pages, ("/", "/overlay"), strict=True):
            open_live(page, daemon.address + path)
        screens = []

        def change(roll, verb, **fields):
            answer = daemon.master.post(f"/api/rolls/{roll['id']}/{verb}", json=fields)
            assert answer.status_code == 200, answer.text
            screens.append(pico.lines())

        hidden = daemon.ask(f"synergy {SECRET}", who="Lurker", hidden=True, key="k")
        waiting = daemon.ask(f"synergy {SECRET}", who="Lurker", hidden=True, source="typed")
        opposed = daemon.ask(
            f"synergy attribute score=1 vs {SECRET}", who="Mara", hidden="opponent", source="typed"
        )
        change(opposed, "faces", faces="3,8")
        change(opposed, "faces", faces="9")
        change(opposed, "correct", side=1, values={"level": 61, "modifier": 13})
        change(hidden, "correct", values={"level": 61, "modifier": 13})
        change(waiting, "answer", choice="cancel")
        screens.append(pico.wait_for("3, 8"))
        seen = daemon.seat.get(f"/api/rolls/{opposed['id']}").json()
        assert (seen["target"], seen["action_value"], len(seen["dice"])) == (6, 3, 2)
        assert "sides" not in seen
        assert (seen["odds"], seen["chance"], seen["outcome"]) == ({}, None, "undecided")
        assert "success" not in json.dumps(seen).lower()

        daemon.ask("synergy skill level=5", who="Last", faces="1")
        eventually(lambda: all("Last" in stream.heard for stream in [*streams, private]))
        for page in pages:
            expect(page.locator(".who")).to_have_text("Last")
        found = [json.dumps(screens), *(page.content() for page in pages)]
        pages[0].goto(f"{daemon.address}/history")
        expect(pages[0].locator(".past")).to_have_count(2)
        found += [pages[0].content(), *(stream.heard for stream in streams)]
        for client in public:
            found += [client.get(f"/api/{route}").text for route in ROUTES]
            found += [client.get(f"/api/rolls/{opposed['id']}/revisions").text]
            found += [client.post("/api/rolls", json={"check": "x", "key": "k"}).text]
            # The opponent won, and a filter must not tell.
            assert client.get("/api/rolls?result=failure").json() == {"rolls": []}
            for path in (hidden["id"], f"{hidden['id']}/revisions"):
                assert client.get(f"/api/rolls/{path}").status_code == 404
        assert len(set(TRACES.findall(private.heard))) >= 5
        assert [match[0] for text in found if (match := TRACES.search(text))] == []

        change(hidden, "reveal")
        pico.wait_for("Lurker")
        assert TRACES.search(daemon.anyone.get("/api/export.csv").text)


def test_a_player_can_neither_type_nor_probe_the_secret_side(daemon):
    check = "synergy skill level=5 vs skill level=4 aptitude=superior"
    roll = daemon.ask(check, who="Mara", hidden="opponent", source="typed")
    path, mara = f"/api/rolls/{roll['id']}", daemon.player("Mara")
    refusal = mara.post(f"{path}/faces", json={"faces": "1/9"})
    assert (refusal.status_code, "3 dice" in refusal.text) == (403, False)
    assert mara.post(f"{path}/faces", json={"faces": "1"}).json()["action_value"] == 4
    assert mara.post(f"{path}/answer", json={"choice": "software"}).status_code == 409
    assert daemon.master.get(path).json()["state"] == "waiting"


def test_the_game_masters_own_characters_are_in_no_public_menu(daemon):
    daemon.start_campaign("blue-planet")
    assert "Sniper" in daemon.master.get("/display/menu").text
    for client in (daemon.seat, daemon.player("Mara")):
        assert "sniper" not in client.get("/display/menu").text.lower()
        check = "campaign attribute attribute=will vs attribute who=sniper attribute=will"
        assert client.post("/api/preview", json={"check": check, "who": "Mara"}).status_code == 400


def test_a_contest_with_a_hidden_opponent_is_undecided_in_public(daemon):
    check = "synergy skill level=5 vs skill level=9"
    roll = daemon.ask(check, who="Mara", hidden="opponent", faces="4/1")

    def found(result):
        return len(daemon.anyone.get("/api/rolls", params={"result": result}).json()["rolls"])

    assert [found(result) for result in ("success", "failure", "undecided")] == [0, 0, 1]
    assert "success" not in daemon.anyone.get("/api/export.csv").text.lower()
    assert '"failure"' in daemon.master.get("/api/export.csv").text
    daemon.master.post(f"/api/rolls/{roll['id']}/reveal")
    assert [found(result) for result in ("success", "failure", "undecided")] == [0, 1, 0]

import json
import re

import pytest

from tests.support.daemon import serve

SKILL = "synergy skill level=6 attribute=1 aptitude=strong"


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("data")) as daemon:
        yield daemon


def events(response):
    lines = (line for line in response.iter_lines() if line.startswith("data: "))
    return (json.loads(line.removeprefix("data: ")) for line in lines)


def test_a_roll_has_the_published_shape(daemon):
    die = {"pool": 0, "shape": "d10", "source": "typed", "confirmed": True, "picture": ""}
    roll = daemon.ask(SKILL.upper(), who="Zoë", faces="9,5")
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", roll["time"])
    assert (
        roll.items()
        >= {
            "revision": 1,
            "who": "Zoë",
            "state": "resolved",
            "check": SKILL,
            "outcome": "success",
            "target": 7,
            "action_value": 2,
            "text": "9, 5: keeps 5 against 7. Success by 2.",
            "dice": [
                {**die, "face": "9", "label": "9", "sign": "9", "counted": False},
                {**die, "face": "5", "label": "5", "sign": "5", "counted": True},
            ],
        }.items()
    )
    assert daemon.anyone.get(f"/api/rolls/{roll['id']}").json() == roll
    assert daemon.anyone.get("/api/rolls?limit=1").json() == {"rolls": [roll]}
    assert daemon.anyone.get("/api/status").json() == {"camera": "none", "box": "none"}


def test_an_opposed_roll_has_its_sides(daemon):
    check = "synergy attribute score=1 vs skill level=5 aptitude=strong"
    assert daemon.ask(check, who="A", faces="1,9/2,8")["sides"] == [
        {"who": "A", "target": 6, "action_value": 5},
        {"who": "", "target": 5, "action_value": 3},
    ]


def test_faces_can_be_typed_later(daemon):
    path = f"/api/rolls/{daemon.ask(SKILL, source='typed')['id']}"
    assert daemon.seat.post(f"{path}/faces", json={"faces": "9"}).status_code == 400
    assert daemon.seat.post(f"{path}/faces", json={"faces": "9,8"}).json()["outcome"] == "failure"
    assert daemon.seat.post(f"{path}/answer", json={"choice": "cancel"}).status_code == 409


def test_only_the_game_master_learns_of_a_hidden_roll(daemon):
    with (
        daemon.seat.stream("GET", "/api/events") as public,
        daemon.master.stream("GET", "/api/events") as private,
    ):
        public, private = events(public), events(private)
        assert next(public) == next(private) == {"camera": "none", "box": "none"}
        hidden = daemon.ask("synergy skill level=83", hidden=True, key="h")
        shown = daemon.ask(SKILL)
        assert (next(public), next(private)) == (shown, hidden)
    assert daemon.seat.get(f"/api/rolls/{hidden['id']}").status_code == 404
    assert daemon.seat.post("/api/rolls", json={"check": SKILL, "key": "h"}).status_code == 403
    assert "level=83" not in daemon.seat.get("/api/rolls").text
    with daemon.seat.stream("GET", "/display/state") as state:
        assert "level=83" not in json.dumps(next(events(state)))
    assert daemon.seat.post("/api/rolls", json={"check": SKILL, "hidden": True}).status_code == 403


@pytest.mark.parametrize("path", ["/api/rolls", "/api/rolls/1/answer", "/display/box"])
def test_a_watcher_can_change_nothing(daemon, path):
    for headers in ({}, {"Authorization": "Bearer wrong"}, {"Authorization": b"Bearer \xe9"}):
        assert daemon.anyone.post(path, json={"check": SKILL}, headers=headers).status_code == 401


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ('{"check": "synergy skill levle=5"}', 400, "level"),
        ('{"check": "synergy skill level=5", "faces": "12"}', 400, "no face"),
        ('{"check": "synergy skill level=5", "hiden": true}', 400, "hiden"),
        ('{"check": "synergy skill level=5", "source": "camera"}', 400, "no camera"),
        ('{"check": "synergy skill level=5", "who": "\\ud800"}', 400, "who|name"),
        ("{}", 400, "check"),
        ("[", 400, "JSON"),
        pytest.param(" " * 20_000, 413, "at most", id="large"),
    ],
)
def test_a_bad_request_is_named_and_changes_nothing(daemon, body, status, words):
    before = daemon.rolls()
    headers = {"Content-Type": "application/json"}
    response = daemon.master.post("/api/rolls", content=body, headers=headers)
    assert response.status_code == status
    assert re.search(words, response.json()["error"])
    assert daemon.rolls() == before


@pytest.mark.parametrize("path", ["/api/rolls/9999", f"/api/rolls/{10**30}", "/api/photos/x"])
def test_what_is_not_there_is_not_found(daemon, path):
    assert daemon.anyone.get(path).status_code == 404


def test_a_mistyped_page_leads_back_to_the_table(daemon):
    page, route = (
        daemon.anyone.get(p, headers={"Accept": "text/html"}) for p in ("/pla", "/api/x")
    )
    assert (page.status_code, route.status_code) == (404, 404)
    assert '<a href="/">' in page.text and "error" in route.json()


def test_another_sites_name_is_not_answered_to(daemon):
    assert daemon.anyone.get("/api/rolls", headers={"Host": "other.example"}).status_code == 400

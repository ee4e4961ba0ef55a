"""The routes of a fight, for every role: who may do what."""

import pytest

from tests.support.daemon import serve

SHOT = "campaign attack weapon=pistol target=thug-1"
# The game master, the table, Mara, Zoë and a watcher. It is Mara's turn, and she has just hit.
MAY = {
    ("GET", "characters/mara"): "GT10W",
    ("GET", "characters/thug 1"): "GT10W",
    ("GET", "characters/sniper"): "G",
    ("POST", "characters/Mara/conditions"): "GT1",
    ("POST", "characters/Thug 1/conditions"): "GT",
    ("POST", "characters/Sniper/conditions"): "G",
    ("DELETE", "characters/Mara/conditions/{Mara}"): "GT1",
    ("DELETE", "characters/Sniper/conditions/{Sniper}"): "G",
    ("POST", "rolls/{open}/steps/0"): "GT1",
    ("DELETE", "rolls/{open}/steps/0"): "GT1",
    ("POST", "rolls/{hidden}/steps/0"): "G",
    ("DELETE", "rolls/{hidden}/steps/0"): "G",
    ("POST", "fight/turn"): "GT1",
    ("POST", "fight/fighters"): "G",
    ("POST", "fight/fighters/Thug 1"): "G",
    ("DELETE", "fight/fighters/Thug 2"): "G",
    ("POST", "fight/initiative"): "G",
    ("DELETE", "fight/initiative"): "G",
    ("POST", "fight/end"): "G",
    ("POST", "fight/resume"): "G",
}
BODIES = {"conditions": {"name": "prone", "modifier": -1}, "fighters": {"sheet": "Thug"}}


@pytest.fixture
def daemon(tmp_path):
    with serve(tmp_path) as daemon:
        daemon.start_campaign("blue-planet")
        yield daemon


def test_who_may(daemon):
    def post(path, **fields):
        return daemon.master.post(f"/api/{path}", json=fields).raise_for_status().json()

    def prepared(path):
        if "/conditions/" in path:
            who = path.split("/")[1]
            return {who: post(f"characters/{who}/conditions", name="x")["conditions"][-1]["id"]}
        if "steps" in path:
            shot = daemon.ask(f"{SHOT} shot=1 modifier=9", who="Mara", hidden="hidden" in path)
            return dict.fromkeys(("open", "hidden"), shot["id"])
        if "initiative" in path:
            post("fight/initiative")
        while "turn" in path and daemon.master.get("/api/fight").json()["turn"] != "Mara":
            post("fight/turn")
        return {}

    for joining in (
        {"sheet": "everyone"},
        {"sheet": "Thug", "count": 2},
        {"sheet": "Sniper", "hidden": True},
    ):
        post("fight/fighters", **joining)
    roles = {"W": daemon.anyone, "0": daemon.player("Zoë"), "1": daemon.player("Mara")}
    roles |= {"T": daemon.seat, "G": daemon.master}
    did = {}
    for method, path in MAY:
        did[method, path] = ""
        for role, client in roles.items():
            address = "/api/" + path.format(**prepared(path))
            body = BODIES.get(path.split("/")[-1], {}) if method == "POST" else None
            before = daemon.master.get("/api/fight").json()
            answer = client.request(method, address, json=body)
            if answer.is_success:
                did[method, path] = role + did[method, path]
            else:
                assert answer.status_code in (401, 403, 404, 409), answer.text
                assert daemon.master.get("/api/fight").json() == before
    assert did == MAY
    assert (
        "Sniper" not in daemon.seat.get("/api/fight").text + daemon.seat.get("/display/menu").text
    )


def test_a_condition_is_added_taken_and_removed(daemon):
    path, wound = "/api/characters/Zoe", {"name": "serious wound", "modifier": -2}
    added = daemon.master.post(f"{path}/conditions", json=wound).json()
    assert (
        added
        == daemon.anyone.get(path).json()
        == {"name": "Zoë", "conditions": [{"id": 1, **wound}]}
    )
    roll = daemon.ask("swim for it", who="Zoë", faces="1")
    assert (roll["target"], "serious wound -2" in roll["text"]) == (0, True)
    assert daemon.master.delete(f"{path}/conditions/1").json()["conditions"] == []
    assert daemon.master.delete(f"{path}/conditions/1").status_code == 404
    assert (
        daemon.master.post(f"{path}/conditions", json=wound | {"modifier": 1.5}).status_code == 400
    )
    assert daemon.ask("swim for it", who="Zoë", faces="1")["target"] == 2

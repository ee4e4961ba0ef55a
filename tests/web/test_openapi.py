"""The OpenAPI description is sound, and the daemon's real answers keep to it."""

import numpy as np
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from faceup.simulator.stage import Stage
from faceup.vision import pictures
from tests.support.daemon import eventually, serve
from tests.support.tray import lying


class Client:
    """Calls a route by its name in the description, as a generated client would."""

    def __init__(self, http):
        self.http, self.description = http, http.get("/api/openapi.json").json()
        self.operations = {
            operation["operationId"]: (method, path, operation)
            for path, methods in self.description["paths"].items()
            for method, operation in methods.items()
        }
        self.called, self.components = set(), self.description["components"]

    def __call__(self, operation_id, body=None, status=None, **places):
        method, path, operation = self.operations[operation_id]
        if isinstance(body, dict):
            self._check(body, operation["requestBody"], "application/json")
        sent = {"content": body} if isinstance(body, bytes) else {"json": body}
        headers = {"Content-Type": "image/jpeg"} if isinstance(body, bytes) else {}
        answer = self.http.request(method, path.format(**places), headers=headers, **sent)
        assert answer.status_code == status if status else answer.is_success, answer.text
        described = operation["responses"]["default" if status else str(answer.status_code)]
        self.called.add(operation_id)
        if kind := answer.headers.get("content-type", "").partition(";")[0]:
            assert answer.status_code == 204 or kind in described["content"]
        if kind == "application/json" and answer.content:
            return self._check(answer.json(), described, kind)
        return None

    def _check(self, value, described, kind):
        schema = described["content"][kind]["schema"] | {"components": self.components}
        Draft202012Validator(schema).validate(value)
        return value


def test_every_route_answers_as_it_is_described(tmp_path):
    stage = Stage(np.random.default_rng(2), width=960)
    with serve(tmp_path, "browser") as daemon:
        validate(daemon.anyone.get("/api/openapi.json").json())
        call = Client(daemon.master)

        def shown(*dice):
            frame = pictures.jpeg(stage.frame(dice))
            return lambda: call("send_frame", frame) or call("get_status")["camera"] == "ok"

        eventually(shown())
        for frame in stage.throw([lying(4, (-30, 0)), lying(7, (30, 0), tilt=30)], frames=4):
            call("send_frame", pictures.jpeg(frame))
        resting = shown(*stage.dice)
        eventually(lambda: resting() and call("list_throws")["throws"])
        assert call("ask", {"check": "2d10", "throw": 1})["question"]
        call("answer", {"choice": "face:7"}, number=1)
        assert call("get_fairness")["dice"]
        call("ask", {"check": "d10+1[luck] vs 5", "source": "typed", "who": "Mara"})
        photo = call("send_photo", pictures.jpeg(stage.frame([lying(4, (0, 0))])), number=2)
        call("get_photo", photo=photo["photo"])
        opposed = {"check": "synergy skill level=5 vs skill level=4", "source": "typed"}
        call("preview", opposed)
        call("ask", opposed | {"hidden": "opponent"})
        call("type_faces", {"faces": "2/9"}, number=3)
        call("correct", {"faces": "3/9"}, number=3)
        for name in ("void", "restore", "reveal", "get_roll", "list_revisions"):
            call(name, number=3)
        call("ask", {"check": "spaceship47 attack attribute=3 defence=2", "source": "rng"})
        call("stand", {"check": "d6"})
        call("get_roll", number=99, status=404)

        daemon.start_campaign("blue-planet")
        call("add_fighters", {"sheet": "everyone"})
        call("add_fighters", {"sheet": "Thug", "count": 2})
        for _ in range(2):
            call("roll_initiative", {"source": "rng"})
        call("undo_initiative")
        call("change_fighter", {"damage": 2}, name="Thug 1")
        call("remove_fighter", name="Thug 2")
        (prone,) = call("add_condition", {"name": "prone"}, name="Mara")["conditions"]
        call("get_character", name="Mara")
        call("remove_condition", name="Mara", number=prone["id"])
        shot = "campaign attack weapon=pistol target=thug-1 shot=1 modifier=9"
        for name, body in (("take_step", {"source": "rng"}), ("decline_step", None)):
            hit = call("ask", {"check": shot, "who": "Mara", "source": "rng"})
            assert call("get_fight")["steps"]
            call(name, body, number=hit["id"], index=0)
        for name in ("undo", "pass_turn", "end_fight", "resume_fight", "get_status", "get_me"):
            call(name)
        for name in ("list_rolls", "list_people", "list_results", "list_private"):
            call(name)
        for form in ("json", "csv"):
            call("export", form=form)
        assert call.operations.keys() - call.called == {"follow"}

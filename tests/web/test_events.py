"""A stream that was cut off resumes, and misses nothing."""

import json

from faceup.web.streams import PAGE
from tests.support.daemon import serve


def heard(client, last, count):
    """The stream's first events, each as its id, its name and its data."""
    events, fields = [], {}
    headers = {} if last is None else {"Last-Event-ID": str(last)}
    with client.stream("GET", "/api/events", headers=headers) as stream:
        for line in stream.iter_lines():
            name, _, value = line.partition(": ")
            fields[name] = value
            if not line and "data" in fields:
                events.append((int(fields["id"]), fields["event"], json.loads(fields["data"])))
                fields = {}
            if len(events) == count:
                return events
    raise AssertionError("The stream ended.")


def rolls(events):
    return [(number, data["id"], data["state"]) for number, name, data in events if name == "roll"]


def test_it_resumes_across_a_restart_and_its_ids_tell_nothing_of_hidden_rolls(tmp_path):
    with serve(tmp_path) as daemon:
        daemon.ask("d6")
        ((last, name, _),) = heard(daemon.anyone, None, 1)
        assert (last, name) == (1, "status")
        secret = daemon.ask("d8", hidden=True)["id"]
        daemon.ask("synergy skill level=5 vs skill level=9", hidden="opponent", source="typed")
        daemon.master.post("/api/rolls/2/faces", json={"faces": "/2"}).raise_for_status()
    with serve(tmp_path) as daemon:
        daemon.master.post(f"/api/rolls/{secret}/reveal").raise_for_status()
        public = heard(daemon.anyone, last, 3)
        assert public[0][:2] == (last, "status")
        assert rolls(public) == [(2, 2, "waiting"), (3, secret, "resolved")]
        assert "level=9" not in json.dumps(public)
        whole = rolls(heard(daemon.master, 2, 4))
        assert whole == [(3, 2, "waiting"), (4, 2, "waiting"), (5, secret, "resolved")]
        assert heard(daemon.anyone, 10**30, 1)[0][0] == 3  # from a journal that has been moved away
        assert daemon.anyone.get("/api/events", headers={"Last-Event-ID": "x"}).status_code == 400


def test_a_long_absence_is_made_up_whole(tmp_path):
    with serve(tmp_path) as daemon:
        daemon.start_campaign("spaceship-47")
        while (last := daemon.ask("d6", who="everyone")["id"] + 3) <= PAGE:
            pass
        events = rolls(heard(daemon.anyone, 0, 1 + last))
        assert [number for _, number, _ in events] == list(range(1, last + 1))

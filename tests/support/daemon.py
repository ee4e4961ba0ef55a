"""The real daemon in a process of its own, and the real command line."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import httpx

from faceup.cli.links import tokens

PATIENCE = 60
FACEUP = (sys.executable, "-m", "faceup")


def faceup(*words, program=FACEUP, **options):
    command = [*program, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


def eventually(look):
    """The first true answer of `look`."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return answer


class Daemon:
    """It runs on `host`, which is this computer unless a namespace of the test's own is given."""

    def __init__(self, *words, port=0, program=FACEUP, cwd=None, host=None):
        command = [*(host.running if host else ()), *program, *map(str, words), "--port", str(port)]
        self.process = subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            cwd=cwd,
            env={name: value for name, value in os.environ.items() if name != "PYTHONPATH"},
        )
        self.said = ""
        while "Ctrl-C" not in self.said:
            line = self.process.stdout.readline()
            assert line, f"the daemon stopped: {self.said}"
            self.said += line
        port, data = re.search(r'faceup links --port (\d+) --data "(.*)"', self.said).groups()
        self.port, self.address = int(port), f"http://127.0.0.1:{port}"
        self._clients, self._host = [], host
        self.token = tokens(Path(f"/proc/{host.pid}/root{data}" if host else data))[0]
        self.master = self._client(self.token)
        self.links = self.master.get("/master/links").json()
        self.link, self.master_link = self.links["table_here"], self.links["master_here"]
        self.seat, self.anyone = map(self._client, (self.link.partition("#key=")[2], None))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self, how=signal.SIGTERM):
        for client in self._clients:
            client.close()
        if self.process.poll() is None:
            self.process.send_signal(how)
            self.said += self.process.communicate(timeout=PATIENCE)[0]
        assert "Traceback" not in self.said, self.said
        return self.process.returncode

    def ask(self, check, **fields):
        response = self.master.post("/api/rolls", json={"check": check, **fields})
        assert response.status_code == 200, response.text
        return response.json()

    def player(self, who):
        link = self.master.get("/master/links/player", params={"who": who}).json()["link"]
        return self._client(link.partition("#key=")[2])

    def start_campaign(self, name):
        example = self.master.get("/campaign/example", params={"name": name}).json()
        self.master.post("/campaign/file", json={"name": name, **example}).raise_for_status()
        self.master.post("/campaign/use", json={"name": name}).raise_for_status()

    def rolls(self):
        return self.master.get("/api/rolls").json()["rolls"]

    def wait_for(self, state):
        """The newest roll, once it is in this state."""
        return eventually(lambda: [roll for roll in self.rolls()[:1] if roll["state"] == state])[0]

    def throw_again_until_resolved(self):
        def resolved():
            for roll in self.rolls()[:1]:
                if roll["state"] == "asking":
                    self.master.post(f"/api/rolls/{roll['id']}/answer", json={"choice": "again"})
                return roll["state"] == "resolved" and roll
            return None

        return eventually(resolved)

    def wait_for_status(self, **wanted):
        eventually(lambda: wanted.items() <= self.anyone.get("/api/status").json().items())

    def _client(self, secret):
        headers = {"Authorization": f"Bearer {secret}"} if secret else {}
        options = {"timeout": PATIENCE, "trust_env": False, "verify": False}  # there is no TLS
        options["transport"] = self._host and self._host.transport(self.address)
        self._clients.append(httpx.Client(base_url=self.address, headers=headers, **options))
        return self._clients[-1]


def serve(data, camera="none", box="none", *more, **options):
    """A daemon that opens no camera and no serial port but those that are named."""
    chosen = ("--camera", camera) if camera else ()
    return Daemon("serve", "--data", data, *chosen, "--box", box, *more, **options)

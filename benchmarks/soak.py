"""Many rolls, with a camera, two boxes and twenty viewers, of which one has stopped reading."""

import argparse
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from statistics import median

import numpy as np

from faceup.arrays import Picture
from faceup.simulator.stage import Stage
from tests.support.daemon import Daemon, eventually, serve
from tests.support.phone import Phone
from tests.support.pico import Pico
from tests.support.tray import lying

CHECK = "synergy skill level=5 aptitude=strong"
VIEWERS = 20
ROUND = 50  # rolls: one thrown before the camera, one from each box, and the rest in software
THROWS = (((7, (-30, 0)), (4, (25, 8))), ((2, (-8, 22)), (5, (12, -20))))
STREAMS = ("/display/state", "/api/events")


def viewer(port: int, path: str, reads: bool) -> socket.socket:
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536 if reads else 2048)
    line.connect(("127.0.0.1", port))
    line.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())

    def read() -> None:
        with suppress(OSError):
            while line.recv(1 << 20):
                pass

    if reads:
        threading.Thread(target=read, daemon=True).start()
    return line


def megabytes(daemon: Daemon) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(daemon.process.pid)])) / 1000


def play_round(
    daemon: Daemon, phone: Phone, throw: list[Picture], boxes: list[Pico]
) -> list[float]:
    """Gives the time that each software roll took."""
    number = daemon.ask(CHECK)["id"]
    phone.play(throw)
    times = []
    for _ in range(ROUND - 1 - len(boxes)):
        began = time.perf_counter()
        daemon.ask(CHECK, source="rng")
        times.append(time.perf_counter() - began)
    eventually(lambda: daemon.master.get(f"/api/rolls/{number}").json()["state"] == "resolved")
    for box in boxes:
        box.choose(CHECK)
        box.press("roll")
        number = daemon.wait_for("waiting")["id"]
        daemon.master.post(f"/api/rolls/{number}/answer", json={"choice": "software"})
        box.wait_for("software")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rolls", type=int, default=5000)
    rounds = parser.parse_args().rolls // ROUND
    stage = Stage(np.random.default_rng(47))
    empty = stage.frame()
    throws, swept = [], [empty]
    # Dice that come back just as they lay were only hidden, so two throws take turns.
    for dice in THROWS * 2:
        throws.append(
            [*swept, *[empty] * 12, *stage.throw([lying(*die) for die in dice], frames=4)]
        )
        swept = list(stage.clear())[::2]
    throws = throws[len(THROWS) :]
    with ExitStack() as stack:
        data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        boxes = [stack.enter_context(Pico(name)) for name in ("aa", "bb")]
        phone = stack.enter_context(Phone(throws[0][-1]))
        daemon = stack.enter_context(
            serve(data, phone.address, boxes[0].port, "--box", boxes[1].port)
        )
        daemon.wait_for_status(camera="ok", box="ok")
        phone.show(throws[0][-1])  # what lies in a camera's first moments was not thrown
        for index in range(VIEWERS):
            stack.enter_context(closing(viewer(daemon.port, STREAMS[index % 2], reads=index > 0)))
        print(f"{'rolls':>6}{'MB':>6}{'ms a roll':>11}")
        times: list[float] = []
        for done in range(1, rounds + 1):
            times += play_round(daemon, phone, throws[done % len(throws)], boxes)
            if done % max(1, rounds // 10) == 0:
                made = daemon.rolls()[0]["id"]
                print(f"{made:6}{megabytes(daemon):6.0f}{1000 * median(times):11.1f}", flush=True)
                times.clear()


if __name__ == "__main__":
    main()

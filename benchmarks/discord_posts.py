"""Plays while a stand-in for Discord fails and the daemon is killed, and audits the channel."""

import argparse
import json
import random
import signal
import sys
import tempfile
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

from faceup.outputs.discord import REPEATED
from tests.support.daemon import serve
from tests.support.discord import TOKEN, Discord, rendered

CHECKS = ("2d6+1", "synergy skill level=5", "spaceship47 attack attribute=3 defence=2")
FAULTS = {None: 85, 429: 5, 500: 4, "drop": 2, 0.3: 3, 2.0: 1}  # and how many in a hundred
SECRET = "Lurker"
PATIENCE = 900


@dataclass(frozen=True)
class Audit:
    open: int
    hidden: int
    missing: int
    wrong: int  # out of date, or for no open roll
    repeated: int  # second copies, where a kill fell between a post and its answer
    doubled: int  # any other second copy
    leaks: int
    offences: int

    @property
    def passed(self) -> bool:
        return not any([self.missing, self.wrong, self.doubled, self.leaks, self.offences])

    def __str__(self) -> str:
        return (
            f"Of {self.open} open rolls, Discord has {self.missing} missing, {self.wrong} wrong, "
            f"{self.repeated} sent again after a kill and marked so, and {self.doubled} doubled. "
            f"{self.leaks} traces of {self.hidden} hidden rolls, {self.offences} rules broken."
        )


def audit(client: httpx.Client, discord: Any, cut_off: set[str]) -> Audit:
    """Each roll's `who` must be its own. `cut_off` has the last message saved before each kill."""
    client.post("/api/rolls", json={"check": "d6", "who": "Last"}).raise_for_status()
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline and not "".join(discord.shown()[-1:]).startswith("Last"):
        time.sleep(0.2)
    rolls = client.get("/api/export.json").json()["rolls"][1:]
    hidden = [roll for roll in rolls if roll["hidden"]]
    wanted = {roll["who"]: roll for roll in rolls if not roll["hidden"]}
    copies: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for message in list(discord.messages.values())[:-1]:
        copies[rendered(message).partition(" · ")[0]].append(message)
    extra = [
        each["id"] in cut_off and REPEATED in rendered(all_of[-1])
        for all_of in copies.values()
        for each in all_of[:-1]
    ]
    said = json.dumps([message["embeds"] for message in discord.messages.values()])
    return Audit(
        open=len(wanted),
        hidden=len(hidden),
        missing=len(wanted.keys() - copies.keys()),
        wrong=sum(not _right(rendered(each[-1]), wanted.get(who)) for who, each in copies.items()),
        repeated=sum(extra),
        doubled=len(extra) - sum(extra),
        leaks=sum(f"{roll['who']} " in said for roll in hidden),
        offences=len(discord.offences),
    )


def _right(text: str, roll: dict[str, Any] | None) -> bool:
    if not roll or roll["state"] == "void":
        return bool(roll) and "\nVoid\n" in text and "Faces:" not in text
    line = text.partition("\nFaces: ")[2].partition("\n")[0].replace("★", "*")
    faces = line.replace(" / ", ", ").split(", ")
    return f"\n{roll['text']}\n" in text and faces == [die["face"] for die in roll["dice"]]


def kill(daemon: Any, discord: Any, cut_off: set[str]) -> None:
    daemon.process.send_signal(signal.SIGKILL)
    daemon.process.wait()
    discord.forgive()
    cut_off.update(list(discord.messages)[-1:])


def play(client: httpx.Client, number: int, rng: random.Random, changes: Counter[str]) -> None:
    """Makes a roll, and perhaps changes a recent one."""
    hidden = rng.random() < 0.15
    who = f"{SECRET}{number}" if hidden else f"@everyone *{number}*"
    asked = {"check": CHECKS[number % 3], "who": who, "hidden": hidden}
    client.post("/api/rolls", json=asked).raise_for_status()
    if rng.random() < 0.4:
        roll = rng.choice(client.get("/api/rolls?limit=20").json()["rolls"])
        verb = "reveal" if roll["hidden"] and roll["outcome"] else rng.choice(["correct", "void"])
        verb = "restore" if roll["state"] == "void" else verb
        faces = ("*,14,7/23,9", f"{rng.randint(1, 6)},3", str(rng.randint(1, 10)))
        body = {"faces": faces[("spaceship47", "dice", "synergy").index(roll["game"])]}
        client.post(f"/api/rolls/{roll['id']}/{verb}", json=body).raise_for_status()
        changes[verb] += 1


def run(data: Path, rolls: int, kills: int, seed: int) -> tuple[Audit, Counter[str]]:
    rng, luck = random.Random(seed), random.Random(seed)
    cut_off: set[str] = set()
    counts: Counter[str] = Counter()

    def fault() -> object:
        (drawn,) = luck.choices(list(FAULTS), list(FAULTS.values()))
        counts["stall" if isinstance(drawn, float) else str(drawn or "answered")] += 1
        return drawn

    with Discord(rate=(5, 0.25)) as discord:
        discord.fault = fault
        for life in range(kills + 1):
            with serve(data, "none", "none", "--discord", discord.address) as daemon:
                for number in range(rolls * life // (kills + 1), rolls * (life + 1) // (kills + 1)):
                    play(daemon.master, number + 1, rng, counts)
                if life == kills:
                    found = audit(daemon.master, discord, cut_off)
                else:
                    time.sleep(rng.uniform(0, 0.1) * rolls / kills)
                    kill(daemon, discord, cut_off)
                    daemon.said += daemon.process.stdout.read()
            if TOKEN in daemon.said:
                raise AssertionError("The log has the webhook's address.")
    return found, counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rolls", type=int, default=500)
    parser.add_argument("--kills", type=int, default=20)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        found, counts = run(Path(data), given.rolls, given.kills, seed=47)
    told = ", ".join(f"{name} {times}" for name, times in sorted(counts.items()))
    print(f"{given.rolls} rolls and {given.kills} kills, with: {told}.\n{found}")
    sys.exit(not found.passed)


if __name__ == "__main__":
    main()

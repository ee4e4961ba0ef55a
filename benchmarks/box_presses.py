"""What becomes of each press of Roll over a wretched line, with both ends restarting.

The firmware's logic on MicroPython, and the real table and journal, on a simulated clock. Some
rolls wait for a throw, and all are posted to a stand-in for Discord. It exits 1 if a press made two
rolls, was lost in silence or showed the wrong thing, or if Discord has not one post for each roll.
"""

import argparse
import logging
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from faceup.outputs.discord import Discord as Webhook
from faceup.outputs.outbox import Outbox
from faceup.settings import SettingsFile
from tests.box import ordeal
from tests.box.tabletop import Tabletop
from tests.support.discord import Discord

PATIENCE = 600  # seconds, for the posts to catch up


class PostingTabletop(Tabletop):  # type: ignore[misc]
    def __init__(self, folder: Path, webhook: str) -> None:
        self._settings, self._webhook = SettingsFile(folder / "settings.json"), webhook
        super().__init__(folder)

    def restart(self) -> None:
        super().restart()
        self._outbox = Outbox("discord", Webhook, self.table, self._settings, self._webhook)
        self._outbox.start()

    def close(self) -> None:
        if self.table:
            self._outbox.stop()
        super().close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--presses", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    logging.disable(logging.WARNING)

    def progress(done: int) -> None:
        if done % 1000 == 0:
            print(f"{done} of {options.presses}", file=sys.stderr)

    with (
        tempfile.TemporaryDirectory() as data,
        Discord() as discord,
        closing(PostingTabletop(Path(data), discord.address)) as top,
    ):
        run = ordeal.endure(top, options.presses, options.seed, progress=progress)
        rolls, deadline = top.count, time.monotonic() + PATIENCE
        while len(discord.messages) < rolls and time.monotonic() < deadline:
            time.sleep(0.1)
    posts = len(discord.messages)
    print(f"{rolls} rolls, {run.thrown} of them thrown, and {posts} posts")
    print("Harm done:", ", ".join(f"{count} {kind}" for kind, count in run.harm.most_common()))
    for fate in ordeal.FATES:
        print(f"{run.fates[fate]:6} {fate}")
    sys.exit("\n".join(run.wrongs) or int(posts != rolls))


if __name__ == "__main__":
    main()

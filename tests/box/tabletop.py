"""A real table and journal for boxes to talk to. The test says what the camera reads."""

import itertools
import time
from contextlib import contextmanager
from dataclasses import dataclass, replace

from faceup.box.link import BoxLink
from faceup.box.table_access import TableAccess
from faceup.campaign.store import example_of
from faceup.table.ask import Ask
from faceup.table.rights import GAME_MASTER
from faceup.table.storage import Search
from faceup.vision.reading.readings import Reading
from tests.support.table import make_table

TOO_LARGE = {"players": 40, "skills": 500, "equipment": 500, "saved": 300}  # for a box
_ids = itertools.count()


@dataclass
class Die:
    """A die in the tray, which is read as the test says."""

    likely: tuple
    reason: str | None
    id: str
    x: int = 50
    narrowed = False

    def read(self, _dice):
        return Reading(
            self.x, 50, 50, self.likely, 1, self.reason, narrowed=self.narrowed, shape="d10"
        )

    def confirm(self, _face):
        pass

    def known_as(self, name):
        return replace(self, id=name)


@dataclass
class Rest:
    dice: list
    thrown: list
    time: float
    size = (640, 480)
    window = (0, 0, *size)
    tipped: tuple = ()
    knocked: tuple = ()
    complaints = ()

    def photo(self, _without):
        return b"a photo"


class Tabletop:
    def __init__(self, folder):
        self._folder = folder
        self.table = None
        self.restart()

    def restart(self):
        """As when the daemon does."""
        self.close()
        self.table = make_table(self._folder)
        self.campaigns = self.table.campaigns
        self.access = TableAccess(self.table)

    def close(self):
        if self.table:
            self.table.journal.close()

    def play(self, campaign):
        """Use an example's name, or a campaign's text."""
        self.campaigns.save("ours", campaign if "\n" in campaign else example_of(campaign)[1])
        self.campaigns.use("ours")

    def with_camera(self):
        self.table.camera_changed("ok")
        self.throw()

    def ask(self, check, who="", **fields):
        return self.table.ask(Ask(check, who, rights=GAME_MASTER, **fields))

    def throw(self, *faces):
        """A tuple is a doubtful die's likely faces."""
        dice = [
            Die(tuple(map(str, face)), "6 or 9", f"die{next(_ids)}")
            if isinstance(face, tuple)
            else Die((str(face),), None, f"die{next(_ids)}")
            for face in faces
        ]
        self.table.saw(Rest(dice, dice, time.time()))

    def lay(self, *faces):
        """Leaves only these dice in the tray, set down by hand."""
        dice = [Die((str(face),), None, f"die{next(_ids)}") for face in faces]
        self.table.saw(Rest(dice, [], time.time()))

    @property
    def count(self):
        return self.table.journal.next_serial() - 1

    @property
    def rolls(self):
        return [
            self.table.roll(each.roll.id) for each in self.table.journal.newest(Search(-1, True))
        ][::-1]

    @property
    def checks(self):
        return [roll.check.text for roll in self.rolls]


@contextmanager
def linked(top, port, ports=()):
    """The host's end of the cable. It sees no ports but `port` and those in `ports`."""
    link = BoxLink(top.access, port, list_ports=lambda: list(ports))
    link.start()
    try:
        yield
    finally:
        link.stop()


def large_campaign(players=12, skills=150, equipment=60, saved=100):
    """A Blue Planet campaign of many years' standing."""
    names = [f"Remote Operation {number}" for number in range(skills)]
    text = [
        'version = 1\ngame = "Blue Planet"\ntitle = "The Long Night"',
        '[attributes]\nprimary = ["Build", "Fitness", "Agility", "Dexterity", "Awareness",',
        '"Intellect", "Presence", "Will"]',
        'derived = ["Endurance", "Reflexes", "Strength", "Toughness"]',
        f'[[aptitude]]\nname = "Tech"\nattribute = "Intellect"\nskills = {names}',
        "[equipment]",
        *(f'"Pressure suit Mk {number}" = 1' for number in range(equipment)),
    ]
    for number in range(players):
        sheet = f'skills = {{ "{names[number]}" = 6 }}'
        text.append(f'[[character]]\nname = "Deckhand no. {number}"\n{sheet}')
    for number in range(saved):
        check = f"campaign skill skill=remote-operation-{number % skills} attribute=will"
        text.append(f'[[saved]]\nname = "Pilot the drone {number}"\ncheck = "{check}"')
    return "\n".join(text)

"""Each campaign's scene. The journal has it by ids, and everyone else by today's names."""

import logging
from typing import TypeVar

from faceup.campaign.plain import Play
from faceup.errors import StorageError
from faceup.fight.fight import Fight, Sheets
from faceup.fight.scene import Scene
from faceup.table.storage import Storage

T = TypeVar("T")
log = logging.getLogger(__name__)


def kept(journal: Storage, name: str, kind: type[T]) -> T | None:
    try:
        return journal.state(name, kind)
    except StorageError as error:  # play goes on without it
        log.error("%s", error)
        return None


class Scenes(dict[str, Scene]):
    """By the names of their states in the journal."""

    def __init__(self, journal: Storage) -> None:
        self._journal = journal

    def __missing__(self, name: str) -> Scene:
        return self.setdefault(name, kept(self._journal, name, Scene) or Scene())

    @staticmethod
    def name(campaign: str) -> str:
        return f"scene {campaign}"

    def fight(self, play: Play) -> Fight:
        roster, menu = play.roster, play.menu(game_master=True)
        sheets = Sheets(
            menu.people,
            menu.players,
            menu.creatures,
            menu.out,
            play.spelling,
            lambda sheet: play.initiative(sheet).number,
        )
        scene = self[self.name(roster.campaign)].without_sheets(roster.deleted, menu.out)
        # A sheet may have been given the name of one of a gang, who is still someone else.
        copies = (each.name for each in scene.encounter.fighters if each.name != each.sheet)
        apart = {id: f"{name} (2)" for id in copies if (name := roster.name(id)) in sheets.names}
        return Fight(scene.renamed(lambda id: apart.get(id) or roster.name(id)), sheets)

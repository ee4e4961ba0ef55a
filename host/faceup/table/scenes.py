"""Each campaign's scene: the one in use, and what each audience may know of it."""

from dataclasses import replace

from faceup.campaign.menu import Menu
from faceup.campaign.store import CampaignStore
from faceup.fight.scene import Scene
from faceup.table import states
from faceup.table.records import Records


class Scenes:
    def __init__(self, journal: Records, sheets: CampaignStore) -> None:
        self._journal, self._sheets = journal, sheets
        self._kept: dict[str, Scene] = {}

    def of(self, campaign: str) -> Scene:
        if campaign not in self._kept:
            self._kept.setdefault(campaign, states.scene(self._journal, campaign) or Scene())
        return self._kept[campaign]

    def note(self, scenes: dict[str, Scene]) -> None:
        """Of scenes that the journal has just been given."""
        self._kept |= scenes

    @property
    def whole(self) -> Scene:
        return self.of(self._sheets.now().roster.campaign)

    def menu(self, game_master: bool) -> Menu:
        fighters = self.whole.encounter.fighters
        return self._sheets.now().menu(
            game_master, [f for f in fighters if game_master or not f.hidden]
        )

    def seen(self, game_master: bool) -> Scene:
        """All that anyone but the game master learns of the scene comes from here."""
        scene, menu = self.whole, self.menu(game_master)
        fight = scene.encounter if game_master else scene.encounter.public(scene.bearing(menu.out))
        known = {*menu.people, *(each.name for each in fight.fighters)}
        conditions = tuple(each for each in scene.conditions if each.guest or each.who in known)
        if game_master:
            return replace(scene, conditions=conditions)
        secret = {*self.menu(game_master=True).people} - known
        pending = (
            each for each in scene.pending if not each.hidden and each.step.who not in secret
        )
        return Scene(conditions, tuple(pending), fight)

"""The routes behind the campaign page."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fastapi import APIRouter
from pydantic import StrictBool, StrictInt, StrictStr

from faceup.campaign.menu import Hidden
from faceup.campaign.store import CampaignStore, example_of
from faceup.fight.scene import Scene
from faceup.table.table import Table
from faceup.web.body import Body
from faceup.web.roles import GAME_MASTER_ONLY


class File(Body):
    name: str
    text: str
    stamp: str  # of the file that was edited, or empty for a new one


class Choice(Body):
    name: str | None


class SavedCheck(Body):
    title: str
    check: str
    who: str = ""
    hidden: Hidden = False


Plain = StrictBool | StrictInt | StrictStr


class Sheet(Body):
    name: str  # of the campaign
    section: str
    was: dict[str, Any] | None = None
    values: dict[str, Plain | list[Plain] | dict[str, Plain]] | None = None


class Named(Body):
    name: str


class Renamed(Named):
    to: str


def routes(campaigns: CampaignStore, table: Table) -> APIRouter:
    router = APIRouter(prefix="/campaign", dependencies=GAME_MASTER_ONLY)
    router.get("/shelf")(campaigns.describe)

    def sheets() -> list[str]:
        campaign = campaigns.in_use()
        return list(campaign.rules.combatants.names) if campaign else []

    @contextmanager
    def editing() -> Iterator[None]:
        """A character who gets another name keeps their conditions and their place in a fight."""
        before = sheets()
        yield
        after = sheets()
        changed = [pair for pair in zip(before, after, strict=False) if pair[0] != pair[1]]
        with table.lock:
            one = len(changed) == 1 and len(before) == len(after)
            table.set_scene(table.scenes.whole.renamed(*changed[0]) if one else table.scenes.whole)

    def moved(places: tuple[str, str]) -> dict[str, str]:
        """A campaign takes its conditions and its fight along."""
        before, after = places
        table.set_scenes({before: Scene(), after: table.scenes.of(before)})
        return {"name": after}

    @router.get("/file")
    def file(name: str) -> dict[str, str]:
        return campaigns.file(name)

    @router.get("/example")
    def example(name: str) -> dict[str, str]:
        return {"stamp": "", "text": example_of(name)[1]}

    @router.post("/file")
    def save(given: File) -> dict[str, str]:
        with editing():
            campaigns.save(given.name, given.text, given.stamp)
        return file(given.name)

    @router.get("/forms")
    def forms(name: str) -> dict[str, Any]:
        return campaigns.forms(name)

    @router.post("/sheet")
    def fill_in(given: Sheet) -> dict[str, str]:
        with editing():
            note = campaigns.fill_in(given.name, given.section, given.was, given.values)
        return file(given.name) | {"note": note}

    @router.post("/rename")
    def rename(given: Renamed) -> dict[str, str]:
        with table.lock:
            return moved(campaigns.rename(given.name, given.to))

    @router.post("/delete")
    def delete(given: Named) -> dict[str, str]:
        with table.lock:
            return moved(campaigns.delete(given.name))

    @router.post("/restore")
    def restore(given: Named) -> dict[str, str]:
        with table.lock:
            return moved(campaigns.restore(given.name))

    @router.post("/use", status_code=204)
    def use(given: Choice) -> None:
        campaigns.use(given.name)
        table.tick()  # which tells the pages

    @router.post("/saved", status_code=204)
    def remember(given: SavedCheck) -> None:
        campaigns.remember(given.title, given.check, given.who, given.hidden)

    return router

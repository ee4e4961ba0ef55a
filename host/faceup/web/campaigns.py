"""The routes behind the campaign page."""

from typing import Any

from fastapi import APIRouter
from pydantic import StrictBool, StrictInt, StrictStr

from faceup.campaign.menu import Hidden
from faceup.campaign.store import CampaignStore, example_of
from faceup.table.table import Table
from faceup.web.body import Body
from faceup.web.roles import GAME_MASTER_ONLY


class Named(Body):
    name: str  # of the campaign


class CampaignText(Named):
    text: str
    stamp: str  # of the file that was edited, or empty for a new one


class CampaignChoice(Body):
    name: str | None


class CheckToSave(Body):
    title: str
    check: str
    who: str = ""
    hidden: Hidden = False


Plain = StrictBool | StrictInt | StrictStr


class SheetChange(Named):
    section: str
    was: dict[str, Any] | None = None
    values: dict[str, Plain | list[Plain] | dict[str, Plain]] | None = None


class WhoIsWho(Body):
    id: str
    now: str | None


class Renamed(Named):
    to: str


def routes(campaigns: CampaignStore, table: Table) -> APIRouter:
    router = APIRouter(prefix="/campaign", dependencies=GAME_MASTER_ONLY)
    router.get("/shelf")(campaigns.describe)
    router.get("/file")(campaigns.file)
    router.get("/forms")(campaigns.forms)

    def told(answer: dict[str, str]) -> dict[str, str]:
        table.tick()  # which follows the change, and tells the pages
        return answer

    @router.get("/example")
    def example(name: str) -> dict[str, str]:
        return {"stamp": "", "text": example_of(name)[1]}

    @router.post("/file")
    def save(given: CampaignText) -> dict[str, str]:
        campaigns.save(given.name, given.text, given.stamp)
        return told(campaigns.file(given.name))

    @router.post("/sheet")
    def fill_in(given: SheetChange) -> dict[str, str]:
        note = campaigns.fill_in(given.name, given.section, given.was, given.values)
        return told(campaigns.file(given.name) | {"note": note})

    @router.post("/rename")
    def rename(given: Renamed) -> dict[str, str]:
        return told({"name": campaigns.rename(given.name, given.to)})

    @router.post("/delete")
    def delete(given: Named) -> dict[str, str]:
        return told({"name": campaigns.delete(given.name)})

    @router.post("/restore")
    def restore(given: Named) -> dict[str, str]:
        return told({"name": campaigns.restore(given.name)})

    @router.post("/use", status_code=204)
    def use(given: CampaignChoice) -> None:
        campaigns.use(given.name)
        table.tick()

    @router.post("/who", status_code=204)
    def answer(given: WhoIsWho) -> None:
        campaigns.answer(given.id, given.now)
        table.tick()

    @router.post("/saved", status_code=204)
    def remember(given: CheckToSave) -> None:
        campaigns.remember(given.title, given.check, given.who, given.hidden)
        table.tick()

    return router

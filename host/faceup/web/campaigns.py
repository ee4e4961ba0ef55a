"""The routes behind the campaign page."""

from fastapi import APIRouter

from faceup.campaign.store import CampaignStore, example_of
from faceup.table.roll import Hidden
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


def routes(campaigns: CampaignStore) -> APIRouter:
    router = APIRouter(prefix="/campaign", dependencies=GAME_MASTER_ONLY)
    router.get("/shelf")(campaigns.describe)

    @router.get("/file")
    def file(name: str) -> dict[str, str]:
        return campaigns.file(name)

    @router.get("/example")
    def example(name: str) -> dict[str, str]:
        return {"stamp": "", "text": example_of(name)[1]}

    @router.post("/file")
    def save(given: File) -> dict[str, str]:
        campaigns.save(given.name, given.text, given.stamp)
        return file(given.name)

    @router.post("/use", status_code=204)
    def use(given: Choice) -> None:
        campaigns.use(given.name)

    @router.post("/saved", status_code=204)
    def remember(given: SavedCheck) -> None:
        campaigns.remember(given.title, given.check, given.who, given.hidden)

    return router

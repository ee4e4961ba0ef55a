"""The routes by which the game master invites others, and says how long photos are kept."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import Field

from faceup.errors import FaceupError
from faceup.fight.scene import EVERYONE
from faceup.settings import SettingsFile, secret
from faceup.web.addresses import Addresses, qr_code
from faceup.web.body import posts
from faceup.web.roles import GAME_MASTER_ONLY, Keys
from faceup.words import one_line


def routes(keys: Keys, addresses: Addresses, settings: SettingsFile) -> APIRouter:
    router = APIRouter(prefix="/master", dependencies=GAME_MASTER_ONLY)

    def invitation(path: str) -> dict[str, Any]:
        link = addresses.shared + path
        return {"link": link, "code": qr_code(link), "lan": addresses.lan}

    @router.get("/links/player")
    def player(who: str) -> dict[str, Any]:
        name = keys.play().spelling(one_line(who))
        if name.casefold() in ("", EVERYONE):
            raise FaceupError("Give one player's name.")
        return invitation(f"/play#key={keys.player_key(name)}")

    @router.get("/links/{view}")
    def other(view: Literal["table", "master", "overlay"]) -> dict[str, Any]:
        return invitation(
            {"table": keys.table_page, "master": keys.master_page}.get(view, f"/{view}")
        )

    @router.post("/links/renew", status_code=204)
    def renew() -> None:
        settings.keep(players_secret=secret())

    @router.get("/photos")
    def photos() -> dict[str, Any]:
        return {"days": settings.now.photo_days}

    def keep_photos(days: Annotated[int, Field(ge=1, le=36_500)] | None) -> None:
        settings.keep(photo_days=days)

    posts(router, lambda _: photos(), {"/photos": keep_photos})
    return router

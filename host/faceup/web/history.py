"""The routes that look back: lists of rolls, their revisions and photos, exports and fairness."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, HTTPException, Query, Response
from fastapi.responses import StreamingResponse

from faceup import fairness
from faceup.engine.notation import LONGEST_LABEL
from faceup.engine.registry import games
from faceup.engine.rules import UNDECIDED
from faceup.journal.journal import Journal
from faceup.table.storage import Search
from faceup.table.table import Table
from faceup.table.views import RollView, roll_view
from faceup.web import exports
from faceup.web.roles import Anyone
from faceup.words import one_line, unknown

MOST_LISTED = 10_000
EXPORTED_AT_ONCE = 500


def _search(
    asker: Anyone,
    limit: Annotated[int, Query(ge=0, le=MOST_LISTED)] = 50,
    before: Annotated[int | None, Query(ge=0)] = None,
    who: str | None = None,
    result: str | None = None,
    since: datetime | None = None,
    until: datetime | None = None,
    label: str = "",
    involving: str | None = None,
) -> Search:
    since_then, until_then = (
        None if moment is None else _seconds(moment) for moment in (since, until)
    )
    words = one_line(label, "label", LONGEST_LABEL).removeprefix("#").strip() or None
    return Search(
        limit,
        asker.game_master,
        before,
        who and one_line(who),
        result,
        since_then,
        until_then,
        words,
        involving and one_line(involving),
    )


def _seconds(moment: datetime) -> float:
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _file(media_type: str) -> dict[int | str, dict[str, Any]]:
    return {200: {"content": {media_type: {}}}}


Sought = Annotated[Search, Depends(_search)]
Rolls = dict[Literal["rolls"], list[RollView]]


def routes(table: Table, journal: Journal) -> APIRouter:
    router = APIRouter(prefix="/api")

    def declared() -> dict[str, str]:
        labels = {
            each.key: each.label for game in games(table.campaigns.data) for each in game.outcomes
        }
        return labels | {UNDECIDED.key: UNDECIDED.label, "void": "Void", "open": "Unfinished"}

    def results(game_master: bool) -> dict[str, str]:
        """With the outcomes of games that are no longer installed."""
        gone = [key for key in journal.results(game_master) if key not in declared()]
        return declared() | {key: key.capitalize() for key in gone}

    def vetted(search: Search) -> Search:
        """A character is found under their earlier names too, by those who may know of them."""
        if search.result is not None and search.result not in declared():
            known = results(search.game_master)
            if search.result not in known:
                raise unknown("result", search.result, list(known))
        play, whole, ids = table.campaigns.now(), search.game_master, {}
        for typed in filter(None, (search.who, search.involving)):
            if (name := play.spelling(typed, whole)) in play.menu(whole).people:
                ids[typed] = (play.roster.campaign, play.roster.id(name))
        return replace(search, ids=ids)

    def every(search: Search) -> Iterator[list[RollView]]:
        """A few at a time, so that a long journal neither fills the memory nor holds up play."""
        search = replace(search, limit=EXPORTED_AT_ONCE)
        while rolls := journal.newest(search):
            yield [roll_view(roll, search.game_master) for roll in rolls]
            search = replace(search, before=rolls[-1].roll.id)

    @router.get("/rolls")
    def list_rolls(search: Sought) -> Rolls:
        """Newest first."""
        found = journal.newest(vetted(search))
        return {"rolls": [roll_view(each, search.game_master) for each in found]}

    @router.get("/rolls/{number}/revisions")
    def list_revisions(number: int, asker: Anyone) -> dict[Literal["revisions"], list[RollView]]:
        hidden = table.view(number, asker.game_master)["hidden"]
        every = (replace(r, roll=r.roll.called(hidden=hidden)) for r in journal.revisions(number))
        views = (roll_view(each, asker.game_master) for each in every)
        return {"revisions": list({view["revision"]: view for view in views}.values())}

    @router.get("/photos/{photo}", response_class=Response, responses=_file("image/jpeg"))
    def get_photo(photo: str) -> Response:
        if (jpeg := journal.photo(photo)) is None:
            raise HTTPException(404, "There is no such photo, or it is no longer kept.")
        return Response(jpeg, 200, {"Cache-Control": "private, max-age=3600"}, "image/jpeg")

    @router.get("/export.{form}", response_model=Rolls, responses=_file("text/csv"))
    def export(form: Literal["csv", "json"], search: Sought) -> Response:
        """Takes the filters of `/api/rolls`, but for `limit`.

        In CSV, text that begins with `=`, `+`, `-` or `@` gains an apostrophe, so that no
        spreadsheet runs it.
        """
        write, media = exports.FORMS[form]
        headers = {"Content-Disposition": f'attachment; filename="faceup-rolls.{form}"'}
        return StreamingResponse(write(every(vetted(search))), 200, headers, media)

    @router.get("/people")
    def list_people() -> dict[Literal["people"], list[str]]:
        return {"people": journal.people()}

    @router.get("/results")
    def list_results(asker: Anyone) -> dict[Literal["results"], dict[str, str]]:
        """What the filter `result` may be."""
        return {"results": results(asker.game_master)}

    @router.get("/fairness")
    def get_fairness() -> dict[Literal["dice"], list[fairness.Report]]:
        own = table.own_dice.usable()
        symbols = {name: list(dice.declared.worths.values()) for name, dice in own.items()}
        return {"dice": fairness.reports(journal.tallies(), symbols)}

    return router

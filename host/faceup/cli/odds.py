"""`faceup odds`: the exact chances of a check, or of a whole table of checks."""

from collections.abc import Sequence
from typing import Any

from faceup.cli.output import AsJson, Data, say
from faceup.cli.roll_options import CheckWords, Who, heading, own_files
from faceup.engine import Odds, OwnSets, parse_own
from faceup.engine.ranges import Grid, parse_grid
from faceup.errors import FaceupError
from faceup.table.calls import Call, Sheets

MOST_CELLS = 2500


def odds(check: CheckWords, who: Who = "", data: Data = None, json: AsJson = False) -> None:
    """Give the exact chances of a check. Ranges make a table: attribute=1..5 defence=1..5"""
    with own_files(data) as (dice_store, shelf):
        if grid := parse_grid(" ".join(check)):
            answers = [_table(grid, cells, dice_store) for cells in _cells(grid, who, shelf)]
        else:
            calls = shelf.calls(" ".join(check), who, game_master=True)
            answers = [_single(call, dice_store, named=len(calls) > 1) for call in calls]
    for index, (answer, text) in enumerate(answers):
        say(json, answer, "\n" * bool(index) + text)


def _single(call: Call, dice: OwnSets, named: bool) -> tuple[dict[str, Any], str]:
    chances = _odds(call, dice)
    exact = chances.as_json()
    lines = [f"{name:<9}{float(getattr(chances, name)):>8.2%}  {exact[name]}" for name in exact]
    if chances.critical:
        lines[-1] += "  (a part of success)"
    lines = [heading(call.who, call.title) if named or call.title else "", *lines, call.note]
    names = {"who": call.who, "title": call.title} if named else {}
    return names | exact, "\n".join(filter(None, lines))


def _cells(grid: Grid, who: str, sheets: Sheets) -> list[list[list[Call]]]:
    """Rows of calls, for each roll that the check makes."""
    rolls = len(sheets.calls(grid.checks[0][0], who, game_master=True))
    if rolls * len(grid.checks) * len(grid.checks[0]) > MOST_CELLS:
        raise FaceupError(f"Those tables have over {MOST_CELLS} cells, which is the limit.")
    calls = [[sheets.calls(check, who, game_master=True) for check in row] for row in grid.checks]
    if any(len(cell) != rolls for row in calls for cell in row):
        raise FaceupError("Not every player can try all of those checks. Give --who.")
    return [[[cell[index] for cell in row] for row in calls] for index in range(rolls)]


def _table(grid: Grid, cells: list[list[Call]], dice: OwnSets) -> tuple[dict[str, Any], str]:
    chances = [[_odds(call, dice) for call in row] for row in cells]
    who = cells[0][0].who
    titles = [call.title.split(", ") for row in cells for call in row]
    title = ", ".join(part for part in titles[0] if all(part in other for other in titles))
    rows, *across = grid.ranges
    answer = {
        "who": who,
        "title": title,
        "ranges": [{"field": each.field, "values": each.values} for each in grid.ranges],
        "odds": [[cell.as_json() for cell in row] for row in chances],
    }
    corner = " \\ ".join(each.field for each in grid.ranges)
    lines = [[corner, *(across[0].values if across else ["success"])]]
    lines += [
        [value, *(f"{float(cell.success):.2%}" for cell in row)]
        for value, row in zip(rows.values, chances, strict=True)
    ]
    above = heading(heading(who, title), "chance of success")
    return answer, "\n".join([above if who or title else above.capitalize(), *_aligned(lines)])


def _aligned(lines: Sequence[Sequence[str]]) -> list[str]:
    first, *others = (max(map(len, column)) for column in zip(*lines, strict=True))
    return ["  ".join([line[0].ljust(first), *map(str.rjust, line[1:], others)]) for line in lines]


def _odds(call: Call, dice: OwnSets) -> Odds:
    return parse_own(call.check, dice).rules.odds()

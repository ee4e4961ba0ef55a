"""Rolls as files: JSON for programs, and CSV for spreadsheets."""

import csv
import io
import json
from collections.abc import Iterable, Iterator

from faceup.table.views import RollView

Pages = Iterable[list[RollView]]
COLUMNS = (
    *("id", "time", "who", "title", "check", "state", "outcome", "target", "action_value"),
    *("effect", "faces", "sources", "text", "revision", "change", "hidden", "total", "label"),
    "face_labels",
)


def as_json_file(pages: Pages) -> Iterator[str]:
    yield '{"rolls": ['
    for index, rolls in enumerate(pages):
        yield ("," if index else "") + ",".join(f"\n{json.dumps(roll)}" for roll in rolls)
    yield "\n]}\n"


def as_csv_file(pages: Pages) -> Iterator[str]:
    yield "\ufeff" + _lines([COLUMNS])  # without the mark, Excel garbles accents
    for rolls in pages:
        yield _lines(map(_row, rolls))


def _row(roll: RollView) -> list[object]:
    dice = roll["dice"]
    pools = [[d for d in dice if d["pool"] == pool] for pool in range(len(roll["pools"]))]
    # A spreadsheet would take 3/4 for a date, and 9,5 for a number.
    cells = dict(roll) | {
        "faces": " | ".join(" ".join(die["face"] for die in pool) for pool in pools if pool),
        "face_labels": " | ".join("; ".join(d["label"] for d in pool) for pool in pools if pool),
        "sources": " ".join(dict.fromkeys(die["source"] for die in dice)),
        "hidden": "yes" if roll["hidden"] is True else roll["hidden"] or "no",
    }
    return [_inert(cells.get(column)) for column in COLUMNS]


def _inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets the apostrophe that marks plain text."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) else cell


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    # Quoted, so that a spreadsheet which splits at semicolons finds no formula after one.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()


FORMS = {"json": (as_json_file, "application/json"), "csv": (as_csv_file, "text/csv")}

"""What the table keeps in the journal beside its rolls. This is a stored format: docs/data.md."""

import logging
from collections.abc import Callable, Mapping
from typing import TypeVar

from pydantic import TypeAdapter

from faceup.errors import StorageError
from faceup.fight.scene import Scene
from faceup.table.records import Records
from faceup.table.request import Standing

_STANDING: TypeAdapter[Standing | None] = TypeAdapter(Standing | None)
_SCENE = TypeAdapter(Scene)

T = TypeVar("T")
log = logging.getLogger(__name__)


def of_standing(standing: Standing | None) -> dict[str, str]:
    return {"standing": _STANDING.dump_json(standing).decode()}


def standing(journal: Records) -> Standing | None:
    return _read(journal, "standing", _STANDING.validate_json)


def of_scenes(scenes: Mapping[str, Scene]) -> dict[str, str]:
    """`scenes` are by the names of their campaigns."""
    return {f"scene {name}": _SCENE.dump_json(each).decode() for name, each in scenes.items()}


def scene(journal: Records, campaign: str) -> Scene | None:
    return _read(journal, f"scene {campaign}", _SCENE.validate_json)


def _read(journal: Records, name: str, parse: Callable[[str], T]) -> T | None:
    try:
        return journal.state(name, parse)
    except StorageError as error:  # play goes on without it
        log.error("%s", error)
        return None

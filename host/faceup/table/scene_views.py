"""The scene as others get it: as JSON."""

from dataclasses import asdict
from typing import Any

from faceup.fight.scene import Pending, Scene
from faceup.table.table import Table


def character_json(scene: Scene, name: str) -> dict[str, Any]:
    conditions = scene.conditions_of(name)
    return {
        "name": name,
        "conditions": [{"id": c.id, "name": c.name, "modifier": c.modifier} for c in conditions],
    }


def scene_json(table: Table, game_master: bool) -> dict[str, Any]:
    with table.still():
        scene, menu = table.scenes.seen(game_master), table.scenes.menu(game_master)
        likely = table.sheets.now().likely(game_master, scene)
    fight, out = scene.encounter, scene.bearing(menu.out)
    bearers = dict.fromkeys(each.who for each in scene.conditions if not each.lapsed)
    return {
        "round": fight.round if fight.fighters else None,
        "turn": fight.turn or None,
        "fighters": [
            character_json(scene, each.name)
            | {"initiative": each.initiative, "damage": fight.damage_of(each)}
            | {"player": each.name in menu.players, "out": each.name in out, "hidden": each.hidden}
            for each in fight.order
        ],
        "others": [character_json(scene, name) for name in bearers if not fight.fighter(name)],
        "steps": list(map(_step, scene.pending)),
        "likely": list(map(asdict, likely)),
        "ended": bool(scene.ended.fighters),
    }


def _step(pending: Pending) -> dict[str, Any]:
    step = pending.step
    return {
        "roll": pending.roll,
        "index": pending.index,
        "label": step.label,
        "who": step.who,
        "modifier": step.leaves.value if step.leaves else None,
        "chain": pending.chain,
        "people": list(pending.people),
        "hidden": pending.hidden,
    }

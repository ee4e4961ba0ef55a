"""A roll or a throw as others get it: as JSON.

What depends on the roll's game is worked out once for each revision, by `described`, and is stored
with it. So the history shows what was shown, even when that game has changed or gone.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from datetime import UTC, datetime
from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import Any

from faceup.campaign.menu import Title
from faceup.dice.standard import SHAPES
from faceup.engine.check import Check
from faceup.engine.notation import odds_of, rules_of
from faceup.errors import FaceupError
from faceup.table.chances import chance_from
from faceup.table.pools import needs, with_conditions
from faceup.table.roll import LooseDie, Mark, Roll
from faceup.table.secrecy import open_side, seen
from faceup.table.thrown_dice import WHY_IGNORED, sayable_faces
from faceup.table.throws import Throw

LONGEST_TOTALS = 8000  # characters of exact odds that a roll carries
MOST_BARS = 40
FROM_A_PHOTOGRAPH = "Read from a photograph."
NEGLIGIBLE = 0.002  # of the tallest bar


def described(roll: Roll) -> Roll:
    """The roll with what its game now says of it. Without the game, what it said last stands."""
    if not roll.playable:
        return roll
    roll = replace(roll, shown=_shown(roll), side_shown={}, side_outcome=None)
    if roll.hidden != "opponent":
        return roll
    side = open_side(roll)
    if needs(side):
        return replace(roll, side_shown=_shown(side))
    outcome = side.rules.against_secret_dice(side.rules.resolve(side.faces))
    return replace(
        roll, side_shown=_shown(side.closed()), side_outcome=with_conditions(outcome, side)
    )


def as_json(whole: Roll, game_master: bool = False) -> dict[str, Any]:
    roll = seen(whole, game_master)
    shown, outcome = dict(roll.shown), roll.outcome
    known, shapes, question = (shown.pop(name) for name in ("values", "shapes", "question"))
    values = dict(outcome.values if outcome else known)
    if "sides" in values:
        names = (roll.who, roll.opponent)
        values["sides"] = [{"who": w, **s} for w, s in zip(names, values["sides"], strict=True)]
    counted = set(outcome.counted if outcome else ())
    return values | {
        "id": roll.id,
        "revision": roll.revision,
        "time": _moment(roll.time),
        "who": roll.who,
        "state": roll.state,
        "game": roll.check.game,
        "check": roll.check.text,
        "label": roll.check.label,
        "outcome": outcome and outcome.key,
        "verdict": outcome
        and {name: getattr(outcome, name) for name in ("label", "tone", "striking", "margin")},
        "text": text_of(roll),
        **shown,
        "lacking": [len(each) if roll.open else 0 for each in shown["awaited"]],
        "awaited": [each if roll.open else [] for each in shown["awaited"]],
        "dice": [
            {
                "pool": pool,
                "shape": shapes[pool][index],
                "face": die.face,
                "source": die.source,
                "counted": (pool, index) in counted,
                "confirmed": die.confirmed,
                **({"mark": _mark(die.mark)} if die.mark else {}),
            }
            for pool, dice in enumerate(roll.pools)
            for index, die in enumerate(dice)
        ],
        "loose": [_loose(die) for die in roll.loose],
        "ignored": [_loose(die) for die in roll.ignored],
        "photo": roll.photo,
        "photographed": roll.photographed,
        "choices": [asdict(choice) for choice in roll.choices],
        "question": roll.about
        and {"mark": _mark(roll.about), "faces": list(question), "labels": list(question.values())},
        "notes": notes_of(roll),
        "change": roll.change,
        "group": roll.group,
        "follows": roll.follows,
        "chain": roll.chain,
        "thrower": roll.thrower,
        "hidden": roll.hidden,
        "simulated": roll.simulated,
    }


def throw_json(throw: Throw, rolls: Sequence[int]) -> dict[str, Any]:
    """`rolls` are those that have its dice."""
    return {
        "id": throw.id,
        "time": _moment(throw.time),
        "dice": [{"shape": die.shape, "face": die.face, "sure": die.sure} for die in throw.dice],
        "total": throw.total,
        "roll": next(iter(rolls), None),
    }


def text_of(roll: Roll) -> str:
    return roll.outcome.text if roll.outcome else roll.prompt or "This roll is void."


def notes_of(roll: Roll) -> list[str]:
    reasons = dict.fromkeys(WHY_IGNORED[die.reason] for die in roll.ignored if die.reason)
    return [*roll.notes, *reasons, *([FROM_A_PHOTOGRAPH] if roll.photographed else [])]


def title_of(check: Check, titles: tuple[Title, Title], opponent: str = "") -> str:
    """The campaign's words for a check, or else its game's, and then its named modifiers."""
    first, second = map(str, titles)
    ours, *others = ([*map(str, side.modifiers)] for side in check.sides)
    theirs = others[0] if others else []
    if not opponent:
        return ", ".join([first or rules_of(check).title, *ours, *theirs])
    details = ", ".join(filter(None, [second, *theirs]))
    own = ", ".join([first or rules_of(check.side(0)).title, *ours])
    return f"{own} against {opponent}" + (f" ({details})" if details else "")


def _shown(roll: Roll) -> dict[str, Any]:
    dice = roll.rules.dice_sets()[0]
    lacking = {need.index: [die.shape for die in need.dice] for need in needs(roll)}
    shapes: list[list[str]] = [[] for _ in roll.pools]
    for placed in roll.placed():
        shapes[placed.pool].append(placed.type.shape)
    for pool, known in zip(roll.pools, shapes, strict=True):
        known += [dice.shape] * (len(pool) - len(known))  # a re-roll, while its cause is in doubt
    modifiers = [*(m for side in roll.check.sides for m in side.modifiers), *roll.rules.modifiers]
    return {
        "title": title_of(roll.check, roll.titles, roll.opponent),
        **_odds(replace(roll.check, label="")),
        "chance_now": _chance_now(roll),
        "modifiers": [asdict(modifier) for modifier in modifiers],
        "shape": dice.shape,
        "set": list(dice.faces) if dice.shape in SHAPES else [],
        "pools": [pool.owner or pool.name for pool in roll.wanted],
        "colours": [pool.dice[-1].colour or ("teal", "violet")[pool.side] for pool in roll.wanted],
        "awaited": [lacking.get(index, []) for index in range(len(roll.wanted))],
        "shapes": shapes,
        "values": dict(roll.rules.values),
        "question": sayable_faces(roll),
    }


def _chance_now(roll: Roll) -> float | None:
    if roll.state != "waiting" or not any(roll.pools):
        return None
    check = replace(roll.check, label="")
    if _odds(check)["chance"] is None:
        return None
    chance = chance_from(check, tuple(map(tuple, roll.faces)))
    return None if chance is None else _plain(chance)


@lru_cache(maxsize=128)
def _odds(check: Check) -> dict[str, Any]:
    """Exact for programs, and as plain numbers for pages. A roll goes on without them."""
    try:
        odds = odds_of(check)
    except FaceupError:
        return {"odds": {}, "chance": None, "chances": [], "chart": None}
    exact = odds.as_json()
    if len(json.dumps(exact.get("totals"))) > LONGEST_TOTALS:
        del exact["totals"]
    chances = [
        {"key": each.key, "label": each.label, "tone": each.tone, "chance": _plain(chance)}
        for each in odds.chances
        for chance in [odds.outcomes[each.key]]
    ]
    chart = odds.mean is not None and {"mean": float(odds.mean), "bars": bars(odds.totals)}
    good = None if odds.good is None else _plain(odds.good)
    return {"odds": exact, "chance": good, "chances": chances, "chart": chart or None}


def _plain(chance: Fraction) -> float:
    """Only a certainty is 0 or 1."""
    return float(chance) if chance in (0, 1) else min(max(float(chance), 1e-12), 1 - 1e-12)


def bars(totals: Mapping[int, Fraction]) -> list[list[float]]:
    """The lowest total, the highest and the chance of each bar. Tails too thin to see are cut."""
    chances = {total: float(chance) for total, chance in totals.items()}
    least = NEGLIGIBLE * max(chances.values())
    shown = [total for total, chance in chances.items() if chance >= least]
    step = ceil(len(shown) / MOST_BARS)
    groups = (shown[at : at + step] for at in range(0, len(shown), step))
    return [[each[0], each[-1], round(sum(map(chances.__getitem__, each)), 5)] for each in groups]


def _moment(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _mark(mark: Mark) -> dict[str, Any]:
    place = {name: round(getattr(mark, name), 4) for name in ("x", "y", "width")}
    return {"photo": mark.photo, **place}


def _loose(die: LooseDie) -> dict[str, Any]:
    return {"likely": list(die.likely), "reason": die.reason, "mark": _mark(die.mark)}

"""`dice=NAME` for a user's own dice, each of which stands for one of the standard sets."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from faceup.dice.standard import STAR, DiceSet
from faceup.engine.check import Check
from faceup.engine.declarations import Game
from faceup.engine.notation import parse_check, sides_of
from faceup.errors import FaceupError
from faceup.words import unknown


class OwnSets(Protocol):
    def names(self) -> Sequence[str]: ...

    def defaults(self) -> Sequence[str]:
        """Those that are used when a check names no dice."""

    def stands_for(self, name: str) -> DiceSet: ...


@dataclass(frozen=True)
class OwnCheck:
    rules: Check  # as if the dice were standard ones
    text: str  # canonical notation, with the dice's own names
    names: tuple[str, ...]  # for the first pool and for the rest; "" is standard; or none at all


def parse_own(text: str, sets: OwnSets) -> OwnCheck:
    """An attack and its defence may each have their own dice: `dice=red/blue`."""
    game, sides = sides_of(text)
    usual = _usual(game, sets)
    said = [[word for word in side if word.startswith("dice=")] or usual for side in sides]
    names = [_substituted(game, *each, sets) for each in zip(sides, said, strict=True)]
    rules = parse_check(f"{game.name} " + " vs ".join(" ".join(side) for side in sides))
    flat = [name for side in names for name in side]
    if not any(flat) and not usual:
        return OwnCheck(rules, rules.text, ())
    if len(flat) > len(rules.pools()):
        raise FaceupError("Only an attack and its defence can share one 'dice=' with a / between.")
    # Where own dice are the default, standard ones are named too: the text must mean the same.
    written = [
        " ".join([re.sub(r" dice=\S+", "", side), *words])
        for side, words in zip(rules.text.split(" vs "), said, strict=True)
    ]
    return OwnCheck(rules, " vs ".join(written), (flat[0], flat[-1]) if any(flat) else ())


def _usual(game: Game, sets: OwnSets) -> list[str]:
    usable = [name for name in sets.defaults() if sets.stands_for(name).name in dict(game.dice)]
    return [f"dice={name}" for name in usable[:1]]


def _substituted(game: Game, side: list[str], words: list[str], sets: OwnSets) -> list[str]:
    """Rewrites one side's words for standard dice, and gives the names that it took out."""
    standard = dict(game.dice)
    side += [word for word in words if word not in side]
    names = words[0].removeprefix("dice=").split("/") if len(words) == 1 else [""]
    plain = [word or only for only, word in game.dice]
    if len(names) == 1 and names[0] in ("", *plain):
        return [""]
    known = sets.names()
    for name in names:
        if name not in known:
            raise unknown("dice value", name, [*plain, *known])
    first, *others = map(sets.stands_for, names)
    if first.name not in standard:
        raise FaceupError(
            f"The dice '{names[0]}' are {first.name}, which {game.title} does not use."
        )
    if any(other.name != first.name for other in others):
        raise FaceupError(f"The dice {' and '.join(names)} don't belong to one set.")
    side.remove(words[0])
    side += [f"dice={standard[first.name]}"] if standard[first.name] else []
    if STAR in first.faces and side[:1] == ["attack"] and not any("star=" in w for w in side):
        side.append("star=yes")
    return names

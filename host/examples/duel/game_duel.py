"""A made-up game with dice of its own, character sheets, opposed rolls and fights."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from faceup.games import (
    FAILURE,
    SUCCESS,
    DieType,
    Face,
    Field,
    Form,
    Game,
    Kind,
    Outcome,
    Pool,
    Rules,
    Thrown,
)
from faceup.games.sheets import (
    NONE,
    Aim,
    Attempt,
    Cast,
    Initiative,
    Items,
    Offer,
    Person,
    Rulebook,
    Scene,
    Step,
    Title,
    number,
)

MISS, CUT, REND = Face("miss", "–"), Face("cut", "†", {"hits": 1}), Face("rend", "‡", {"hits": 2})
DIE = DieType.of("duel-die", [MISS, MISS, MISS, CUT, CUT, REND])


def hits(faces: Sequence[str]) -> int:
    return sum(DIE.face(face).values.get("hits", 0) for face in faces)


@dataclass(frozen=True)
class Strike(Rules):
    dice: int
    title = "Strike"

    def pools(self, thrown: Thrown = ()) -> Sequence[Pool]:
        return [Pool("", [DIE] * self.dice)]

    def outcome(self, thrown: Thrown) -> Outcome:
        scored = hits(thrown[0])
        return (SUCCESS if scored else FAILURE).explained(f"Hits: {scored}.", hits=scored)


@dataclass(frozen=True)
class Clash(Rules):
    first: Strike
    second: Strike
    names: tuple[str, str]
    title = "Clash"

    def pools(self, thrown: Thrown = ()) -> Sequence[Pool]:
        return [
            Pool("first side", [DIE] * self.first.dice, owner=self.names[0]),
            Pool("second side", [DIE] * self.second.dice, side=1, owner=self.names[1]),
        ]

    def outcome(self, thrown: Thrown) -> Outcome:
        ours, theirs = map(hits, thrown)
        result = SUCCESS if ours > theirs else FAILURE
        return result.explained(f"{ours} to {theirs}.", sides=[{"hits": ours}, {"hits": theirs}])


BLADE = Field.number("blade", "Blade", limits=(1, 9), usual=(1, 5), start=2)
STRIKE = Kind("strike", "Strike", (BLADE,), lambda form: Strike(form.number("blade")), "blade")


class Duellist(Person, frozen=True):
    blade: Annotated[int, number(1, 9)]


class Duel(Rulebook, frozen=True):
    character: Items[Duellist] = []

    def offer(self, cast: Cast) -> Offer:
        target = cast.people.field("target", "Target", extra=[NONE])
        return Offer((Kind("strike", "Strike", (target,)),), {"target": cast.people})

    def attempts(self, form: Form, person: Duellist, in_group: bool, scene: Scene) -> list[Attempt]:
        values = {"blade": person.blade}
        if form["target"] == NONE:
            return [Attempt(STRIKE, values, Title("Strike"))]
        target = self.characters[form["target"]].name
        steps = {"success": (Step("Strike back", target, "campaign strike"),)}
        title, aim = Title(f"Strike at {target}"), Aim(target, damage={"success": 1})
        return [Attempt(STRIKE, values, title, steps=steps, aim=aim)]

    def initiative_of(self, sheet: str) -> Initiative:
        return Initiative(self.characters.find(sheet).blade if sheet else 0)


GAME = Game(
    "duel",
    "Duel",
    (STRIKE,),
    (SUCCESS, FAILURE),
    opposed=Clash,
    dice=(DIE,),
    sheets="game_duel:Duel",
)

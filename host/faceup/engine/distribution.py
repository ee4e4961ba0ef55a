"""Exact odds of many dice, worked out one die at a time."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import Any, TypeVar

from faceup.dice.faces import DieType, Face
from faceup.errors import FaceupError

MOST_STATES = 20_000
MOST_STEPS = 300_000  # counted, and not timed, so that every computer refuses the same checks

State = TypeVar("State", bound=Hashable)
Result = TypeVar("Result")


def distribution(
    dice: Iterable[DieType],
    start: State,
    step: Callable[[State, Face], State],
    result: Callable[[State], Result],
    listed: Iterable[Result] = (),
) -> dict[Result, Fraction]:
    """The chance of each result: of those `listed`, in that order, or else of each number.

    `step` takes one more face into a state. Throws that reach the same state are followed as one.
    """
    states, steps = {start: 1}, 0
    for die in dice:
        faces, after = Counter(die.sides), Counter[State]()
        steps += len(states) * len(faces)
        for face, sides in faces.items():
            if steps > MOST_STEPS or len(after) > MOST_STATES:
                raise FaceupError(
                    "These odds are past the limit of what is worked out: too many dice and "
                    "symbols. The check can still be rolled."
                )
            for state, ways in states.items():
                after[step(state, face)] += ways * sides
        states = after
    results: Counter[Any] = Counter()
    for state, ways in states.items():
        results[result(state)] += ways
    every = results.total()
    return {each: Fraction(results[each], every) for each in list(listed) or sorted(results)}

"""The exact distribution of an expression's total, where it can be had within a second."""

from fractions import Fraction
from typing import Any

import icepool

from faceup.games import FaceupError
from faceup.games.ordinary.expression import OPERATORS, Dice, Node, evaluate

DEPTH = 9  # explosions of one die; the last die that they add explodes no more
# Estimated before each step, and not timed, so that every computer refuses the same checks.
MOST_WORK = 1_200_000
MOST_TOTALS = 5000
MOST_RANKED = 200  # values of one die, where dice are kept or dropped: icepool recurses on them


def totals(node: Node) -> dict[int, Fraction]:
    work = _Work()
    die = evaluate(node, work.term, work.combine)
    work.spend(MOST_WORK if len(die) > MOST_TOTALS else 0)
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


class _Work:
    def __init__(self) -> None:
        self._spent = 1

    def spend(self, steps: int) -> None:
        self._spent += steps
        if self._spent > MOST_WORK:
            raise FaceupError(
                "These odds are past the limit of what is worked out: too many dice, sides or "
                "totals. The check can still be rolled."
            )

    def combine(self, sign: str, left: Any, right: Any) -> Any:
        sizes = [1 if isinstance(each, int) else len(each) for each in (left, right)]
        self.spend((10 if sign == "*" else 2) * sizes[0] * sizes[1])
        return OPERATORS[sign](left, right)

    def term(self, dice: Dice) -> Any:
        self.spend(30 * len(dice.worths))
        die: Any = icepool.Die(dice.worths)
        again = [worth for worth in die if dice.reroll and dice.reroll(worth)]
        if 0 < len(again) < len(die):  # to throw every face once more changes no odds
            die = die.reroll(again, depth=1 if dice.once else "inf")
        if dice.explode and dice.compound:
            die = self._exploded(die, dice, counting=False)
        if dice.keep:
            return self._kept(die, dice, *dice.keep)
        if dice.explode and not dice.compound:
            die = self._exploded(die, dice, counting=bool(dice.passing))
        elif passes := dice.passing:
            die = die.map(lambda worth: int(passes(worth)))
        self.spend(dice.count * (dice.count - 1) * _span(die) * len(die) // 2)
        return dice.count @ die

    def _exploded(self, die: Any, dice: Dice, counting: bool) -> Any:
        """The sum of one die and all that it adds, or the number of them that pass."""
        assert dice.explode
        score = {w: int(dice.passing(w)) if counting and dice.passing else w for w in die}
        chain = die.map(score)
        for _ in range(DEPTH):
            self.spend(12 * (len(die) + len(chain) * sum(map(dice.explode, die))))
            ends = [score[w] + chain if dice.explode(w) else score[w] for w in die]
            chain = icepool.Die(ends, times=die.quantities())
        return chain

    def _kept(self, die: Any, dice: Dice, word: str, number: int) -> Any:
        count, grows = dice.count, dice.explode and not dice.compound
        exploding = [w for w in die if dice.explode(w)] if dice.explode and grows else []
        most = count * (DEPTH + 1) if exploding else count
        sums = min(most, number if word[0] == "k" else most - number)
        sums *= 1 if dice.passing else _span(die)
        self.spend(MOST_WORK if len(die) > MOST_RANKED else len(die) * count**2 * (sums + 5) // 6)
        # With explosions there is a pool for each number of dice that may have been added.
        self.spend(150 * count**3 * (len(die) + 4) * len(exploding))
        pool = die.explode_to_pool(count, exploding, depth=DEPTH) if exploding else die.pool(count)
        end = pool.highest if word[1] == "h" else pool.lowest
        kept = end(number) if word[0] == "k" else end(drop=number)
        if dice.passing:
            return kept.keep_outcomes([worth for worth in die if dice.passing(worth)]).size()
        return kept.sum()


def _span(die: Any) -> int:
    return int(die.max_outcome() - die.min_outcome() + 1)

"""What a game needs from faceup. This is public: see docs/python.md.

The games that come with faceup are the folders beside this file. They are found as any other
package's are, through the entry-point group `faceup.games`.
"""

from faceup.dice.standard import D4, D6, D8, D10, D12, D20, DieType
from faceup.engine.game import Field, Form, Game, Kind
from faceup.engine.rules import FAILURE, SUCCESS, Odds, Outcome, Pool, Rules, Thrown

__all__ = [
    "D4",
    "D6",
    "D8",
    "D10",
    "D12",
    "D20",
    "FAILURE",
    "SUCCESS",
    "DieType",
    "Field",
    "Form",
    "Game",
    "Kind",
    "Odds",
    "Outcome",
    "Pool",
    "Rules",
    "Thrown",
]

"""The rules of the games: checks, their notation, outcomes and exact odds. No input or output."""

from faceup.engine.check import Check
from faceup.engine.declarations import Field, Game, Kind
from faceup.engine.dice import Die, Pool, Thrown
from faceup.engine.faces import parse_faces, write_faces
from faceup.engine.games import GAMES
from faceup.engine.notation import parse_check
from faceup.engine.outcome import Odds, Outcome, Result
from faceup.engine.own_dice import OwnSets, parse_own

__all__ = [
    "GAMES",
    "Check",
    "Die",
    "Field",
    "Game",
    "Kind",
    "Odds",
    "Outcome",
    "OwnSets",
    "Pool",
    "Result",
    "Thrown",
    "parse_check",
    "parse_faces",
    "parse_own",
    "write_faces",
]

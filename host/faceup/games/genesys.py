"""Genesys and Star Wars. The file beside this one is the whole game, and users may copy it."""

from pathlib import Path

from faceup.games import symbol_game

GAME = symbol_game(Path(__file__).with_suffix(".toml"))

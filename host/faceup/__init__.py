"""faceup reads real dice at a game table. These names are public: see docs/python.md."""

from faceup.api import Result, odds, read, roll, watch
from faceup.errors import FaceupError as Error

__all__ = ["Error", "Result", "odds", "read", "roll", "watch"]

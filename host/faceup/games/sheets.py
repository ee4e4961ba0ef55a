"""What a game needs for character sheets and fights. This is public: see docs/python.md.

It stands apart because it loads pydantic, which a plain roll does without.
"""

from faceup.campaign.menu import Initiative, Shortcut, Title
from faceup.campaign.names import ALL, NONE, Names, folded, setting
from faceup.campaign.rulebook import Attempt, Cast, Offer, Person, Rulebook, borrowed
from faceup.campaign.sheets import (
    Items,
    Phrase,
    Sheet,
    Table,
    Trait,
    UnableError,
    YesOrNo,
    about,
    choice,
    known_name,
    new_name,
    number,
    text,
)
from faceup.fight.scene import EVERYONE, Aim, Condition, Scene, Step
from faceup.words import LONGEST_NAME

__all__ = [
    "ALL",
    "EVERYONE",
    "LONGEST_NAME",
    "NONE",
    "Aim",
    "Attempt",
    "Cast",
    "Condition",
    "Initiative",
    "Items",
    "Names",
    "Offer",
    "Person",
    "Phrase",
    "Rulebook",
    "Scene",
    "Sheet",
    "Shortcut",
    "Step",
    "Table",
    "Title",
    "Trait",
    "UnableError",
    "YesOrNo",
    "about",
    "borrowed",
    "choice",
    "folded",
    "known_name",
    "new_name",
    "number",
    "setting",
    "text",
]

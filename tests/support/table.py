"""A real table, with a real journal."""

import time

from faceup.journal.journal import Journal
from faceup.table.table import Table
from faceup.teaching.own_dice_reader import OwnDiceReader


def make_table(folder, clock=time.time):
    return Table(Journal(folder / "journal.sqlite"), OwnDiceReader(folder), clock)

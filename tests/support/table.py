"""A real table, with the storage that the daemon gives it."""

import time

from faceup.campaign.store import CampaignStore
from faceup.journal.buffered import BufferedJournal
from faceup.journal.folder import JOURNAL
from faceup.table.table import Table
from faceup.vision.teaching.own_dice_reader import OwnDiceReader


def make_table(folder, clock=time.time):
    dice = OwnDiceReader(folder)
    return Table(BufferedJournal(folder / JOURNAL), dice, CampaignStore(folder, dice), clock)

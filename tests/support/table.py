"""A real table, with the storage that the daemon gives it."""

import time

from faceup.campaign.store import CampaignStore
from faceup.data_folder import JOURNAL
from faceup.journal.journal import Journal
from faceup.table.record import Record
from faceup.table.table import Table
from faceup.table.views import roll_view
from faceup.vision.teaching.own_dice_reader import OwnDiceReader


def make_table(folder, clock=time.time):
    dice = OwnDiceReader(folder)
    return Table(Journal(folder / JOURNAL), dice, CampaignStore(folder, dice), clock)


def view(roll, game_master=False):
    return roll_view(Record.of(roll), game_master)


def join(table, sheet, copies=1, hidden=False):
    table.change(lambda fight: fight.join(sheet, copies, hidden, table.journal.next_serial()))


def change_fighter(table, name, hidden=None, initiative=None, damage=None):
    table.change(lambda fight: fight.change(name, hidden, initiative, damage))


def pass_turn(table, rights, step=1, after=None):
    table.change(lambda fight: fight.pass_turn(rights.game_master, rights.player, step, after))


def add_condition(table, who, name, modifier):
    table.change(lambda fight: fight.add_condition(fight.find(who, True), name, modifier, True))

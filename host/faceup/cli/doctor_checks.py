"""What `faceup doctor` checks. It opens no camera but the one that was chosen."""

import logging
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Literal

import numpy as np

from faceup import data_folder
from faceup.box.link import BoxLink
from faceup.box.ports import Finder, system_ports
from faceup.box.table_access import TableAccess
from faceup.camera import webcams
from faceup.camera.browser import BrowserSource
from faceup.camera.certificates import Certificates
from faceup.camera.feed import OPENING, STALLED
from faceup.camera.known import chosen, framing_of
from faceup.campaign.store import CampaignStore
from faceup.cli.setting_checks import CHECKS
from faceup.dice.standard import dice_sets
from faceup.engine.registry import troubles
from faceup.errors import FaceupError
from faceup.journal.journal import Journal
from faceup.settings import Settings
from faceup.simulator.dice import Placed
from faceup.simulator.stage import Stage, die_of
from faceup.table.table import Table
from faceup.vision.advice import advise
from faceup.vision.area import Area
from faceup.vision.reading import mirror
from faceup.vision.reading.reader import Reader
from faceup.vision.teaching.own_dice_reader import OwnDiceReader
from faceup.vision.teaching.recognising import expected

SLOWEST_RATE = 10  # frames a second
BOX_PATIENCE = 15  # seconds; ModemManager may hold a new port for ten


@dataclass(frozen=True)
class Finding:
    part: str
    state: Literal["ok", "note", "problem"]
    text: str


def examine(data: Path | None, camera: str | None, box: str) -> Iterator[Finding]:
    data, settings, reader, running = data_folder.located(data), Settings(), None, False
    try:
        settings, losses = Settings.read(data / data_folder.SETTINGS, CHECKS)
        yield from (Finding("data", "problem", loss) for loss in losses)
        with data_folder.held(data):
            yield _journal(data)
    except data_folder.FolderInUseError:
        running = True
        yield Finding("data", "note", "faceup is running. Stop it to check the camera and the box.")
    except FaceupError as error:
        yield Finding("data", "problem", str(error))
    yield from _own_dice(OwnDiceReader(data))
    for trouble in CampaignStore(data, OwnDiceReader(data)).troubles():
        yield Finding("games" if trouble in troubles(data) else "campaign", "problem", trouble)
    try:
        yield _models(reader := Reader())
    except FaceupError as error:
        yield Finding("models", "problem", str(error))
    if not running:
        try:
            yield from _camera(settings, camera, data, reader)
        except FaceupError as error:
            yield Finding("camera", "problem", str(error))
        yield _box(box, data)


def _journal(data: Path) -> Finding:
    cure = "If the disk is neither full nor read-only, move it away, and faceup starts a new one."
    try:
        with closing(Journal(data / data_folder.JOURNAL)) as journal:
            rolls = journal.next_serial() - 1
            if journal.trouble:
                raise FaceupError(journal.trouble)
        with closing(sqlite3.connect(data / data_folder.JOURNAL)) as db:
            db.execute("BEGIN IMMEDIATE")
            (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    except (FaceupError, sqlite3.Error) as error:
        return Finding("data", "problem", f"{error} {cure}")
    if verdict != "ok":
        return Finding("data", "problem", f"{data / data_folder.JOURNAL} is damaged. {cure}")
    return Finding("data", "ok", f"{data} can be written, and holds {rolls} rolls.")


def _own_dice(dice_store: OwnDiceReader) -> Iterator[Finding]:
    for name in dice_store.names():
        try:
            dice = dice_store.own(name)
            expected(dice)
            dice_store.stands_for(name)
            faces = ", ".join(f"{face}={dice.worth(face)}" for face in dice.declared.worths)
            yield Finding("dice", "ok", f"{name} is like {dice.declared.like}. {faces}".strip())
            for warning in dice.declared.warnings:
                yield Finding("dice", "note", f"In {name}, {warning}")
        except FaceupError as error:
            yield Finding("dice", "problem", str(error))
    for rivalry in dice_store.rivals():
        yield Finding("dice", "note", rivalry)


def _models(reader: Reader) -> Finding:
    dice, stage = dice_sets()["d10"], Stage(np.random.default_rng(0))
    picture = stage.frame(
        [Placed.resting(die_of("d10", dice.faces), dice.faces.index("7"), 0, 0, 30)]
    )
    if [(each.face, each.sure) for each in reader.read(picture, dice)] != [("7", True)]:
        return Finding("models", "problem", "They misread a test picture. Install faceup again.")
    return Finding("models", "ok", "They read a rendered test picture.")


def _camera(
    settings: Settings, given: str | None, data: Path, reader: Reader | None
) -> Iterator[Finding]:
    for path in sorted(Path("/dev").glob("video*")):
        if not os.access(path, os.R_OK | os.W_OK):
            cure = "Run 'sudo usermod -aG video $USER', then log out and in again."
            yield Finding("camera", "problem", f"You have no permission to open {path}. {cure}")
    source = chosen(settings, given, Certificates(data))
    if source is None:
        found = ", ".join(webcams.listed()) or "none"
        text = f"None is chosen, so software dice stand in. Webcams found: {found}."
        yield Finding("camera", "note", f"{text} Choose one under Set-up on the page.")
        return
    if isinstance(source, BrowserSource):
        yield Finding("camera", "note", "It is a browser. Check its picture under Set-up.")
        return
    with closing(source.open()) as feed:
        frames = [feed.next(OPENING)]
        while frames[-1] and len(frames) < 20 and (got := feed.next(STALLED)):
            frames.append(got)
    if not (first := frames[0]) or not (last := frames[-1]):
        raise FaceupError(source.no_picture(feed.trouble))
    framing = framing_of(settings, source)
    picture, rate = framing.put_right(last[0]), (len(frames) - 1) / max(last[1] - first[1], 1e-3)
    area = Area.of(picture, framing.corners_in(picture))
    size = "{} x {}".format(*area.size)
    yield Finding("camera", "ok", f"From {source.name} come {rate:.0f} frames a second at {size}.")
    if area.size != webcams.WANTED_SIZE:
        wanted = "{} x {}".format(*webcams.WANTED_SIZE)
        yield Finding("camera", "note", f"faceup wants {wanted}, and goes on with {size}.")
    if rate < SLOWEST_RATE:
        yield Finding("camera", "problem", "That is slow. More light speeds up most webcams.")
    for complaint in framing.complaints(picture):
        yield Finding("camera", "problem", complaint)
    if not framing.corners:
        yield Finding("camera", "note", "No tray is marked, so all is read. Mark it under Set-up.")
    tray = area.cut(picture)
    sightings = reader.sight(tray, area) if reader else []
    for advice in advise(tray, sightings, area):
        yield Finding("camera", "ok" if advice.fine else "problem", advice.text)
    if mirror.found([seen.looks for seen in sightings]):
        yield Finding("camera", "note", "The picture is mirrored. faceup serve puts that right.")
    if not sightings:
        yield Finding("camera", "note", "Put some dice in the tray to have focus and size checked.")


def _box(port: str, data: Path) -> Finding:
    if port.lower() == "none" or not Finder(port, system_ports).candidates():
        text = "None is plugged in, so the on-screen box stands in. A box needs a data cable."
        return Finding("box", "note", "Not checked." if port.lower() == "none" else text)
    heard, log = BufferingHandler(100), logging.getLogger("faceup.box")
    with ExitStack() as stack:
        log.addHandler(heard)
        log.propagate = False
        table = Table(
            stack.enter_context(closing(Journal())), OwnDiceReader(data), CampaignStore(data)
        )
        link = BoxLink(TableAccess(table), port)
        link.start()
        stack.callback(link.stop)
        deadline = time.monotonic() + BOX_PATIENCE
        while table.status.box != "ok" and time.monotonic() < deadline and not _stuck(heard):
            time.sleep(0.05)
        answered = table.status.box == "ok"
    said = (
        heard.buffer[-1].getMessage() if heard.buffer else "It does not answer. Plug it in again."
    )
    return Finding("box", "ok" if answered else "problem", said)


def _stuck(heard: BufferingHandler) -> bool:
    causes = ("no permission", "no port", "No box answers", "did not open")
    return any(cause in record.getMessage() for record in heard.buffer for cause in causes)

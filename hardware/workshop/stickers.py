"""True-size stickers that turn blank d12s into the Spaceship 47 dice. Lengths are millimetres."""

from collections.abc import Iterator, Sequence
from math import cos, radians, sin
from pathlib import Path
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from faceup.dice.faces import STAR
from faceup.games.spaceship47.dice_sets import PAIRS
from workshop import pictures
from workshop.lettering import DIGIT_HEIGHT, FONT

PAGE = (210, 279)  # A4's width and Letter's height, so that it fits both unscaled
MARGIN = 15
SIZES = (16, 18, 20)  # of a die, from face to face; one page each
ROOM = 0.309  # from a face's middle to its edge, against the die's size
ROUNDED_EDGE = 0.7
SCALE_BAR = 100

_PAIR = PAIRS["renumbered"]
DICE = (
    [("Special attack die", _PAIR.special(star=True).faces, "#ffe680")]
    + [("Attack die", _PAIR.attack.faces, "#ffc9bd")] * 4
    + [("Defence die", _PAIR.defence.faces, "#c4defc")] * 5
)
ADVICE = (
    "Print at actual size (100%) on matt label paper, and measure the bar.",
    "Cut along the outlines. Stick each joined pair on opposite faces.",
)


class Sticker(NamedTuple):
    face: str
    x: float
    y: float


def row(number: int, faces: Sequence[str]) -> Iterator[Sticker]:
    """One die's stickers, in pairs of opposite faces."""
    y = 218 - 21.5 * number
    for pair in range(6):
        x = MARGIN + 6.5 + 30.6 * pair
        yield Sticker(faces[pair], x, y)
        yield Sticker(faces[-1 - pair], x + 13.8, y)


def write(target: Path) -> None:
    canvas = Canvas(str(target), (PAGE[0] * mm, PAGE[1] * mm), invariant=True)
    canvas.setTitle("Stickers for blank d12s")
    canvas.setViewerPreference("PrintScaling", "None")
    for size in SIZES:
        canvas.scale(mm, mm)
        canvas.setLineWidth(0.1)
        _heading(canvas, size)
        for number, (name, faces, colour) in enumerate(DICE):
            stickers = list(row(number, faces))
            _words(canvas, MARGIN, stickers[0].y + 8.5, name, 2.6)
            for low, high in zip(stickers[::2], stickers[1::2], strict=True):
                canvas.line(low.x, low.y, high.x, high.y)
            for sticker in stickers:
                _sticker(canvas, sticker, size * ROOM - ROUNDED_EDGE, colour)
        canvas.showPage()
    canvas.save()


def preview(sheet: Path, target: Path) -> None:
    page = pictures.page(sheet, SIZES.index(18), 8)
    pictures.save(page.crop((0, 80, page.width, 8 * 113)), target)


def _heading(canvas: Canvas, size: int) -> None:
    _words(canvas, MARGIN, 259, f"Spaceship 47 stickers for d12s of {size} mm, face to face", 5)
    for line, words in enumerate(ADVICE):
        _words(canvas, MARGIN, 252 - 5 * line, words, 3.2)
    canvas.rect(MARGIN, 237, SCALE_BAR, 2, stroke=0, fill=1)
    _words(canvas, MARGIN + SCALE_BAR + 3, 237, f"{SCALE_BAR} mm", 3.2)


def _words(canvas: Canvas, x: float, y: float, words: str, size: float) -> None:
    canvas.setFont(FONT, size)
    canvas.drawString(x, y, words)


def _sticker(canvas: Canvas, sticker: Sticker, room: float, colour: str) -> None:
    canvas.saveState()
    canvas.translate(sticker.x, sticker.y)
    canvas.setFillColor(colour)
    _polygon(canvas, [room / cos(radians(36))] * 5)
    canvas.setFillColor("black")
    if sticker.face == STAR:
        _polygon(canvas, [0.98 * room, 0.41 * room] * 5)
    else:
        marked = sticker.face in ("6", "9")
        if marked:
            canvas.rect(-0.4 * room, -0.78 * room, 0.8 * room, 0.18 * room, stroke=0, fill=1)
        canvas.scale(0.72 if len(sticker.face) > 1 else 0.95, 1)
        canvas.setFont(FONT, 1.14 * room / DIGIT_HEIGHT)
        canvas.drawCentredString(0, (-0.4 if marked else -0.53) * room, sticker.face)
    canvas.restoreState()


def _polygon(canvas: Canvas, radii: list[float]) -> None:
    """Its corners are evenly spaced, and the first points up."""
    path = canvas.beginPath()
    for corner, radius in enumerate(radii):
        turn = radians(360 * corner / len(radii))
        (path.lineTo if corner else path.moveTo)(radius * sin(turn), radius * cos(turn))
    path.close()
    canvas.drawPath(path, fill=1)

"""What the networks' numbers mean. Training and reading share these."""

import numpy as np

from faceup.arrays import Array

# `find` and `pose` answer once for each square of this many pixels.
STRIDE = 8
# find: is there a die; the way to its centre, in strides; the logarithm of its width over this.
FIND_WIDTH = 30
FIND_SMALLEST, FIND_LARGEST = 12, 44

# A d4's width counts as this much more than its area says, so that its corners stay in view.
D4_WIDTH = 1.3

# pose, for each square: is there a design; the way to its centre; the face's normal (x, y); and
# whether light and shadow make it the top face.
# On a d4, its corners stand for the designs, and their directions for the normals.
# pose, for the whole view: the kind of die; the logarithm of its true over its given width; and the
# way to its true centre, in widths.
KINDS = ("none", "d4", "d6", "d8", "d10", "d100", "d12", "d20")
TEN_SIDED = ("d10", "d100")  # one solid, which only its numerals tell apart
POSE_KIND, POSE_WIDTH, POSE_CENTRE = slice(0, 8), 8, slice(9, 11)
POSE_SQUARE, POSE_SIZE = 6, 11

# turn: how likely each of these many directions is to be the numeral's top.
TURNS = 24

# read: what the face shows, its digits, the kind of die, and what spoils the picture; the number
# of pips; the upright number on a side of a d4, or none; and the embedding of the design.
SHOWS = ("numeral", "*", "symbol", "6 or 9", "nothing upright", "pips", "blank", "mirrored")
NO_TENS = 10
READ_SHOWS = [0, 1, 2, 3, 4, 36, 144, 145]
READ_TENS = slice(5, 16)
READ_UNITS = slice(16, 26)
READ_KIND = slice(26, 34)
READ_BLUR, READ_GLARE = 34, 35
READ_PIPS = slice(37, 43)
READ_D4 = slice(43, 48)
READ_EMBEDDING = slice(48, 144)
READ_SIZE = 146


def squares(rows: int, columns: int) -> Array:
    """The (rows * columns, 2) pixel at the centre of each square."""
    y, x = np.mgrid[:rows, :columns]
    return np.asarray(np.stack([x.ravel(), y.ravel()], axis=1) * STRIDE, float)

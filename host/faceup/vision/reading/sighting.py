"""All that the networks made of one die, before any expectation is applied."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from faceup.arrays import Array, Picture
from faceup.dice.colours import Colour
from faceup.vision.reading import outputs, views
from faceup.vision.reading.levelling import Tilt
from faceup.vision.reading.network import sigmoid, softmax
from faceup.vision.reading.numerals import TEMPERATURE, Looks, top_place
from faceup.vision.reading.posing import Pose, evidence
from faceup.vision.reading.taught import VIEW as TAUGHT_VIEW

SECOND_OPINION = 0.4
# A die is cut off when its centre is nearer than this to the picture's edge, in die widths.
EDGE = 0.4
FACE_REACH, TIP_REACH = 0.42, 0.6  # from a die's centre to a face, and to a d4's tip
BODY, D4_BODY = 0.85, 0.5  # a disc of so many widths lies on the die
LEAST_FACING = 0.4
FACE_MIDDLE = slice(22, 42)  # of a face's view
NEARLY_WHITE, SHEEN = 85, 8  # a lightness out of 100, and one above the body's
_DISC = np.hypot(*(np.mgrid[:32, :32] - 15.5)) < 16


@dataclass(frozen=True, eq=False)
class Sighting:
    pose: Pose
    tilt: Tilt | None
    faces: Mapping[int, Looks]  # of the pose's faces, those that may be on top
    to_edge: float  # from its centre to the picture's edge, in die widths
    other_pips: int = 0  # how many other dice in its picture plainly show pips
    presence: float = 0.0  # the logarithm of the odds that it is a die

    @cached_property
    def looks(self) -> Looks | None:
        """At the face that is likeliest to be on top."""
        return self.faces.get(self.tilt.top) if self.tilt else None

    @cached_property
    def kind(self) -> Array:
        """Logits. `read` sees the face's outline, so it gives a second opinion."""
        second = SECOND_OPINION * self.looks.answers[0, outputs.READ_KIND] if self.looks else 0
        return self.pose.kind + second

    def shape_chance(self, shape: str) -> float:
        """If it is a die at all, whatever it shows. Only numerals tell the ten-sided dice apart."""
        solids = outputs.TEN_SIDED if shape in outputs.TEN_SIDED else (shape,)
        chances = dict(zip(outputs.KINDS[1:], softmax(self.kind[1:] / TEMPERATURE), strict=True))
        return float(sum(chances[solid] for solid in solids))

    @cached_property
    def colour(self) -> Colour:
        """Of its body, which covers more of it than the ink does."""
        view = self.pose.view(len(_DISC), D4_BODY if self.pose.shape == "d4" else BODY)
        lab = cv2.cvtColor(view / np.float32(255), cv2.COLOR_BGR2Lab)
        lightness, a, b = np.median(lab[_DISC], axis=0).tolist()
        return lightness / 2, a, b

    @cached_property
    def second_opinion(self) -> float:
        """The logarithm of the odds that it is a die, by its face alone."""
        return evidence(self.looks.answers[0, outputs.READ_KIND]) if self.looks else 0

    @cached_property
    def blur(self) -> float:
        """From 0 to 1, as is glare."""
        return self._spoilt(outputs.READ_BLUR)

    @property
    def glare(self) -> float:
        burnt = float(cv2.mean(cv2.inRange(self.pose.middle, (251,) * 3, (255,) * 3))[0] / 255)
        return max(self._spoilt(outputs.READ_GLARE), burnt)

    @cached_property
    def astray(self) -> float:
        """How far the face that was read is from where this die's top must be, in widths."""
        pose = self.pose
        if self.tilt is None:
            return 0.0
        reach = TIP_REACH if pose.shape == "d4" else FACE_REACH
        way = (pose.centres[self.tilt.top] - pose.centre) / pose.width
        return math.dist(way.tolist(), (reach * pose.normals[self.tilt.top, :2]).tolist())

    def face_view(self, face: int | None = None) -> Picture | None:
        """The top face seen square on, at any turn, as teaching keeps it. Of a d4, its tip."""
        if self.tilt is None:
            return None
        if not (places := top_place(self.pose, self.tilt.top if face is None else face)):
            return None
        close_up, centre, axes = places[0]
        if self.pose.shape == "d4":
            centre, axes = centre - axes[:, 1] * views.D4_TIP, axes * views.D4_TIP_ZOOM
        return views.square_view(close_up, centre, axes, TAUGHT_VIEW)

    @cached_property
    def top_is_washed_out(self) -> bool:
        """Whether a lamp's reflection has made it nearly white, so that any ink there is lost."""
        if (view := self.face_view()) is None:
            return False
        middle = view[FACE_MIDDLE, FACE_MIDDLE] / np.float32(255)
        lightness = float(np.median(cv2.cvtColor(middle, cv2.COLOR_BGR2Lab)[..., 0]))
        return lightness > max(NEARLY_WHITE, 2 * self.colour[0] + SHEEN)

    @cached_property
    def side_views(self) -> list[Picture]:
        """As `face_view`, of the two other faces that are best seen."""
        facing = self.pose.normals[:, 2]
        sides = [at for at in np.argsort(-facing).tolist() if self.tilt and at != self.tilt.top]
        found = (self.face_view(at) for at in sides[:2] if facing[at] > LEAST_FACING)
        return [view for view in found if view is not None]

    def _spoilt(self, output: int) -> float:
        if self.looks is None or self.pose.shape == "d4":  # `read` judges only whole faces
            return 0.0
        return float(sigmoid(self.looks.answers[0, output]))

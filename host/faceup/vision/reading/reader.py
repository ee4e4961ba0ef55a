"""A picture in, a reading for each die out."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from faceup.arrays import Picture
from faceup.errors import FaceupError
from faceup.shipped import shipped
from faceup.vision.area import Area
from faceup.vision.reading import mirror
from faceup.vision.reading.confidence import Confidence, die_measures, in_company
from faceup.vision.reading.kinds import identify, shows_taught_face
from faceup.vision.reading.levelling import WITNESS, Tilt, level
from faceup.vision.reading.network import Network
from faceup.vision.reading.numerals import Looks, look
from faceup.vision.reading.outline import proposed
from faceup.vision.reading.posing import Pose
from faceup.vision.reading.readings import ExpectedDice, Reading
from faceup.vision.reading.search import MOST_DICE, TOO_MANY, Focus, search
from faceup.vision.reading.sighting import Sighting
from faceup.vision.reading.slant import KNOWN, Slant

NETWORKS = ("find", "pose", "turn", "read")
# Logarithms of the odds that a find is a die: enough where dice are expected, and on its own.
FAINT, FOUND = -1.5, 1.0
MAY_BE_TOP, MOST_TOPS = 0.004, 3
# Four straight edges may be no level rectangle, or a mixture of a tray's floor and its rim. With
# this against a peak of about 100, they favour one slant over another by about 8 to 1.
NO_TRAY = 15.0


class Reader:
    """Safe to call from any thread."""

    def __init__(self, models: Path | None = None) -> None:
        models = models or shipped("models")
        self.networks = {name: Network(models / f"{name}.onnx") for name in NETWORKS}
        self.confidence = Confidence.load(models / "confidence.json")

    def read(
        self, picture: Picture, dice: ExpectedDice, slant: Slant | None = None
    ) -> list[Reading]:
        """The most confident readings first."""
        readings = [identify(s, dice, self.confidence) for s in self.dice_in(picture, dice, slant)]
        return sorted(readings, key=lambda reading: -reading.confidence)

    def dice_in(
        self, picture: Picture, dice: ExpectedDice, slant: Slant | None = None
    ) -> list[Sighting]:
        """Those of a still picture. A faint find is a die if it shows a face that was taught."""
        found = [
            seen
            for seen in self.sight(picture, slant=slant)
            if seen.presence > FOUND or shows_taught_face(seen, dice)
        ]
        if len(found) > MOST_DICE:
            raise FaceupError(TOO_MANY)
        return found

    def sight(
        self, picture: Picture, area: Area | None = None, slant: Slant | None = None
    ) -> list[Sighting]:
        """With an area, the picture is the one that it cut."""
        return [seen for seen in self.finds(picture, area, slant) if seen.presence > FAINT]

    def finds(
        self,
        picture: Picture,
        area: Area | None = None,
        slant: Slant | None = None,
        focus: Focus | None = None,
        mirrored: float = mirror.UNLIKELY,
    ) -> list[Sighting]:
        """Whatever may be a die, however unlikely. `mirrored` is the logarithm of the odds."""
        area = area or Area.of(picture)
        poses = search(self.networks["find"], self.networks["pose"], picture, focus or Focus())
        tilts = level(poses, area, slant or Slant.unknown())
        if not slant and _top_in_doubt(poses, tilts):  # edges take long to find
            tilts = level(poses, area, scene_slant(picture, area))
        tops = [
            (each, at) for each, tilt in zip(poses, tilts, strict=True) for at in _tops(each, tilt)
        ]
        looks = mirror.checked(self.networks, tops, look(self.networks, tops), mirrored)
        faces: dict[Pose, dict[int, Looks]] = {each: {} for each in poses}
        for (each, at), found in zip(tops, looks, strict=True):
            if found:
                faces[each][at] = found
        finds = [
            Sighting(
                each, tilt, faces[each], area.to_edge(each.spot.x, each.spot.y) / each.spot.width
            )
            for each, tilt in zip(poses, tilts, strict=True)
        ]
        return [
            replace(seen, presence=self.confidence.die(measures))
            for seen, measures in zip(in_company(finds), die_measures(finds), strict=True)
        ]


def scene_slant(picture: Picture, area: Area) -> Slant:
    """As marked corners tell it, or else the edges of a tray, a mat or a sheet of paper."""
    if area.corners:
        return Slant.unknown().with_tray(area)
    tray = Area.of(picture, proposed(picture))
    x, y = np.array(tray.size) / 2 - tray.origin
    # One that is off to the side may be a screen or a window.
    return Slant.unknown().with_tray(tray, NO_TRAY) if tray.to_edge(x, y) > 0 else Slant.unknown()


def _tops(pose: Pose, tilt: Tilt | None) -> list[int]:
    if tilt is None:
        return []
    order = np.argsort(-tilt.chances)[: MOST_TOPS if pose.presence > 0.5 else 1]
    return [int(at) for at in order if tilt.chances[at] > MAY_BE_TOP]


def _top_in_doubt(poses: Sequence[Pose], tilts: Sequence[Tilt | None]) -> bool:
    return any(
        tilt and each.presence > WITNESS and tilt.doubt > KNOWN and tilt.chances.max() < 0.9995
        for each, tilt in zip(poses, tilts, strict=True)
    )

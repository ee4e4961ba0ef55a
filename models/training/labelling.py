"""Makes training examples of real photographs.

Their labels say only which face is on top, and roughly where the die is. The networks of the round
before fill in the rest, and the label picks the top among the faces that they see.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from faceup.arrays import Array, Picture
from faceup.simulator.glyphs import Pips
from faceup.simulator.sensor import compressed
from faceup.vision.pictures import load
from faceup.vision.reading import outputs, views
from faceup.vision.reading.finding import Spot
from faceup.vision.reading.network import Network, softmax
from faceup.vision.reading.outputs import KINDS, TURNS
from faceup.vision.reading.posing import Pose, pose
from faceup.vision.reading.search import Focus, search
from training import photographs
from training.disk_cache import cached
from training.photographs import Box
from training.rendering import PATCH_DIE, Example, Shard, Shown, close_up

# A box may be drawn loosely round a die, or round its top face alone.
BOX_SHARES, USUAL_SHARE = (0.62, 0.85, 1.2), 0.8
WIDEST, PATCH = 100, 4.5  # a die in its close-up, in pixels; a patch, in die widths
SINGLES_WEIGHT = 3  # they are the only real dice of other shapes
Networks = Mapping[str, Network]


def labelled(models: Path, part: str = "train") -> Shard:
    """By the networks in this folder. The result is kept there."""
    return cached(models / f"real-{part}.pickle", partial(_labelled, models, part))


def _labelled(models: Path, part: str) -> Shard:
    networks = {name: Network(models / f"{name}.onnx") for name in ("find", "pose", "turn", "read")}
    made = Shard()
    for path, boxes in photographs.pips(part).items():
        picture = load(path)
        poses = [_in_box(networks["pose"], picture, box) for box in boxes]
        spots = [
            each.spot if each else _spot(box, USUAL_SHARE)
            for each, box in zip(poses, boxes, strict=True)
        ]
        for at, (each, box) in enumerate(zip(poses, boxes, strict=True)):
            around = [spots[at], *spots[:at], *spots[at + 1 :]]
            made.extend(_examples(networks, picture, around, each, "d6", Pips(int(box.face))))
    for single in photographs.singles(part):
        picture = load(single.path)
        found = search(networks["find"], networks["pose"], picture, Focus())
        if single.shape != "d4" and (best := max(found, key=lambda p: p.evidence, default=None)):
            # Whether a d10's ten is printed as 0 or as 10 is not in its label.
            shows = None if (single.shape, single.face) == ("d10", "10") else single.face
            one = _examples(networks, picture, [best.spot], best, single.shape, shows)
            made.extend(Shard(one.dice * SINGLES_WEIGHT, [], one.patches))
    return made


def _spot(box: Box, share: float) -> Spot:
    return Spot(box.x, box.y, share * (box.width * box.height) ** 0.5, 1)


def _in_box(network: Network, picture: Picture, box: Box) -> Pose | None:
    whole = _spot(box, 1)
    first = pose(network, picture, [_spot(box, share) for share in BOX_SHARES])
    near = [
        each
        for each in pose(network, picture, [each.spot for each in first])
        if each.spot.apart(whole) < 0.36 and 0.5 < each.spot.width / whole.width < 1.7
    ]
    return max(near, key=lambda each: each.kind[KINDS.index("d6")] - each.kind[0], default=None)


def _examples(
    networks: Networks,
    picture: Picture,
    spots: Sequence[Spot],
    die: Pose | None,
    kind: str,
    shows: Shown,
) -> Shard:
    """A close-up and a patch round the first of the spots."""
    dice = np.array([(each.x, each.y, each.width, 1) for each in spots], np.float32)
    x, y, width, _ = dice[0]

    def cut(widths: float, zoom: float) -> tuple[bytes, Array, Array]:
        crop, corner = close_up(picture, x, y, width * widths)
        crop = cv2.resize(crop, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        places = (dice - (*corner, 0, 0)) * (zoom, zoom, zoom, 1)
        places[:, :2] += (zoom - 1) / 2
        return compressed(crop, 95), places, corner

    patch = Example(*cut(PATCH / 1.9, PATCH_DIE / width)[:2])
    jpeg, places, _ = cut(1, min(1, WIDEST / width))
    top = _top(networks, die, kind, shows) if die and len(die.normals) else None
    if die is None or top is None:
        return Shard([Example(jpeg, places, kind)], [], [patch])
    zoom, faces = places[0, 2] / die.width, np.zeros((len(die.normals), 9), np.float32)
    faces[:, :2] = (die.centres - die.centre) * zoom + places[0, :2]
    faces[:, 2:4], faces[:, 4:7] = top[1], die.normals
    shown = tuple(shows if at == top[0] else None for at in range(len(faces)))
    return Shard([Example(jpeg, places, kind, faces, shown, top=top[0])], [], [patch])


def _top(networks: Networks, die: Pose, kind: str, shows: Shown) -> tuple[int, Array] | None:
    """The face that shows this, and the way to its design's top. None if none may."""
    chances, ups = map(np.array, zip(*_readings(networks, die, kind, shows), strict=True))
    fitting = (chances + 0.02) * die.normals[:, 2] ** 2
    best = int(fitting.argmax())
    # A face that faces the camera alone is the top, however hard it is to read.
    alone = die.normals[best, 2] > 0.85 and chances[best] > 1e-4
    return (best, ups[best]) if chances[best] > 0.1 or (alone and isinstance(shows, Pips)) else None


def _readings(
    networks: Networks, die: Pose, kind: str, shows: Shown
) -> Iterator[tuple[float, Array]]:
    """For each face: the chance that it shows this, and the way to its design's top."""
    for centre, normal in zip(die.centres, die.normals, strict=True):
        axes, angles = views.face_axes(die.width, normal, kind), np.array([0, 0.8])
        if isinstance(shows, str):
            ring = views.standardised([views.ring_view(die.close_up, centre, axes)])
            angles = np.array([networks["turn"](ring).argmax() * 2 * np.pi / TURNS])
        turned = [axes @ views.rotation(angle) for angle in angles]
        faces = [views.square_view(die.close_up, centre, each, views.FACE_VIEW) for each in turned]
        answer = networks["read"](views.standardised(faces)).mean(axis=0)
        chance = 0.0
        if isinstance(shows, Pips):
            chance = softmax(answer[outputs.READ_PIPS])[shows.count - 1]
        elif isinstance(shows, str):
            tens = int(shows[0]) if len(shows) > 1 else outputs.NO_TENS
            chance = softmax(answer[outputs.READ_SHOWS])[0]
            chance *= softmax(answer[outputs.READ_TENS])[tens]
            chance *= softmax(answer[outputs.READ_UNITS])[int(shows[-1])]
        yield float(chance), -turned[0][:, 1]

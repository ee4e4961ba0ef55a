"""A closer look at each spot: which kind of die it is, and where its faces are and point."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from faceup.arrays import Array, Picture
from faceup.vision.reading import outputs, views
from faceup.vision.reading.finding import Spot
from faceup.vision.reading.network import Network, agreed, sigmoid, softmax
from faceup.vision.reading.outputs import KINDS, POSE_SQUARE, STRIDE

# A die that leaves any doubt is looked at again, turned, since the errors partly cancel.
TURNS = np.radians([0, 135, 250])
CELLS = (
    outputs.squares(views.DIE_VIEW // STRIDE, views.DIE_VIEW // STRIDE) - (views.DIE_VIEW - 1) / 2
)
PLAIN_KIND, PLAIN_PLACE = 0.99, 0.12
NO_DIE = 0.03  # with less presence than this, a spot is dropped
LEAST_FACE_SCORE, LEAST_VOTE = 0.3, -2.2  # a chance, and a logit
# Votes within so many widths are for one face, as the two rings of a % may be, or one corner.
ONE_FACE = {"d4": 0.28, "d6": 0.3, "d8": 0.19, "d10": 0.17, "d100": 0.17, "d12": 0.21, "d20": 0.17}


@dataclass(frozen=True, eq=False)
class Pose:
    spot: Spot  # in the picture
    close_up: Picture
    centre: Array  # of the die, in the close-up, as are its width and its faces' centres
    width: float
    kinds: Array  # (looks, kinds) logits, in the order of outputs.KINDS
    votes: Array  # (n, 6): a face's score, centre, slant and logit of being the top, by each square
    moved: float = 0  # how far the last look was off the die's place and size, in widths

    @cached_property
    def kind(self) -> Array:
        return np.asarray(np.add.reduce(self.kinds) / len(self.kinds))

    @cached_property
    def shape(self) -> str:
        """The likeliest, if it is a die at all."""
        return KINDS[1 + int(self.kind[1:].argmax())]

    @cached_property
    def evidence(self) -> float:
        """The logarithm of the odds that it is a die."""
        return evidence(self.kind)

    @cached_property
    def presence(self) -> float:
        """The chance that it is a die."""
        return 0.5 + 0.5 * math.tanh(self.evidence / 2)

    @property
    def centres(self) -> Array:
        """(faces, 2). On a d4, these and the normals are of its corners."""
        return self._faces[:, :2]

    @cached_property
    def normals(self) -> Array:
        """(faces, 3): right, down, towards the camera."""
        normals = self._faces[:, 2:5].copy()
        normals[:, 2] = np.sqrt(np.maximum(1 - normals[:, 0] ** 2 - normals[:, 1] ** 2, 0.05))
        normals /= np.sqrt(np.vecdot(normals, normals))[:, None]
        if self.shape == "d4" and len(normals):
            # A corner may point away from the camera. Each is 109° from the others.
            tip = normals[(self.tops + 0.1 * normals[:, 2]).argmax()]
            off = [abs((normals * (1, 1, sign)) @ tip + 1 / 3) for sign in (1, -1)]
            normals[(off[1] < off[0]) & (normals != tip).any(axis=1), 2] *= -1
        return normals

    @property
    def scores(self) -> Array:
        """(faces,): the chance that each is a face at all."""
        return self._faces[:, 5]

    @cached_property
    def tops(self) -> Array:
        """(faces,): the chance that each is the top one, by this die's light and shadow alone."""
        return sigmoid(self._faces[:, 4])

    @property
    def middle(self) -> Picture:
        """A square that lies wholly on the die."""
        share = 0.3 if self.shape == "d4" else 0.52
        return self.view(32, share)

    def view(self, side: int, widths: float) -> Picture:
        """The die in the middle of a square that is so many of its widths across."""
        return views.square_view(
            self.close_up, self.centre, np.eye(2) * self.width * widths / side, side
        )

    @cached_property
    def _faces(self) -> Array:
        reach = np.full(len(self.votes), self.width * ONE_FACE[self.shape])
        return agreed(self.votes[:, 0], self.votes[:, 1:], reach, LEAST_FACE_SCORE)


def evidence(kind: Array) -> float:
    """The logarithm of the odds of a die, from logits in the order of outputs.KINDS."""
    none, *dice = kind.tolist()
    return math.log(sum(map(math.exp, dice))) - float(none)


def pose(
    network: Network, picture: Picture, spots: Sequence[Spot], least: float = NO_DIE
) -> list[Pose]:
    """The spots that may be dice."""
    poses = []
    for spot in spots:
        close_up, centre, shrink = views.close_up(picture, spot.x, spot.y, spot.width)
        unseen = np.zeros((0, len(KINDS))), np.zeros((0, POSE_SQUARE))
        poses.append(Pose(spot, close_up, centre, spot.width / shrink, *unseen))
    unsettled = list(range(len(poses)))
    for look, turn in enumerate(TURNS):
        if not unsettled:
            break
        looks = [_view(poses[at], turn) for at in unsettled]
        for at, answer in zip(unsettled, network(views.standardised(looks)), strict=True):
            poses[at] = _after_look(poses[at], turn, answer)
        unsettled = [at for at in unsettled if not _settled(poses[at], look)]
    return [each for each in poses if each.presence >= least]


def _view(pose: Pose, turn: float) -> Picture:
    axes = views.die_axes(pose.width, turn)
    return views.square_view(pose.close_up, pose.centre, axes, views.DIE_VIEW)


def _settled(pose: Pose, look: int) -> bool:
    """Whether it is plainly no die, or the look was centred on it and another would add little."""
    if pose.presence < NO_DIE:
        return True
    kinds = softmax(pose.kind).tolist()
    ten_sided = kinds[KINDS.index("d10")] + kinds[KINDS.index("d100")]  # their numerals tell
    # The faces of a d4 or a d20 are the hardest to place, and to tell from the next.
    plain = max(*kinds, ten_sided) > PLAIN_KIND and pose.shape not in ("d4", "d20")
    return pose.moved < PLAIN_PLACE and (plain or look > 0)


def _after_look(pose: Pose, turn: float, answer: Array) -> Pose:
    axes, whole = views.die_axes(pose.width, turn), answer[-outputs.POSE_SIZE :]
    voting = np.flatnonzero(answer[: len(CELLS)] > LEAST_VOTE)
    votes = answer[: -outputs.POSE_SIZE].reshape(POSE_SQUARE, -1).T[voting]
    votes[:, 0] = sigmoid(votes[:, 0])
    votes[:, 1:3] = pose.centre + (CELLS[voting] + votes[:, 1:3] * STRIDE) @ axes.T
    votes[:, 3:5] = votes[:, 3:5] @ views.rotation(turn).T
    kinds = whole[None, outputs.POSE_KIND]
    # A look that was far off the die is not worth keeping.
    if len(pose.kinds) and pose.moved <= 1.5 * PLAIN_PLACE:
        votes, kinds = np.vstack([pose.votes, votes]), np.vstack([pose.kinds, kinds])
    shift, growth = whole[outputs.POSE_CENTRE], float(whole[outputs.POSE_WIDTH])
    way, zoom = axes @ shift * (views.DIE_VIEW_DIE / len(kinds)), math.exp(growth / len(kinds))
    spot, (x, y) = pose.spot, (way * (pose.spot.width / pose.width)).tolist()
    return Pose(
        Spot(spot.x + x, spot.y + y, spot.width * zoom, spot.score),
        pose.close_up,
        pose.centre + way,
        pose.width * zoom,
        kinds,
        votes,
        max(math.hypot(*shift), abs(growth) * 0.7),
    )

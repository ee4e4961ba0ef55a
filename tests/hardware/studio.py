"""Photographs a die's mesh, painted or with stickers on it, in the simulator's tray."""

import cv2
import numpy as np
import trimesh
from manifold3d import Manifold

from faceup.dice.standard import dice_sets
from faceup.simulator.sensor import Sensor
from faceup.simulator.solids import unit
from faceup.simulator.space import UP, bearing, carrying, turned
from faceup.simulator.stage import HALF, Stage

FINE = 2  # drawn this much larger, for smooth edges
LAMP = bearing(90, 38)
WIDTHS = (688, 864, 1024)  # of the picture: 2.8 to 4.2 pixels a millimetre, as from the stand


class Model:
    """A d12. Colours are linear blue, green and red."""

    def __init__(self, mesh, body, paint):
        self.mesh, self.body, self.paint = mesh, np.array(body), np.array(paint)
        mesh.apply_translation(-mesh.bounds.mean(axis=0))
        self.corners = np.array(
            Manifold.hull_points(np.array(mesh.vertices)).to_mesh().vert_properties
        )
        # A triangle is of the skin if its plane has the whole die behind it.
        depths = (mesh.face_normals * mesh.triangles_center).sum(axis=1)
        self.skin = (self.corners @ mesh.face_normals.T).max(axis=0) - depths < 0.01
        normals, areas = mesh.face_normals[self.skin], mesh.area_faces[self.skin]
        flats = []
        for _ in range(12):
            flats.append(normals[np.argmax((normals @ normals.T > 0.9999) @ areas)])
            others = normals @ flats[-1] < 0.9999
            normals, areas = normals[others], areas[others]
        self.normals = np.array(flats)
        self.radii = (self.corners @ self.normals.T).max(axis=0)
        self.stickers = []

    def stick(self, face, picture, width):
        """A square picture, so many millimetres wide, with its top towards a corner of the face."""
        normal = self.normals[face]
        neighbour = self.normals[np.argsort(self.normals @ normal)[-2]]
        up = unit(normal * (normal @ neighbour) - neighbour)
        square = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)]) @ [np.cross(up, normal), up]
        self.stickers.append((normal, normal * self.radii[face] + square * width / 2, picture))


def printed(stl, body, paint):
    return Model(trimesh.load_mesh(stl), body, paint)


def read_each_face(reader, die, seed=0):
    """For each face, its readings from three throws. A die that is not found gives none."""
    rng = np.random.default_rng(seed)
    readings = [[] for _ in range(12)]
    for width in WIDTHS:
        for tops in rng.permutation(12).reshape(2, 6):
            picture, spots = photograph(die, tops, rng, width)
            for reading in reader.read(picture, dice_sets()["renumbered"]):
                nearest = np.linalg.norm(spots - (reading.x, reading.y), axis=1).argmin()
                readings[tops[nearest]].append(reading)
    return readings


def photograph(die, tops, rng, width):
    """Copies of the die with these faces up, and where in the picture those faces are."""
    stage = Stage(rng, width)
    stage.sensor = Sensor(blur=0, noise=0)
    light = (cv2.resize(stage.frame(), None, fx=FINE, fy=FINE).astype(np.float32) / 255) ** 2
    poses = [
        (turned(UP, rng.uniform(0, 360)) @ carrying(top, UP), np.append(place, die.radii[0]))
        for top, place in zip(die.normals[tops], _scattered(len(tops), rng), strict=True)
    ]
    shade = np.ones_like(light)
    for rotation, position in poses:
        corners = die.corners @ rotation.T + position
        shadow = _pixels(stage.lens, corners - corners[:, 2:] * LAMP / LAMP[2])
        _fill(shade, cv2.convexHull(shadow), [0.55] * 3)
    light *= cv2.blur(shade, (15, 15))
    for pose in poses:
        _draw(light, stage.lens, die, *pose)
    light = cv2.resize(light, stage.lens.size, interpolation=cv2.INTER_AREA)
    spots = stage.lens.project(np.array([position + UP * die.radii[0] for _, position in poses]))
    return Sensor().capture(light.transpose(2, 0, 1), rng), spots


def _scattered(count, rng):
    places = []
    while len(places) < count:
        place = rng.uniform(-HALF + 14, HALF - 14)
        if all(np.linalg.norm(place - other) > 26 for other in places):
            places.append(place)
    return places


def _draw(light, lens, die, rotation, position):
    # The skin is drawn over an outline full of paint, which is left showing in the engraving.
    _fill(
        light, cv2.convexHull(_pixels(lens, die.corners @ rotation.T + position)), die.paint * 0.8
    )
    triangles = die.mesh.triangles[die.skin] @ rotation.T + position
    normals = die.mesh.face_normals[die.skin] @ rotation.T
    facing = ((lens.position - triangles[:, 0]) * normals).sum(axis=1) > 0
    for corners, normal in zip(_pixels(lens, triangles[facing]), normals[facing], strict=True):
        _fill(light, corners, die.body * _lit(normal))

    left, top = np.maximum(_pixels(lens, position) - 100, 0).astype(int)
    window = light[top : top + 200, left : left + 200]
    for normal, corners, picture in die.stickers:
        corners = corners @ rotation.T + position
        if (lens.position - corners[0]) @ (rotation @ normal) > 0:
            square = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)]) * (len(picture) - 1)
            seen = np.float32(_pixels(lens, corners) - (left, top))
            warp = cv2.getPerspectiveTransform(square, seen)
            window *= cv2.warpPerspective(picture, warp, window.shape[1::-1], borderValue=(1, 1, 1))


def _lit(normal):
    return 0.4 + 0.6 * max(normal @ LAMP, 0)


def _pixels(lens, points):
    return np.float32((lens.project(points) + 0.5) * FINE - 0.5)


def _fill(image, corners, colour):
    cv2.fillConvexPoly(image, np.int32(corners * 16), tuple(map(float, colour)), shift=4)

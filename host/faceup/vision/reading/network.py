"""Runs a shipped network with ONNX Runtime, or more slowly with OpenCV where that is absent."""

import math
import threading
from collections.abc import Callable
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np

from faceup.arrays import Array
from faceup.errors import FaceupError

# Larger batches are no quicker, and take more memory.
BATCH = 32
SIZES = 5  # of pictures, for which OpenCV keeps a network set up
ALIKE, MOST_VOTES = 1.6, 4000


class Network:
    """Safe to call from any thread."""

    def __init__(self, path: Path) -> None:
        runtime = _onnx_runtime if find_spec("onnxruntime") else _opencv
        try:
            self._run = runtime(path.read_bytes())
        except Exception as error:  # ONNX Runtime's errors have no base class of their own
            raise FaceupError(
                f"The model {path} is missing or damaged. Install faceup again."
            ) from error

    def __call__(self, batch: Array) -> Array:
        answers = [
            self._run(np.ascontiguousarray(batch[at : at + BATCH]))
            for at in range(0, len(batch), BATCH)
        ]
        return np.concatenate(answers, dtype=np.float64)


def _onnx_runtime(model: bytes) -> Callable[[Array], Array]:
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # its Windows build would report to its makers
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # more only spin, with networks so small
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
    return lambda views: session.run(None, {"views": views})[0]


def _opencv(model: bytes) -> Callable[[Array], Array]:
    stored, lock = np.frombuffer(model, np.uint8), threading.Lock()
    cv2.dnn.readNetFromONNX(stored)  # so that damage shows at once
    # A network sets itself up anew whenever the size of its pictures changes.
    for_size = lru_cache(SIZES)(lambda _: cv2.dnn.readNetFromONNX(stored))

    def run(views: Array) -> Array:
        with lock:
            (net := for_size(views.shape[2:])).setInput(views)
            return np.array(net.forward())

    return run


def sigmoid(x: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-x)))


def logit(chance: float, most: float = 10) -> float:
    return max(-most, min(most, math.log((chance + 1e-9) / (max(1 - chance, 0) + 1e-9))))


def softmax(x: Array) -> Array:
    """Of doubles, which the networks' answers are far from overflowing."""
    powers = np.exp(x)
    return np.asarray(powers / np.add.reduce(powers, -1, keepdims=True))


def agreed(scores: Array, votes: Array, reach: Array, least: float) -> Array:
    """Merge (n, k) votes whose first two columns are a place, into rows of a mean vote and a score.

    The best vote that is left takes in all within its `reach`, until none scores `least`.
    A vote with a far other reach is about something of another size, and stays apart.
    """
    rows = list(zip(scores.tolist(), votes[:, :2].tolist(), reach.tolist(), strict=True))
    leaders: list[tuple[float, list[float], float]] = []
    members, groups = [], []
    for at in np.argsort(-scores)[:MOST_VOTES].tolist():
        score, place, own = rows[at]
        if score <= least / 3:
            break
        for group, (_, centre, far) in enumerate(leaders):  # noqa: B007
            if math.dist(place, centre) < far and far / ALIKE < own < far * ALIKE:
                break
        else:
            if score <= least:
                continue
            group = len(leaders)
            leaders.append(rows[at])
        members.append(at)
        groups.append(group)
    weights = np.zeros((len(leaders), len(scores)))
    weights[groups, members] = scores[members] ** 2
    merged = np.empty((len(leaders), votes.shape[1] + 1))
    merged[:, :-1] = weights @ votes / np.add.reduce(weights, 1, keepdims=True)
    merged[:, -1] = [score for score, *_ in leaders]
    return merged

"""Runs a shipped network with ONNX Runtime."""

from pathlib import Path

import numpy as np
import onnxruntime

from faceup.arrays import Array
from faceup.errors import FaceupError

# Larger batches are no quicker, and take more memory.
BATCH = 32
ALIKE = 1.6

onnxruntime.disable_telemetry_events()  # its Windows build would report to its makers


class Network:
    """Safe to call from any thread."""

    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # more only spin, with networks so small
        options.log_severity_level = 3
        try:
            self._session = onnxruntime.InferenceSession(
                path.read_bytes(), options, ["CPUExecutionProvider"]
            )
        except Exception as error:  # its errors have no base class of their own
            raise FaceupError(
                f"The model {path} is missing or damaged. Install faceup again."
            ) from error

    def __call__(self, batch: Array) -> Array:
        answers = [
            self._session.run(None, {"views": np.ascontiguousarray(batch[at : at + BATCH])})[0]
            for at in range(0, len(batch), BATCH)
        ]
        return np.concatenate(answers, dtype=np.float64)


def sigmoid(x: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(x / 2))


def softmax(x: Array) -> Array:
    powers = np.exp(x - x.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def agreed(scores: Array, votes: Array, reach: Array, least: float) -> list[tuple[float, Array]]:
    """Merge (n, k) votes whose first two columns are a place, into (score, mean vote) pairs.

    The best vote that is left takes in all within its `reach`, until none scores `least`.
    A vote with a far other reach is about something of another size, and stays apart.
    """
    left = np.argsort(-scores)[: np.count_nonzero(scores > least / 3)]
    places, sizes = votes[:, 0] + 1j * votes[:, 1], np.log(reach) / np.log(ALIKE)
    merged = []
    while len(left) and scores[best := left[0]] > least:
        near = abs(places[left] - places[best]) < reach[best]
        near &= abs(sizes[left] - sizes[best]) < 1
        taken, left = left[near], left[~near]
        weights = scores[taken] ** 2
        merged.append((float(scores[best]), weights @ votes[taken] / weights.sum()))
    return merged

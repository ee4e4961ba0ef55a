"""Trains one network for one round, resuming from its checkpoint, and exports it as ONNX."""

import argparse
import copy
import gc
import time
import tomllib
import warnings
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from faceup.arrays import Picture, Random
from training import rendering
from training.grounds import world
from training.labelling import labelled
from training.mining import doubted, mined
from training.optimiser import HAS_BFLOAT16, Optimiser
from training.recipes import find, pose, read, turn
from training.recipes.recipe import Recipe, TrainingSet
from training.warm_start import warm_start

SEED = 48
CHECKPOINT_STEPS = 250
RECIPES = {"find": find.RECIPE, "pose": pose.RECIPE, "turn": turn.RECIPE, "read": read.RECIPE}
ROUNDS = tomllib.loads(Path(__file__).with_name("rounds.toml").read_text())["round"]


def batch(recipe: Recipe, data: TrainingSet, rng: Random) -> tuple[Tensor, Tensor]:
    pictures: list[Picture] = []
    targets = []
    while len(pictures) < recipe.batch:
        if sample := recipe.sample(rng, data):
            pictures.append(sample[0])
            targets.append(sample[1])
    inputs = torch.from_numpy(recipe.inputs(pictures)).contiguous(memory_format=torch.channels_last)
    return inputs, torch.from_numpy(np.array(targets, np.float32))


def pace(step: int, steps: int) -> float:
    """The share of the full learning rate: a short rise, a plateau, and a long fall."""
    return min(1, step / 100, (steps - step + 1) / (0.7 * steps))


def export(network: nn.Module, inputs: Tensor, path: Path) -> None:
    free = {0: "batch", 2: "height", 3: "width"} if path.stem == "find" else {0: "batch"}
    plain = copy.deepcopy(network).eval()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            plain,
            (inputs[:2].contiguous(),),
            path.with_suffix(".part"),
            input_names=["views"],
            dynamic_axes={"views": free},
            opset_version=13,
            dynamo=False,
        )
    path.with_suffix(".part").replace(path)


def training_set(work: Path, number: int) -> TrainingSet:
    """A round's pictures, which are rendered and mined if they are not there yet."""
    data = TrainingSet(world("train"), rendering.Shard())
    gc.disable()  # it would walk the examples again and again
    for shard in range(*ROUNDS[number]["shards"]):
        data.rendered.extend(rendering.shard(work / "shards", SEED, shard))
    for earlier in range(number):
        data.mined.extend(mined(work / f"round-{earlier}", data.world))
    if number:
        before = work / f"round-{number - 1}"
        data.real.extend(labelled(before))
        data.doubted.extend(doubted(before, data.rendered.dice))
    gc.freeze()
    gc.enable()
    return data


def train(
    name: str,
    data: TrainingSet,
    start: Path | None,
    folder: Path,
    steps: int,
    seed: int,
    rate: float = 1,
) -> None:
    """Starts from the exported network in the folder `start`, if any, and exports to `folder`."""
    recipe = RECIPES[name]
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(seed)
    network = recipe.network()
    if start:
        inputs = batch(recipe, data, np.random.default_rng(seed))[0]
        warm_start(network, start / f"{name}.onnx", inputs)
    for weight in network.parameters():
        if weight.ndim == 4:
            weight.data = weight.data.contiguous(memory_format=torch.channels_last)
    optimiser = Optimiser(network)
    checkpoint, done = folder / f"{name}.pt", 0
    if checkpoint.exists():
        done, weights, adam, optimiser.momenta = torch.load(checkpoint)
        network.load_state_dict(weights)
        optimiser.adam.load_state_dict(adam)

    totals = defaultdict[str, float](float)
    began = time.process_time()
    for step in range(done + 1, steps + 1):
        # Each batch has its own seed, so a resumed run sees what an unbroken one would.
        rng = np.random.default_rng([seed, step])
        inputs, targets = batch(recipe, data, rng)
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            answer = network(inputs)
        losses = recipe.loss(network, answer.float(), targets)
        network.zero_grad()
        torch.autograd.backward(torch.stack(list(losses.values())).sum())
        optimiser.step(rate * pace(step, steps))
        for part, loss in losses.items():
            totals[part] += loss.item() / CHECKPOINT_STEPS
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            state = (step, network.state_dict(), optimiser.adam.state_dict(), optimiser.momenta)
            torch.save(state, checkpoint.with_suffix(".saving"))
            checkpoint.with_suffix(".saving").replace(checkpoint)
            export(network, inputs, folder / f"{name}.onnx")
            parts = "  ".join(f"{part} {total:.4f}" for part, total in totals.items())
            print(
                f"{name} {step}/{steps}  {time.process_time() - began:.0f} s  {parts}", flush=True
            )
            totals.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("round", type=int, choices=range(len(ROUNDS)))
    parser.add_argument("networks", nargs="*", help=f"{', '.join(RECIPES)}; none only renders")
    parser.add_argument("--work", type=Path, default=Path("build/training"))
    given = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    data = training_set(given.work, given.round)
    start = given.work / f"round-{given.round - 1}" if given.round else None
    folder, plan = given.work / f"round-{given.round}", ROUNDS[given.round]
    for name in given.networks:
        train(name, data, start, folder, plan[name], SEED + given.round, plan["rate"])


if __name__ == "__main__":
    main()

"""Loads an exported network's weights into a new one, which may be wider or deeper."""

from itertools import pairwise
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

ROW_LENGTH = 1.5  # about what the optimiser's weight decay brings each filter to


@torch.no_grad()
def warm_start(network: nn.Module, path: Path, inputs: Tensor) -> None:
    """Export folds batch norms into their convolutions; the batch `inputs` parts them again."""
    graph = onnx.load(path).graph
    values = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
    modules, hooks = dict(network.named_modules()), []
    for node in graph.node:
        if node.op_type not in ("Conv", "Gemm", "MatMul", "BatchNormalization"):
            continue
        name = _module_name(node.name)
        weight, *rest = (values[each] for each in node.input[1:])
        module = modules[name]
        if isinstance(module, nn.Conv2d) and module.bias is None:
            hooks.append(_unfold(module, modules[f"{name[:-1]}1"], weight, rest[0]))
            continue
        _fill(module.get_parameter("weight"), weight.T if node.op_type == "MatMul" else weight)
        if rest:
            _fill(module.get_parameter("bias"), rest[0])
    network.train()(inputs)
    for hook in hooks:
        hook.remove()


def _module_name(node: str) -> str:
    """`/far/far.1/branch/branch.0/Conv` is the module `far.1.branch.0`."""
    parts = node.split("/")[1:]
    return ".".join(part for part, after in pairwise(parts) if not after.startswith(f"{part}."))


def _fill(new: Tensor, old: Tensor) -> None:
    """New rows stay as they are. Old rows take nothing from new inputs."""
    new[: len(old)] = 0
    new[tuple(slice(size) for size in old.shape)] = old


def _unfold(
    convolution: nn.Conv2d, norm: nn.Module, weight: Tensor, bias: Tensor
) -> torch.utils.hooks.RemovableHandle:
    gains = weight.flatten(1).norm(dim=1).clamp(min=1e-8) / ROW_LENGTH
    convolution.weight.copy_(weight / gains[:, None, None, None])

    def fit(_: nn.Module, given: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(given[0], (0, 2, 3), correction=0)
        norm.get_parameter("weight").copy_(gains * (variance + 1e-5).sqrt())
        norm.get_parameter("bias").copy_(gains * mean + bias)

    return norm.register_forward_pre_hook(fit)

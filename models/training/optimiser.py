"""Muon: momentum, made orthogonal before each step. It needs far fewer steps than Adam here.

PyTorch's own takes only flat weights, and always works in bfloat16, which most CPUs emulate slowly.
"""

import torch
from torch import Tensor, nn

from faceup.vision.reading.outputs import READ_SIZE

RATE, ADAM_RATE, DECAY, MOMENTUM = 0.01, 0.002, 0.03, 0.92
HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


class Optimiser:
    """Muon for the hidden layers, and Adam for the first layer, the outputs and the biases."""

    def __init__(self, network: nn.Module) -> None:
        weights = list(network.parameters())
        outputs = (*range(16), READ_SIZE)
        self.hidden = [
            w for w in weights if w.ndim > 1 and len(w) not in outputs and w.shape[1] > 3
        ]
        rest = [w for w in weights if not any(w is each for each in self.hidden)]
        self.adam = torch.optim.AdamW(rest, ADAM_RATE, (0.9, 0.99), weight_decay=0.01, foreach=True)
        self.momenta = [torch.zeros_like(weight) for weight in self.hidden]

    @torch.no_grad()
    def step(self, pace: float) -> None:
        self.adam.param_groups[0]["lr"] = ADAM_RATE * pace
        self.adam.step()
        for weight, momentum in zip(self.hidden, self.momenta, strict=True):
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 1 - MOMENTUM)
            change = _orthogonal(weight.grad.lerp(momentum, MOMENTUM).flatten(1))
            weight.mul_(1 - RATE * DECAY * pace).sub_(change.view(weight.shape), alpha=RATE * pace)


def _orthogonal(x: Tensor) -> Tensor:
    """Newton-Schulz steps that bring every singular value near to 1."""
    x = x / (x.square().sum().sqrt() + 1e-9)
    x = x.bfloat16() if HAS_BFLOAT16 else x
    for _ in range(4):
        square = x @ x.T
        x = torch.addmm(
            x, torch.addmm(square, square, square, beta=-4.775, alpha=2.0315), x, beta=3.4445
        )
    return x.float()

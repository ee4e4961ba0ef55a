"""The four networks."""

import torch
from torch import Tensor, nn

from faceup.vision.reading.outputs import POSE_SIZE, POSE_SQUARE, READ_EMBEDDING, READ_SIZE

MOST_SYMBOL_CLASSES = 8400


def layer(inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Residual(nn.Module):
    """One residual block, or two in a row."""

    def __init__(self, width: int, twice: bool = False) -> None:
        super().__init__()
        self.branch = _branch(width)
        self.second = _branch(width) if twice else None

    def forward(self, x: Tensor) -> Tensor:
        x = torch.relu(x + self.branch(x))
        return x if self.second is None else torch.relu(x + self.second(x))


def _branch(width: int) -> nn.Sequential:
    last = layer(width, width)[:2]
    nn.init.zeros_(last.get_parameter("1.weight"))  # so that a new block changes nothing at first
    return nn.Sequential(layer(width, width), last)


class Find(nn.Sequential):
    def __init__(self) -> None:
        super().__init__(
            layer(3, 16, 2),
            layer(16, 24, 2),
            layer(24, 24),
            layer(24, 40, 2),
            Residual(40, twice=True),
            layer(40, 40, dilation=2),
            nn.Conv2d(40, 4, 1),
        )


class Pose(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(
            layer(3, 16, 2), layer(16, 32, 2), Residual(32), layer(32, 64, 2), Residual(64, True)
        )
        self.far = nn.Sequential(layer(64, 96, 2), Residual(96))
        self.back = nn.Sequential(nn.Conv2d(96, 64, 1), nn.Upsample(scale_factor=2))
        self.faces = nn.Sequential(layer(64, 64), nn.Conv2d(64, POSE_SQUARE, 1))
        self.whole = nn.Sequential(layer(96, 64, 2), nn.Flatten(), nn.Linear(256, POSE_SIZE))

    def forward(self, x: Tensor) -> Tensor:
        near = self.near(x)
        far = self.far(near)
        return torch.cat([self.faces(near + self.back(far)).flatten(1), self.whole(far)], 1)


class Around(nn.Module):
    """A layer over an unrolled face, whose left and right edges meet."""

    def __init__(
        self, inputs: int, outputs: int, kernel: tuple[int, int], stride: int = 1, dilation: int = 1
    ) -> None:
        super().__init__()
        self.wrap = kernel[1] // 2 * dilation
        padding = (int(kernel[0] == 3), 0)
        self.layer = nn.Sequential(
            nn.Conv2d(inputs, outputs, kernel, stride, padding, (1, dilation), bias=False),
            nn.BatchNorm2d(outputs),
            nn.ReLU(inplace=True),
        )

    def forward(self, x: Tensor) -> Tensor:
        wrapped = torch.cat([x[..., -self.wrap :], x, x[..., : self.wrap]], 3)
        result: Tensor = self.layer(wrapped)
        return result


class Turn(nn.Sequential):
    """Scores every direction with the same weights, so it need not learn each one."""

    def __init__(self) -> None:
        super().__init__(
            Around(3, 16, (3, 3), 2),
            Around(16, 32, (3, 3), 2),
            Around(32, 32, (3, 3)),
            Around(32, 80, (5, 3)),
            Around(80, 96, (1, 5), dilation=5),
            Around(96, 96, (1, 3), dilation=8),
            Around(96, 64, (1, 3)),
            nn.Conv2d(64, 1, 1),
            nn.Flatten(),
        )


class Read(nn.Sequential):
    def __init__(self) -> None:
        super().__init__(
            layer(3, 16, 2),
            layer(16, 24),
            layer(24, 48, 2),
            Residual(48),
            layer(48, 80, 2),
            Residual(80, twice=True),
            layer(80, 112, 2),
            nn.Flatten(),
            nn.Linear(112 * 9, 288, bias=False),
            nn.BatchNorm1d(288),
            nn.ReLU(),
            nn.Linear(288, READ_SIZE),
        )
        # The running mean embedding of each class of symbol. Only the loss uses it.
        size = READ_EMBEDDING.stop - READ_EMBEDDING.start
        self.register_buffer("centres", torch.zeros(MOST_SYMBOL_CLASSES, size))

"""The state of the table's devices and outputs, and what all may know of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NotRequired, cast

from typing_extensions import TypedDict

from faceup.table.ask import Standing
from faceup.vision.tracking.layout import SeenDie

Link = Literal["ok", "lost", "none"]


class StandingView(TypedDict):
    who: str
    title: str


class StatusView(TypedDict):
    """`unsaved` is there while the journal can't be written, and `simulated` in the demo."""

    camera: Link
    box: Link
    simulated: NotRequired[bool]
    unsaved: NotRequired[bool]
    standing: NotRequired[StandingView]


@dataclass(frozen=True)
class Status:
    camera: Link = "none"
    box: Link = "none"
    simulated: bool = False
    complaints: tuple[str, ...] = ()  # about the camera's picture
    glimpse: tuple[SeenDie, ...] = ()  # dice that have only just stopped, and may yet tip
    unsaved: str = ""  # why rolls are not being kept
    standing: Standing | None = None
    lent: str = ""  # what the tray is in use for, while its throws are not for play
    outputs: Mapping[str, dict[str, object]] = field(default_factory=dict)  # for the game master

    @property
    def why_no_tray(self) -> str:
        if self.camera != "ok":
            return "The camera is lost"
        return self.lent and f"The tray is in use for {self.lent}"

    def view(self) -> StatusView:
        standing = self.standing and {"who": self.standing.who, "title": self.standing.title}
        unusual = {"simulated": self.simulated, "unsaved": bool(self.unsaved), "standing": standing}
        shown = {name: value for name, value in unusual.items() if value}
        return cast(StatusView, {"camera": self.camera, "box": self.box} | shown)

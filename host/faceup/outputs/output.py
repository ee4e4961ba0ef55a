"""What an output does, and the ways in which it may fail. The outbox does the rest."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from faceup.errors import FaceupError
from faceup.table.views import RollView

Message = dict[str, Any]  # JSON


class RetryError(FaceupError):
    """It may work later, or at a better address. `seconds` is when, if the service has said."""

    def __init__(self, message: str, seconds: float = 0) -> None:
        super().__init__(message)
        self.seconds = seconds


class UnansweredError(RetryError):
    """The message may have been kept all the same."""


class RefusedError(FaceupError):
    """This message will never be taken."""


class GoneError(FaceupError):
    """Nothing is at this address, so it is never called again."""


class Output(ABC):
    """Its address is a secret, so no message quotes it."""

    TITLE: ClassVar[str]
    GONE: ClassVar[str]  # what to say then
    TEST: ClassVar[Message]

    @abstractmethod
    def __init__(self, address: str) -> None:
        """Raises FaceupError for a text that is no address."""
        self.address = address  # as it is called
        self.channel = address  # the same for two addresses that lead to the same messages

    @abstractmethod
    def check(self) -> bool:
        """Whether the service says that it knows the address. Its only error is GoneError."""

    @abstractmethod
    def message(self, roll: RollView, repeated: bool) -> Message:
        """If it is `repeated`, an earlier copy may stand."""

    @abstractmethod
    def send(self, message: Message, jpeg: bytes | None = None, edit: str = "") -> str | None:
        """Posts a message, or edits one by its id. Gives its id, or None if it was deleted."""

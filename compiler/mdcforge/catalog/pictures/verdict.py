"""What is known of a picture once it has been looked at."""

from msgspec import Struct

from mdcforge.catalog.catalog import ImageCost


class Fault(Struct, frozen=True, array_like=True):
    """`message` goes on from the picture's name, as in "is damaged"."""

    message: str
    help: str
    is_error: bool = False
    is_shown: bool = False
    """The picture is published all the same."""


DAMAGED = Fault("is damaged or cut short", "save or download it again")
PARTLY_LOST = Fault(f"{DAMAGED.message}, and part of it may not show", DAMAGED.help, is_shown=True)


class Verdict(Struct, frozen=True, array_like=True):
    fault: Fault | None = None
    cost: ImageCost = ImageCost()
    key: bytes = b""
    """That of the bytes that were judged."""

    @property
    def is_usable(self) -> bool:
        return self.fault is None or self.fault.is_shown


class Unfit(Exception):
    """A picture cannot be shown, so there is no need to read on."""

    def __init__(self, message: str, help: str) -> None:
        super().__init__(message)
        self.fault = Fault(message, help)


class TooCostly(Unfit):
    """A picture would take too much to draw."""


class Unsafe(Unfit):
    """A picture could do harm to whoever opens it."""

"""A PDF of Typst's, taken apart so that its pages can go into another. Heights are from the top of a page."""

from collections.abc import Callable

from msgspec import Struct

OWN_SCHEME = b"mdcforge:"
"""It starts the address of a link within the book, and the pixels of a slot."""
SLOT = b"/Slot Do"
"""Stands for each slot in a page's drawing."""
RESOURCE_KINDS = {
    "C": b"ColorSpace",
    "F": b"Font",
    "G": b"ExtGState",
    "P": b"Pattern",
    "S": b"Shading",
    "X": b"XObject",
}


class PdfObject(Struct, array_like=True, gc=False):
    """`text` has a `%d` for each of its `references`, which are the digests of other objects."""

    text: bytes
    references: tuple[str, ...]
    stream: memoryview | None


class Link(Struct, array_like=True, gc=False):
    """It leads to the bookmark with this `key`, or else to a web `address`, which is a PDF's string."""

    left: float
    top: float
    right: float
    bottom: float
    key: str = ""
    address: bytes = b""


class Spot(Struct, omit_defaults=True, gc=False):
    """Where there is a `slot`, or else a bookmark. parts/slots.typ makes them."""

    page: int
    x: float
    y: float
    slot: str = ""
    key: str = ""
    level: int = 0
    title: str = ""


class Page(Struct, array_like=True, gc=False):
    """A resource's name is the letter of its kind and its object's digest, so it means the same in any print."""

    width: float
    height: float
    drawing: memoryview
    """Its content stream, compressed."""
    resources: list[str]
    slots: list[str]
    links: list[Link] = []
    spots: list[Spot] = []


class Print(Struct, array_like=True):
    objects: dict[str, PdfObject]
    """By their digests."""
    pages: list[Page]
    info: bytes
    """The dictionary with the document's title and authors."""
    is_picture: bool = False
    """A picture is stretched to fill its slot."""


class Printed(Struct, eq=False, gc=False):
    """One page of a print. A book's prints are too much to hold, so `source` fetches it when it is wanted."""

    source: Callable[[], Print]
    index: int

    @property
    def page(self) -> Page:
        return self.source().pages[self.index]


def pages_of(source: Callable[[], Print]) -> list[Printed]:
    return [Printed(source, index) for index in range(len(source().pages))]

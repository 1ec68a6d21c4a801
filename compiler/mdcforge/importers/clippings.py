"""A source's entries, cut apart but not yet understood."""

from msgspec import Struct


class Line(Struct, frozen=True):
    """A line of text or a sheet's row, numbered from 1."""

    number: int
    text: str
    sheet: str = ""


class Row(Struct):
    """A label and its value. `under` is the label that it is listed beneath, if any."""

    label: str
    value: str
    line: Line
    under: str = ""


class Clipping(Struct):
    """With no rows it is a title or loose text. `heading` is the last short title above it."""

    name: str
    line: Line
    rows: list[Row] = []
    prose: list[str] = []
    heading: str = ""

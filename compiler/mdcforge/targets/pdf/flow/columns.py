"""Where columns may end, among the pieces that lie `ahead`. A page's columns are `full` high."""

from math import ceil
from typing import NamedTuple

from mdcforge.targets.pdf.flow.pieces import Piece

MARK_HEIGHT = 17
"""Of "Name, continued"."""

# The least of a paragraph, and of an entry's block, that is worth starting or carrying over.
_LEAST_PROSE = 26
_LEAST_BLOCK = 80
_LEAST_START = 0.15
"""The least share of a column that is worth filling with the start of an entry."""
_MOST_LEFT_EMPTY = 0.7
"""An entry that fits a column is split only to avoid leaving this share of one empty, as under a chapter's title."""
# The most that a break inside a piece is likely to waste. It is more in an entry, whose short tables move whole.
_SLIP = 30
_SLIP_IN_ENTRY = 75


class Column(NamedTuple):
    """The count of pieces that start in it, the height that is `used`, and what its pictures can `give`."""

    length: int = 0
    used: float = 0
    give: float = 0
    spill: float = 0
    """If it ends inside a piece, what is left of that for the next column."""


class _Stops(NamedTuple):
    """All that fits, and the last places to stop between entries and inside one."""

    fitting: Column
    between: Column | None
    inside: Column | None


def _gap_before(piece: Piece, column: Column) -> float:
    """At the top there is none, but a split entry has its mark."""
    if column.length or column.used:
        return piece.above
    if piece.joins:
        return MARK_HEIGHT
    return 0


def _with(column: Column, piece: Piece) -> Column:
    used = column.used + _gap_before(piece, column) + piece.height
    return Column(column.length + 1, used, column.give + piece.give)


def holding(pieces: list[Piece], spill: float = 0) -> Column:
    column = Column(used=spill)
    for piece in pieces:
        column = _with(column, piece)
    return column


def _stops(ahead: list[Piece], spill: float, room: float) -> _Stops:
    fitting = Column(used=spill)
    between = inside = None
    may_stop = spill > 0
    for piece in ahead:
        if may_stop and piece.joins:
            inside = fitting
        elif may_stop:
            between = fitting
            inside = None
        longer = _with(fitting, piece)
        if longer.used > room:
            break
        fitting = longer
        may_stop = not piece.sticky
    return _Stops(fitting, between, inside)


def _carried_over(piece: Piece, left: float) -> float:
    """Of a piece that is broken where `left` of a column remains.

    For a plain paragraph that is exact, or errors would add up to a hole. Typst leaves no line alone at either end.
    """
    if piece.whole is not None:
        return piece.height - left + _SLIP_IN_ENTRY
    if not piece.lines:
        return piece.height - left + _SLIP
    carried = max(ceil((piece.height - left) / piece.pitch + 0.01), 2)
    if piece.lines - carried < 2:
        return piece.height
    return piece.height - (piece.lines - carried) * piece.pitch


def _broken_in(piece: Piece, fitting: Column, left: float, room: float) -> Column:
    grown = 0.0
    if piece.whole is None:
        # Pictures get their height before a paragraph is started under them.
        grown = max(0, min(fitting.give, left - _LEAST_PROSE))
    return Column(fitting.length + 1, room - grown, fitting.give, _carried_over(piece, left - grown))


def _splits(piece: Piece, stops: _Stops, broken: Column, left: float, room: float, full: float) -> list[Column]:
    """The fair ways to end a column inside the paragraph or the entry whose `piece` does not fit."""
    ways = []
    if piece.whole is None:
        if piece.fluid and left >= _LEAST_PROSE and (not piece.lines or broken.spill < piece.height):
            ways.append(broken)
    elif piece.whole > full or (stops.between is None and room > _MOST_LEFT_EMPTY * full):
        inside, between = stops.inside, stops.between
        if inside and (between is None or inside.used - between.used >= _LEAST_START * full):
            ways.append(inside)
        # Carrying little over is better than leaving a title alone.
        is_only_way = inside is None and between is None
        carries_enough = piece.height - left + _SLIP >= _LEAST_BLOCK
        if piece.fluid and left >= _LEAST_BLOCK and (carries_enough or is_only_way):
            ways.append(broken)
    return ways


def _fillings(ahead: list[Piece], spill: float, room: float, full: float) -> list[Column]:
    """The ways to fill a column of height `room`, of which there is at least one."""
    if spill > room:
        return [Column(used=room, spill=spill - room + _SLIP)]
    stops = _stops(ahead, spill, room)
    fitting = stops.fitting
    if fitting.length == len(ahead):
        return [fitting]
    piece = ahead[fitting.length]
    left = room - fitting.used - _gap_before(piece, fitting)
    broken = _broken_in(piece, fitting, left, room)
    ways = _splits(piece, stops, broken, left, room, full)
    if stops.between:
        return [stops.between, *ways]
    if ways:
        return ways
    # The next page has more room. If this one is as good, the column ends wherever it can.
    if room < full:
        return [Column()]
    if fitting.length:
        return [fitting]
    return [broken]


def side_by_side(ahead: list[Piece], spill: float, count: int, room: float, full: float) -> list[list[Column]]:
    """The ways to fill `count` columns."""
    ways = []
    for first in _fillings(ahead, spill, room, full):
        if count == 1:
            ways.append([first])
            continue
        for others in side_by_side(ahead[first.length :], first.spill, count - 1, room, full):
            ways.append([first, *others])
    return ways


def evened(pieces: list[Piece], spill: float, count: int, full: float) -> list[Column]:
    """All of `pieces` in `count` columns that are as even as they can be, with no piece broken."""
    everything = holding(pieces, spill)
    if count == 1:
        return [everything]
    cut = len(pieces)
    shortest = everything.used
    used = spill
    may_stop = spill > 0
    for at, piece in enumerate(pieces):
        height = max(used, (everything.used - used - piece.above) / (count - 1))
        keeps_entry = not piece.joins or (piece.whole or 0) > full
        if may_stop and keeps_entry and height <= shortest:
            cut = at
            shortest = height
        if used:
            used += piece.above
        used += piece.height
        may_stop = not piece.sticky
    return [holding(pieces[:cut], spill), *evened(pieces[cut:], 0, count - 1, full)]

"""The ways to fill one page, and what each costs."""

from math import fsum
from typing import NamedTuple

from mdcforge.targets.pdf.flow.columns import Column, evened, side_by_side
from mdcforge.targets.pdf.flow.pieces import Piece
from mdcforge.targets.pdf.flow.tiers import TIER_GAP, Tier, tier_of, wide_tiers

_COST_OF_A_WIDE_TIER = 0.4
_COST_OF_A_CHANGE = 0.6
"""The order of reading changes where a page goes from plain columns to a wide tier, or back."""
_COST_OF_SPLIT_PROSE = 0.005
_COST_OF_A_SPLIT_ENTRY = 0.6
_COST_OF_A_SPLIT_BLOCK = 0.5
_COST_OF_A_NEEDLESS_SPLIT = 4
_MOST_COST_OF_RUNNING_ON = 0.4
"""Where a text runs on into its last column, that may well be short."""
_COST_WORTH_EVENING = 0.2
"""Columns that cost less than this are left as they are."""

# A hole that is this share of a column costs 1.
_HOLE_AT_THE_FOOT = 0.24
_HOLE_ABOVE_A_TIER = 0.22
_HOLE_AT_THE_END = 0.45


class Way(NamedTuple):
    tiers: list[Tier]
    length: int
    """How many pieces start on the page."""
    spill: float
    cost: float


def _way_of(tier: Tier, cost: float) -> Way:
    return Way([tier], tier.length, tier.spill, cost)


def _stacked(upper: Way, lower: Way) -> Way:
    above, below = upper.tiers[-1], lower.tiers[0]
    cost = upper.cost + lower.cost
    if below.length and (above.spanning is None) != (below.spanning is None):
        cost += _COST_OF_A_CHANGE
    return Way(upper.tiers + lower.tiers, upper.length + lower.length, lower.spill, cost)


def _cost_of_holes(tier: Tier, room: float, bearable: float) -> float:
    """The cube makes one large hole worse than several small ones."""
    cost = 0.0
    for column in tier.columns:
        hole = max(0, room - tier.top - column.used - column.give) / bearable
        cost += hole * hole * hole
    return cost


def _cost_of_ending(column: Column, last: Piece, is_joined: bool, full: float) -> float:
    if last.whole is None:
        return _COST_OF_SPLIT_PROSE * bool(column.spill)
    if not column.spill and not is_joined:
        return 0
    cost = _COST_OF_A_SPLIT_BLOCK * bool(column.spill)
    if last.whole > full:
        return cost + _COST_OF_A_SPLIT_ENTRY
    return cost + _COST_OF_A_NEEDLESS_SPLIT


def _cost_of_splits(tier: Tier, ahead: list[Piece], full: float) -> float:
    cost = 0.0
    end = 0
    for column in tier.columns:
        if column.length:
            end += column.length
            cost += _cost_of_ending(column, ahead[end - 1], end < len(ahead) and ahead[end].joins, full)
    return cost


def _plain_way(tier: Tier, ahead: list[Piece], is_end: bool, room: float, full: float) -> Way:
    if is_end:
        holes = _cost_of_holes(tier, tier.height, _HOLE_AT_THE_END * full)
        if tier.columns[0].spill:
            holes = min(holes, _MOST_COST_OF_RUNNING_ON)
    else:
        holes = _cost_of_holes(tier, room, _HOLE_AT_THE_FOOT * full)
    return _way_of(tier, holes + _cost_of_splits(tier, ahead, full))


def _plain_ways(ahead: list[Piece], spill: float, count: int, room: float, full: float) -> list[Way]:
    """The columns are evened where the text ends, or else one would be far shorter."""
    ways = []
    for columns in side_by_side(ahead, spill, count, room, full):
        tier = tier_of(columns)
        is_end = tier.length == len(ahead) and not tier.spill
        way = _plain_way(tier, ahead, is_end, room, full)
        if not tier.spill and (is_end or way.cost >= _COST_WORTH_EVENING):
            even = tier_of(evened(ahead[: tier.length], spill, count, full))
            even_way = _plain_way(even, ahead, is_end, room, full)
            if even.height <= tier.height and even_way.cost < way.cost:
                way = even_way
        ways.append(way)
    return ways


def _mid_page(tier: Tier, cost: float, full: float) -> Way:
    return _way_of(tier, cost + _cost_of_holes(tier, tier.height, _HOLE_ABOVE_A_TIER * full))


def _wide_starts(ahead: list[Piece], spill: float, reach: int, full: float) -> list[Way]:
    """The ways to start a page with a wide tier, under any even columns. It begins within the first `reach` pieces."""
    ways = []
    for start in range(reach):
        if ahead[start].joins or (start and ahead[start - 1].sticky):
            continue
        for wide in wide_tiers(ahead[start:], full):
            way = _mid_page(wide, _COST_OF_A_WIDE_TIER, full)
            if start or spill:
                above = tier_of(evened(ahead[:start], spill, 2, full))
                # Under columns that are of different groups, it would not be clear which of them the entry is in.
                straddles = any(piece.is_heading for piece in ahead[above.columns[0].length : start])
                if straddles and not ahead[start].is_heading:
                    continue
                way = _stacked(_mid_page(above, _cost_of_splits(above, ahead, full), full), way)
            ways.append(way)
    return ways


def ways_to_fill(ahead: list[Piece], spill: float, count: int, room: float, full: float) -> list[Way]:
    """There is at least one way to fill `room`. Wide tiers are tried only where they could do better."""
    ways = _plain_ways(ahead, spill, count, room, full)
    if count != 2 or any(way.cost < _COST_OF_A_WIDE_TIER for way in ways):
        return ways
    reach = min(max(way.length for way in ways) + 1, len(ahead))
    for upper in _wide_starts(ahead, spill, reach, full):
        left = room - fsum(tier.height + TIER_GAP for tier in upper.tiers)
        if left + TIER_GAP < 0:
            continue
        if upper.length == len(ahead):
            ways.append(upper)
            continue
        for lower in ways_to_fill(ahead[upper.length :], 0, count, max(left, 0), full):
            ways.append(_stacked(upper, lower))
    # Of those that end at the same place, only the cheapest can win.
    cheapest: dict[tuple[int, float], Way] = {}
    for way in sorted(ways, key=lambda way: way.cost):
        cheapest.setdefault((way.length, way.spill), way)
    return list(cheapest.values())

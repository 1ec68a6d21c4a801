"""Cutting a list into batches, such that a change to one item seldom moves a cut."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from xxhash import xxh32_intdigest

Item = TypeVar("Item")

_LEAST_SHARE = 0.6
_MOST_SHARE = 1.4


def _chance_of(name: str) -> float:
    return xxh32_intdigest(name.encode()) / 2**32


def in_batches(
    items: Iterable[Item], usual: float, name_of: Callable[[Item], str], weight_of: Callable[[Item], float]
) -> list[list[Item]]:
    """Each weighs about the `usual`. Its first item is chosen by its name, and not by its place in the list."""
    batches: list[list[Item]] = []
    total = 0.0
    for item in items:
        weight = weight_of(item)
        may_end = total >= _LEAST_SHARE * usual and _chance_of(name_of(item)) * (1 - _LEAST_SHARE) * usual < weight
        if not batches or may_end or total + weight > _MOST_SHARE * usual:
            batches.append([])
            total = 0
        batches[-1].append(item)
        total += weight
    return batches

"""Sharing the book's budgets, so that small things stay whole and only large ones are cut."""

from mdcforge.catalog.catalog import ImageCost

MOST_PIXELS = 9_000_000
"""Of one picture in the book. It is 300 dots an inch over a whole page."""
MOST_REPEATED_SHAPES = 100_000
"""In all of the book's SVGs, beyond one for each so many bytes of its pictures."""

_FEWEST_PIXELS = 250_000
_PIXELS_IN_ANY_BOOK = 16_000_000
_PIXELS_A_BYTE = 8
_BYTES_A_SHAPE = 20


def allowance_within(budget: int, sizes: list[int], most: int, least: int = 0) -> int:
    """The size to cut things to. It falls from `most` until they fit, or until it is down to `least`."""
    allowance = most
    while allowance > least and sum(min(size, allowance) for size in sizes) > budget:
        allowance = allowance * 3 // 4
    return allowance


def pixel_allowance(sizes: list[int], file_bytes: int) -> int:
    """The most pixels that each picture may keep. The book's budget grows with the files, so real art stays sharp."""
    budget = _PIXELS_IN_ANY_BOOK + _PIXELS_A_BYTE * file_bytes
    return allowance_within(budget, sizes, MOST_PIXELS, _FEWEST_PIXELS)


def too_intricate(costs: dict[str, ImageCost], file_bytes: int) -> list[str]:
    """The SVGs that the book must do without. Those that repeat the most shapes go first."""
    room = MOST_REPEATED_SHAPES + file_bytes // _BYTES_A_SHAPE
    left_out = []
    for path in sorted(costs, key=lambda path: costs[path].repeated_shapes):
        room -= costs[path].repeated_shapes
        if room < 0:
            left_out.append(path)
    return left_out

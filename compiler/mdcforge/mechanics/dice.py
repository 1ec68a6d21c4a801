"""Dice expressions and their exact distributions."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from math import prod

from msgspec import Struct


class Term(Struct, frozen=True, array_like=True):
    """`count` dice, summed and multiplied. A negative multiplier subtracts them."""

    count: int
    sides: int
    multiplier: int = 1


class Dice(Struct, frozen=True, array_like=True):
    """A sum of terms and a bonus, never below zero."""

    terms: tuple[Term, ...] = ()
    bonus: int = 0

    @property
    def lowest_sum(self) -> int:
        return self.bonus + sum(t.count * min(t.multiplier, t.multiplier * t.sides) for t in self.terms)

    @property
    def highest_sum(self) -> int:
        return self.bonus + sum(t.count * max(t.multiplier, t.multiplier * t.sides) for t in self.terms)

    @property
    def best_roll(self) -> int:
        return max(0, self.highest_sum)

    def written(self, die: str = "D", times: str = "×") -> str:
        text = ""
        for term in self.terms:
            factor = f"{times}{abs(term.multiplier)}" if abs(term.multiplier) != 1 else ""
            text += f"{'-' if term.multiplier < 0 else '+'}{term.count}{die}{term.sides}{factor}"
        if self.bonus or not text:
            text += f"{self.bonus:+d}"
        return text.removeprefix("+")

    def roll(self, roll_die: Callable[[int], int]) -> int:
        rolled = sum(t.multiplier * roll_die(t.sides) for t in self.terms for _ in range(t.count))
        return max(0, rolled + self.bonus)


class Distribution(Struct, frozen=True):
    """Each possible result, ascending, with the number of ways to roll it."""

    ways: tuple[tuple[int, int], ...]
    total: int


def _by_multiplier(dice: Dice) -> dict[int, list[Term]]:
    groups: dict[int, list[Term]] = defaultdict(list)
    for term in dice.terms:
        groups[term.multiplier].append(term)
    return groups


def combinations_of_totals(dice: Dice) -> int:
    """An upper bound on the distinct results, and the work that `distribution` takes."""
    return prod(1 + sum(t.count * (t.sides - 1) for t in group) for group in _by_multiplier(dice).values())


def _ways_of_sum(terms: list[Term]) -> list[int]:
    """The ways to roll each sum, starting from the lowest."""
    ways = [1]
    for term in terms:
        for _ in range(term.count):
            running = [0] * term.sides + list(accumulate(ways + [0] * (term.sides - 1)))
            ways = [upto - before for before, upto in zip(running, running[term.sides :], strict=False)]
    return ways


@lru_cache(maxsize=512)
def distribution(dice: Dice) -> Distribution:
    sums = {dice.bonus: 1}
    for multiplier, terms in _by_multiplier(dice).items():
        combined: dict[int, int] = defaultdict(int)
        for rolled, ways in enumerate(_ways_of_sum(terms), sum(term.count for term in terms)):
            for earlier, earlier_ways in sums.items():
                combined[earlier + rolled * multiplier] += ways * earlier_ways
        sums = combined
    results: dict[int, int] = defaultdict(int)
    for value, ways in sums.items():
        results[max(0, value)] += ways
    return Distribution(tuple(sorted(results.items())), sum(results.values()))


@lru_cache(maxsize=4096)
def minimum_mean_maximum(dice: Dice) -> tuple[int, float, int]:
    lowest, highest = dice.lowest_sum, dice.highest_sum
    if lowest >= 0:
        return lowest, (lowest + highest) / 2, highest
    rolls = distribution(dice)
    return 0, sum(value * ways for value, ways in rolls.ways) / rolls.total, dice.best_roll


def chance(dice: Dice, happens: Callable[[int], bool]) -> float:
    rolls = distribution(dice)
    return sum(ways for value, ways in rolls.ways if happens(value)) / rolls.total

"""The expected number of hits until every `overton` layer is at 0.

Damage passes a layer only by emptying it, so a fight is always in one state: how much is left of the
outermost layer that stands. The expected hits from each state follow from those of lower states.
"""

from array import array
from bisect import bisect_left
from functools import lru_cache
from math import fsum, gcd

from mdcforge import limits
from mdcforge.analysis.stacks import Strike
from mdcforge.mechanics import overton
from mdcforge.mechanics.dice import distribution
from mdcforge.mechanics.overton import Layer, Rules

Pools = tuple[tuple[Layer, int], ...]

_SETTLED = 1e-9
_STEPS_FOR_A_CASCADE = 5


class TooMuchWork(Exception):
    """The dice and the capacity together are past `limits.BREACH_STEPS`."""


def _withstands(layer: Layer, left: int, strike: Strike, rules: Rules, npc: bool) -> bool:
    return overton.resolve([layer], [left], strike.dice.best_roll, strike.attack, rules, npc).effects[0].lost == 0


def most_left_to_scratch(layer: Layer, capacity: int, strike: Strike, rules: Rules, npc: bool) -> int:
    """The greatest capacity, up to the given one, at which the best roll still does damage; else 0."""
    return bisect_left(range(1, capacity + 1), True, key=lambda left: _withstands(layer, left, strike, rules, npc))


class _Table:
    """Expected hits by what is left of one layer, with fresh `inner` layers behind it."""

    def __init__(self, layer: Layer, inner: Pools, strike: Strike, rules: Rules, npc: bool) -> None:
        self.layer, self.inner, self.strike, self.rules, self.npc = layer, inner, strike, rules, npc
        rolls, attack = distribution(strike.dice), strike.attack
        self.rolls = [
            (
                damage,
                overton.arrival(layer, overton.in_sdc_points(damage, attack.scale, rules), attack, rules, npc)[1],
                ways / rolls.total,
            )
            for damage, ways in rolls.ways
        ]
        self.expected = array("d", [0.0])
        self.steps = 0
        self._by_excess: dict[tuple[int, bool], float] = {}
        self.straight_line: tuple[int, float] | None = None
        """Once the table has settled: a step in capacity, and the hits that each such step adds."""

    def _after_emptying(self, left: int, damage: int, loss: int) -> float:
        """The hits still to come. They depend only on the excess, and on whether the GI Joe rule may stop it."""
        case = loss - left, left >= overton.GI_JOE_MINIMUM
        if case not in self._by_excess:
            self._by_excess[case] = self._behind(left, damage)
        return self._by_excess[case]

    def _behind(self, left: int, damage: int) -> float:
        layers, full = zip(*self.inner, strict=True)
        outcome = overton.resolve(
            [self.layer, *layers], [left, *full], damage, self.strike.attack, self.rules, self.npc
        )
        standing = tuple((layer, effect.remaining) for layer, effect in zip(layers, outcome.effects[1:], strict=True))
        return _expected(standing, self.strike, self.rules, self.npc)

    def _check_settled(self, losses: list[tuple[int, int, float]]) -> None:
        """With a DR that never changes, the table nears a straight line and then stays on it."""
        step = gcd(*(loss for _, loss, _ in losses))
        hits_a_step = step / fsum(loss * chance for _, loss, chance in losses)
        recent = self.expected[-losses[-1][1] - step :]
        if all(abs(b - a - hits_a_step) <= _SETTLED * hits_a_step for a, b in zip(recent, recent[step:], strict=False)):
            self.straight_line = step, hits_a_step

    def _extend(self, capacity: int) -> None:
        expected, layer, attack = self.expected, self.layer, self.strike.attack
        never_resists = overton.resistance_against(layer, limits.CAPACITY, attack, self.npc) == 0
        resistance, moves = -1, 0.0
        losses: list[tuple[int, int, float]] = []
        for left in range(len(expected), capacity + 1):
            if resistance != (now := overton.resistance_against(layer, left, attack, self.npc)):
                resistance = now
                losses = [(damage, hit - now, chance) for damage, hit, chance in self.rolls if hit > now]
                moves = fsum(chance for _, _, chance in losses)
            greatest = losses[-1][1]
            steps = (len(losses) + 8) * (_STEPS_FOR_A_CASCADE if self.inner and greatest >= left else 1)
            if self.steps + steps > limits.BREACH_STEPS:
                raise TooMuchWork
            later = [chance * expected[left - loss] for _, loss, chance in losses if loss < left]
            if self.inner:
                later += [
                    chance * self._after_emptying(left, roll, loss) for roll, loss, chance in losses[len(later) :]
                ]
            expected.append((1 + fsum(later)) / moves)
            self.steps += steps
            if never_resists and left % (4 * greatest) == 0:
                self._check_settled(losses)
                if self.straight_line:
                    return

    def at(self, left: int) -> float:
        if left >= len(self.expected) and not self.straight_line:
            self._extend(left)
        if left < len(self.expected) or not self.straight_line:
            return self.expected[left]
        step, hits_a_step = self.straight_line
        steps = (left - len(self.expected)) // step + 1
        return self.expected[left - steps * step] + steps * hits_a_step


_table = lru_cache(maxsize=512)(_Table)


def _expected(pools: Pools, strike: Strike, rules: Rules, npc: bool) -> float:
    for position, (layer, left) in enumerate(pools):
        if left:
            return _table(layer, pools[position + 1 :], strike, rules, npc).at(left)
    return 0.0


def mean_hits_to_breach(pools: Pools, strike: Strike, rules: Rules, npc: bool) -> float | None:
    """None if the weapon cannot scratch one of the layers while it is fresh."""
    if any(_withstands(layer, left, strike, rules, npc) for layer, left in pools):
        return None
    return _expected(pools, strike, rules, npc)

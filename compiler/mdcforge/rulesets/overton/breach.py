"""The expected number of hits until every `overton` layer is at 0.

Damage passes a layer only by emptying it, so a fight is always in one state: how much is left of the
outermost layer that stands. The expected hits from each state follow from those of lower states.
"""

from array import array
from bisect import bisect_left, bisect_right
from math import fsum, gcd, isfinite
from threading import Lock

from mdcforge.notation.dice import distribution
from mdcforge.rulesets.attacks import Attack
from mdcforge.rulesets.budget import Work
from mdcforge.rulesets.overton import rules
from mdcforge.rulesets.overton.breach_steps import Duel, Pools, TooMuchWork, most_states, table_steps
from mdcforge.rulesets.overton.rules import Dials, Layer
from mdcforge.support.cache import key_of

_SETTLED = 1e-9
_MOST_BYTES_KEPT = 100_000_000


def _withstands(layer: Layer, left: int, duel: Duel) -> bool:
    return duel.incoming(layer, duel.dice.best_roll) <= duel.resistance(layer, left)


def most_left_to_scratch(layer: Layer, capacity: int, attack: Attack, dials: Dials, npc: bool) -> int:
    """The greatest capacity, up to the given one, at which the best roll still does damage; else 0."""
    duel = Duel(attack.dice, attack.kind, dials, npc)
    return bisect_left(range(1, capacity + 1), True, key=lambda left: _withstands(layer, left, duel))


class _Table:
    """Expected hits by what is left of one layer, with fresh `inner` layers behind it."""

    def __init__(self, layer: Layer, inner: Pools, duel: Duel) -> None:
        self._layer = layer
        self._inner = inner
        self._duel = duel
        rolls = distribution(duel.dice)
        self._damages = [damage for damage, _ in rolls.ways]
        self._incoming = [duel.incoming(layer, damage) for damage in self._damages]
        self._chances = [ways / rolls.total for _, ways in rolls.ways]
        self._most_states = most_states(layer, not inner, duel)
        self._may_settle = duel.is_never_resisted_by(layer)
        self._expected = array("d", [0.0])
        self._by_excess: dict[bool, dict[int, float]] = {True: {}, False: {}}
        self._straight_line: tuple[int, float] | None = None
        """Once the table has settled: a step in capacity, and the hits that each such step adds."""

    @property
    def length(self) -> int:
        return len(self._expected)

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        excesses = sum(map(len, self._by_excess.values()))
        return 1_000 + 8 * len(self._expected) + 100 * (len(self._chances) + excesses)

    def _behind(self, left: int, damage: int) -> float:
        """The hits still to come, after a roll that empties this layer."""
        duel = self._duel
        layers = [layer for layer, _ in self._inner]
        full = [capacity for _, capacity in self._inner]
        outcome = rules.resolve([self._layer, *layers], [left, *full], damage, duel.kind, duel.dials, duel.npc)
        remaining = [effect.remaining for effect in outcome.effects[1:]]
        return _expected(tuple(zip(layers, remaining, strict=True)), duel)

    def _after_emptying(self, left: int, resistance: int) -> list[float]:
        """For each roll that empties this layer, its chance times the hits still to come."""
        # Those depend only on the excess, and on whether the GI Joe rule may stop it.
        by_excess = self._by_excess[left >= rules.GI_JOE_MINIMUM]
        needed = left + resistance
        later = []
        for roll in range(bisect_left(self._incoming, needed), len(self._incoming)):
            excess = self._incoming[roll] - needed
            if excess not in by_excess:
                by_excess[excess] = self._behind(left, self._damages[roll])
            later.append(self._chances[roll] * by_excess[excess])
        return later

    def _check_settled(self, losses: list[int], chances: list[float]) -> None:
        """With a DR that never changes, the table nears a straight line and then stays on it."""
        step = gcd(*losses)
        hits_a_step = step / fsum(loss * chance for loss, chance in zip(losses, chances, strict=True))
        recent = self._expected[-losses[-1] - step :]
        if all(abs(b - a - hits_a_step) <= _SETTLED * hits_a_step for a, b in zip(recent, recent[step:], strict=False)):
            self._straight_line = step, hits_a_step

    def _extend_at_one_dr(self, resistance: int, capacity: int) -> None:
        """Add states up to `capacity`, all of which have this DR."""
        expected = self._expected
        harmless = bisect_right(self._incoming, resistance)
        losses = [incoming - resistance for incoming in self._incoming[harmless:]]
        chances = self._chances[harmless:]
        moves = fsum(chances)
        if moves == 0:
            # The chance of any damage is too small for a float.
            raise TooMuchWork
        rolls = list(zip(losses, chances, strict=True))
        greatest = losses[-1]
        for left in range(len(expected), capacity + 1):
            survivable = rolls
            if left <= greatest:
                survivable = rolls[: bisect_left(losses, left)]
            later = [chance * expected[left - loss] for loss, chance in survivable]
            if self._inner and left <= greatest:
                later += self._after_emptying(left, resistance)
            expected.append((1 + fsum(later)) / moves)
            if self._may_settle and left % (4 * greatest) == 0:
                self._check_settled(losses, chances)
                if self._straight_line:
                    return

    def _last_state_at(self, resistance: int, capacity: int) -> int:
        """The most that can be left, up to `capacity`, without a DR above this one."""
        if self._may_settle:
            return capacity
        hundredths = 100 * resistance
        if self._duel.npc:
            # An NPC's DR is rounded down.
            hundredths += 99
        return min(capacity, hundredths // self._layer.rating)

    def at(self, left: int) -> float:
        furthest = min(left, self._most_states)
        while len(self._expected) <= furthest and not self._straight_line:
            resistance = self._duel.resistance(self._layer, len(self._expected))
            self._extend_at_one_dr(resistance, self._last_state_at(resistance, furthest))
        if left < len(self._expected):
            return self._expected[left]
        if not self._straight_line:
            raise TooMuchWork
        step, hits_a_step = self._straight_line
        steps = (left - len(self._expected)) // step + 1
        return self._expected[left - steps * step] + steps * hits_a_step


class _Tables:
    """The tables made so far. They save time, and never change a result."""

    def __init__(self) -> None:
        self._kept: dict[tuple[Layer, Pools, Duel], _Table] = {}
        self._bytes = 0

    def look_up(self, layer: Layer, left: int, inner: Pools, duel: Duel) -> float:
        table = self._kept.get((layer, inner, duel))
        if table is None:
            table = self._kept[layer, inner, duel] = _Table(layer, inner, duel)
            self._bytes += table.size
        if left < table.length:
            return table.at(left)
        size_before = table.size
        try:
            return table.at(left)
        finally:
            self._bytes += table.size - size_before

    def trim(self) -> None:
        if self._bytes > _MOST_BYTES_KEPT:
            self.clear()

    def clear(self) -> None:
        self._kept.clear()
        self._bytes = 0


_tables = _Tables()
# The preview rebuilds its site in one thread while it advises a fight in another.
_tables_in_use = Lock()


def forget() -> None:
    with _tables_in_use:
        _tables.clear()


def _expected(pools: Pools, duel: Duel) -> float:
    for position, (layer, left) in enumerate(pools):
        if left:
            return _tables.look_up(layer, left, pools[position + 1 :], duel)
    return 0.0


def _is_never_breached(pools: Pools, duel: Duel) -> bool:
    return any(left == 0 or _withstands(layer, left, duel) for layer, left in pools)


def work_to_breach(pools: Pools, duel: Duel) -> Work:
    """One table for each layer. Pools that differ only in their outermost capacity share theirs."""
    if _is_never_breached(pools, duel):
        return {}
    work = {}
    for position, (layer, capacity) in enumerate(pools):
        inner = pools[position + 1 :]
        work[key_of(layer, inner, duel)] = table_steps(layer, capacity, not inner, duel)
    return work


def mean_hits_to_breach(pools: Pools, attack: Attack, dials: Dials, npc: bool) -> float | None:
    """None if the weapon cannot scratch one of the layers while it is fresh."""
    duel = Duel(attack.dice, attack.kind, dials, npc)
    if _is_never_breached(pools, duel):
        return None
    # Counting refuses what is past the limit, whatever tables happen to be at hand.
    work_to_breach(pools, duel)
    try:
        with _tables_in_use:
            _tables.trim()
            hits = _expected(pools, duel)
    except OverflowError:
        raise TooMuchWork from None
    if not isfinite(hits):
        raise TooMuchWork
    return hits

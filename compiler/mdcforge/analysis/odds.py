"""Exact odds: every result of the dice, put through the rules and weighed."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import UNSET, Struct, UnsetType

from mdcforge.analysis import breach, stacks
from mdcforge.analysis.breach import Pools
from mdcforge.analysis.stacks import Strike
from mdcforge.derive.layers import Aim
from mdcforge.derive.lookup import Records
from mdcforge.derive.records import D20Odds, OvertonOdds, Protective, Record
from mdcforge.mechanics import d20, overton
from mdcforge.mechanics.dice import Dice, distribution
from mdcforge.mechanics.terms import Attack, Ruleset, Scale


class D20Defense(Struct, frozen=True):
    layers: tuple[d20.Layer, ...]

    def against(self, strike: Strike, npc: bool = False) -> D20Odds:
        return _d20_odds(self.layers, strike.dice, strike.attack.scale)

    def is_harmed_by(self, attack: Attack, roll: int) -> bool:
        return _d20_odds(self.layers, Dice(bonus=roll), attack.scale).p_harm > 0


class OvertonDefense(Struct, frozen=True):
    pools: Pools
    rules: overton.Rules

    @property
    def layers(self) -> tuple[overton.Layer, ...]:
        return tuple(layer for layer, _ in self.pools)

    def against(self, strike: Strike, npc: bool = False) -> OvertonOdds:
        return _overton_odds(self.pools, strike, self.rules, npc)

    def is_harmed_by(self, attack: Attack, roll: int) -> bool:
        return _first_hit(self.pools, Strike(Dice(bonus=roll), attack), self.rules, False)[3] > 0


Defense = D20Defense | OvertonDefense


def defense(worn: Sequence[Protective], aim: Aim, ruleset: Ruleset, rules: overton.Rules) -> Defense | None:
    """None if nothing worn has the ruleset, or a layer's capacity is per level."""
    if not stacks.rulesets_of(worn, [ruleset]):
        return None
    if ruleset == "d20":
        return D20Defense(tuple(stacks.d20_stack(worn, aim).values()))
    stack = stacks.overton_stack(worn, aim, rules).values()
    pools = tuple((layer, pool.capacity) for layer, pool in stack if pool.capacity is not None)
    return OvertonDefense(pools, rules) if len(pools) == len(stack) else None


def usual_defense(records: Records, target: Record, ruleset: Ruleset) -> Defense | None:
    worn = [target] if isinstance(target, Protective) else records.worn_by(target.id)
    aim = stacks.usual_aim(worn, target.section != "loadouts")
    return defense(worn, aim, ruleset, records.settings.rules)


@lru_cache(maxsize=65_536)
def _d20_odds(layers: tuple[d20.Layer, ...], dice: Dice, scale: Scale) -> D20Odds:
    rolls, fresh = distribution(dice), [d20.FRESH] * len(layers)
    through = total = wears = collapses = harms = 0
    for damage, ways in rolls.ways:
        to_wearer, effects = d20.resolve(layers, fresh, damage, scale)
        changed = [effect.after for effect in effects if effect.after != d20.FRESH]
        through += ways * (to_wearer > 0)
        total += ways * to_wearer
        harms += ways * bool(to_wearer or changed)
        for after in changed:
            wears += ways * after.wear
            collapses += ways * after.collapsed
    return D20Odds(*(count / rolls.total for count in (through, total, wears, collapses, harms)))


def _first_hit(pools: Pools, strike: Strike, rules: overton.Rules, npc: bool) -> tuple[float, ...]:
    rolls = distribution(strike.dice)
    layers, full = [layer for layer, _ in pools], [capacity for _, capacity in pools]
    through = total = damages = harms = 0
    for damage, ways in rolls.ways:
        outcome = overton.resolve(layers, full, damage, strike.attack, rules, npc)
        to_wearer, is_damaged = outcome.to_wearer, bool(pools) and outcome.effects[0].lost > 0
        through += ways * (to_wearer > 0)
        total += ways * to_wearer
        damages += ways * is_damaged
        harms += ways * (is_damaged or to_wearer > 0)
    return tuple(count / rolls.total for count in (through, total, damages, harms))


@lru_cache(maxsize=65_536)
def _overton_odds(pools: Pools, strike: Strike, rules: overton.Rules, npc: bool) -> OvertonOdds:
    hits: float | UnsetType | None
    try:
        hits = breach.mean_hits_to_breach(pools, strike, rules, npc)
    except breach.TooMuchWork:
        hits = UNSET
    p_wearer, mean_to_wearer, p_damage, p_harm = _first_hit(pools, strike, rules, npc)
    return OvertonOdds(p_wearer, mean_to_wearer, p_damage, p_harm, hits)

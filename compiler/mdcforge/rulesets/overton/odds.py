"""Exact odds under `overton`: every result of the dice, put through the rules and weighed."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import ClassVar

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from mdcforge.notation.dice import distribution
from mdcforge.notation.terms import CAPACITY_UNITS, DamageKind
from mdcforge.rulesets.aims import Aim
from mdcforge.rulesets.attacks import Attack
from mdcforge.rulesets.budget import Detail, Effort, Work, first_hit_work
from mdcforge.rulesets.overton import breach, rules, trace
from mdcforge.rulesets.overton.breach_steps import Duel, Pools, TooMuchWork
from mdcforge.rulesets.overton.fields import NAME
from mdcforge.rulesets.overton.pools import needs_level, stack
from mdcforge.rulesets.overton.volley import OvertonCourse, work_of_volley
from mdcforge.rulesets.protocol import OddsReport
from mdcforge.rulesets.volleys import Volley, refuse_past_the_limit
from mdcforge.sections.protection import Protective
from mdcforge.support import limits
from mdcforge.support.errors import Failure
from mdcforge.support.words import decimal, exact_percent, percent

_ANY_TYPE = "any"
_HALVING = frozenset([_ANY_TYPE])


class OvertonOdds(Struct, frozen=True, tag_field="ruleset", tag=NAME):
    """Exact odds on a fresh target. The hits to breach are null for never, and absent if too costly.

    With `volley`, the chances are for at least once in that many shots, the mean is for them all, and `p_breach`
    is the chance that they leave every layer at 0. The hits to breach are always single shots.
    """

    p_wearer: float
    mean_to_wearer: float
    p_damage: float
    p_harm: float
    mean_hits_to_breach: float | UnsetType | None = UNSET
    volley: int | UnsetType = UNSET
    p_breach: float | UnsetType = UNSET

    HEADERS: ClassVar[tuple[str, ...]] = ("Does damage", "Hurts wearer", "Hits to breach")
    PHRASES: ClassVar[Mapping[str, str]] = {
        "p_wearer": "gets through on {} of hits",
        "mean_to_wearer": "gets {} damage through a hit",
        "p_damage": "does damage on {} of hits",
        "p_harm": "has some effect on {} of hits",
        "mean_hits_to_breach": "breaches in {} hits",
        "never_mean_hits_to_breach": "never breaches",
    }
    MAIN_FIGURES: ClassVar[tuple[str, ...]] = ("p_damage", "p_wearer", "mean_hits_to_breach")
    CSV_FIGURES: ClassVar[tuple[str, ...]] = ("p_wearer", "mean_to_wearer", "p_damage", "mean_hits_to_breach")
    VOLLEY_HEADERS: ClassVar[tuple[str, ...]] = ("Does damage", "Hurts wearer", "Mean SDC", "Breaches")
    VOLLEY_CSV_FIGURES: ClassVar[tuple[str, ...]] = ("volley", "p_breach")

    @property
    def ruleset(self) -> str:
        return NAME

    @property
    def chance(self) -> float:
        return self.p_damage

    @property
    def cells_needed(self) -> int:
        if self.volley:
            return len(self.VOLLEY_HEADERS)
        return len(self.HEADERS)

    def cells(self) -> list[str]:
        hits = self.mean_hits_to_breach
        if hits is UNSET:
            to_breach = "too many to work out"
        elif hits is None:
            to_breach = "never"
        else:
            to_breach = f"{hits:,.1f}"
        return [percent(self.p_damage), percent(self.p_wearer), to_breach]

    def volley_cells(self) -> list[str]:
        breaches = percent(self.p_breach or 0)
        return [percent(self.p_damage), percent(self.p_wearer), f"{self.mean_to_wearer:,.1f}", breaches]


class OvertonDefense(Struct, frozen=True):
    pools: Pools
    dials: rules.Dials

    @property
    def layers(self) -> tuple[rules.Layer, ...]:
        return tuple(layer for layer, _ in self.pools)

    def effort(self, attack: Attack, npc: bool = False) -> Effort:
        return _effort(*self._plain_case(attack, npc), attack.shots)

    def against(self, attack: Attack, npc: bool = False, detail: Detail = Detail.WHOLE) -> OvertonOdds:
        if detail >= Detail.WHOLE:
            return _whole_odds(*self._plain_case(attack, npc), attack.shots)
        return _first_attack(*self._plain_case(attack, npc), attack.shots)

    def work_of_volley(self, attack: Attack, npc: bool, shots: int) -> Work:
        return work_of_volley(*self._plain_case(attack, npc), shots)

    def is_harmed_by(self, kind: DamageKind, roll: int) -> bool:
        full = [capacity for _, capacity in self.pools]
        outcome = rules.resolve(self.layers, full, roll, kind, self.dials)
        return _is_damaged(outcome) or outcome.to_wearer > 0

    def resists(self, damage_type: str | None) -> bool:
        return any(damage_type in layer.halves for layer in self.layers)

    def in_brief(self, attack: Attack, npc: bool, detail: Detail) -> list[tuple[str, str]]:
        odds = self.against(attack, npc, detail)
        of_a_volley = list(zip(odds.VOLLEY_HEADERS, odds.volley_cells(), strict=True))
        _, hurts, mean, _ = of_a_volley
        if not self.pools:
            return [hurts, mean]
        if odds.volley:
            return of_a_volley
        does_damage, _, to_breach = zip(odds.HEADERS, odds.cells(), strict=True)
        return [does_damage, hurts, mean, to_breach]

    def merit(self, attack: Attack, npc: bool, detail: Detail) -> tuple[float, ...]:
        """How soon it breaches, then what it gets through, then what it takes off the layers."""
        odds = self.against(attack, npc, detail)
        taken_off = attack.shots * _mean_points_lost(*self._plain_case(attack, npc))
        pace = 0.0
        if odds.mean_hits_to_breach is UNSET and self.pools:
            pace = taken_off / sum(rules.in_sdc_points(left, layer.scale, self.dials) for layer, left in self.pools)
        elif odds.mean_hits_to_breach:
            pace = attack.shots / odds.mean_hits_to_breach
        return min(pace, 1), odds.mean_to_wearer, taken_off

    def _plain_case(self, attack: Attack, npc: bool) -> tuple[Pools, Duel]:
        """With no damage type named, so that weapons that differ only in their type share their work."""
        pools = []
        for layer, capacity in self.pools:
            if attack.kind.damage_type in layer.halves:
                layer = replace(layer, halves=_HALVING)
            elif layer.halves:
                layer = replace(layer, halves=frozenset())
            pools.append((layer, capacity))
        kind = replace(attack.kind, damage_type=_ANY_TYPE)
        return tuple(pools), Duel(attack.dice, kind, self.dials, npc)


def _is_damaged(outcome: rules.Outcome) -> bool:
    return bool(outcome.effects) and outcome.effects[0].lost > 0


@lru_cache(maxsize=16_384)
def _effort(pools: Pools, duel: Duel, shots: int) -> Effort:
    if shots == 1:
        first_hit = first_hit_work(duel.dice, len(pools), pools, duel)
    else:
        first_hit = work_of_volley(pools, duel, shots)
    try:
        return Effort(first_hit, first_hit | breach.work_to_breach(pools, duel))
    except TooMuchWork:
        # What is past the limit is never tried.
        return Effort(first_hit, first_hit)


def _first_hit(pools: Pools, duel: Duel) -> OvertonOdds:
    rolls = distribution(duel.dice)
    layers = [layer for layer, _ in pools]
    full = [capacity for _, capacity in pools]
    through = total = damages = harms = 0
    for damage, ways in rolls.ways:
        outcome = rules.resolve(layers, full, damage, duel.kind, duel.dials, duel.npc)
        to_wearer = outcome.to_wearer
        is_damaged = _is_damaged(outcome)
        if to_wearer:
            through += ways
            total += ways * to_wearer
        if is_damaged:
            damages += ways
        if is_damaged or to_wearer:
            harms += ways
    return OvertonOdds(through / rolls.total, total / rolls.total, damages / rolls.total, harms / rolls.total)


def _mean_points_lost(pools: Pools, duel: Duel) -> float:
    rolls = distribution(duel.dice)
    layers = [layer for layer, _ in pools]
    left = [capacity for _, capacity in pools]
    total = 0
    for damage, ways in rolls.ways:
        outcome = rules.resolve(layers, left, damage, duel.kind, duel.dials, duel.npc)
        for layer, effect in zip(layers, outcome.effects, strict=True):
            total += ways * rules.in_sdc_points(effect.lost, layer.scale, duel.dials)
    return total / rolls.total


def _first_volley(pools: Pools, duel: Duel, shots: int) -> OvertonOdds:
    volley = Volley(OvertonCourse(pools, duel, shots), duel.dice, shots)
    mean_to_wearer, p_breach = volley.mean_and_chance_of_zero()
    return OvertonOdds(
        p_wearer=volley.chance_of(lambda shot: shot.to_wearer > 0),
        mean_to_wearer=mean_to_wearer,
        p_damage=volley.chance_of(lambda shot: shot.is_damaging),
        p_harm=volley.chance_of(lambda shot: shot.is_damaging or shot.to_wearer > 0),
        volley=shots,
        p_breach=p_breach,
    )


@lru_cache(maxsize=65_536)
def _first_attack(pools: Pools, duel: Duel, shots: int) -> OvertonOdds:
    if shots == 1:
        return _first_hit(pools, duel)
    return _first_volley(pools, duel, shots)


@lru_cache(maxsize=65_536)
def _whole_odds(pools: Pools, duel: Duel, shots: int) -> OvertonOdds:
    odds = _first_attack(pools, duel, shots)
    try:
        hits = breach.mean_hits_to_breach(pools, Attack(duel.dice, duel.kind), duel.dials, duel.npc)
    except TooMuchWork:
        return odds
    return replace(odds, mean_hits_to_breach=hits)


def forget() -> None:
    for remembering in (_effort, _first_attack, _whole_odds):
        remembering.cache_clear()
    breach.forget()


def defense(worn: Sequence[Protective], aim: Aim, dials: rules.Dials) -> OvertonDefense | None:
    """None if a layer's capacity is per level."""
    pools = []
    for pool in stack(worn, aim, dials):
        if pool.location.capacity is None:
            return None
        pools.append((pool.layer, pool.location.capacity))
    return OvertonDefense(tuple(pools), dials)


def _hits_to_breach(odds: OvertonOdds) -> str:
    hits = odds.mean_hits_to_breach
    if hits is UNSET:
        return "too many to work out"
    if hits is None:
        return "never"
    return decimal(hits, 2)


def _rows_of_volley(odds: OvertonOdds) -> list[list[str]]:
    return [
        ["Does damage at least once", exact_percent(odds.p_damage)],
        ["Hurts the wearer at least once", exact_percent(odds.p_wearer)],
        ["Mean SDC to the wearer in all", decimal(odds.mean_to_wearer, 2)],
        ["Breaches every layer", exact_percent(odds.p_breach or 0)],
        ["Mean single shots to breach", _hits_to_breach(odds)],
    ]


def _rows(odds: OvertonOdds) -> list[list[str]]:
    if odds.volley:
        return _rows_of_volley(odds)
    if odds.mean_hits_to_breach is UNSET:
        message = f"the hits to breach would take more than the limit of {limits.BREACH_STEPS:,} steps to work out"
        raise Failure(message, "use dice with fewer possible totals, or a smaller pool")
    return [
        ["Does damage", exact_percent(odds.p_damage)],
        ["Hurts the wearer", exact_percent(odds.p_wearer)],
        ["Mean SDC to the wearer", decimal(odds.mean_to_wearer, 2)],
        ["Mean hits to breach", _hits_to_breach(odds)],
    ]


def report(worn: Sequence[Protective], aim: Aim, attack: Attack, dials: rules.Dials, npc: bool) -> OddsReport:
    pools = stack(worn, aim, dials)
    fresh = defense(worn, aim, dials)
    if fresh is None:
        lacking = [pool.item for pool in pools if pool.location.capacity is None]
        raise needs_level(lacking[0])
    refuse_past_the_limit(attack.shots, partial(fresh.work_of_volley, attack, npc))
    odds = fresh.against(attack, npc)
    made = OddsReport(odds, _rows(odds))
    starts_to_damage_at: dict[str, int | None] = {}
    for pool, (layer, capacity) in zip(pools, fresh.pools, strict=True):
        if pool.fell_back:
            made.remarks.append(trace.fallback(pool.item.name, aim))
        starts = breach.most_left_to_scratch(layer, capacity, attack, dials, npc)
        if starts != capacity:
            starts_to_damage_at[pool.item.id] = starts or None
            when = "however worn it is"
            if starts:
                when = f"until it is down to {starts:,} {CAPACITY_UNITS[layer.scale]}"
            made.remarks.append(f"It cannot scratch {pool.item.name} {when}.")
    if starts_to_damage_at:
        made.further_figures["starts_to_damage_at"] = starts_to_damage_at
    return made

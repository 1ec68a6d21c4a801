"""Exact odds under `d20`: every result of the dice, put through the rules and weighed."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import ClassVar

from msgspec import UNSET, Struct, UnsetType

from mdcforge.notation.dice import Dice, distribution
from mdcforge.notation.terms import DamageKind, Scale
from mdcforge.rulesets.aims import Aim
from mdcforge.rulesets.attacks import Attack
from mdcforge.rulesets.budget import Detail, Effort, first_hit_work
from mdcforge.rulesets.d20 import rules
from mdcforge.rulesets.d20.fields import NAME
from mdcforge.rulesets.d20.stats import stack
from mdcforge.rulesets.d20.volley import D20Course, work_of_volley
from mdcforge.rulesets.protocol import OddsReport
from mdcforge.rulesets.volleys import Volley, refuse_past_the_limit
from mdcforge.sections.protection import Protective
from mdcforge.sections.weapons import Mode
from mdcforge.support.words import decimal, exact_percent, percent


class D20Odds(Struct, frozen=True, tag_field="ruleset", tag=NAME):
    """Exact odds of one hit on a fresh target. `p_harm` is the chance of any effect at all.

    With `volley`, the chances are for at least once in that many shots, and the mean is for them all.
    """

    p_wearer: float
    mean_to_wearer: float
    p_wear: float
    p_collapse: float
    p_harm: float
    volley: int | UnsetType = UNSET

    HEADERS: ClassVar[tuple[str, ...]] = ("Gets through", "Mean through", "Wear", "Field falls")
    PHRASES: ClassVar[Mapping[str, str]] = {
        "p_wearer": "gets through on {} of hits",
        "mean_to_wearer": "gets {} damage through a hit",
        "p_wear": "causes Wear on {} of hits",
        "p_collapse": "collapses the field on {} of hits",
        "p_harm": "has some effect on {} of hits",
    }
    MAIN_FIGURES: ClassVar[tuple[str, ...]] = ("p_wearer", "p_collapse")
    CSV_FIGURES: ClassVar[tuple[str, ...]] = ("p_wearer", "mean_to_wearer", "p_wear", "p_collapse")
    VOLLEY_HEADERS: ClassVar[tuple[str, ...]] = HEADERS
    VOLLEY_CSV_FIGURES: ClassVar[tuple[str, ...]] = ("volley",)

    @property
    def ruleset(self) -> str:
        return NAME

    @property
    def chance(self) -> float:
        return self.p_wearer

    @property
    def cells_needed(self) -> int:
        if self.p_collapse:
            return len(self.HEADERS)
        return len(self.HEADERS) - 1

    def cells(self) -> list[str]:
        return [percent(self.p_wearer), f"{self.mean_to_wearer:,.1f}", percent(self.p_wear), percent(self.p_collapse)]

    def volley_cells(self) -> list[str]:
        return self.cells()


class D20Defense(Struct, frozen=True):
    layers: tuple[rules.Layer, ...]

    def effort(self, attack: Attack, npc: bool = False) -> Effort:
        return _effort(self.layers, attack.dice, attack.kind.scale, attack.shots)

    def against(self, attack: Attack, npc: bool = False, detail: Detail = Detail.WHOLE) -> D20Odds:
        if attack.shots > 1:
            return _volley_odds(self.layers, attack.dice, attack.kind.scale, attack.shots)
        return _odds(self.layers, attack.dice, attack.kind.scale)

    def is_harmed_by(self, kind: DamageKind, roll: int) -> bool:
        to_wearer, effects = rules.resolve(self.layers, [rules.FRESH] * len(self.layers), roll, kind.scale)
        return to_wearer > 0 or any(effect.after != rules.FRESH for effect in effects)

    def resists(self, damage_type: str | None) -> bool:
        return False

    def in_brief(self, attack: Attack, npc: bool, detail: Detail) -> list[tuple[str, str]]:
        odds = self.against(attack)
        return list(zip(odds.HEADERS, odds.cells(), strict=True))[: odds.cells_needed]

    def merit(self, attack: Attack, npc: bool, detail: Detail) -> tuple[float, ...]:
        """What it gets through or takes off an object, then its chances to fell a field and to cause Wear."""
        odds = self.against(attack)
        rolls = distribution(attack.dice)
        hp_lost = 0
        for damage, ways in rolls.ways:
            _, effects = rules.resolve(self.layers, [rules.FRESH] * len(self.layers), damage, attack.kind.scale)
            hp_lost += ways * sum(effect.after.hp_lost for effect in effects)
        all_hp = sum(layer.hp or 0 for layer in self.layers if layer.role == "object")
        taken_off = min(all_hp, attack.shots * hp_lost / rolls.total)
        return odds.mean_to_wearer + taken_off, odds.p_collapse, odds.p_wear


@lru_cache(maxsize=16_384)
def _effort(layers: tuple[rules.Layer, ...], dice: Dice, scale: Scale, shots: int) -> Effort:
    if shots == 1:
        work = first_hit_work(dice, len(layers), layers, scale)
    else:
        work = work_of_volley(layers, dice, scale, shots)
    return Effort(work, work)


@lru_cache(maxsize=65_536)
def _odds(layers: tuple[rules.Layer, ...], dice: Dice, scale: Scale) -> D20Odds:
    rolls = distribution(dice)
    fresh = [rules.FRESH] * len(layers)
    through = total = wears = collapses = harms = 0
    for damage, ways in rolls.ways:
        to_wearer, effects = rules.resolve(layers, fresh, damage, scale)
        is_harmed = to_wearer > 0
        if is_harmed:
            through += ways
            total += ways * to_wearer
        for effect in effects:
            if effect.after.wear:
                wears += ways
            if effect.after.collapsed:
                collapses += ways
            is_harmed = is_harmed or effect.after != rules.FRESH
        if is_harmed:
            harms += ways
    every = rolls.total
    return D20Odds(through / every, total / every, wears / every, collapses / every, harms / every)


@lru_cache(maxsize=65_536)
def _volley_odds(layers: tuple[rules.Layer, ...], dice: Dice, scale: Scale, shots: int) -> D20Odds:
    volley = Volley(D20Course(layers, dice, scale, shots), dice, shots)
    mean_to_wearer, _ = volley.mean_and_chance_of_zero()
    return D20Odds(
        p_wearer=volley.chance_of(lambda shot: shot.to_wearer > 0),
        mean_to_wearer=mean_to_wearer,
        p_wear=volley.chance_of(lambda shot: shot.wears),
        p_collapse=volley.chance_of(lambda shot: shot.collapses),
        p_harm=volley.chance_of(lambda shot: shot.is_harmful),
        volley=shots,
    )


def defense(worn: Sequence[Protective], aim: Aim) -> D20Defense:
    return D20Defense(tuple(stack(worn, aim).values()))


def report(worn: Sequence[Protective], aim: Aim, mode: Mode | None, attack: Attack, npc: bool) -> OddsReport:
    fresh = defense(worn, aim)
    refuse_past_the_limit(attack.shots, partial(work_of_volley, fresh.layers, attack.dice, attack.kind.scale))
    odds = fresh.against(attack)
    once = ""
    in_all = ""
    if odds.volley:
        once = " at least once"
        in_all = " in all"
    rows = [
        [f"Gets through{once}", exact_percent(odds.p_wearer)],
        [f"Mean damage through{in_all}", decimal(odds.mean_to_wearer, 2)],
        [f"Causes Wear{once}", exact_percent(odds.p_wear)],
        ["Collapses the field", exact_percent(odds.p_collapse)],
    ]
    made = OddsReport(odds, rows)
    if mode and mode.p_vibro_collapse is not None:
        wrecks = mode.p_vibro_collapse
        if odds.volley:
            wrecks = 1 - (1 - wrecks) ** odds.volley
        made.further_figures["p_vibro_collapse"] = wrecks
        made.rows.append([f"Wrecks the blade{once}", exact_percent(wrecks)])
    return made


def forget() -> None:
    for remembering in (_effort, _odds, _volley_odds):
        remembering.cache_clear()

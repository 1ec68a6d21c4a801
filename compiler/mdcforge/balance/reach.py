"""Weapons that harm nothing, and protection that nothing harms.

A higher roll never does less, so for each kind of attack only its thresholds need testing.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from mdcforge.analysis.odds import Defense, usual_defense
from mdcforge.analysis.stacks import strike_of
from mdcforge.balance.findings import Imbalance
from mdcforge.derive.lookup import Records
from mdcforge.derive.records import Protective, Weapon
from mdcforge.mechanics.d20 import written
from mdcforge.mechanics.terms import DAMAGE_UNITS, Attack, Ruleset

Blow = tuple[Attack, int]
"""An attack and its best roll."""


def _blows(weapon: Weapon, ruleset: Ruleset) -> list[Blow | None]:
    strikes = map(strike_of, weapon.modes(ruleset))
    return [(strike.attack, strike.dice.best_roll) if strike else None for strike in strikes]


def _toughness(item: Protective, ruleset: Ruleset) -> tuple[bool, int, str]:
    """A rough order, to try the weakest first, and the figure in words."""
    if ruleset == "d20" and item.d20:
        return item.d20.mdc is not None, item.d20.sdc, f"protection of {written(item.d20.sdc, item.d20.mdc)}"
    assert item.overton
    return item.overton.scale == "md", item.overton.dr_at_full or 0, f"DR of {item.overton.dr_at_full:,}"


def _least_harmful_roll(attack: Attack, rolls: list[int], defenses: Sequence[Defense]) -> float:
    def harms(roll: int) -> bool:
        return any(defense.is_harmed_by(attack, roll) for defense in defenses)

    first = 0 if harms(rolls[0]) else bisect_left(rolls, True, lo=1, key=harms)
    return rolls[first] if first < len(rolls) else float("inf")


def out_of_reach(records: Records, gear: Sequence[Protective | Weapon], ruleset: Ruleset) -> Iterator[Imbalance]:
    weapons = [(item, blows) for item in gear if isinstance(item, Weapon) and (blows := _blows(item, ruleset))]
    targets = [
        (item, defense)
        for item in gear
        if isinstance(item, Protective) and (defense := usual_defense(records, item, ruleset))
    ]
    rolls: dict[Attack, set[int]] = defaultdict(set)
    for attack, roll in filter(None, (blow for _, blows in weapons for blow in blows)):
        rolls[attack].add(roll)
    if not rolls or not targets:
        return
    targets.sort(key=lambda target: _toughness(target[0], ruleset))
    defenses = list(dict.fromkeys(defense for _, defense in targets))
    # Of pools that differ only in size, the smallest has the least DR.
    weakest_of_each = list({defense.layers: defense for defense in reversed(defenses)}.values())[::-1]

    needed = {attack: _least_harmful_roll(attack, sorted(own), weakest_of_each) for attack, own in rolls.items()}
    for weapon, blows in weapons:
        if all(blow and blow[1] < needed[blow[0]] for blow in blows):
            attack, roll = max(filter(None, blows), key=lambda blow: (blow[0].scale == "md", blow[1]))
            weakest = targets[0][0]
            reason = f"Under {ruleset} its best roll, {roll:,} {DAMAGE_UNITS[attack.scale]}, does nothing"
            reason += f" even to {weakest.name}, with its {_toughness(weakest, ruleset)[2]}."
            yield Imbalance("harmless", weapon.id, weapon.name, reason, -roll, weakest.id)

    best = sorted(((attack, max(own)) for attack, own in rolls.items()), key=lambda blow: (blow[0].scale, -blow[1]))
    unharmed = {defense for defense in defenses if not any(defense.is_harmed_by(*blow) for blow in best)}
    for item, defense in targets:
        if defense in unharmed:
            (attack, roll), (_, size, figure) = best[0], _toughness(item, ruleset)
            reason = f"Under {ruleset} no weapon gets past its {figure}."
            reason += f" The best roll in the catalog is {roll:,} {DAMAGE_UNITS[attack.scale]}."
            yield Imbalance("invulnerable", item.id, item.name, reason, size)

"""Every weapon's modes against every target."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from mdcforge.analysis.odds import usual_defense
from mdcforge.analysis.stacks import strike_of
from mdcforge.derive.lookup import Records
from mdcforge.derive.records import D20Odds, OvertonOdds, Weapon
from mdcforge.mechanics.terms import Ruleset
from mdcforge.progress import progress


class Pairing(Struct):
    ruleset: Ruleset
    weapon: str
    weapon_name: str
    mode: str
    target: str
    target_name: str
    odds: D20Odds | OvertonOdds


def pairings(
    records: Records, weapons: Sequence[str], targets: Sequence[str], ruleset: Ruleset, npc: bool
) -> Iterator[Pairing]:
    """A mode whose damage is not wholly known, and a target that lacks the ruleset or a level, have no odds."""
    found = [(key, records.name(key), usual_defense(records, records[key], ruleset)) for key in targets]
    defenses = [(key, name, own) for key, name, own in found if own]
    for weapon in progress([records[key] for key in weapons], len(weapons), f"{ruleset} odds"):
        for mode in weapon.modes(ruleset) if isinstance(weapon, Weapon) else ():
            if strike := strike_of(mode):
                for key, name, own in defenses:
                    yield Pairing(ruleset, weapon.id, weapon.name, mode.name, key, name, own.against(strike, npc))

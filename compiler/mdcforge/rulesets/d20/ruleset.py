"""`d20` as a `Ruleset`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Annotated

from mdcforge.model.counts import Count
from mdcforge.model.fields import Field
from mdcforge.model.records import Gear
from mdcforge.rulesets.aims import OTHER_PARTS, TORSO, HitLocation
from mdcforge.rulesets.d20 import counts, fields, kept, lints, odds, sheet, stats  # noqa: F401
from mdcforge.rulesets.d20.fight import D20Fight
from mdcforge.rulesets.d20.notation import CALIBERS
from mdcforge.rulesets.protocol import RulesetBlock
from mdcforge.sections.ammunition import AMMUNITION
from mdcforge.sections.loadouts import LOADOUTS
from mdcforge.sections.protection import ARMOR, FORCEFIELDS, NATURAL, Protective
from mdcforge.sections.weapons import WEAPONS

_DECLARATION = Field("Stats under d20 Rifts.")
_BARRIER = RulesetBlock(Annotated[fields.D20ProtectionFields, _DECLARATION], stats.D20Protection)
_BLOCKS = {
    ARMOR.name: RulesetBlock(Annotated[fields.D20ArmorFields, _DECLARATION], stats.D20Protection),
    FORCEFIELDS.name: _BARRIER,
    NATURAL.name: _BARRIER,
    WEAPONS.name: RulesetBlock(Annotated[fields.D20WeaponFields, _DECLARATION], stats.D20Weapon),
    AMMUNITION.name: RulesetBlock(Annotated[fields.D20AmmunitionFields, _DECLARATION], stats.D20Weapon),
    LOADOUTS.name: RulesetBlock(None, stats.D20Ensemble),
}


class D20:
    name = fields.NAME
    title = sheet.TITLE
    short_title = "d20"
    blocks = _BLOCKS
    example_block = "{protection: …}"
    settings_field = None
    settings = None
    kept_settings = ()
    agreed_settings = ()
    calibers = CALIBERS
    sdc_per_mdc = None
    odds_type = odds.D20Odds
    kept_type = kept.KeptProtection
    dials = None
    has_called_shots = True
    has_damage_types = False

    shared_figures = staticmethod(stats.shared_figures)
    caliber = staticmethod(stats.caliber)
    derive = staticmethod(stats.derive)
    sheet_block = staticmethod(sheet.sheet_block)
    weapon_rows = staticmethod(sheet.weapon_rows)
    rules_block = staticmethod(sheet.rules_block)
    columns = staticmethod(sheet.columns)
    front_matter = staticmethod(sheet.front_matter)
    wear_boxes = staticmethod(sheet.wear_boxes)
    defense = staticmethod(odds.defense)
    odds_report = staticmethod(odds.report)
    keep = staticmethod(kept.keep)
    toughness = staticmethod(counts.toughness)

    def configured(self, given: Mapping[str, object]) -> "D20":
        return self

    def locations(self, item: Protective) -> Sequence[HitLocation]:
        return ()

    def forget_odds(self) -> None:
        odds.forget()

    def fight(self, worn: Sequence[Protective], npc: bool) -> D20Fight:
        return D20Fight(worn)

    def layer_positions(self, worn: Sequence[Protective]) -> Iterator[int]:
        for aim in (TORSO, *OTHER_PARTS):
            yield from stats.layer_positions(worn, aim)
        _, in_csm = stats.ensemble_coverage(worn)
        yield from in_csm

    def helps_without_being_a_layer(self, item: Protective) -> bool:
        own = stats.protection_of(item)
        return own is not None and own.db > 0

    def counter(self, gear: Sequence[Gear]) -> Callable[[Gear], Iterable[Count] | None]:
        return counts.counts

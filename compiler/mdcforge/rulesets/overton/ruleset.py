"""`overton` as a `Ruleset`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from msgspec import Struct

from mdcforge.model.entries import Entry
from mdcforge.model.fields import Field
from mdcforge.model.records import Book, Gear, Record
from mdcforge.model.sheet import Block
from mdcforge.rulesets.aims import OTHER_PARTS, TORSO, Aim, HitLocation
from mdcforge.rulesets.attacks import Attack
from mdcforge.rulesets.mode_sheets import OwnRows
from mdcforge.rulesets.overton import counts, fields, kept, lints, odds, pools, sheet, stats, weapon_lints  # noqa: F401
from mdcforge.rulesets.overton.fight import OvertonFight
from mdcforge.rulesets.overton.settings import SettingsField, settings_from
from mdcforge.rulesets.protocol import OddsReport, RulesetBlock
from mdcforge.sections.ammunition import AMMUNITION
from mdcforge.sections.loadouts import LOADOUTS, LoadoutEntry, worn_by
from mdcforge.sections.manufacturers import MANUFACTURERS, ManufacturerEntry
from mdcforge.sections.protection import PROTECTIVE_SECTIONS, Protective, ProtectiveEntry
from mdcforge.sections.weapons import WEAPONS, Armament, ArmamentEntry, Mode

_DECLARATION = Field("Stats under Pete Overton's armor penetration.")
_PROTECTION = RulesetBlock(Annotated[fields.OvertonProtectionFields, _DECLARATION], stats.OvertonProtection)
_BLOCKS = {
    **dict.fromkeys(PROTECTIVE_SECTIONS, _PROTECTION),
    WEAPONS.name: RulesetBlock(Annotated[fields.OvertonWeaponFields, _DECLARATION], stats.OvertonWeapon),
    AMMUNITION.name: RulesetBlock(Annotated[fields.OvertonAmmunitionFields, _DECLARATION], stats.OvertonWeapon),
    LOADOUTS.name: RulesetBlock(None, stats.OvertonEnsemble),
    MANUFACTURERS.name: RulesetBlock(
        Annotated[fields.OvertonMakerFields, Field("What this maker's gear has unless it says otherwise.")],
        stats.MakerRating,
    ),
}


class Overton:
    name = fields.NAME
    title = sheet.TITLE
    short_title = "Overton"
    blocks = _BLOCKS
    example_block = "{mdc: …}"
    settings_field = SettingsField
    kept_settings = ("dr",)
    agreed_settings = ("ratio", "spillage", "ap_spillage")
    calibers = ()
    odds_type = odds.OvertonOdds
    kept_type = kept.KeptProtection
    has_called_shots = False
    has_damage_types = True

    columns = staticmethod(sheet.columns)
    front_matter = staticmethod(sheet.front_matter)
    keep = staticmethod(kept.keep)
    toughness = staticmethod(counts.toughness)

    def __init__(self, given: Mapping[str, object] | None = None) -> None:
        self.settings = settings_from(given or {})
        self.sdc_per_mdc = self.settings.ratio
        self.dials = self.settings.dials

    def configured(self, given: Mapping[str, object]) -> "Overton":
        return Overton(given)

    def derive(self, entry: Entry, book: Book) -> Struct | None:
        if isinstance(entry, ProtectiveEntry):
            return stats.derive_protection(entry, book, self.settings.dr)
        if isinstance(entry, ArmamentEntry):
            return stats.derive_weapon(entry, self.settings.ap_classes, book.nameable)
        if isinstance(entry, LoadoutEntry):
            return pools.ensemble(worn_by(book, entry.id), self.dials)
        if isinstance(entry, ManufacturerEntry):
            return stats.derive_maker(entry)
        return None

    def shared_figures(self, entry: Entry) -> Mapping[str, object]:
        if isinstance(entry, ProtectiveEntry):
            return {"level": fields.level_of(entry)}
        return {}

    def locations(self, item: Protective) -> Sequence[HitLocation]:
        own = stats.protection_of(item)
        if own is None:
            return ()
        return own.locations

    def caliber(self, entry: Entry) -> None:
        return None

    def sheet_block(self, record: Record, book: Book) -> Block | None:
        return sheet.sheet_block(record, book, self.dials)

    def weapon_rows(self, weapon: Armament, book: Book) -> OwnRows:
        return sheet.weapon_rows(weapon, book)

    def rules_block(self) -> Block:
        return sheet.rules_block(self.settings)

    def wear_boxes(self, record: Record) -> int:
        return 0

    def defense(self, worn: Sequence[Protective], aim: Aim) -> odds.OvertonDefense | None:
        return odds.defense(worn, aim, self.dials)

    def odds_report(
        self, worn: Sequence[Protective], aim: Aim, mode: Mode | None, attack: Attack, npc: bool
    ) -> OddsReport:
        return odds.report(worn, aim, attack, self.dials, npc)

    def forget_odds(self) -> None:
        odds.forget()

    def fight(self, worn: Sequence[Protective], npc: bool) -> OvertonFight:
        return OvertonFight(worn, self.dials, npc)

    def layer_positions(self, worn: Sequence[Protective]) -> Iterator[int]:
        for aim in (TORSO, *OTHER_PARTS):
            yield from pools.layer_positions(worn, self.dials, aim)

    def helps_without_being_a_layer(self, item: Protective) -> bool:
        return False

    def counter(self, gear: Sequence[Gear]) -> counts.Counter:
        return counts.Counter(gear, self.dials)

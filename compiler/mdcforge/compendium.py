"""The catalog as every target reads it: records with their odds, and what each record depends on."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from mdcforge.analysis.odds import Defense, usual_defense
from mdcforge.analysis.stacks import TARGET_SECTIONS, Strike, strike_of
from mdcforge.cache import key_of
from mdcforge.derive.lookup import Records
from mdcforge.derive.records import Gear, Matchup, Mode, Record, Weapon
from mdcforge.mechanics.terms import Ruleset
from mdcforge.model.entries import SECTIONS, Section
from mdcforge.words import fold


def _strikes(weapon: Weapon, ruleset: Ruleset, only: str = "") -> list[tuple[Mode, Strike]]:
    modes = [mode for mode in weapon.modes(ruleset) if not only or fold(mode.name) == fold(only)]
    return [(mode, strike) for mode in modes if (strike := strike_of(mode))]


class Compendium(Records):
    def __reduce__(self) -> tuple[Any, ...]:
        return Compendium, (self.catalog,)

    @cached_property
    def ids(self) -> list[str]:
        """Every published id, in the order of their names, so that moving an entry changes no output."""
        entries = self.catalog.entries
        return sorted(entries, key=lambda key: (entries[key].name.casefold(), key))

    @cached_property
    def sections(self) -> dict[Section, list[str]]:
        """The ids of each section that has any."""
        sections: dict[Section, list[str]] = {section: [] for section in SECTIONS}
        entries = self.catalog.entries
        for entry_id in self.ids:
            sections[entries[entry_id].section].append(entry_id)
        return {section: ids for section, ids in sections.items() if ids}

    @cached_property
    def offshoots(self) -> dict[str, list[str]]:
        """For a manufacturer its products, and for any other entry its variants."""
        found: dict[str, list[str]] = defaultdict(list)
        entries = self.catalog.entries
        for entry_id in self.ids:
            fields = entries[entry_id].fields
            if "maker" in fields:
                found[fields["maker"]].append(entry_id)
            if "extends" in fields and entries[entry_id].section != "manufacturers":
                found[fields["extends"]].append(entry_id)
        return dict(found)

    @cached_property
    def _reference_strikes(self) -> dict[Ruleset, list[tuple[str, Mode, Strike]]]:
        named = [(self[text.partition(":")[0]], text.partition(":")[2]) for text in self.settings.reference]
        return {
            ruleset: [
                (weapon.id, mode, strike)
                for weapon, only in named
                if isinstance(weapon, Weapon)
                for mode, strike in _strikes(weapon, ruleset, only)
            ]
            for ruleset in self.settings.rulesets
        }

    @cached_property
    def _reference_defenses(self) -> dict[Ruleset, list[tuple[str, Defense]]]:
        entries = self.catalog.entries
        ids = [key for key in self.settings.reference if key in entries and entries[key].section in TARGET_SECTIONS]
        return {
            ruleset: [(key, defense) for key in ids if (defense := usual_defense(self, key, ruleset))]
            for ruleset in self.settings.rulesets
        }

    def _matchups(self, record: Gear, ruleset: Ruleset) -> list[Matchup]:
        if isinstance(record, Weapon):
            defenses = self._reference_defenses[ruleset]
            return [
                Matchup(record.id, mode.name, target, defense.against(strike))
                for mode, strike in (_strikes(record, ruleset) if defenses else ())
                for target, defense in defenses
            ]
        strikes = self._reference_strikes[ruleset]
        own = usual_defense(self, record.id, ruleset) if strikes else None
        return [Matchup(weapon, mode.name, record.id, own.against(strike)) for weapon, mode, strike in strikes if own]

    def record(self, entry_id: str) -> Record:
        """The entry's record, with its odds against the `reference` entries."""
        record = self[entry_id]
        if not self.settings.reference or not isinstance(record, Gear):
            return record
        return replace(record, odds=[m for ruleset in self.settings.rulesets for m in self._matchups(record, ruleset)])

    @cached_property
    def keys(self) -> dict[str, bytes]:
        """For each id, a key that changes with anything that its record or its sheet shows."""
        entries = self.catalog.entries
        own = {key: key_of(key, entry.section, entry.fields) for key, entry in entries.items()}
        # A maker's DR rating reaches through gear to whatever wears it.
        whole = {key: own[key] + own.get(entry.fields.get("maker", ""), b"") for key, entry in entries.items()}

        def with_references(key: str) -> bytes:
            return b"".join([own[key], *[whole.get(other, b"-") for other in entries[key].references()]])

        def listed(key: str) -> list[tuple[str, str, str]]:
            return [(other, entries[other].section, entries[other].name) for other in self.offshoots.get(key, ())]

        shared = key_of(self.settings, [with_references(text.partition(":")[0]) for text in self.settings.reference])
        return {
            key: key_of(shared, with_references(key), listed(key) if key in self.offshoots else 0) for key in self.ids
        }

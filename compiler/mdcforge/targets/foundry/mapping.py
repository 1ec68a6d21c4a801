"""How an entry becomes a game system's Items and Actor: a template that calls `item`, `actor` and `report`."""

import re
from functools import cache, partial

from mdcforge.compendium.compendium import Compendium
from mdcforge.model.records import Record
from mdcforge.notation.payload import count_of_shots
from mdcforge.play.balance.kinds import only_ever_mounted
from mdcforge.rulesets.mode_sheets import formula
from mdcforge.sections.ammunition import AMMUNITION
from mdcforge.sections.gear import GEAR
from mdcforge.sections.loadouts import Loadout, worn_by
from mdcforge.sections.reach import Reach, reach_of
from mdcforge.sections.weapons import Armament, Mode
from mdcforge.support.diagnostics import Rejected
from mdcforge.targets.foundry.handling import burst_of, rounds_of
from mdcforge.targets.foundry.homes import picture_of
from mdcforge.targets.foundry.mapped import Mapped, keyed
from mdcforge.targets.foundry.rolls import attacks_of
from mdcforge.targets.foundry.systems import mapping_name
from mdcforge.targets.markup.jinja import Renderer
from mdcforge.targets.markup.templates import Templates

_OPTIONAL_SECTIONS = (AMMUNITION.name, GEAR.name)
_NAMES_OPTIONAL_SECTION = rf"""["']{AMMUNITION.name}["']"""
_PROTECTIVE_TYPE = "(?i)armou?r|protect"


def _reach(record: Record, mode: Mode) -> Reach | None:
    if isinstance(record, Armament):
        return reach_of(record, mode)
    return None


class Mappings:
    def __init__(self, compendium: Compendium, templates: Templates) -> None:
        self._compendium = compendium
        self._templates = templates
        self._mounted = only_ever_mounted(compendium.entries)
        self._provides_for_optional_sections = cache(self._names_optional_section)
        self._renderer = Renderer(
            templates,
            str,
            formula=formula,
            shots=count_of_shots,
            rounds=rounds_of,
            attacks=attacks_of,
            picture=partial(picture_of, compendium.catalog),
            keyed=keyed,
        )

    def compile(self, system: str) -> None:
        self._renderer.compile(mapping_name(system))

    def apply(self, system: str, record: Record, **given: object) -> Mapped:
        if record.section not in _OPTIONAL_SECTIONS or self._provides_for_optional_sections(system):
            return self._run(system, record, given)
        # A mapping's last branch often takes all that is left for protection.
        unprovided = Mapped(self._compendium, system, record)
        unprovided.report(f"the mapping has no branch for {record.section}")
        try:
            mapped = self._run(system, record, given)
        except Rejected:
            return unprovided
        if any(re.search(_PROTECTIVE_TYPE, item.type) for item in mapped.items.values()):
            return unprovided
        return mapped

    def _names_optional_section(self, system: str) -> bool:
        return re.search(_NAMES_OPTIONAL_SECTION, self._templates.text(mapping_name(system))) is not None

    def _run(self, system: str, record: Record, given: dict[str, object]) -> Mapped:
        mapped = Mapped(self._compendium, system, record)
        worn = []
        if isinstance(record, Loadout):
            worn = worn_by(self._compendium, record.id)
        self._renderer.render(
            mapping_name(system),
            entry=record,
            modes=mapped.modes,
            worn=worn,
            is_mounted=record.id in self._mounted,
            reach=partial(_reach, record),
            burst=partial(burst_of, modes=mapped.modes),
            **mapped.functions(),
            **given,
        )
        if not mapped.items and not mapped.actor and not mapped.reports:
            mapped.report("the mapping makes no Item")
        return mapped

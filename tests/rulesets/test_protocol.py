"""What mypy catches for whoever adds a section or a ruleset."""

import pytest

from driver import REPOSITORY

MISTAKES = """
from mdcforge.rulesets.protocol import Ruleset
from mdcforge.sections.protection import ArmorEntry, Protective
from mdcforge.sections.section import Section


class Bare:
    name = "bare"


rulesets: list[Ruleset] = [Bare()]
section = Section(name="tools", title="Tools", description="", entry=ArmorEntry, record=Protective, kind=str)


def reach(armor: ArmorEntry) -> object:
    return armor.fields["range"]
"""


def test_an_incomplete_registry_entry_and_a_field_of_another_section_are_type_errors(tmp_path, monkeypatch):
    api = pytest.importorskip("mypy.api")
    monkeypatch.setenv("MYPYPATH", str(REPOSITORY / "compiler"))
    monkeypatch.chdir(tmp_path)
    report, _, _ = api.run(["--follow-imports=silent", "-c", MISTAKES])
    assert 'expected "Ruleset"' in report
    assert 'Missing named argument "one_of"' in report
    assert 'TypedDict "ArmorFields" has no key "range"' in report


def test_odds_are_the_same_once_the_rulesets_have_forgotten_them(worked, monkeypatch):
    entries = worked.compiled()
    sections = ("weapons", "armor")
    named = [next(key for key, entry in entries.items() if entry["section"] == section) for section in sections]
    worked.settings(f"reference: [{', '.join(named)}]")
    remembered = worked.compiled()
    assert any(entry.get("odds") for entry in remembered.values())
    monkeypatch.setattr("mdcforge.compendium.compendium._MOST_ENTRIES_WITH_ODDS_REMEMBERED", 0)
    monkeypatch.setenv("MDCFORGE_CACHE_DIR", str(worked.root / "other cache"))
    assert worked.compiled() == remembered

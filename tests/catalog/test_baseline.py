"""A check that skips settled entries must say all that a whole one says."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mdcforge.catalog.check import check_catalog
from mdcforge.support.cache import Cache

# Each entry has a file of its own, so that an edit reaches the others only through what they name.
ENTRIES = {
    "works": [
        "manufacturers: {works: {name: Works, overton: {dr: 8}}}",
        "manufacturers: {works: {name: Works, abstract: yes}}",
        "gear: {works: {name: Works}}",
        "",
    ],
    "base": [
        "armor: {base: {name: Base, maker: works, d20: {protection: 15/5 (9), csm: -4}, overton: {mdc: 40}}}",
        "armor: {base: {name: Base, d20: {protection: 15/5 (9), csm: -4}}}",
        "armor: {base: {name: Base, covers: [head], overton: {mdc: 40}}}",
        "armor: {base: {name: Base, overton: {mdc: lots}}}",
        "armor: {base: {name: Base, weight: 10 lbs (90 kg), overton: {mdc: 40}, allow: [unit-mismatch]}}",
    ],
    "suit": ["armor: {suit: {name: Suit, extends: base}}", "armor: {suit: {extends: base, mounts: [rack]}}"],
    "ward": ["forcefields: {ward: {name: Ward, d20: {protection: 15/5 (9)}, overton: {mdc: 9}}}"],
    "dart": [
        "ammunition: {dart: {name: Dart, damage: 1D4x10 M.D.}}",
        "ammunition: {dart: {name: Dart, damage: 1D4x10 M.D., uses: 9}}",
        "ammunition: {dart: {name: Dart, overton: {damage: 1D4x10 M.D.}}}",
        "ammunition: {dart: {name: Dart, damage: 1D4x10 M.D., formerly: [single]}}",
        "",
    ],
    "rack": [
        "weapons: {rack: {name: Rack, modes: {single: 1D6 M.D.}, payload: 4, loads: [dart]}}",
        "weapons: {rack: {name: Rack, rulesets: [d20], loads: [dart]}}",
        "weapons: {rack: {name: Rack, loads: [shell]}}",
        "weapons: {rack: {name: Missile Rack, damage: varies}}",
    ],
    "pod": ["weapons: {pod: {name: Pod, extends: rack}}", "weapons: {pod: {name: Missile Pod, damage: varies}}"],
    "kit": [
        "loadouts: {kit: {name: Kit, wears: [suit, ward], carries: [pod, dart x2]}}",
        "loadouts: {kit: {name: Kit, wears: [book/suit], carries: [shell]}}",
        "loadouts: {kit: {name: Kit, wears: [suit], description: '[a](entry:shell) [b](entry:works)'}}",
    ],
    "shell": ["", "ammunition: {shell: {name: Shell, damage: 2D4 M.D.}}"],
    "../core/gear": [
        "ammunition: {shell: {name: Shell, damage: 2D6 M.D.}}",
        "ammunition: {shell: {name: Shell, damage: 2D6 M.D., uses: 9}}",
        "gear: {shell: {name: Shell}}",
    ],
}
SETTINGS = ["requires: [../core]", "", "rulesets: [d20]", "requires: [../core]\nlint: {incomplete-loadout: off}"]
EDITS = [(name, text) for name, texts in {**ENTRIES, "supplement": SETTINGS}.items() for text in texts]


def edit(project, name, text):
    if name == "supplement":
        project.settings(text)
    else:
        project.write(f"catalog/{name}.yaml", text)


def lay_out(project):
    project.write("core/supplement.yaml", "id: core\ntitle: Core\nversion: 1\n")
    project.settings(SETTINGS[0])
    for name, texts in ENTRIES.items():
        edit(project, name, texts[0])


def checked_alike(project):
    root = project.root / "catalog"
    cached = check_catalog(root, Cache.of(root))
    cold = check_catalog(root, Cache())
    assert cached.diagnostics == cold.diagnostics
    assert cached.catalog.entries == cold.catalog.entries
    assert cached.context.warned == cold.context.warned
    return cached


@pytest.mark.parametrize(("name", "text"), EDITS)
def test_one_edit_and_its_undoing(project, name, text):
    lay_out(project)
    assert checked_alike(project).diagnostics == []
    edit(project, name, text)
    checked_alike(project)
    lay_out(project)
    assert checked_alike(project).diagnostics == []


@settings(max_examples=40)
@given(edits=st.lists(st.sampled_from(EDITS), min_size=3, max_size=8))
def test_any_run_of_edits(project, edits):
    lay_out(project)
    for name, text in edits:
        edit(project, name, text)
        checked_alike(project)


def test_an_edit_opens_only_the_entries_that_it_reaches(project):
    lay_out(project)
    assert len(checked_alike(project).context.open_entries) == 8
    assert not checked_alike(project).context.open_entries
    project.replace("catalog/works.yaml", "8", "9")
    assert set(checked_alike(project).context.open_entries) == {"works", "base", "suit", "kit"}

"""Lints of supplement.yaml, and of the names of lints wherever they are written."""

from mdcforge.catalog.lints.running import Context, whole_catalog
from mdcforge.model.entries import Entry
from mdcforge.model.lints import LINTS, Problem, Problems
from mdcforge.rulesets import RULESETS
from mdcforge.sections.ammunition import all_modes
from mdcforge.sections.weapons import WeaponEntry
from mdcforge.support.diagnostics import DataPath
from mdcforge.support.invocation import typable
from mdcforge.support.words import fold, quoted, suggestion

# Each suggestion compares a word with every mode.
_MOST_SUGGESTIONS = 10


def _unwaivable(name: str, path: DataPath, entry: Entry | None) -> Problems:
    waivable = [lint.name for lint in LINTS.values() if lint.severity != "error"]
    if name not in waivable:
        message = f"no rule is named {quoted(name)}"
        if name in LINTS:
            message = f"`{name}` is an error, which cannot be waived"
        help = suggestion(name, waivable, typable("`mdcforge explain` lists the rules"))
        yield Problem(message, help, path, entry, on_key=entry is None)


@whole_catalog("unknown-reference", "error")
def unknown_lint(context: Context) -> Problems:
    for name in context.settings.lint:
        yield from _unwaivable(name, ("lint", name), None)
    for entry in context.open_authored.values():
        if "allow" in entry.fields:
            for position, name in enumerate(entry.fields["allow"]):
                yield from _unwaivable(name, ("allow", position), entry)


def _modes_by_fold(entry: Entry, context: Context) -> dict[str, str]:
    if not isinstance(entry, WeaponEntry):
        return {}
    names = [name for ruleset in RULESETS for name in all_modes(entry, ruleset, context.records.nameable)]
    return {fold(name): name for name in names}


@whole_catalog("unknown-reference", "error")
def unknown_reference_mode(context: Context) -> Problems:
    modes_of: dict[str, dict[str, str]] = {}
    suggestions_left = _MOST_SUGGESTIONS
    for (entry_id, mode), position in context.settings.reference.items():
        entry = context.records.nameable.get(entry_id)
        if not mode or entry is None or entry.rejected:
            continue
        # Its modes are not all known, and another lint says why.
        if isinstance(entry, WeaponEntry) and any(key not in context.records.nameable for key in entry.loads):
            continue
        if entry_id not in modes_of:
            modes_of[entry_id] = _modes_by_fold(entry, context)
        modes = modes_of[entry_id]
        if fold(mode) in modes:
            continue
        help = "remove the mode"
        if modes and suggestions_left:
            suggestions_left -= 1
            help = suggestion(mode, modes.values())
        yield Problem(f"`{entry_id}` has no mode {quoted(mode)}", help, ("reference", position))

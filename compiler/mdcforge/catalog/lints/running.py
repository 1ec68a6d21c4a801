"""Running every check on a catalog, and placing what each finds."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property

from mdcforge.catalog.catalog import Catalog, Warned
from mdcforge.catalog.chapters.taking import Taking
from mdcforge.catalog.derivation import Records
from mdcforge.catalog.inherit.chains import lineage, origin
from mdcforge.catalog.mentions import Reference, references_in_settings, references_of
from mdcforge.catalog.naming import Names, book_of, id_at_home
from mdcforge.catalog.pictures.verdict import Verdict
from mdcforge.catalog.settings import Settings
from mdcforge.model.entries import Entry
from mdcforge.model.lints import ENTRY_CHECKS, LINTS, RULESET_CHECKS, Check, Problem, document
from mdcforge.sections.loadouts import LoadoutEntry, worn_by
from mdcforge.sections.protection import Protective, ProtectiveEntry
from mdcforge.support.diagnostics import Finding, Place, Severity


class Context:
    """What a check of the whole catalog may look at."""

    def __init__(
        self,
        catalog: Catalog,
        authored: dict[str, Entry],
        resolved: dict[str, Entry],
        possible_ids: set[str] | None,
        pictures: dict[str, Verdict],
        names: Names,
        all_authored: dict[str, Entry],
        foreign_resolved: dict[str, Entry],
        open_ids: set[str],
    ) -> None:
        self.catalog = catalog
        self.settings = catalog.settings
        self.records = Records(catalog)
        self.authored = authored
        """This catalog's entries as they are written, abstract ones too."""
        self.all_authored = all_authored
        """With those of the required books. Look an id up here."""
        self.foreign_resolved = foreign_resolved
        """The entries of the required books with what they inherit, abstract ones too."""
        self.names = names
        self.possible_ids = possible_ids
        """Ids that an unreadable file may define; None if it could define any."""
        self.unsound: set[str] = {entry.id for entry in resolved.values() if entry.rejected}
        """Entries with an error, which cannot be derived."""
        self.pictures = pictures
        self.warned: set[Warned] = set()
        self.inherited_findings: list[tuple[Entry, Finding]] = []
        """Findings that are placed in a base, each with the variant in which it was found."""
        self.open_authored = authored
        self.open_entries = catalog.entries
        """These two lack what is settled. They serve a check that looks only at an entry and those that it names."""
        if len(open_ids) < len(authored) and not self.unsound:
            self.open_authored = {key: entry for key, entry in authored.items() if key in open_ids}
            self.open_entries = {key: resolved[key] for key in self.open_authored if key in catalog.entries}

    @cached_property
    def open_references(self) -> list[Reference]:
        return [reference for entry in self.open_authored.values() for reference in references_of(entry)]

    @cached_property
    def stray_references(self) -> list[Reference]:
        """Those that lead to no published entry of a fitting section."""
        stray = []
        for reference in self._references():
            target = self.records.nameable.get(reference.id)
            if target is None or target.section not in reference.sections:
                stray.append(reference)
        return stray

    def tidy(self) -> None:
        """Once the checks have run, free what only they had a use for."""
        self.records = Records(self.catalog)
        for name in ("open_references", "taking"):
            vars(self).pop(name, None)

    def _references(self) -> Iterator[Reference]:
        yield from self.open_references
        yield from references_in_settings(self.settings)
        for chapter in self.catalog.chapters:
            yield from chapter.references()

    @cached_property
    def taking(self) -> Taking:
        return Taking(self.catalog.chapters, self.catalog.entries)


LoadoutCheck = Callable[[list[Protective], Settings], Iterable[Problem]]
CatalogCheck = Callable[[Context], Iterable[Problem]]
ProblemsByLint = Iterator[tuple[str, Problem]]
"""Each problem with the name of its lint."""

_LOADOUT_CHECKS: list[Check] = []
_CATALOG_CHECKS: list[Check] = []


def each_loadout(name: str, severity: Severity) -> Callable[[LoadoutCheck], LoadoutCheck]:
    """For a check that is given the records of what a loadout wears."""

    def register(check: LoadoutCheck) -> LoadoutCheck:
        _LOADOUT_CHECKS.append(Check(document(name, severity, check.__doc__), check))
        return check

    return register


def whole_catalog(name: str, severity: Severity) -> Callable[[CatalogCheck], CatalogCheck]:
    def register(check: CatalogCheck) -> CatalogCheck:
        _CATALOG_CHECKS.append(Check(document(name, severity, check.__doc__), check))
        return check

    return register


@cache
def _checks_for(kind: type) -> list[Check]:
    return [check for check in ENTRY_CHECKS if issubclass(kind, check.entries)]


def passes_alone(entry: Entry) -> bool:
    """Whether it inherits nothing and passes every `each_entry` check, which no other file can then change."""
    if "extends" in entry.fields or entry.rejected:
        return False
    for check in _checks_for(type(entry)):
        for _ in check.run(entry):
            return False
    return True


def _wanted(checks: list[Check], settings: Settings, errors: bool) -> list[Check]:
    """Those that raise errors, or else those that raise anything less and are not switched off."""
    wanted = []
    for check in checks:
        is_error = LINTS[check.lint].severity == "error"
        is_on = is_error or settings.lint.get(check.lint) != "off"
        if is_error == errors and is_on and check.ruleset in (None, *settings.rulesets):
            wanted.append(check)
    return wanted


def _in_entries(context: Context, errors: bool) -> ProblemsByLint:
    wanted: dict[str, list[Check]] = {}
    for entry in context.open_entries.values():
        if entry.is_clean:
            continue
        if entry.section not in wanted:
            wanted[entry.section] = _wanted(_checks_for(type(entry)), context.settings, errors)
        for check in wanted[entry.section]:
            for problem in check.run(entry):
                yield check.lint, problem._replace(entry=entry)


def _is_sound(loadout: LoadoutEntry, context: Context) -> bool:
    """Whether nothing that it wears has an error."""
    for item_id in loadout.fields.get("wears", ()):
        if not isinstance(context.records.nameable.get(item_id), ProtectiveEntry) or item_id in context.unsound:
            return False
    return not loadout.has_fault_at("wears")


def _in_loadouts(context: Context, errors: bool) -> ProblemsByLint:
    wanted = _wanted(_LOADOUT_CHECKS, context.settings, errors)
    if not wanted:
        return
    for entry in context.open_entries.values():
        if isinstance(entry, LoadoutEntry) and _is_sound(entry, context):
            worn = worn_by(context.records, entry.id)
            for check in wanted:
                for problem in check.run(worn, context.settings):
                    yield check.lint, problem._replace(entry=entry)


def _problems(context: Context, errors: bool) -> ProblemsByLint:
    settings = context.settings
    yield from _in_entries(context, errors)
    yield from _in_loadouts(context, errors)
    for check in _wanted(_CATALOG_CHECKS, settings, errors):
        for problem in check.run(context):
            yield check.lint, problem
    for check in _wanted(RULESET_CHECKS, settings, errors):
        for problem in check.run(settings.rulesets[str(check.ruleset)].settings, context.catalog.entries):
            yield check.lint, problem


def _source_of(lint: str, problem: Problem, entry: Entry, context: Context) -> Entry:
    """The entry whose text is at fault."""
    # A missing field, or a clash with another entry, is the entry's own whatever it inherits.
    if problem.earlier or lint == "missing-field":
        return entry
    return origin(entry.id, problem.path, context.all_authored)


def _is_in_base_too(lint: str, problem: Problem, base: Entry, context: Context) -> bool:
    book = context.catalog.books[book_of(base.id)]
    if (lint, id_at_home(base.id), problem.path) in book.warned or book.settings.lint.get(lint) == "off":
        return True
    # Its own book has not checked an abstract base, nor any under a ruleset that it does not show.
    checks = [check for check in _checks_for(type(base)) if check.lint == lint]
    return any(found.path == problem.path for check in checks for found in check.run(base))


def _from_another_book(lint: str, problem: Problem, entry: Entry, context: Context) -> Finding | None:
    """For a field that a required book wrote. A warning that is no fault of the variant is left to that book."""
    heir = lineage(entry.id, context.authored)[-1]
    base = context.foreign_resolved[heir.fields["extends"]]
    if LINTS[lint].severity != "error" and _is_in_base_too(lint, problem, base, context):
        return None
    message = f"{problem.message} (in `{entry.id}`, which inherits it from `{base.id}`)"
    return Finding(lint, message, problem.help, entry.place("extends"))


def run_checks(context: Context) -> list[Finding]:
    """Every finding, each reported once, where the field at fault is written."""
    found: dict[tuple[Place, str], Finding] = {}
    for errors in (True, False):
        for lint, problem in _problems(context, errors):
            entry = problem.entry
            message = problem.message
            if entry is None:
                place = context.catalog.settings_place(*problem.path, on_key=problem.on_key)
                found[place, message] = Finding(lint, message, problem.help, place, problem.earlier)
                continue
            if errors:
                context.unsound.add(entry.id)
            else:
                context.warned.add((lint, entry.id, problem.path))
                if entry.allows(lint):
                    continue
            source = _source_of(lint, problem, entry, context)
            if source.id in context.foreign_resolved:
                finding = _from_another_book(lint, problem, entry, context)
                if finding:
                    found[finding.place, message] = finding
                continue
            place = source.place(*problem.path, on_key=problem.on_key)
            if source.id == entry.id:
                found[place, message] = Finding(lint, message, problem.help, place, problem.earlier)
            else:
                inherited = Finding(lint, f"{message} (in `{entry.id}`, which inherits it)", problem.help, place)
                found.setdefault((place, message), inherited)
                context.inherited_findings.append((entry, inherited))
    return list(found.values())

"""From a catalog's folder to its entries and diagnostics: read, inherit, check, locate."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct

from mdcforge.catalog.baseline import Baseline
from mdcforge.catalog.catalog import Catalog, OtherBook, picture_folder
from mdcforge.catalog.chapters.linking import ChapterLinker
from mdcforge.catalog.chapters.reading import read_chapters
from mdcforge.catalog.file_contents import FileContents
from mdcforge.catalog.folder import SETTINGS_FILE, Sources
from mdcforge.catalog.inherit.chains import resolve
from mdcforge.catalog.lending import Loan, inherited_defaults, lend, resolved_in
from mdcforge.catalog.linking import linked, linked_settings
from mdcforge.catalog.lints import LINTS
from mdcforge.catalog.lints.running import Context, run_checks
from mdcforge.catalog.mentions import ImageUse, find_image_uses
from mdcforge.catalog.naming import Names
from mdcforge.catalog.pictures.judging import judge_pictures
from mdcforge.catalog.pictures.paths import PictureFinder
from mdcforge.catalog.reading import seconds_to_parse
from mdcforge.catalog.settings import Settings
from mdcforge.catalog.shelf import Disk, Shelf, Volume
from mdcforge.catalog.skipping import Selection
from mdcforge.model.entries import Entry
from mdcforge.support.cache import Cache, key_of
from mdcforge.support.diagnostics import Diagnostic, Finding, Place, Rejected, Severity, Span, must_fail
from mdcforge.support.invocation import typable
from mdcforge.support.listings import Listings
from mdcforge.support.workers import run_jobs


class Checked(Struct):
    catalog: Catalog
    diagnostics: list[Diagnostic]
    sources: Sources
    shown_root: str
    authored: dict[str, Entry]
    """Every entry as it is written, abstract ones too."""
    context: Context
    findings: list[Finding]
    """Those in this catalog's own files."""
    required_folders: set[Path] = set()
    """All that `requires` names at any remove, whether they hold a catalog or not."""
    has_errors_elsewhere: bool = False
    """Whether a required book has errors."""

    def valid_catalog(self, strict: bool = False) -> Catalog:
        if must_fail(self.diagnostics, strict):
            raise Rejected(self.diagnostics)
        return self.catalog

    def located(self, findings: list[Finding], cache: Cache, stage: str = "locating") -> list[Diagnostic]:
        """Findings at the levels that the supplement sets, in the order of their files and lines."""
        spans = _locate(findings, self.sources, cache, stage)
        mended_lines = {(f.place.file, spans[f.place].line) for f in findings if f.rule == "yaml-syntax"}
        diagnostics = []
        for finding in findings:
            severity = severity_of(finding.rule, self.catalog.settings)
            span = spans[finding.place]
            echoes_syntax = finding.rule != "yaml-syntax" and (finding.place.file, span.line) in mended_lines
            if severity is None or echoes_syntax:
                continue
            message = finding.message
            if finding.earlier:
                message += f" (first at {self.shown_root}{finding.earlier.file}:{spans[finding.earlier].line})"
            file = self.shown_root + finding.place.file
            diagnostics.append(Diagnostic(finding.rule, severity, file, span, message, finding.help))
        return sorted(dict.fromkeys(diagnostics), key=lambda each: (each.file, each.span.line, each.span.column))


def severity_of(rule: str, settings: Settings) -> Severity | None:
    usual = LINTS[rule].severity
    if usual == "error":
        return usual
    level = settings.lint.get(rule, usual)
    if level == "off":
        return None
    return level


def shown_path(path: Path) -> str:
    """A path as the user would type it here."""
    absolute = Path(os.path.abspath(path))
    if absolute.is_relative_to(Path.cwd()):
        return absolute.relative_to(Path.cwd()).as_posix()
    return path.as_posix()


def _locate_job(job: tuple[str, bytes, list[Place]]) -> list[Span]:
    from mdcforge.catalog.yaml.documents import locate

    return locate(*job)


def _locate(findings: list[Finding], sources: Sources, cache: Cache, stage: str) -> dict[Place, Span]:
    spans: dict[Place, Span] = {}
    wanted: dict[str, list[Place]] = defaultdict(list)
    for place in dict.fromkeys(place for finding in findings for place in (finding.place, finding.earlier) if place):
        if place.span or place.file not in sources.files:
            spans[place] = place.span or Span()
        else:
            wanted[place.file].append(place)
    if wanted:
        jobs = [(file, sources.files[file], places) for file, places in wanted.items()]
        found = run_jobs(stage, _locate_job, {key_of(job): job for job in jobs}, list[Span], cache, seconds_to_parse)
        for places, file_spans in zip(wanted.values(), found, strict=True):
            spans.update(zip(places, file_spans, strict=True))
    return spans


def _by_id(files: Iterable[FileContents], findings: list[Finding]) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for contents in files:
        for entry in contents.entries:
            first = entries.setdefault(entry.id, entry)
            if first is not entry:
                message = f"the id `{entry.id}` is used twice"
                help = "give one of them another id, or remove it"
                findings.append(Finding("duplicate-id", message, help, entry.place(), first.place()))
    return entries


def _settings_findings(names: list[str], sources: Sources) -> Iterator[Finding]:
    if not names and not any(finding.place.file == SETTINGS_FILE for finding in sources.findings):
        help = typable("add one with an `id`, a `title` and a `version`, or start a project with `mdcforge init`")
        yield Finding("unreadable-file", f"this catalog has no {SETTINGS_FILE}", help, Place(SETTINGS_FILE))
    for name in names[1:]:
        yield Finding("unreadable-file", f"`{names[0]}` already holds the settings", "remove one of them", Place(name))


def _is_waived(finding: Finding, entries: dict[str, Entry]) -> bool:
    path = finding.place.path
    if len(path) < 3 or LINTS[finding.rule].severity == "error":
        return False
    entry = entries.get(str(path[2]))
    return entry is not None and entry.allows(finding.rule)


class _Outcome(Struct):
    """What comes of checking some of a catalog's files together."""

    context: Context
    findings: list[Finding]
    baseline: Baseline

    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if _is_error(finding, self.context.settings)]


def _is_error(finding: Finding, settings: Settings) -> bool:
    return severity_of(finding.rule, settings) == "error"


def _names_its_own_book(context: Context) -> bool:
    return any("/" in each.id and context.names.find(each.id) for each in context.stray_references)


class _Checker:
    """Holds all that stays the same whichever optional files are skipped."""

    def __init__(self, volume: Volume, loans: dict[Volume, Loan], listings: Listings) -> None:
        """`loans` lacks any required book that has errors."""
        sources = volume.sources
        self._root = volume.copy.folder
        self._volume = volume
        settings_keys = [volume.keys[name] for name in volume.settings_files]
        keys_of_books = [[each.keys[name] for name in each.files] for each in volume.required if each in loans]
        self._other_inputs = settings_keys, keys_of_books
        self._loans = [loans[each] for each in volume.required if each in loans]
        self._is_whole = sources.is_whole and len(self._loans) == len(volume.required) and not volume.may_lack_a_book()
        given = volume.given.get("chapters", [])
        finder = PictureFinder(self._root, listings)
        self._chapters, in_chapters = read_chapters(
            given, volume.settings_file, self._root, sources, finder, volume.cache
        )
        # A chapter's file may have a name that looks like a slip, such as `rifles.yaml.md`.
        in_folder = [finding for finding in sources.findings if finding.place.file not in sources.texts]
        self._findings = [*in_folder, *_settings_findings(volume.settings_files, sources), *volume.faults, *in_chapters]
        self._settings_file = volume.settings_file
        self._settings = Settings(volume.given)
        self._books = {}
        for other, position in volume.required.items():
            if other in loans:
                catalog = loans[other].catalog
                self._books[catalog.settings.id] = OtherBook(
                    catalog.root, catalog.settings, position, loans[other].warned
                )
        self._foreign_authored = {key: entry for loan in self._loans for key, entry in loan.authored.items()}
        self._foreign_resolved = resolved_in(self._loans)
        entries = [contents.entries[at] for contents in volume.files.values() for at in contents.illustrated]
        self._image_uses = list(find_image_uses(self._settings, entries))
        self._image_uses += [use for chapter in self._chapters for use in chapter.image_uses()]
        self._pictures = judge_pictures(
            PictureFinder(self._root, listings), [use.image for use in self._image_uses], volume.cache
        )

    def _image_uses_in(self, authored: dict[str, Entry]) -> list[ImageUse]:
        """Without those of entries that are skipped or repeat an id."""
        return [use for use in self._image_uses if use.entry is None or authored.get(use.entry.id) is use.entry]

    def _borrow(self, catalog: Catalog) -> None:
        """Give the catalog all that it has from the books that it requires."""
        catalog.books = self._books
        for loan in self._loans:
            catalog.foreign |= loan.published
            folder = picture_folder(loan.catalog.settings.id)
            catalog.unusable_images += [folder + path for path in loan.catalog.unusable_images]
            catalog.image_costs |= {folder + path: cost for path, cost in loan.catalog.image_costs.items()}
            catalog.image_keys |= {folder + path: key for path, key in loan.catalog.image_keys.items()}
        catalog.unusable_images.sort()

    def _catalog(self, authored: dict[str, Entry], resolved: dict[str, Entry]) -> Catalog:
        published = {key: entry for key, entry in resolved.items() if authored[key].is_published}
        catalog = Catalog(self._root, self._settings, self._settings_file, published)
        catalog.image_uses = self._image_uses_in(authored)
        for image in sorted({use.image for use in catalog.image_uses}):
            verdict = self._pictures[image]
            if verdict.is_usable:
                catalog.image_costs[image] = verdict.cost
                catalog.image_keys[image] = verdict.key
            else:
                catalog.unusable_images.append(image)
        return catalog

    def _put_together(self, by_name: dict[str, FileContents], names_books: bool) -> _Outcome:
        files = by_name.values()
        findings = list(self._findings)
        written = _by_id(files, findings)
        for contents in files:
            if contents.findings:
                findings += [finding for finding in contents.findings if not _is_waived(finding, written)]
        by_key = {self._volume.keys[name]: contents for name, contents in by_name.items()}
        baseline = Baseline(self._volume.cache, by_key, written, self._other_inputs)
        names = Names(self._settings.id, list(self._books), written.keys() | self._foreign_authored.keys())
        authored = linked(written, baseline.open_ids, names, names_books)
        all_authored = authored | self._foreign_authored
        resolved = resolve(authored, findings, self._foreign_resolved)
        catalog = self._catalog(written, resolved)
        if self._books:
            self._borrow(catalog)
            catalog.inherited_defaults = inherited_defaults(all_authored, resolved | self._foreign_resolved)
        required = {key: book.settings.as_required() for key, book in self._books.items()}
        catalog.settings = Settings(linked_settings(self._settings, names, catalog.nameable()), required)
        linker = ChapterLinker(names, catalog.nameable())
        catalog.chapters = [linker.linked(chapter) for chapter in self._chapters]
        possible_ids = None
        if self._is_whole:
            possible_ids = {key for contents in files for key in contents.possible_ids}
        context = Context(
            catalog,
            authored,
            resolved,
            possible_ids,
            self._pictures,
            names,
            all_authored,
            self._foreign_resolved,
            baseline.open_ids,
        )
        return _Outcome(context, findings, baseline)

    def check(self, files: dict[str, FileContents]) -> _Outcome:
        outcome = self._put_together(files, names_books=bool(self._books))
        # Few books that require none name themselves, so the rest are spared a walk over every reference.
        if not self._books and _names_its_own_book(outcome.context):
            outcome = self._put_together(files, names_books=True)
        outcome.findings += run_checks(outcome.context)
        return outcome


def _reading_errors(selection: Selection) -> list[tuple[str, Finding]]:
    errors = []
    for name in sorted(selection.optional):
        for finding in selection.files[name].findings:
            if LINTS[finding.rule].severity == "error":
                errors.append((name, finding))
    return errors


def _blamed_files(outcome: _Outcome, optional: set[str]) -> list[tuple[str, Finding]]:
    """Each error, with the file whose skipping would cure it."""
    blamed = []
    for error in outcome.errors():
        if error.earlier and error.place.file not in optional:
            blamed.append((error.earlier.file, error))
        else:
            blamed.append((error.place.file, error))
    for variant, finding in outcome.context.inherited_findings:
        if _is_error(finding, outcome.context.settings):
            blamed.append((variant.file, finding))
    return blamed


def _check_selected(checker: _Checker, selection: Selection) -> _Outcome:
    """Check the catalog, skipping optional files until no error is owed to one."""
    selection.skip_for(_reading_errors(selection))
    outcome = checker.check(selection.files)
    while selection.optional and selection.skip_for(_blamed_files(outcome, selection.optional)):
        outcome = checker.check(selection.files)
    if not selection.optional or not outcome.errors():
        return outcome
    # The error is in another file, but it may still be there only because of an optional one.
    without = checker.check({name: each for name, each in selection.files.items() if name not in selection.optional})
    if without.errors():
        return outcome
    error = outcome.errors()[0]
    for name in sorted(selection.optional):
        selection.skip(name, error)
    return without


def _check_volume(volume: Volume, loans: dict[Volume, Loan], listings: Listings) -> Checked:
    selection = Selection(volume.files, volume.sources.optional)
    outcome = _check_selected(_Checker(volume, loans, listings), selection)
    context = outcome.context
    if not outcome.errors():
        outcome.baseline.save(context)
    context.tidy()
    shown_root = f"{volume.copy.prefix}{shown_path(volume.named)}/"
    findings = outcome.findings + selection.warnings
    return Checked(context.catalog, [], volume.sources, shown_root, context.authored, context, findings)


def check_catalog(
    root: Path, cache: Cache, sources: Sources | None = None, disk: Disk | None = None, listings: Listings | None = None
) -> Checked:
    """`sources` stands in for this catalog's own files, and `disk` for the folders of every book."""
    shelf = Shelf(root, cache, disk or Disk(), sources, listings)
    *others, own = shelf.volumes
    loans: dict[Volume, Loan] = {}
    errors_elsewhere = []
    for volume in others:
        other = _check_volume(volume, loans, shelf.listings)
        errors = [finding for finding in other.findings if _is_error(finding, other.catalog.settings)]
        errors_elsewhere += other.located(errors, volume.cache)
        if not errors and all(each in loans for each in volume.required):
            loans[volume] = lend(other.context, [loans[each] for each in volume.required])

    checked = _check_volume(own, loans, shelf.listings)
    checked.required_folders = shelf.named_folders
    checked.has_errors_elsewhere = bool(errors_elsewhere)
    checked.diagnostics = errors_elsewhere + checked.located(checked.findings, cache)
    return checked

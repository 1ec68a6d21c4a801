"""From a catalog's folder to its entries and diagnostics: read, inherit, check, locate."""

import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from mdcforge import inherit
from mdcforge.cache import Cache, key_of
from mdcforge.catalog import Catalog, Entry
from mdcforge.diagnostics import Diagnostic, Finding, Place, Rejected, Severity, Span, must_fail
from mdcforge.lints import RULES, Context, passes_alone, run_checks
from mdcforge.model.settings import Settings, with_defaults
from mdcforge.source import reader
from mdcforge.source.files import SETTINGS_FILE, Sources, read_folder
from mdcforge.source.reader import FileContents
from mdcforge.workers import run_jobs

_SECONDS_A_BYTE = 2e-7
_SECONDS_A_FILE = 4e-5


class Checked(Struct):
    catalog: Catalog
    diagnostics: list[Diagnostic]
    sources: Sources
    shown_root: str
    authored: dict[str, Entry]
    """Every entry as it is written, abstract ones too."""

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
            severity, span = severity_of(finding.rule, self.catalog.settings), spans[finding.place]
            echoes_syntax = finding.rule != "yaml-syntax" and (finding.place.file, span.line) in mended_lines
            if severity and not echoes_syntax:
                message, earlier = finding.message, finding.earlier
                if earlier:
                    message += f" (first at {self.shown_root}{earlier.file}:{spans[earlier].line})"
                file = self.shown_root + finding.place.file
                diagnostics.append(Diagnostic(finding.rule, severity, file, span, message, finding.help))
        return sorted(dict.fromkeys(diagnostics), key=lambda each: (each.file, each.span.line, each.span.column))


def severity_of(rule: str, settings: Settings) -> Severity | None:
    usual = RULES[rule].severity
    level = usual if usual == "error" else settings.lint.get(rule, usual)
    return None if level == "off" else level


def shown_path(path: Path) -> str:
    """A path as the user would type it here."""
    absolute = Path(os.path.abspath(path))
    return (absolute.relative_to(Path.cwd()) if absolute.is_relative_to(Path.cwd()) else path).as_posix()


def _seconds(job: tuple[str, bytes] | tuple[str, bytes, list[Place]]) -> float:
    return _SECONDS_A_FILE + len(job[1]) * _SECONDS_A_BYTE


def _read_job(job: tuple[str, bytes]) -> FileContents:
    contents = reader.read_file(*job)
    for entry in contents.entries:
        entry.is_clean = passes_alone(entry)
    return contents


def _locate_job(job: tuple[str, bytes, list[Place]]) -> list[Span]:
    from mdcforge.source.loader import locate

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
        found = run_jobs(stage, _locate_job, {key_of(job): job for job in jobs}, list[Span], cache, _seconds)
        for places, file_spans in zip(wanted.values(), found, strict=True):
            spans.update(zip(places, file_spans, strict=True))
    return spans


def _by_id(files: list[FileContents], findings: list[Finding]) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for contents in files:
        for entry in contents.entries:
            if (first := entries.setdefault(entry.id, entry)) is not entry:
                message, help = (f"the id `{entry.id}` is used twice", "give one of them another id, or remove it")
                findings.append(Finding("duplicate-id", message, help, entry.place(), first.place()))
    return entries


def _settings_findings(names: list[str], sources: Sources) -> Iterator[Finding]:
    if not names and not any(finding.place.file == SETTINGS_FILE for finding in sources.findings):
        help = "add one with an `id`, a `title` and a `version`, or start a project with `mdcforge init`"
        yield Finding("unreadable-file", f"this catalog has no {SETTINGS_FILE}", help, Place(SETTINGS_FILE))
    for name in names[1:]:
        yield Finding("unreadable-file", f"`{names[0]}` already holds the settings", "remove one of them", Place(name))


def _is_waived(finding: Finding, entries: dict[str, Entry]) -> bool:
    path = finding.place.path
    entry = entries.get(str(path[2])) if len(path) > 2 and RULES[finding.rule].severity != "error" else None
    return entry is not None and finding.rule in entry.fields.get("allow", ())


def check_catalog(root: Path, cache: Cache, shown_root: str | None = None) -> Checked:
    sources = read_folder(root)
    jobs = {key_of(job): job for job in sources.files.items()}
    files = run_jobs("reading", _read_job, jobs, FileContents, cache, _seconds, reader.prepare)

    given = {name: read.settings for name, read in zip(sources.files, files, strict=True) if read.settings is not None}
    findings = [*sources.findings, *_settings_findings(list(given), sources)]
    authored = _by_id(files, findings)
    findings += [finding for contents in files for finding in contents.findings if not _is_waived(finding, authored)]
    resolved = inherit.resolve(authored, findings)

    published = {
        key: entry
        for key, entry in resolved.items()
        if not entry.fields.get("abstract") and ("abstract",) not in authored[key].rejected
    }
    settings_file = next(iter(given), SETTINGS_FILE)
    catalog = Catalog(root, with_defaults(given.get(settings_file, {})), settings_file, published)
    possible_ids = {key for contents in files for key in contents.possible_ids} if sources.is_whole else None
    findings += run_checks(Context(catalog, authored, resolved, possible_ids))

    checked = Checked(catalog, [], sources, f"{shown_path(root)}/" if shown_root is None else shown_root, authored)
    checked.diagnostics = checked.located(findings, cache)
    return checked

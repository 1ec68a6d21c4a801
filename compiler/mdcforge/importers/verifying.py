"""`check`, run on the drafts before they are written, so that what is called clean passes it."""

from pathlib import Path

from mdcforge.catalog.check import Checked, check_catalog, severity_of
from mdcforge.catalog.folder import SETTINGS_FILE, Sources
from mdcforge.importers.clippings import Fixme
from mdcforge.importers.draft import Draft, DraftValue, values_in
from mdcforge.importers.yaml_writer import as_yaml
from mdcforge.support.cache import Cache
from mdcforge.support.diagnostics import Finding

_PREFIX = "\U0010fffd imported "
"""It sorts last, so that a clash with one of the catalog's entries is reported here."""
_ENTRIES_A_FILE = 250
_SETTINGS = b"id: imported\ntitle: Imported\nversion: 1\n"


def _values_at(draft: Draft, path: tuple[str | int, ...]) -> list[DraftValue]:
    """Those at the longest part of the path that the draft has."""
    for length in range(len(path), 0, -1):
        found = draft.at(*map(str, path[:length]))
        if isinstance(found, DraftValue):
            return [found]
        if found:
            return list(values_in(found))
    return []


def _mark(draft: Draft, finding: Finding) -> None:
    values = _values_at(draft, finding.place.path[3:])
    if any(value.fixme for value in values) or (finding.rule == "missing-field" and draft.all_fixmes()):
        return
    if values:
        values[0].fixme = Fixme(finding.message, finding.help, values[0].line or draft.line)
    else:
        draft.fixmes.append(Fixme(finding.message, finding.help, draft.line))


def _findings(drafts: list[Draft], existing: Checked | None, cache: Cache) -> list[Finding]:
    root = Path()
    sources = Sources({SETTINGS_FILE: _SETTINGS})
    if existing:
        root = existing.catalog.root
        sources = Sources(dict(existing.sources.files), set(existing.sources.optional))
    for start in range(0, len(drafts), _ENTRIES_A_FILE):
        sources.files[f"{_PREFIX}{start:09}.yaml"] = as_yaml(drafts[start : start + _ENTRIES_A_FILE], []).encode()
    checked = check_catalog(root, cache, sources=sources)
    own = [finding for finding in checked.findings if finding.place.file.startswith(_PREFIX)]
    return [finding for finding in own if severity_of(finding.rule, checked.catalog.settings) in ("error", "warning")]


def mark_what_check_finds(drafts: list[Draft], existing: Checked | None, cache: Cache) -> list[Finding]:
    """Gives the findings that are about no one entry."""
    mounted = {id(weapon) for draft in drafts for weapon, _ in draft.mounted}
    written = {}
    for draft in drafts:
        # These fail in any case, and there may be thousands.
        lacks_a_unit = any(fixme.cause for fixme in draft.all_fixmes()) and draft.section != "ammunition"
        if not draft.is_withheld and (id(draft) in mounted or not lacks_a_unit):
            written[draft.id] = draft
    others = []
    for finding in _findings(list(written.values()), existing, cache):
        entry_id = str((*finding.place.path, "", "", "")[2])
        if entry_id in written:
            _mark(written[entry_id], finding)
        else:
            others.append(finding)
    return others

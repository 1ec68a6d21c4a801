"""`extends` and `without`: giving each variant the fields of its base."""

from collections.abc import Callable
from typing import Any, cast

from msgspec import msgpack
from msgspec.structs import replace

from mdcforge import limits
from mdcforge.catalog import Entry
from mdcforge.diagnostics import DataPath, Finding
from mdcforge.model.entries import ONE_OF, Fields, location_identity
from mdcforge.model.shape import spellings
from mdcforge.words import fold, quoted, suggestion

_NOT_INHERITED = ("abstract", "formerly", "allow", "extends", "without")
_RIVALS = {"damage": "modes", "modes": "damage", "mdc": "sdc", "sdc": "mdc"}
_FREE_KEYS: dict[str, Callable[[str], str]] = {
    "modes": fold,
    "extra": fold,
    "mdc": location_identity,
    "sdc": location_identity,
}


def _merge_rows(base: dict[str, Any], own: dict[str, Any], identity: Callable[[str], str]) -> dict[str, Any]:
    """Merge a mapping whose keys the author chose, however each side spells them."""
    inherited = {identity(key): key for key in base}
    given = {identity(key): key for key in own}
    merged = {}
    for same, key in (inherited | given).items():
        if same not in given:
            merged[key] = base[key]
        elif same in inherited and isinstance(own[key], dict) and "shorthand" not in own[key]:
            merged[key] = base[inherited[same]] | own[key]
        else:
            merged[key] = own[key]
    return merged


def _merge(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    merged = base | own
    for key, value in own.items():
        if key in _RIVALS and _RIVALS[key] not in own:
            merged.pop(_RIVALS[key], None)
        if type(value) is dict and key in base:
            identity = _FREE_KEYS.get(key)
            merged[key] = _merge_rows(base[key], value, identity) if identity else _merge(base[key], value)
    return merged


def _without(fields: dict[str, Any], path: str) -> dict[str, Any] | None:
    """A copy that lacks the dotted path, or None if it is not there. A key may itself hold dots."""
    for key, value in fields.items():
        names = {location_identity(key), *map(fold, spellings(key))}
        if fold(path) in names:
            return {other: kept for other, kept in fields.items() if other != key}
        for cut in (index for index, letter in enumerate(path) if letter == "."):
            if isinstance(value, dict) and fold(path[:cut]) in names:
                if (inner := _without(value, path[cut + 1 :])) is not None:
                    return fields | {key: inner}
                break
    return None


def _dotted_paths(fields: dict[str, Any]) -> list[str]:
    paths = [key for key in fields if key != "shorthand"]
    for key, value in fields.items():
        if isinstance(value, dict):
            paths += [f"{key}.{inner}" for inner in _dotted_paths(value)]
    return paths


def _inherit(entry: Entry, base: Entry, findings: list[Finding]) -> Entry:
    inherited: dict[str, Any] = dict(base.fields)
    for key in _NOT_INHERITED:
        inherited.pop(key, None)
    offered = inherited
    for position, path in enumerate(entry.fields.get("without", ())):
        if (fewer := _without(inherited, path)) is not None:
            inherited = fewer
        elif not base.rejected and _without(offered, path) is None:
            help = suggestion(path, _dotted_paths(offered), "remove it from `without`")
            message = f"`{base.id}` has no {quoted(path)} to leave out"
            findings.append(Finding("unknown-reference", message, help, entry.place("without", position)))
    merged = cast("Fields", _merge(inherited, cast("dict[str, Any]", entry.fields)))
    return Entry(entry.id, entry.section, entry.file, entry.document, merged, entry.rejected + base.rejected)


def _unusual_bytes(base: Entry) -> int:
    return max(0, len(msgpack.encode(base.fields)) - limits.USUAL_ENTRY_BYTES)


def _orphan(entry: Entry) -> Entry:
    """An entry whose base is out of reach. Any of its fields might have been inherited."""
    return replace(entry, rejected=((),))


def resolve(authored: dict[str, Entry], findings: list[Finding]) -> dict[str, Entry]:
    """Every entry with its inherited fields. An unknown base is left for the reference check to report."""
    resolved = {key: entry for key, entry in authored.items() if "extends" not in entry.fields}
    for key, entry in resolved.items():
        if ("extends",) in entry.rejected:
            resolved[key] = _orphan(entry)
    depths: dict[str, int] = {}
    repeated = 0
    for start in authored.values():
        chain: dict[str, Entry] = {}
        link: Entry | None = start
        while link and link.id not in resolved and link.id not in chain:
            chain[link.id] = link
            link = authored.get(link.fields["extends"])
        if link and link.id in chain:
            loop = [*list(chain)[list(chain).index(link.id) :], link.id]
            shown = " → ".join(loop if len(loop) < 9 else [*loop[:4], "…", *loop[-3:]])
            message, help = (f"`{link.id}` extends itself: {shown}", "remove `extends` from one of these entries")
            findings.append(Finding("extends-cycle", message, help, link.place("extends")))
        for entry in reversed(chain.values()):
            base = resolved.get(entry.fields["extends"])
            depth = depths[entry.id] = depths.get(entry.fields["extends"], 0) + 1
            if base and base.section != entry.section:
                message = f"`{base.id}` is {ONE_OF[base.section]}, so {ONE_OF[entry.section]} cannot extend it"
                help = f"name an entry of the `{entry.section}` section"
                findings.append(Finding("wrong-kind", message, help, entry.place("extends")))
                base = None
            elif base and depth == limits.EXTENDS_DEPTH + 1:
                message = f"this chain of `extends` is past the limit of {limits.EXTENDS_DEPTH} links"
                findings.append(Finding("limit", message, "extend an earlier base directly", entry.place("extends")))
            if base and repeated <= limits.INHERITED_BYTES < (repeated := repeated + _unusual_bytes(base)):
                message = f"variants repeat more of very long bases than the limit of {limits.INHERITED_BYTES:,} bytes"
                help = "move the long text to an entry that nothing extends, and link to it"
                findings.append(Finding("limit", message, help, entry.place("extends")))
            usable = depth <= limits.EXTENDS_DEPTH and repeated <= limits.INHERITED_BYTES
            resolved[entry.id] = _inherit(entry, base, findings) if base and usable else _orphan(entry)
    return {key: resolved[key] for key in authored}


def origin(entry_id: str, path: DataPath, authored: dict[str, Entry]) -> Entry:
    """The entry whose own text gives the field at `path`: this one, or the base that it came from."""
    entry: Entry | None = authored[entry_id]
    for _ in range(limits.EXTENDS_DEPTH + 1):
        if entry is None:
            break
        value: Any = entry.fields
        for step in path:
            value = value.get(step) if isinstance(value, dict) else value
        if value is not None:
            return entry
        entry = authored.get(entry.fields.get("extends", ""))
    return authored[entry_id]

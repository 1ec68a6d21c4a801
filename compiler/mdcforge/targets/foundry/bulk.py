"""The files beside a module for one game system: rows for its bulk importer, and what it cannot hold."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import json

from mdcforge.model.entries import Entry
from mdcforge.support.spool import Spool
from mdcforge.support.words import counted
from mdcforge.targets.foundry.documents import encode
from mdcforge.targets.foundry.system_documents import BulkRow, SystemDocuments
from mdcforge.targets.output.content import Files, enclosed

LINT = "foundry-unmapped"

_MOST_NAMED = 8


class _Row(NamedTuple):
    key: bytes
    name: str
    entry_id: str

    @property
    def as_matched(self) -> str:
        return self.name.strip().lower()


class BulkRows:
    """A bulk importer takes one type at a time, and would lay a row over an earlier one of the same name."""

    def __init__(self) -> None:
        self._by_type: dict[str, list[_Row]] = defaultdict(list)
        self._fields = Spool()

    def add(self, entry_id: str, row: BulkRow) -> None:
        key = b"%d" % len(self._fields)
        self._fields.add(key, row.fields)
        self._by_type[row.type].append(_Row(key, row.name, entry_id))

    def _told_apart(self, rows: list[_Row]) -> Iterator[bytes]:
        uses = Counter(row.as_matched for row in rows)
        for row in rows:
            fields = self._fields[row.key]
            if uses[row.as_matched] > 1:
                fields = encode(json.decode(fields) | {"name": f"{row.name} ({row.entry_id})"})
            yield fields

    def files(self, folder: str) -> Files:
        for type, rows in self._by_type.items():
            yield f"{folder}/{type}.json", enclosed(b"[\n", list(self._told_apart(rows)), b",\n", b"\n]\n")


def _entries(by_reason: dict[str, list[str]]) -> str:
    return counted(len({key for keys in by_reason.values() for key in keys}), "entry", "entries")


class Unmapped:
    """Ids by reason. A report is of something that is missing, and a caveat of something that plays differently."""

    def __init__(self) -> None:
        self._reports: dict[str, list[str]] = defaultdict(list)
        self._caveats: dict[str, list[str]] = defaultdict(list)

    def add(self, entry: Entry, made: SystemDocuments) -> None:
        if entry.allows(LINT):
            return
        for reason in dict.fromkeys(made.reports):
            self._reports[reason].append(entry.id)
        for reason in dict.fromkeys(made.caveats):
            self._caveats[reason].append(entry.id)

    def by_reason(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for reason, keys in (*self._reports.items(), *self._caveats.items()):
            found[reason] = list(dict.fromkeys(found.get(reason, []) + keys))
        return found

    def message(self, system: str) -> str:
        if self._reports:
            return f"{system} cannot hold {_entries(self._reports)} in full"
        return f"{system} plays {_entries(self._caveats)} by its own rules"

    def help(self, file: str) -> str:
        lines = [f"the journal has their sheets, and {file} lists them"]
        for reason, keys in list(self._reports.items())[:_MOST_NAMED]:
            more = ""
            if len(keys) > _MOST_NAMED:
                more = f" and {len(keys) - _MOST_NAMED:,} more"
            lines.append(f"{reason}: {', '.join(keys[:_MOST_NAMED])}{more}")
        if self._caveats:
            lines.append(f"it leaves some rules to the table, as the notes of {_entries(self._caveats)} say")
        return "\n".join(lines)

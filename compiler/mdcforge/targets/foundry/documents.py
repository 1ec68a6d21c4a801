"""Foundry's documents, each encoded once and then laid out as pack records or as a source file."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Raw, Struct, json
from xxhash import xxh3_64_hexdigest

from mdcforge.support.spool import Spool
from mdcforge.targets.foundry import ids
from mdcforge.targets.foundry.escaping import inert

DocumentType = Literal["JournalEntry", "Item", "Actor", "RollTable", "Folder"]

PackRecord = tuple[bytes, bytes]
"""A key in a pack, and its JSON."""

STATS = {"coreVersion": "13.341"}
_COLLECTIONS: dict[DocumentType, str] = {
    "JournalEntry": "journal",
    "Item": "items",
    "Actor": "actors",
    "RollTable": "tables",
    "Folder": "folders",
}
_CHILD_COLLECTIONS: dict[DocumentType, str] = {
    "JournalEntry": "pages",
    "Item": "effects",
    "Actor": "items",
    "RollTable": "results",
}

encode = json.Encoder().encode
decode_fields = json.Decoder(dict[str, Raw]).decode


class Child(Struct, array_like=True):
    """A journal entry's page, a table's result or an Actor's Item. `encoded` is the whole of it, as JSON."""

    id: str
    encoded: bytes


class Document(Struct, array_like=True):
    """`fields` is a JSON object of what is particular to its type. JSON takes less memory than dicts would."""

    type: DocumentType
    id: str
    name: str
    file_name: str
    fields: bytes
    children: list[Child] = []
    sort: int | None = None
    folder: str | None = None

    @property
    def key(self) -> str:
        return f"!{_COLLECTIONS[self.type]}!{self.id}"

    def _child_key(self, child: Child) -> str:
        return f"!{_COLLECTIONS[self.type]}.{_CHILD_COLLECTIONS[self.type]}!{self.id}.{child.id}"

    def _data(self, children: Sequence[object]) -> dict[str, object]:
        data = _with_common_fields(self.id, self.name, decode_fields(self.fields))
        data["folder"] = self.folder
        if self.sort is not None:
            data["sort"] = self.sort
        if self.type in _CHILD_COLLECTIONS:
            data[_CHILD_COLLECTIONS[self.type]] = children
        return data

    def records(self) -> list[PackRecord]:
        """In a pack, a parent lists its children's ids, and each child is a record of its own."""
        child_ids = [child.id for child in self.children]
        records = [(self.key.encode(), encode(self._data(child_ids)))]
        for child in self.children:
            records.append((self._child_key(child).encode(), child.encoded))
        return records

    def source(self) -> bytes:
        """As the official CLI packs it and the Import Data dialog takes it."""
        children = [{**decode_fields(child.encoded), "_key": self._child_key(child)} for child in self.children]
        data = self._data(children)
        data["_key"] = self.key
        return json.format(encode(data), indent=2) + b"\n"


class Pack:
    """It keeps no document that it is given, since a large module's would not all fit in memory."""

    def __init__(
        self, name: str, label: str, type: DocumentType, keeps_sources: bool, system: str | None = None
    ) -> None:
        self.name = name
        self.label = label
        self.type: DocumentType = type
        self.system = system
        self.sources: dict[str, bytes] = {}
        """By the name of each document's file."""
        self._keeps_sources = keeps_sources
        self._records = Spool()

    def __bool__(self) -> bool:
        return bool(self._records)

    def add(self, document: Document) -> None:
        for key, record in document.records():
            if key in self._records:
                raise ValueError(f"the key {key!r} is used twice")
            self._records.add(key, record)
        if self._keeps_sources:
            self.sources[document.file_name] = document.source()

    def take_records(self) -> Iterator[PackRecord]:
        """In the order of their keys. They can be taken only once."""
        records = self._records
        self._records = Spool()
        for key in sorted(records):
            yield key, records[key]


def _with_common_fields(document_id: str, name: str, fields: Mapping[str, object]) -> dict[str, object]:
    return {"_id": document_id, "name": name, **fields, "_stats": STATS}


def document(
    type: DocumentType,
    document_id: str,
    name: str,
    file_name: str,
    fields: Mapping[str, object],
    children: Sequence[Child] = (),
    folder: str | None = None,
) -> Document:
    return Document(type, document_id, inert(name), file_name, encode(fields), list(children), folder=folder)


def child(child_id: str, name: str, fields: Mapping[str, object]) -> Child:
    return Child(child_id, encode(_with_common_fields(child_id, inert(name), fields)))


def page(page_id: str, name: str, html: str, sort: int = 0) -> Child:
    text = {"format": 1, "content": html}
    return child(page_id, name, {"type": "text", "title": {"show": True, "level": 1}, "text": text, "sort": sort})


def _sorting(of: DocumentType) -> str:
    """Foundry's own alphabetical order puts TX-11 before TX-5, so entries are numbered instead."""
    if of == "RollTable":
        return "a"
    return "m"


def folder(
    module: str, pack: str, of: DocumentType, key: str, name: str, sort: int, parent: str | None = None
) -> Document:
    fields = {"type": of, "sorting": _sorting(of), "sort": sort}
    folder_id = ids.folder_id(module, pack, key)
    file_name = f"_folder.{key}"
    # The key of a chapter or a group is a path, and may hold any title.
    if "/" in key:
        file_name = f"_folder.{folder_id}"
    return document("Folder", folder_id, name, file_name, fields, folder=parent)


def content_hash(*contents: bytes) -> str:
    return xxh3_64_hexdigest(b"\0".join(contents))

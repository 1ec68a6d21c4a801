"""Foundry's documents, each encoded once and then laid out as pack records or as a source file."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Raw, Struct, json
from xxhash import xxh3_64_hexdigest

from mdcforge.foundry import ids
from mdcforge.foundry.text import inert

DocumentType = Literal["JournalEntry", "Item", "RollTable", "Folder"]

_STATS = Raw(b'{"coreVersion":"13.341"}')
_COLLECTIONS: dict[DocumentType, tuple[bytes, bytes]] = {
    "JournalEntry": (b"journal", b"pages"),
    "Item": (b"items", b"effects"),
    "RollTable": (b"tables", b"results"),
    "Folder": (b"folders", b""),
}

encode = json.Encoder().encode


class Document(Struct, array_like=True):
    """`fields` and each child are JSON objects that lack their closing brace."""

    type: DocumentType
    id: bytes
    file_name: str
    fields: bytes
    children: list[tuple[bytes, bytes]] = []

    def records(self) -> Iterator[tuple[bytes, bytes]]:
        """As a pack holds it: a parent lists its children's ids, and each child is a record."""
        collection, embedded = _COLLECTIONS[self.type]
        listed = b",".join([b'"%b"' % child_id for child_id, _ in self.children])
        closing = b',"%b":[%b]}' % (embedded, listed) if embedded else b"}"
        yield b"!%b!%b" % (collection, self.id), self.fields + closing
        for child_id, fields in self.children:
            yield b"!%b.%b!%b.%b" % (collection, embedded, self.id, child_id), fields + b"}"

    def source(self) -> bytes:
        """As the official CLI packs it and the Import Data dialog takes it."""
        _, embedded = _COLLECTIONS[self.type]
        (key, _), *children = self.records()
        inline = b",".join([b'%b,"_key":"%b"}' % (child[:-1], child_key) for child_key, child in children])
        listed = b',"%b":[%b]' % (embedded, inline) if embedded else b""
        return json.format(b'%b%b,"_key":"%b"}' % (self.fields, listed, key), indent=2) + b"\n"


class Pack(NamedTuple):
    name: str
    label: str
    type: DocumentType
    documents: list[Document]
    system: str | None = None


def _fields(document_id: str, name: str, fields: dict[str, Any]) -> bytes:
    return encode({"_id": document_id, "name": inert(name), **fields, "_stats": _STATS})[:-1]


def document(
    type: DocumentType,
    document_id: str,
    name: str,
    file_name: str,
    fields: dict[str, Any],
    children: Sequence[tuple[bytes, bytes]] = (),
) -> Document:
    return Document(type, document_id.encode(), file_name, _fields(document_id, name, fields), list(children))


def child(child_id: str, name: str, fields: dict[str, Any]) -> tuple[bytes, bytes]:
    return child_id.encode(), _fields(child_id, name, fields)


def page(page_id: str, name: str, html: str, sort: int = 0) -> tuple[bytes, bytes]:
    text = {"format": 1, "content": html}
    return child(page_id, name, {"type": "text", "title": {"show": True, "level": 1}, "text": text, "sort": sort})


def folder(module: str, pack: str, of: DocumentType, key: str, name: str, sort: int) -> Document:
    fields = {"type": of, "folder": None, "sorting": "a", "sort": sort}
    return document("Folder", ids.folder_id(module, pack, key), name, f"_folder.{key}", fields)


def content_hash(*contents: bytes) -> str:
    return xxh3_64_hexdigest(b"\0".join(contents))

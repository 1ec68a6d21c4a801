"""One file's bytes to its validated entries or settings. Nothing here looks at another file."""

import re
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any

from msgspec import Struct, msgpack

from mdcforge.catalog.amending import amended
from mdcforge.catalog.chapters.validation import validated_chapters
from mdcforge.catalog.declarations import ENTRY_FIELDS, ENTRY_SHAPES, ENTRY_TYPES, EntriesFile, new_entry
from mdcforge.catalog.folder import SETTINGS_FILE, is_settings_file
from mdcforge.catalog.settings import SettingsFile
from mdcforge.catalog.validation import Faults, TooManyErrors, validate, validator
from mdcforge.model.entries import Entry
from mdcforge.model.records import extended
from mdcforge.model.shape import shape_of
from mdcforge.notation.names import parse_id
from mdcforge.notation.typed import NotationError
from mdcforge.sections import SECTIONS
from mdcforge.support.diagnostics import DataPath, Finding
from mdcforge.support.words import quoted, slug, suggestion

if TYPE_CHECKING:
    from mdcforge.catalog.yaml.documents import Loaded

_REQUIRED_SETTINGS = {"id": "my-supplement", "title": "My Supplement", "version": "1.0"}


class FileContents(Struct, kw_only=True, array_like=True):
    entries: list[Entry] = []
    findings: list[Finding] = []
    settings: dict[str, Any] | None = None
    possible_ids: list[str] = []
    """Keys in parts of the file that could not be read. A link to one is not reported as unknown."""
    illustrated: list[int] = []
    """The positions of the entries that name a picture."""
    as_typed: bytes = b""
    """The plain data of each entry that has no fault, by its position. It is decoded only once the file is edited."""


_AnyEntry: Any = reduce(or_, ENTRY_TYPES.values())

StoredContents = extended(FileContents, [("entries", list[_AnyEntry], []), ("settings", SettingsFile | None, None)])
"""With the type of every field spelled out, for reading it back from the cache."""


def prepare() -> None:
    """Do the imports and build the validators, once, before workers are forked."""
    import mdcforge.catalog.yaml.documents  # noqa: F401

    for fields in ENTRY_FIELDS.values():
        validator(fields)


class _EntryReader:
    """Adds a file's entries to its contents."""

    def __init__(self, contents: FileContents, earlier: FileContents | None) -> None:
        self.contents = contents
        self.as_typed: dict[int, object] = {}
        self._earlier: dict[DataPath, tuple[Entry, object]] = {}
        if earlier and earlier.as_typed:
            for position, given in msgpack.decode(earlier.as_typed).items():
                entry = earlier.entries[position]
                self._earlier[entry.document, entry.section, entry.id] = entry, given

    def add(self, entry_id: str, section: str, document: int, given: object, faults: Faults) -> None:
        finding_count = len(faults.findings)
        entry = None
        earlier = self._earlier.pop((document, section, entry_id), None)
        if earlier:
            entry = amended(*earlier, given)
        if entry is None:
            fields = validate(ENTRY_FIELDS[section], given, faults)
            entry = new_entry(entry_id, section, faults.file, document, fields, tuple(faults.rejected))
        if len(faults.findings) == finding_count:
            self.as_typed[len(self.contents.entries)] = given
        self.contents.entries.append(entry)


def _read_section(section: str, entries: dict[str, Any], name: str, document: int, reader: _EntryReader) -> None:
    shape = ENTRY_SHAPES[section]
    for key, given in entries.items():
        faults = Faults(name, (document, section, key), reader.contents.findings)
        if isinstance(given, str) and shape.key_for(key):
            message = f"{quoted(key)} stands where an entry's id should be"
            faults.add("invalid-value", message, "indent it under its entry's id", (), on_key=True)
            continue
        entry_id = key
        try:
            parse_id(key)
        except NotationError as error:
            help = error.help
            if shape.key_for(key) and not isinstance(given, dict):
                help = "indent it under its entry's id"
            faults.add(error.rule, error.message, help, (), on_key=True)
            entry_id = slug(key)
        reader.add(entry_id, section, document, given, faults)


def _unknown_section(key: str, faults: Faults) -> None:
    help = f"a file's top-level keys are its sections: {', '.join(SECTIONS)}; indent entries under one of them"
    if shape_of(SettingsFile).key_for(key):
        help = f"settings belong in {SETTINGS_FILE}, at the catalog's root; {help}"
    faults.add("unknown-field", f"unknown section {quoted(key)}", suggestion(key, SECTIONS, help), (key,), True)


def _read_document(given: object, name: str, document: int, reader: _EntryReader) -> None:
    into = reader.contents
    faults = Faults(name, (document,), into.findings)
    if not isinstance(given, dict):
        help = "start with a section such as `armor:`, and indent its entries under it"
        faults.add("invalid-value", "this file is not a set of sections", help, ())
        given = {}
    for key, entries in given.items():
        section = shape_of(EntriesFile).key_for(key)
        if section and isinstance(entries, dict):
            _read_section(section, entries, name, document, reader)
        elif section and entries is not None:
            help = "write each entry's id and a colon, with no dash in front, and indent its fields under it"
            faults.add("invalid-value", f"`{section}` must hold entries by id", help, (key,))
        elif not section and not key.startswith("x-"):
            _unknown_section(key, faults)
            into.possible_ids.append(slug(key))
            if isinstance(entries, dict):
                into.possible_ids += map(slug, entries)


def _take_chapters(given: dict[str, object], faults: Faults) -> dict[str, object]:
    """Remove them from the other settings, and validate them."""
    keys = [key for key in given if shape_of(SettingsFile).key_for(key) == "chapters"]
    for key in keys[1:]:
        faults.add("duplicate-key", "`chapters` is given twice", "join the two lists", (key,), True, (keys[0],))
        del given[key]
    if not keys:
        return {}
    return {"chapters": validated_chapters(given.pop(keys[0]), keys[0], faults)}


def _read_settings(loaded: "Loaded", name: str, into: FileContents) -> None:
    documents = [(number, given) for number, given in enumerate(loaded.documents) if given is not None]
    number, given = next(iter(documents), (0, {}))
    into.settings = {}
    faults = Faults(name, (number,), into.findings)
    chapters = {}
    if isinstance(given, dict):
        given = {key: value for key, value in given.items() if not key.startswith("x-")}
        for key in [key for key in given if shape_of(EntriesFile).key_for(key)]:
            help = f"move them to another file, such as {slug(key)}.yaml"
            faults.add("unknown-field", f"{SETTINGS_FILE} holds settings, not entries", help, (key,), True)
            del given[key]
        chapters = _take_chapters(given, faults)
    into.settings = validate(SettingsFile, given, faults) | chapters
    for key, example in _REQUIRED_SETTINGS.items():
        if loaded.is_whole and key not in (into.settings or {}) and not {(), (key,)} & set(faults.rejected):
            faults.add("missing-field", f"the supplement has no `{key}`", f"add a line such as `{key}: {example}`", ())
    for number, _ in documents[1:]:
        faults.prefix = (number,)
        faults.add("invalid-value", f"{SETTINGS_FILE} has a second document", "remove the `---` line above", ())


def _read_documents(loaded: "Loaded", name: str, into: FileContents, earlier: FileContents | None) -> None:
    if is_settings_file(name):
        _read_settings(loaded, name, into)
        return
    reader = _EntryReader(into, earlier)
    for document, given in enumerate(loaded.documents):
        if given is not None:
            _read_document(given, name, document, reader)
    into.as_typed = msgpack.encode(reader.as_typed)


def read_file(name: str, data: bytes, earlier: FileContents | None = None) -> FileContents:
    """What it was before an edit only saves time."""
    from mdcforge.catalog.garbling import garbling_in
    from mdcforge.catalog.yaml.documents import load

    loaded = load(name, data)
    contents = FileContents()
    is_whole = loaded.is_whole
    try:
        _read_documents(loaded, name, contents, earlier)
    except TooManyErrors:
        is_whole = False
    # Warnings come from loading alone, and must not count toward the limit on errors.
    contents.findings = garbling_in(name, data, loaded.text) + loaded.findings + contents.findings
    if not is_whole:
        keys = re.findall(rb"(?<![\w-])([\w-]{1,80})[\"']?:", data.replace(b"\0", b""))
        contents.possible_ids = sorted({slug(key.decode()) for key in set(keys)})
    return contents

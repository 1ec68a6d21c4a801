"""The one walk over the fields that name other entries, and the one over those that name pictures."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from mdcforge.catalog.declarations import ENTRY_SHAPES
from mdcforge.catalog.settings import Settings, SettingsFile
from mdcforge.model.entries import Entry
from mdcforge.model.facets import Refers
from mdcforge.model.fields import Field, FindEntry
from mdcforge.model.shape import Finder, Found, shape_of
from mdcforge.model.values import Illustrated, Markdown
from mdcforge.sections import SECTIONS
from mdcforge.support.diagnostics import DataPath


class FieldFinder:
    """Finds the values of one kind of field, in an entry of any section or in the settings."""

    def __init__(self, is_wanted: Callable[[Field], bool]) -> None:
        self._by_section = {section: Finder(shape, is_wanted) for section, shape in ENTRY_SHAPES.items()}
        self._in_settings = Finder(shape_of(SettingsFile), is_wanted)

    def in_entry(self, entry: Entry) -> list[Found]:
        return self._by_section[entry.section].find(entry.fields)

    def in_settings(self, settings: Settings) -> list[Found]:
        return self._in_settings.find(settings.given)


class Reference(Struct):
    """A field that names an entry, in `owner` or else in the settings."""

    id: str
    owner: Entry | None
    path: DataPath
    refers: Refers
    is_tolerated: bool
    """A fault in it is only a warning."""
    typed_name: str = ""
    """If a count stands beside it, the part of the author's text that is not the count."""

    @property
    def sections(self) -> tuple[str, ...]:
        """Those that the entry may be of."""
        if self.refers.is_base and self.owner:
            return (self.owner.section,)
        return self.refers.sections or tuple(SECTIONS)


class ImageUse(Struct):
    """A field that names a picture, in an entry or else in the settings."""

    image: str
    entry: Entry | None
    path: DataPath
    is_tolerated: bool = False
    """Any fault in the picture is only a warning here."""


REFERRING_FIELDS = FieldFinder(lambda field: field.refers is not None)
ILLUSTRATED_FIELDS = FieldFinder(lambda field: isinstance(field, Illustrated))
MARKDOWN_FIELDS = FieldFinder(lambda field: isinstance(field, Markdown))


def _references(owner: Entry | None, fields: list[Found]) -> list[Reference]:
    references = []
    for found in fields:
        for mention in found.field.ids_in(found.value):
            path = found.path + mention.steps
            refers = found.field.refers
            references.append(Reference(mention.name, owner, path, refers, mention.is_tolerated, mention.typed_name))
    return references


def references_of(entry: Entry) -> list[Reference]:
    return _references(entry, REFERRING_FIELDS.in_entry(entry))


def with_value_at(block: Mapping[str, Any], path: DataPath, value: object) -> Any:
    key = str(path[0])
    if len(path) > 1:
        value = with_value_at(block[key], path[1:], value)
    return {**block, key: value}


def with_references_resolved(entry: Entry, find: FindEntry) -> Entry:
    """With an entry's key for each reference but those in Markdown. It gives the same object if nothing changes."""
    fields = entry.fields
    for found in REFERRING_FIELDS.in_entry(entry):
        value = found.field.resolved(found.value, find)
        if value != found.value:
            fields = with_value_at(fields, found.path, value)
    if fields is entry.fields:
        return entry
    return replace(entry, fields=fields)


def references_in_settings(settings: Settings) -> list[Reference]:
    return _references(None, REFERRING_FIELDS.in_settings(settings))


def _image_uses(owner: Entry | None, fields: list[Found]) -> Iterator[ImageUse]:
    for found in fields:
        for mention in found.field.pictures_in(found.value):
            yield ImageUse(mention.name, owner, found.path, mention.is_tolerated)


def image_uses_of(entry: Entry) -> Iterator[ImageUse]:
    return _image_uses(entry, ILLUSTRATED_FIELDS.in_entry(entry))


def find_image_uses(settings: Settings, entries: Iterable[Entry]) -> Iterator[ImageUse]:
    yield from _image_uses(None, ILLUSTRATED_FIELDS.in_settings(settings))
    for entry in entries:
        yield from image_uses_of(entry)


def with_their_sources(ids: Iterable[str], sources_of: Callable[[str], Iterable[str]]) -> list[str]:
    """These ids, then their sources at any remove, each once."""
    found = list(dict.fromkeys(ids))
    seen = set(found)
    # The list grows as it is walked.
    for entry_id in found:
        for source in sources_of(entry_id):
            if source not in seen:
                seen.add(source)
                found.append(source)
    return found

"""Giving each written reference, in a field or in Markdown, the id of the entry that it means."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from mdcforge.catalog.declarations import ENTRY_SHAPES
from mdcforge.catalog.mentions import (
    ILLUSTRATED_FIELDS,
    MARKDOWN_FIELDS,
    FieldFinder,
    with_references_resolved,
    with_value_at,
)
from mdcforge.catalog.naming import Names, id_at_home
from mdcforge.catalog.prose_addresses import with_links, with_pictures_under
from mdcforge.catalog.settings import Settings
from mdcforge.model.entries import Entry
from mdcforge.model.shape import Found
from mdcforge.model.values import CountedIds
from mdcforge.notation.prose.parse import Prose
from mdcforge.rulesets import RULESETS
from mdcforge.sections.weapons import WeaponEntry
from mdcforge.support.words import fold

_COUNTED_KEYS = {
    key for shape in ENTRY_SHAPES.values() for key, own in shape.fields.items() if isinstance(own.field, CountedIds)
}


def _changed(block: Mapping[str, Any], fields: list[Found], change: Callable[[Any], object]) -> Any:
    for found in fields:
        value = change(found.value)
        if value != found.value:
            block = with_value_at(block, found.path, value)
    return block


def _changed_entry(entry: Entry, finder: FieldFinder, change: Callable[[Any], object]) -> Entry:
    fields = _changed(entry.fields, finder.in_entry(entry), change)
    if fields is entry.fields:
        return entry
    return replace(entry, fields=fields)


def with_links_to(entry: Entry, id_of: Callable[[str], str]) -> Entry:
    return _changed_entry(entry, MARKDOWN_FIELDS, lambda prose: with_links(prose, id_of))


def linked(written: dict[str, Entry], open_ids: Iterable[str], names: Names, names_books: bool) -> dict[str, Entry]:
    """`names_books` is whether a reference may mean an entry of another book, or start with this book's id."""
    entries = dict(written)
    for key in open_ids:
        entry = written[key]
        if names_books:
            entries[key] = with_links_to(with_references_resolved(entry, names.find), names.id_of)
        # Otherwise every id is as it is written, and only a count may turn out to be part of one.
        elif not _COUNTED_KEYS.isdisjoint(entry.fields):
            entries[key] = with_references_resolved(entry, names.find)
    return entries


def _linked_opponent(word: str, names: Names, nameable: Mapping[str, Entry]) -> str:
    """A weapon's mode may be named for the ammunition of another book."""
    written_id, colon, mode = word.partition(":")
    entry_id = names.id_of(written_id)
    weapon = nameable.get(entry_id)
    if mode and isinstance(weapon, WeaponEntry):
        own_modes = {fold(name) for ruleset in RULESETS for name in weapon.modes(ruleset)}
        loaded = [key for key in weapon.loads if fold(id_at_home(key)) == fold(mode)]
        if "/" in mode and names.id_of(mode.strip("-")) in weapon.loads:
            loaded = [names.id_of(mode.strip("-"))]
        if len(loaded) == 1 and fold(mode) not in own_modes:
            mode = loaded[0]
    return entry_id + colon + mode


def linked_settings(settings: Settings, names: Names, nameable: Mapping[str, Entry]) -> Mapping[str, Any]:
    given = dict(
        _changed(settings.given, MARKDOWN_FIELDS.in_settings(settings), lambda prose: with_links(prose, names.id_of))
    )
    if "reference" in given:
        given["reference"] = [_linked_opponent(word, names, nameable) for word in given["reference"]]
    return given


def _under(value: str | Prose, folder: str) -> object:
    if isinstance(value, Prose):
        return with_pictures_under(value, folder)
    return folder + value


def with_pictures_in(entry: Entry, folder: str) -> Entry:
    """With `folder`, which ends in a slash, before the path of each picture."""
    return _changed_entry(entry, ILLUSTRATED_FIELDS, lambda value: _under(value, folder))

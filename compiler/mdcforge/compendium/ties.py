"""What ties each entry to others. It follows from the entry's own fields, so it is cached under them."""

from collections.abc import Mapping

from msgspec import Struct

from mdcforge.catalog.mentions import image_uses_of, references_of
from mdcforge.model.entries import Entry
from mdcforge.sections import SECTIONS
from mdcforge.support.cache import Cache, key_of

_FILE = "ties"


class Ties(Struct, array_like=True):
    named: tuple[str, ...]
    sources: tuple[str, ...]
    """Those that give it figures. What a base gives is already among its fields."""
    listed_on: tuple[str, ...]
    """Those whose sheets list it."""
    key_beside_words: bytes
    """Covers the whole entry, but of its description only the pictures."""


def _ties_of(entry_id: str, entry: Entry) -> Ties:
    references = references_of(entry)
    named = tuple([each.id for each in references])
    sources = tuple([each.id for each in references if each.refers.gives_figures and not each.refers.is_base])
    listed_on: tuple[str, ...] = ()
    if SECTIONS[entry.section].is_gear:
        listed_on = tuple([each.id for each in references if each.refers.is_listed_back])
    pictures = [use.image for use in image_uses_of(entry)]
    return Ties(named, sources, listed_on, key_of(entry_id, entry.section, {**entry.fields, "description": pictures}))


def all_ties(entries: Mapping[str, Entry], keys: Mapping[str, bytes], cache: Cache) -> dict[str, Ties]:
    """Each of `keys` covers an entry's id, section and fields."""
    stored = cache.load_value(_FILE, dict[bytes, Ties]) or {}
    ties = {key: stored.get(keys[key]) or _ties_of(key, entry) for key, entry in entries.items()}
    if not all(map(stored.__contains__, keys.values())):
        cache.save_value(_FILE, {keys[key]: each for key, each in ties.items()})
    return ties

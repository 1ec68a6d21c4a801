"""Actors with their copies of the Items that they have."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from unicodedata import normalize

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from mdcforge.catalog.catalog import Catalog
from mdcforge.catalog.naming import book_of
from mdcforge.support.words import fold
from mdcforge.targets.foundry import ids
from mdcforge.targets.foundry.documents import STATS, Child, Document, content_hash, decode_fields, encode
from mdcforge.targets.foundry.mapped import Data, Holding
from mdcforge.targets.foundry.system_documents import MadeActor, MadeItem, SystemDocuments
from mdcforge.targets.foundry.systems import wanted_by

_MOST_COPIES = 24
"""Of one entry's Items, on one Actor."""
_MOST_ENTRIES_HELD = 1_000
_OWNED_ITEMS = 20_000
_OWNED_ITEMS_AN_ACTOR = 30
# Foundry's slugs spell out Greek and Cyrillic letters, and drop other scripts.
_NOT_IN_A_SLUG = re.compile(r"[^a-z0-9α-ωа-я]")


class _Original(Struct):
    """An Item as every copy of it starts."""

    id: str
    name: str
    type: str
    system: Data
    fields: Data


def _laid_over(base: Data, changes: Data) -> Data:
    merged = dict(base)
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            value = _laid_over(base[key], value)
        merged[key] = value
    return merged


class _Names:
    """Numbers the names that differ only in signs or in other scripts, for a system that finds Items by a slug."""

    def __init__(self) -> None:
        self._items_by_slug: dict[str, dict[str, int]] = {}

    def distinct(self, name: str, item_id: str) -> str:
        slug = _NOT_IN_A_SLUG.sub("", normalize("NFD", name.lower()))
        numbers = self._items_by_slug.setdefault(slug, {})
        number = numbers.setdefault(item_id, len(numbers) + 1)
        if number == 1:
            return name
        return self.distinct(f"{name} ({number})", item_id)


class Outfitter:
    """For one game system. `made_of` gives the documents of any entry that can be named."""

    def __init__(self, catalog: Catalog, system: str, made_of: Callable[[str], SystemDocuments]) -> None:
        self._catalog = catalog
        self._nameable = catalog.nameable()
        self._system = system
        self._made_of = made_of
        self._originals = lru_cache(maxsize=_MOST_ENTRIES_HELD)(self._originals_of)
        self._allowance = _OWNED_ITEMS

    def _original(self, entry_id: str, item: MadeItem) -> _Original:
        fields = decode_fields(item.document.fields)
        flags = decode_fields(decode_fields(fields["flags"])[self._catalog.settings.id])
        kept = {"id": flags["id"], "key": flags["key"]}
        book = book_of(entry_id)
        module = book or self._catalog.settings.id
        stats = dict(STATS)
        if not book:
            kept["hash"] = flags["hash"]
        if not book or fold(self._system) in wanted_by(self._catalog.books[book].settings):
            stats["compendiumSource"] = ids.item_uuid(module, self._system, item.document.id)
        system = _laid_over(json.decode(fields.pop("system")), json.decode(item.owned))
        shared: Data = {**fields, "flags": Raw(encode({module: kept})), "effects": (), "_stats": stats}
        return _Original(item.document.id, item.document.name, json.decode(fields["type"]), system, shared)

    def _originals_of(self, entry_id: str) -> list[_Original]:
        if entry_id not in self._nameable:
            return []
        return [self._original(entry_id, item) for item in self._made_of(entry_id).items]

    def _copies(self, holding: Holding, made: SystemDocuments) -> Iterator[tuple[_Original, str, Data]]:
        """Each with its name and its `system`. Items with a `quantity` make one stack, and others a copy each."""
        originals = self._originals(holding.entry_id)
        changes = json.decode(holding.changes)
        are_too_many = holding.count > 1 and holding.count * len(originals) > _MOST_COPIES
        for original in originals:
            system = _laid_over(original.system, changes.get(original.type, {}))
            if "quantity" in system:
                yield original, original.name, system | {"quantity": holding.count}
            elif are_too_many:
                made.caveats.append("it has too many of one thing for an Item each, so one Item's name has the count")
                yield original, f"{original.name} ×{holding.count:,}", system
            else:
                yield from [(original, original.name, system)] * holding.count

    def _items(self, actor: MadeActor, made: SystemDocuments) -> list[Child]:
        children: list[Child] = []
        numbers: Counter[tuple[str, str]] = Counter()
        names = _Names()
        for holding in actor.holdings:
            originals = self._originals(holding.entry_id)
            if not originals:
                made.reports.append("some of its gear has no Item, so its Actor lacks it")
            if len(children) + len(originals) > self._allowance:
                made.reports.append("the Actors have too many Items in all, so its Actor lacks some")
                continue
            for original, name, system in self._copies(holding, made):
                numbers[original.id, holding.place] += 1
                copy_id = ids.owned_id(
                    actor.document.id, original.id, holding.place, numbers[original.id, holding.place]
                )
                if actor.has_distinct_names:
                    name = names.distinct(name, original.id)
                fields = {"_id": copy_id, "name": name, "system": system, "sort": len(children) + 1, **original.fields}
                children.append(Child(copy_id, encode(fields)))
        return children

    def outfitted(self, actor: MadeActor, made: SystemDocuments) -> Document:
        """What does not fit is added to the reports of `made`."""
        self._allowance += _OWNED_ITEMS_AN_ACTOR
        children = self._items(actor, made)
        self._allowance -= len(children)
        module = self._catalog.settings.id
        fields = decode_fields(actor.document.fields)
        flags = decode_fields(fields["flags"])
        digest = content_hash(actor.document.fields, *[child.encoded for child in children])
        own_flags = {**decode_fields(flags[module]), "hash": digest}
        return replace(
            actor.document, fields=encode({**fields, "flags": {**flags, module: own_flags}}), children=children
        )

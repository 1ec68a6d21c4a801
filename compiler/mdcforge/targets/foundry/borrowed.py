"""The Items of required books' entries that this book's Actors have, kept between builds."""

from msgspec import Raw, msgpack

from mdcforge.compendium.compendium import Compendium
from mdcforge.support.cache import Cache, Results
from mdcforge.targets.foundry.entry_documents import Documenter
from mdcforge.targets.foundry.system_documents import SystemDocuments

_FILE = "foundry-borrowed"


class Borrowed:
    """`shared_key` covers whatever they depend on besides their entries' keys."""

    def __init__(self, compendium: Compendium, documenter: Documenter, shared_key: bytes, cache: Cache) -> None:
        self._keys = compendium.nameable_keys
        self._documenter = documenter
        self._shared_key = shared_key
        self._cache = cache
        self._stored = cache.load(_FILE)
        self._used: Results = {}

    def documents(self, entry_id: str) -> list[SystemDocuments]:
        """One for each game system."""
        key = self._keys[entry_id] + self._shared_key
        if key not in self._used:
            self._used[key] = self._stored.get(key) or Raw(msgpack.encode(self._documenter.borrowed(entry_id)))
        return msgpack.decode(self._used[key], type=list[SystemDocuments])

    def save(self) -> None:
        if self._used.keys() != self._stored.keys():
            self._cache.save(_FILE, self._used)

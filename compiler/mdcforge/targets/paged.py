"""A target that gives each entry files of its own, and lists the entries on other pages."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Generic, TypeVar

from msgspec import Struct, msgpack

from mdcforge.support.cache import Cache, key_of
from mdcforge.targets.base import Target
from mdcforge.targets.output.content import Files
from mdcforge.targets.output.ledger import Batch

Summary = TypeVar("Summary")

# Making a page takes about as long as loading this many from the cache.
_LOADED_FOR_ONE_MADE = 50


class Page(Struct, array_like=True):
    """An entry's files, and in MessagePack all that other pages need of it."""

    files: dict[str, bytes]
    summary: bytes


class PagedTarget(Target[Page], Generic[Summary]):
    piece_type = Page
    summary_type: type[Summary]

    def other_files(self, summaries: dict[str, Summary], keys: dict[str, bytes]) -> Files:
        """All but the entries' own. `keys` are those of their pieces."""
        raise NotImplementedError

    @cached_property
    def key_of_pages(self) -> bytes:
        """Covers all that any page may show, but for the entries' figures and words."""
        return key_of(self.templates.key, self.compendium.key_of_book)

    def page_unless_kept(self, name: str, inputs: object, make: Callable[[], bytes]) -> Files:
        return self.file_unless_kept(name, (self.key_of_pages, inputs), make)

    def _pages(self, ids: list[str], cache: Cache) -> Iterable[tuple[str, Page]]:
        if len(ids) * _LOADED_FOR_ONE_MADE <= len(self.compendium.ids):
            for entry_id in ids:
                yield entry_id, self.piece(entry_id)
            return
        load = self.piece_loader(cache)
        for entry_id in ids:
            yield entry_id, load(entry_id)

    def made_files(self, cache: Cache) -> Files:
        keys = self.piece_keys(cache)
        encoded: dict[str, bytes] = {}
        for entry_id, key in keys.items():
            batch = self.kept(key)
            if batch:
                encoded[entry_id] = batch.note
        for entry_id, page in self._pages([each for each in keys if each not in encoded], cache):
            self.made(keys[entry_id], Batch(list(page.files), page.summary))
            encoded[entry_id] = page.summary
            yield from page.files.items()
        decode = msgpack.Decoder(self.summary_type).decode
        yield from self.other_files({entry_id: decode(encoded[entry_id]) for entry_id in keys}, keys)

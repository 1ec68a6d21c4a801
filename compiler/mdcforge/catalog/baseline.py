"""The last check that found no error, from which the next knows which entries it need not look at again.

An entry is *settled* if that check linked nothing in it and found nothing in it, and neither it nor any entry that it
names, at any remove, has been edited since. The rest are *open*.
"""

from msgspec import Struct

from mdcforge.catalog.file_contents import FileContents
from mdcforge.catalog.lints.running import Context
from mdcforge.catalog.mentions import with_their_sources
from mdcforge.model.entries import Entry
from mdcforge.support.cache import Cache, key_of

_FILE = "baseline"


class _Saved(Struct):
    surroundings: bytes
    files: set[bytes]
    open_ids: set[str] = set()
    named_by: dict[str, set[str]] = {}
    """It may still have references that are gone, which only opens more entries."""


class Baseline:
    """For one check of some files, which are given by their keys. `other_inputs` cover settings and required books."""

    def __init__(
        self, cache: Cache, files: dict[bytes, FileContents], written: dict[str, Entry], other_inputs: object
    ) -> None:
        self.open_ids = set(written)
        self._cache = cache
        self._written = written
        self._next: _Saved | None = None
        if cache.folder is None:
            return
        surroundings = key_of(other_inputs, [(key, each.section, each.is_published) for key, each in written.items()])
        saved = cache.load_value(_FILE, _Saved)
        if saved is None or saved.surroundings != surroundings:
            self._next = _Saved(surroundings, set(files))
            return
        edited = [entry.id for key in files.keys() - saved.files for entry in files[key].entries]
        self.open_ids = saved.open_ids.union(with_their_sources(edited, lambda key: saved.named_by.get(key, ())))
        if edited:
            self._next = _Saved(surroundings, set(files), named_by=saved.named_by)

    def save(self, context: Context) -> None:
        """Once the check has found no error."""
        state = self._next
        if state is None:
            return
        state.open_ids = {entry_id for _, entry_id, _ in context.warned}
        state.open_ids.update(each.owner.id for each in context.stray_references if each.owner)
        state.open_ids.update(key for key, entry in context.open_authored.items() if entry is not self._written[key])
        for reference in context.open_references:
            assert reference.owner
            state.named_by.setdefault(reference.id, set()).add(reference.owner.id)
        self._cache.save_value(_FILE, state)

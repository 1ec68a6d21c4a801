"""One game system's Items and Actors, gathered an entry at a time."""

from collections.abc import Callable

from msgspec.structs import replace

from mdcforge.catalog.catalog import Catalog
from mdcforge.sections import SECTION_TITLES
from mdcforge.targets.foundry import ids
from mdcforge.targets.foundry.actors import Outfitter
from mdcforge.targets.foundry.bulk import BulkRows, Unmapped
from mdcforge.targets.foundry.documents import Pack, folder
from mdcforge.targets.foundry.system_documents import SystemDocuments


class SystemPacks:
    """`made_of` gives the documents of any entry that can be named."""

    def __init__(
        self, catalog: Catalog, system: str, made_of: Callable[[str], SystemDocuments], keeps_sources: bool
    ) -> None:
        title = catalog.settings.title
        self._catalog = catalog
        self._outfitter = Outfitter(catalog, system, made_of)
        self._items = Pack(ids.item_pack(system), f"{title}: items", "Item", keeps_sources, system)
        self._actors = Pack(ids.actor_pack(system), f"{title}: actors", "Actor", keeps_sources, system)
        self._sections: dict[Pack, list[str]] = {self._items: [], self._actors: []}
        """That of each document in a pack."""
        self.rows = BulkRows()
        self.unmapped = Unmapped()

    def add(self, entry_id: str, made: SystemDocuments) -> None:
        """Entries come in the order of their names, which their documents are numbered in."""
        entry = self._catalog.entries[entry_id]
        documents = [(self._items, item.document) for item in made.items]
        if made.actor:
            documents.append((self._actors, self._outfitter.outfitted(made.actor, made)))
        for pack, document in documents:
            self._sections[pack].append(entry.section)
            pack.add(replace(document, sort=len(self._sections[pack])))
        for row in made.rows:
            self.rows.add(entry_id, row)
        self.unmapped.add(entry, made)

    def finished(self) -> list[Pack]:
        for pack, filled in self._sections.items():
            for sort, (section, title) in enumerate(SECTION_TITLES.items()):
                if section in filled:
                    pack.add(folder(self._catalog.settings.id, pack.name, pack.type, section, title, sort))
        return list(self._sections)

"""One game system's Items and Actors, gathered an entry at a time."""

import sys
from collections.abc import Callable

from msgspec.structs import replace

from mdcforge.catalog.catalog import Catalog
from mdcforge.sections import SECTION_TITLES
from mdcforge.targets.foundry import ids
from mdcforge.targets.foundry.actors import Outfitter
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
        self.remainders: dict[str, SystemDocuments] = {}
        """By id, the rows and reports of each entry, without its documents."""

    def add(self, entry_id: str, made: SystemDocuments) -> None:
        """Entries come in the order of their names, which their documents are numbered in."""
        documents = [(self._items, item.document) for item in made.items]
        if made.actor:
            documents.append((self._actors, self._outfitter.outfitted(made.actor, made)))
        for pack, document in documents:
            self._sections[pack].append(self._catalog.entries[entry_id].section)
            pack.add(replace(document, sort=len(self._sections[pack])))
        # The same few caveats come with most entries.
        caveats = list(map(sys.intern, made.caveats))
        self.remainders[entry_id] = SystemDocuments([], None, made.rows, made.reports, caveats)

    def finished(self) -> list[Pack]:
        for pack, filled in self._sections.items():
            for sort, (section, title) in enumerate(SECTION_TITLES.items()):
                if section in filled:
                    pack.add(folder(self._catalog.settings.id, pack.name, pack.type, section, title, sort))
        return list(self._sections)

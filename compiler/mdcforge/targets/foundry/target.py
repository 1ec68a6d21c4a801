"""A Foundry VTT module as a folder and a zip, with its documents as JSON beside it."""

from collections.abc import Callable
from functools import cached_property

from mdcforge.play.balance.kinds import only_ever_mounted
from mdcforge.support.cache import Cache
from mdcforge.targets.base import Target
from mdcforge.targets.foundry import bulk, ids
from mdcforge.targets.foundry.archive import zipped
from mdcforge.targets.foundry.borrowed import Borrowed
from mdcforge.targets.foundry.documents import Document, DocumentType, Pack
from mdcforge.targets.foundry.entry_documents import Documenter, EntryDocuments
from mdcforge.targets.foundry.journal import Journal
from mdcforge.targets.foundry.leveldb import database
from mdcforge.targets.foundry.manifest import STYLE_SHEET, manifest
from mdcforge.targets.foundry.roll_tables import roll_tables
from mdcforge.targets.foundry.system_documents import SystemDocuments
from mdcforge.targets.foundry.system_packs import SystemPacks
from mdcforge.targets.foundry.systems import mapped_systems
from mdcforge.targets.json import indented
from mdcforge.targets.markup.images import published_image
from mdcforge.targets.output.content import Content, Files, Streamed, digest_of

_MOST_ENTRIES_FOR_DOCUMENT_FILES = 500

_Load = Callable[[str], EntryDocuments]


class FoundryTarget(Target[EntryDocuments]):
    name = "foundry"
    piece_type = EntryDocuments
    seconds_a_piece = 4e-4

    @cached_property
    def _systems(self) -> dict[str, int]:
        return mapped_systems(self.catalog, self.templates)

    @cached_property
    def _documenter(self) -> Documenter:
        return Documenter(self.compendium, self.templates, list(self._systems))

    @cached_property
    def _has_document_files(self) -> bool:
        is_small = len(self.catalog.entries) <= _MOST_ENTRIES_FOR_DOCUMENT_FILES
        return self.settings.foundry.get("document_files", is_small)

    def shared_inputs(self) -> object:
        if self._systems:
            return sorted(only_ever_mounted(self.catalog.entries))
        return None

    def prepare(self) -> None:
        self._documenter.compile()

    def piece(self, entry_id: str) -> EntryDocuments:
        return self._documenter.documents(entry_id)

    def _pack(self, name: str, label: str, type: DocumentType, documents: list[Document]) -> Pack:
        pack = Pack(name, f"{self.settings.title}: {label}", type, self._has_document_files)
        for document in documents:
            pack.add(document)
        return pack

    def _system_packs(self, system: str, position: int, load: _Load, borrowed: Borrowed) -> SystemPacks:
        def made_of(entry_id: str) -> SystemDocuments:
            if entry_id in self.catalog.entries:
                return load(entry_id).by_system[position]
            return borrowed.documents(entry_id)[position]

        return SystemPacks(self.catalog, system, made_of, self._has_document_files)

    def _picture(self, path: str) -> Streamed:
        return Streamed(digest_of(self.catalog.image_keys[path]), lambda: iter([self.catalog.picture_bytes(path)]))

    def _module(self, packs: list[Pack], charts: dict[str, bytes]) -> Files:
        module = self.settings.id
        files: dict[str, Content] = {
            "module.json": indented(manifest(self.catalog, packs)) + b"\n",
            STYLE_SHEET: self.templates.copy(f"foundry/{STYLE_SHEET}"),
        }
        yield from ((f"{module}/{name}", content) for name, content in (files | charts).items())
        yield from self.changed_images(f"{module}/images")
        files |= {f"images/{published_image(path)}": self._picture(path) for path in self.compendium.images}
        files |= charts
        for pack in packs:
            stored = database(pack.take_records())
            yield f"{module}/packs/{pack.name}", stored
            files |= {f"packs/{pack.name}/{name}": content for name, content in stored.items()}
        yield f"{module}.zip", zipped(files)

    def _bulk_files(self, system: str, gathered: SystemPacks) -> Files:
        folder = f"{self.settings.id}-json/bulk/{system}"
        yield from gathered.rows.files(folder)
        unmapped = gathered.unmapped
        by_reason = unmapped.by_reason()
        if by_reason:
            file = f"{folder}.unmapped.json"
            yield file, indented(by_reason) + b"\n"
            position = self._systems[system]
            self.report(bulk.LINT, unmapped.message(system), unmapped.help(file), "foundry", "systems", position)

    def made_files(self, cache: Cache) -> Files:
        load = self.piece_loader(cache)
        return self._assembled(load, Borrowed(self.compendium, self._documenter, self.shared_key, cache))

    def _assembled(self, load: _Load, borrowed: Borrowed) -> Files:
        """One piece is in memory at a time."""
        journal = Journal(self.compendium, self._documenter.renderer, lambda entry_id: load(entry_id).journal)
        sheets = self._pack(ids.JOURNAL_PACK, "stat sheets", "JournalEntry", journal.documents())
        packs = [sheets, self._pack(ids.TABLE_PACK, "random gear", "RollTable", roll_tables(self.compendium))]
        by_system = {system: self._system_packs(system, at, load, borrowed) for at, system in enumerate(self._systems)}
        charts: dict[str, bytes] = {}
        for entry_id in self.compendium.ids:
            piece = load(entry_id)
            charts |= piece.charts
            sheets.add(journal.placed(entry_id, piece.journal))
            for gathered, made in zip(by_system.values(), piece.by_system, strict=True):
                gathered.add(entry_id, made)
        borrowed.save()
        for system, gathered in by_system.items():
            packs += gathered.finished()
            yield from self._bulk_files(system, gathered)
        for pack in packs:
            for name, source in pack.sources.items():
                yield f"{self.settings.id}-json/{pack.name}/{name}.json", source
        yield from self._module(list(filter(None, packs)), charts)


TARGET = FoundryTarget

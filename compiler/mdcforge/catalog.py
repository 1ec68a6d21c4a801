"""A catalog as it stands after reading: its settings and its entries."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from mdcforge.diagnostics import DataPath, Place
from mdcforge.model.entries import Fields, Section
from mdcforge.model.settings import Settings


class Entry(Struct, array_like=True):
    id: str
    section: Section
    file: str
    document: int
    fields: Fields
    rejected: tuple[DataPath, ...] = ()
    """Fields that were given but could not be read. They are absent from `fields`."""

    @property
    def name(self) -> str:
        return self.fields.get("name", self.id)

    @property
    def first_id(self) -> str:
        return (self.fields.get("formerly") or [self.id])[0]

    def place(self, *path: str | int, on_key: bool = False) -> Place:
        return Place(self.file, (self.document, self.section, self.id, *path), on_key or not path)

    def doubts(self, *path: str | int) -> bool:
        """Whether a fault that is already reported touches this field."""
        return any(path[: len(fault)] == fault or fault[: len(path)] == path for fault in self.rejected)

    def references(self) -> Iterator[str]:
        """The ids whose entries this one's sheet draws on."""
        fields = self.fields
        if "maker" in fields:
            yield fields["maker"]
        if "extends" in fields:
            yield fields["extends"]
        if "description" in fields:
            yield from fields["description"].links
        yield from fields.get("wears", ())
        yield from fields.get("carries", ())
        yield from fields.get("mounts", ())


class Catalog(Struct):
    root: Path
    settings: Settings
    settings_file: str
    entries: dict[str, Entry]
    """The published entries, with what they inherit, in the order of their files."""

    def settings_place(self, *path: str | int, on_key: bool = False) -> Place:
        return Place(self.settings_file, (0, *path), on_key)

    def images(self) -> list[str]:
        settings = self.settings
        paths = {settings.cover} if settings.cover else set()
        for prose in (settings.description, settings.credits, *settings.introductions.values()):
            paths.update(prose.images)
        for entry in self.entries.values():
            if "image" in entry.fields:
                paths.add(entry.fields["image"])
            if "description" in entry.fields:
                paths.update(entry.fields["description"].images)
        return sorted(paths)

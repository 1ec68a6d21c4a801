"""A catalog as it stands after reading: its settings and its entries."""

from bisect import bisect_left
from pathlib import Path

from msgspec import Struct

from mdcforge.catalog.chapters.written import WrittenChapter
from mdcforge.catalog.mentions import ImageUse, find_image_uses
from mdcforge.catalog.naming import book_of
from mdcforge.catalog.settings import Settings
from mdcforge.model.entries import Entry
from mdcforge.notation.names import REQUIRED_PICTURES
from mdcforge.support.diagnostics import DataPath, Place
from mdcforge.support.file_names import path_on_disk
from mdcforge.support.held_files import read_patiently


class ImageCost(Struct, frozen=True, array_like=True):
    """What it takes to draw a picture, which the size of its file does not show."""

    pixels: tuple[int, ...] = ()
    """The size of the picture, or of each that an SVG draws."""
    repeated_shapes: int = 0
    """How many shapes an SVG's clones, patterns and masks add to it."""


Warned = tuple[str, str, DataPath]
"""A lint that is no error, with the id and the field in which it found something, waived or not."""


class OtherBook(Struct):
    """A required catalog. `position` is that of the folder in `requires` that leads to it."""

    root: Path
    settings: Settings
    position: int
    warned: set[Warned]


def picture_folder(book: str) -> str:
    """What stands before the path of a required book's picture, so that it clashes with none of this catalog's."""
    return f"{REQUIRED_PICTURES}{book}/"


class Catalog(Struct):
    root: Path
    settings: Settings
    settings_file: str
    entries: dict[str, Entry]
    """The entries that this catalog publishes, with what they inherit, in the order of their files."""
    foreign: dict[str, Entry] = {}
    """Those that the required books publish. Each id there is `book/entry`, in keys and in fields alike."""
    unusable_images: list[str] = []
    """Pictures that outputs leave out because of a fault, in sorted order."""
    image_uses: list[ImageUse] = []
    """Each picture where its name is written, which may be in an abstract entry."""
    image_costs: dict[str, ImageCost] = {}
    image_keys: dict[str, bytes] = {}
    """For each picture that can be shown, a key that changes with its bytes."""
    books: dict[str, OtherBook] = {}
    """Those that it requires at any remove, by id."""
    inherited_defaults: dict[str, dict[str, str]] = {}
    """For each variant that keeps the defaults of its base's book, that book under each ruleset."""
    chapters: list[WrittenChapter] = []

    def book_of_defaults(self, entry_id: str, ruleset: str) -> str:
        """The required book whose `kept_settings` hold for the entry. Empty if this catalog's do."""
        return self.inherited_defaults.get(entry_id, {}).get(ruleset) or book_of(entry_id)

    def picture_bytes(self, path: str) -> bytes:
        return read_patiently(self.picture_file(path))

    def picture_file(self, path: str) -> Path:
        for book_id, book in self.books.items():
            if path.startswith(picture_folder(book_id)):
                return path_on_disk(book.root, path.removeprefix(picture_folder(book_id)))
        return path_on_disk(self.root, path)

    def nameable(self) -> dict[str, Entry]:
        """Every entry that a reference or a command may name."""
        if not self.foreign:
            return self.entries
        return self.entries | self.foreign

    def settings_place(self, *path: str | int, on_key: bool = False) -> Place:
        match path:
            case ("chapters", int(position), "text", int(number)):
                chapter = self.chapters[position]
                return Place(str(chapter.file), span=chapter.spots[number].span)
        return Place(self.settings_file, (0, *path), on_key)

    def place_of(self, use: ImageUse) -> Place:
        if use.entry is None:
            return self.settings_place(*use.path)
        return use.entry.place(*use.path)

    def usable_image(self, path: str | None) -> str | None:
        """The path, unless that picture is left out."""
        if path is None:
            return None
        position = bisect_left(self.unusable_images, path)
        if self.unusable_images[position : position + 1] == [path]:
            return None
        return path

    def images(self) -> list[str]:
        """The pictures that outputs show."""
        paths = {use.image for use in find_image_uses(self.settings, self.entries.values())}
        paths.update(use.image for chapter in self.chapters for use in chapter.image_uses())
        return sorted(paths.difference(self.unusable_images))

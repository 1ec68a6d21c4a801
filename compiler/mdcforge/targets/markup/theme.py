"""The author's theme, as the book and the site take it."""

from typing import TYPE_CHECKING

from msgspec import Struct

from mdcforge.catalog.fonts import BUILT_IN, find_font
from mdcforge.support.held_files import read_patiently

if TYPE_CHECKING:
    from mdcforge.catalog.catalog import Catalog


class FontFile(Struct, frozen=True):
    """`name` is safe in any markup and as a file's name. A variable font has a span of weights."""

    name: str
    content: bytes
    lightest: int
    boldest: int
    is_italic: bool


class ThemeFont(Struct, frozen=True):
    """A font with no files is built into Typst, and then `generic` is what a browser should fall back on."""

    family: str
    generic: str
    files: list[FontFile]


def theme_fonts(catalog: "Catalog") -> dict[str, ThemeFont]:
    """For each of `body` and `headings` that the author sets. They share files if they are one font."""
    fonts = {}
    names: dict[str, str] = {}
    for role, typed in catalog.settings.fonts.items():
        font = find_font(catalog.root, str(typed))
        files: list[FontFile] = []
        for face in font.faces:
            name = names.setdefault(face.path, f"{role}-{len(files) + 1}{face.path[-4:].lower()}")
            content = read_patiently(catalog.root / face.path)
            files.append(FontFile(name, content, face.lightest, face.boldest, face.is_italic))
        fonts[role] = ThemeFont(font.family, BUILT_IN.get(font.family, "serif"), files)
    return fonts

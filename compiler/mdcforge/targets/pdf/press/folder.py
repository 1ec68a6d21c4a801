"""The files that Typst is given to work with."""

from pathlib import Path
from typing import TYPE_CHECKING

from mdcforge.targets.markup.theme import ThemeFont

if TYPE_CHECKING:
    from mdcforge.targets.markup.templates import Templates

FOLDER = "pdf"


def users_files(templates: "Templates") -> list[str]:
    """The Typst templates that are not as bundled."""
    return [name for name in templates.under(FOLDER) if name.endswith(".typ") and templates.is_changed(name)]


def standing_files(templates: "Templates", fonts: dict[str, ThemeFont]) -> dict[str, bytes]:
    """Those that are the same for every job."""
    files = {name.removeprefix(f"{FOLDER}/"): templates.copy(name) for name in templates.under(FOLDER)}
    return files | {f"fonts/.theme/{file.name}": file.content for font in fonts.values() for file in font.files}


def write_files(root: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)

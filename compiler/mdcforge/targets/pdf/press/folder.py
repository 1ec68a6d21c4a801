"""The files that Typst is given to work with."""

from pathlib import Path
from typing import TYPE_CHECKING

from mdcforge.support.bundled import manual_page
from mdcforge.targets.markup.theme import ThemeFont

if TYPE_CHECKING:
    from mdcforge.targets.markup.templates import Templates

_FOLDER = "pdf"


class TemplateFault(Exception):
    """What Typst says of a line of one of those files."""

    def __init__(self, file: str, line: int, message: str, diagnostic: str) -> None:
        super().__init__(file, line, message, diagnostic)
        self.file = file
        self.line = line
        self.message = message
        self.diagnostic = diagnostic

    def located(self, templates: "Templates") -> Exception:
        page = manual_page("templates")
        help = f"{page} says what a Typst template is given; delete the file to go back to the bundled one"
        return templates.fault(f"{_FOLDER}/{self.file}", self.line, self.message, help)


def standing_files(templates: "Templates", fonts: dict[str, ThemeFont]) -> dict[str, bytes]:
    """Those that are the same for every job."""
    files = {name.removeprefix(f"{_FOLDER}/"): templates.copy(name) for name in templates.under(_FOLDER)}
    return files | {f"fonts/.theme/{file.name}": file.content for font in fonts.values() for file in font.files}


def write_files(root: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)

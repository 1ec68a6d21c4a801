"""Typst in a folder of its own, which is all that a template can read. Only a worker imports this."""

import re
from pathlib import Path

import typst
from msgspec import json

from mdcforge.targets.markup.theme import ThemeFont
from mdcforge.targets.pdf.press.faults import Line, TemplateFault
from mdcforge.targets.pdf.press.folder import FOLDER, write_files
from mdcforge.targets.pdf.press.typefaces import typefaces_of

_PLACE = re.compile(r"┌─ (.+\.typ):([0-9]+):")
_SEARCHED = re.compile(r"(?<=searched at ).+")
_UNDISPLAYABLE = re.compile(r'the text `"(.+?)"` could not be displayed')
_TRIAL = ".trial.typ"


class Typesetter:
    def __init__(self, root: Path, fonts: dict[str, ThemeFont]) -> None:
        self._root = root
        self._fonts = typst.Fonts(include_system_fonts=False, font_paths=[root / "fonts"])
        self.write({"fonts.json": json.encode(typefaces_of(fonts, self._fonts))})

    def write(self, files: dict[str, bytes]) -> None:
        write_files(self._root, files)

    def _within_root(self, path: str) -> str:
        return path.replace("\\", "/").rpartition(f"{self._root.name}/")[2]

    def _fault(self, template: str, error: typst.TypstError) -> TemplateFault:
        lines = [Line(self._within_root(path), int(number)) for path, number in _PLACE.findall(error.diagnostic)]
        message = _SEARCHED.sub(lambda path: f"{FOLDER}/{self._within_root(path[0])}", error.message)
        return TemplateFault(lines or [Line(template, 1)], message, error.diagnostic)

    def set(self, template: str, question: str = "", standard: "typst.PDFStandards" = None) -> tuple[bytes, str]:
        """The PDF, and the JSON of any `question`, which is Typst's code."""
        try:
            compiler = typst.Compiler(self._root / template, root=self._root, font_paths=self._fonts)
            # Tagging every table cell would make the file five times as large.
            pdf = compiler.compile(format="pdf", timestamp=0, pdf_standards=standard, pdf_tags=False)
        except typst.TypstError as error:
            raise self._fault(template, error) from None
        assert isinstance(pdf, bytes)
        return pdf, question and compiler.eval(question)

    def set_source(self, source: str, question: str = "", standard: "typst.PDFStandards" = None) -> tuple[bytes, str]:
        self.write({_TRIAL: source.encode()})
        return self.set(_TRIAL, question, standard)

    def missing_letters(self, letters: str) -> list[str]:
        """Typst prints a box for these in silence, but refuses to in an archival PDF."""
        try:
            self.set_source(f'#"{" ".join(letters)}"', standard="a-2b")
        except TemplateFault as fault:
            refused = "".join(_UNDISPLAYABLE.findall(fault.diagnostic))
            return [letter for letter in letters if letter in refused]
        return []

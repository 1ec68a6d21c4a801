"""The template files: the user's where they have one, else the bundled one."""

import os
from functools import cache, cached_property
from pathlib import Path

from mdcforge.catalog.folder import is_inside
from mdcforge.support import limits
from mdcforge.support.bundled import bundled
from mdcforge.support.cache import key_of
from mdcforge.support.diagnostics import Diagnostic, Rejected, Span
from mdcforge.support.file_errors import is_a_file
from mdcforge.support.file_names import is_litter
from mdcforge.support.held_files import read_patiently


def files_under(folder: Path) -> dict[str, Path]:
    found = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".") and not is_litter(name)]
        prefix = Path(parent).relative_to(folder).as_posix()
        for name in names:
            if not name.startswith((".", "~$")) and not name.endswith("~") and not is_litter(name):
                found[f"{prefix}/{name}".removeprefix("./")] = Path(parent, name)
    return found


@cache
def _bundled_files() -> dict[str, bytes]:
    return {name: read_patiently(path) for name, path in files_under(bundled("templates")).items()}


class Templates:
    def __init__(self, folder: Path | None = None, shown_folder: str = "templates") -> None:
        self._shown_folder = shown_folder
        self.files = dict(_bundled_files())
        self.users_names: set[str] = set()
        if folder:
            self._read_users_files(folder)
        self.files = dict(sorted(self.files.items()))

    def _read_users_files(self, folder: Path) -> None:
        for name, path in files_under(folder).items():
            if not (is_inside(path, folder) and is_a_file(path)):
                message = "this link leads out of the templates folder"
                raise self.fault(name, 1, message, "copy the file itself", "unsafe-path")
            if path.stat().st_size > limits.IMAGE_BYTES:
                message = f"this file is past the limit of {limits.IMAGE_BYTES:,} bytes"
                raise self.fault(name, 1, message, "use a smaller one", "limit")
            self.files[name] = read_patiently(path)
            self.users_names.add(name)

    @cached_property
    def key(self) -> bytes:
        return key_of([(os.fsencode(name), data) for name, data in self.files.items()])

    def under(self, folder: str) -> list[str]:
        return [name for name in self.files if name.startswith(f"{folder}/")]

    def text(self, name: str) -> str:
        try:
            return self.files[name].decode("utf-8-sig").replace("\r\n", "\n")
        except UnicodeDecodeError:
            help = "save it as UTF-8: in Notepad, choose File > Save As and set Encoding to UTF-8"
            raise self.fault(name, 1, "this template is not UTF-8 text", help, "encoding") from None

    def is_changed(self, name: str) -> bool:
        """Whether the user's text is more than a copy of the bundled one."""
        if name not in self.users_names:
            return False
        original = _bundled_files().get(name, b"")
        return self.text(name).strip().encode() != original.strip()

    def copy(self, name: str) -> bytes:
        """A file that is published as it is, but with one kind of line end if it is text."""
        if name.endswith((".css", ".js", ".typ")):
            return self.text(name).encode()
        return self.files[name]

    def fault(self, name: str, line: int, message: str, help: str, rule: str = "template-error") -> Rejected:
        lines = self.files.get(name, b"").decode("utf-8-sig", "replace").splitlines()
        source = ""
        if rule == "template-error" and 0 < line <= len(lines):
            source = lines[line - 1]
        indent = len(source) - len(source.lstrip())
        span = Span(line, indent + 1, max(1, len(source.strip())), source)
        return Rejected([Diagnostic(rule, "error", f"{self._shown_folder}/{name}", span, message, help)])

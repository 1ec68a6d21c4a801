"""Finding a catalog's files without leaving its folder."""

import os
import re
from pathlib import Path

from msgspec import Struct

from mdcforge import limits
from mdcforge.diagnostics import Finding, Place, Span
from mdcforge.words import visible

SETTINGS_FILE = "supplement.yaml"

_SKIPPED = re.compile(r"[.~#]|.*(?:~|\.(?:bak|backup|orig|tmp))(?:\.ya?ml)?$", re.IGNORECASE)


class Sources(Struct):
    """The bytes of each YAML file, by its path from the catalog's root."""

    files: dict[str, bytes] = {}
    findings: list[Finding] = []
    is_whole: bool = True

    def note(self, rule: str, name: str, message: str, help: str) -> None:
        self.findings.append(Finding(rule, message, help, Place(name, span=Span())))

    def refuse(self, rule: str, name: str, message: str, help: str) -> None:
        self.note(rule, name, message, help)
        self.is_whole = False


def is_settings_file(name: str) -> bool:
    return name.lower() in (SETTINGS_FILE, "supplement.yml")


def is_inside(path: str | Path, folder: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def _read(item: os.DirEntry[str], name: str, sources: Sources) -> None:
    if item.stat().st_size > limits.FILE_BYTES:
        message = f"this file is past the limit of {limits.FILE_BYTES:,} bytes"
        sources.refuse("limit", name, message, "spread its entries over several files")
        return
    with open(item, "rb", buffering=0) as file:
        sources.files[name] = file.readall()


def _visit(item: os.DirEntry[str], name: str, root: Path, sources: Sources) -> bool:
    """Take in one file or folder. True if it is a folder to search."""
    is_yaml = name.lower().endswith((".yaml", ".yml"))
    is_folder = item.is_dir()
    if (is_folder or (is_yaml and item.is_symlink())) and not is_inside(item.path, root):
        sources.refuse("unsafe-path", name, "this link leads out of the catalog", "copy what it points to instead")
    elif is_folder:
        return not item.is_symlink()
    elif is_yaml and (item.is_file() or item.is_symlink()):
        _read(item, name, sources)
    elif name.lower().endswith((".yaml.txt", ".yml.txt")):
        help = "rename it to end in .yaml; in Notepad's Save As, choose the type `All files`"
        sources.note("ignored-file", name, "this file is not read, because its name ends in .txt", help)
    return False


def read_folder(root: Path) -> Sources:
    sources = Sources()
    folders = [(str(root), "")]
    while folders:
        folder, prefix = folders.pop()
        name = prefix
        try:
            with os.scandir(folder) as listing:
                items = [item for item in listing if not _SKIPPED.match(item.name)]
        except OSError as error:
            sources.refuse(
                "unreadable-file", name, f"cannot read this folder: {error.strerror}", "check its permissions"
            )
            continue
        for item in items:
            name = prefix + (item.name if item.name.isascii() else visible(item.name))
            try:
                if _visit(item, name, root, sources):
                    folders.append((item.path, f"{name}/"))
            except OSError as error:
                help = "close any program that has it open, and check its permissions"
                sources.refuse("unreadable-file", name, f"cannot read this file: {error.strerror}", help)
    sources.files = dict(sorted(sources.files.items()))
    return sources

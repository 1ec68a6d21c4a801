"""Finding a catalog's files without leaving its folder."""

import os
import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from mdcforge.catalog.pictures.kinds import kind_by_name
from mdcforge.catalog.portability import unportable_names
from mdcforge.notation.names import IMAGE_TYPES, TEXT_ENDINGS
from mdcforge.notation.patterns import lazy_pattern
from mdcforge.support import limits
from mdcforge.support.cache import Cache
from mdcforge.support.diagnostics import Finding, Place, Span
from mdcforge.support.file_errors import help_for
from mdcforge.support.file_names import is_litter
from mdcforge.support.held_files import Patience
from mdcforge.support.listings import KeptByStamp, Listings, read_whole
from mdcforge.support.words import quoted, visible

SETTINGS_FILE = "supplement.yaml"

YAML_ENDINGS = (".yaml", ".yml")
_CHECK_IT = "check that it is there, and can be opened"
_SOURCE_ENDINGS = (*YAML_ENDINGS, *TEXT_ENDINGS, *IMAGE_TYPES, ".ttf", ".otf")
_BACKUP_ENDINGS = (".bak", ".backup", ".orig")
# None of the patterns below can match such a name, and a catalog may have thousands.
_ORDINARY = lazy_pattern(r"[A-Za-z0-9][A-Za-z0-9 _-]*\.ya?ml")
# The dots of `.45 pistols.yaml` and `...and more.yaml` do not mean to hide anything.
_OPTIONAL = lazy_pattern(r"/(?:[#~]|\.[0-9. ])")
# Hidden files, locks, backups, and the folders that network drives keep for themselves.
_LEFTOVER = lazy_pattern(
    r"\.(?![0-9. ])|~\$|(?:#recycle|[#~]snapshot)$|.*(?:~|\.(?:bak|backup|orig|tmp))$",
    re.IGNORECASE,
)
_BACKUP = lazy_pattern(r"(.*)(~|\.(?:bak|backup|orig|tmp))(\.ya?ml)", re.IGNORECASE)
_ICLOUD_STUB = lazy_pattern(r"\.(.+\.ya?ml)\.icloud", re.IGNORECASE)
_NEARLY_YAML = lazy_pattern(
    r"\.ya?ml(?:\.(?:txt|rtf|docx?|odt)|[ .]+| ?\([0-9]+\)|(?: -)? copy(?: [0-9]+)?)$|\.(?:yam|ymal|yalm|yamll)$",
    re.IGNORECASE,
)
_YAML_WITHOUT_DOT = lazy_pattern(r"(?<!\.)ya?ml$", re.IGNORECASE)
_MORE_AFTER_YAML = lazy_pattern(r"(.+)\.ya?ml(?![a-z])(.+)", re.IGNORECASE)
# Editors make and remove these as they work.
_WORKING_COPY = lazy_pattern(r"(?:[~#]|\.(?:tmp|sw[a-p]))$", re.IGNORECASE)


class Sources(Struct):
    """The bytes of each YAML file, by its path from the catalog's root."""

    files: dict[str, bytes] = {}
    optional: set[str] = set()
    """Files whose names may mean "set aside". An error in one skips it, and does not stop the catalog."""
    findings: list[Finding] = []
    is_whole: bool = True
    text_names: set[str] = set()
    """The paths of the files that a chapter could name."""
    texts: dict[str, bytes] = {}
    """The bytes of those that chapters do name, once the settings are read."""

    def note(self, rule: str, name: str, message: str, help: str) -> None:
        self.findings.append(Finding(rule, message, help, Place(name, span=Span())))

    def refuse(self, rule: str, name: str, message: str, help: str) -> None:
        if is_optional(name):
            self.note("skipped-file", name, f"skipped: {message}", help)
        else:
            self.note(rule, name, message, help)
            self.is_whole = False

    @property
    def all_files(self) -> dict[str, bytes]:
        return self.files | self.texts

    def edited(self, contents: dict[str, bytes]) -> "Sources":
        """A copy with the bytes that `contents` has for each of its files."""
        files = {name: contents[name] for name in self.files}
        return replace(self, files=files, texts={name: contents[name] for name in self.texts})

    def without(self, prefix: str) -> "Sources":
        """A copy that lacks one folder."""
        files = {name: data for name, data in self.files.items() if not name.startswith(prefix)}
        findings = [finding for finding in self.findings if not finding.place.file.startswith(prefix)]
        return replace(self, files=files, optional=self.optional & files.keys(), findings=findings)


def is_settings_file(name: str) -> bool:
    return name.lower() in (SETTINGS_FILE, "supplement.yml")


def is_inside(path: str | Path, folder: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def holds_a_catalog(folder: Path) -> bool:
    """It asks only for the settings, and lists nothing, since the folder may be anything at all."""
    for name in (SETTINGS_FILE, "supplement.yml"):
        for spelling in (name, name.capitalize(), name.upper()):
            if os.path.isfile(folder / spelling) and is_inside(folder / spelling, folder):
                return True
    return False


def is_optional(name: str) -> bool:
    return bool(_OPTIONAL.search(f"/{name}"))


def is_leftover(file_name: str) -> bool:
    """Whether a file or folder of this name is one that programs leave behind, and nothing is said of it."""
    if is_litter(file_name):
        return True
    return bool(_LEFTOVER.match(file_name)) and not _ICLOUD_STUB.fullmatch(file_name)


def _read(item: os.DirEntry[str], name: str, sources: Sources, kept: KeptByStamp) -> None:
    if item.stat().st_size > limits.FILE_BYTES:
        message = f"this file is past the limit of {limits.FILE_BYTES:,} bytes"
        sources.refuse("limit", name, message, "spread its entries over several files")
        return
    sources.files[name] = kept.get(name, item, read_whole)
    if is_optional(name):
        sources.optional.add(name)


def _stands_in(item: os.DirEntry[str], name: str, sources: Sources) -> bool:
    """Whether this is a stub or a backup of another file. If that file is not there, the author hears of it."""
    stub = _ICLOUD_STUB.fullmatch(item.name)
    backup = _BACKUP.fullmatch(item.name)
    if stub:
        original = stub[1]
        message = f"{quoted(visible(original))} is not read, because it is in iCloud and not on this computer"
        help = "download it: in Finder, right-click it and choose Download Now"
    elif backup:
        original = backup[1] + backup[3]
        message = f"this file is not read, because {quoted(backup[2])} in its name marks it as a backup"
        help = "take that out of its name, or move the file out of the catalog"
    else:
        return False
    is_there = os.path.lexists(os.path.join(os.path.dirname(item.path), original))
    if not is_there and not is_leftover(original):
        sources.note("skipped-file", name, message, help)
    return True


def _is_misnamed(item: os.DirEntry[str], stems: set[str]) -> bool:
    """Such as `rifles,yaml`, or a backup whose original is gone. `stems` are those of the YAML files beside it."""
    if _YAML_WITHOUT_DOT.search(item.name):
        return True
    parts = _MORE_AFTER_YAML.fullmatch(item.name)
    if parts is None or is_leftover(parts[1]) or _WORKING_COPY.search(item.name) or kind_by_name(item.name):
        return False
    is_document = parts[2].lower() in (".md", ".markdown", ".text", ".html")
    return is_document or parts[1].lower() not in stems


def _note_wrong_ending(item: os.DirEntry[str], name: str, stems: set[str], sources: Sources) -> None:
    message = "this file is not read, because its name does not end in .yaml"
    if name.lower().endswith((".yaml.txt", ".yml.txt")) and not is_optional(name):
        help = "rename it to end in .yaml; in Notepad's Save As, choose the type `All files`"
        sources.note("ignored-file", name, "this file is not read, because its name ends in .txt", help)
    elif _NEARLY_YAML.search(name):
        sources.note("skipped-file", name, message, "save it as plain text, with a name that ends in .yaml")
    elif _is_misnamed(item, stems):
        rule = "ignored-file"
        if is_optional(name):
            rule = "skipped-file"
        sources.note(rule, name, message, "rename it to end in .yaml, or move it out of the catalog")


def _visit(item: os.DirEntry[str], name: str, root: Path, stems: set[str], sources: Sources, kept: KeptByStamp) -> bool:
    """Take in one file or folder. True if it is a folder to search."""
    if _ORDINARY.fullmatch(item.name) and item.is_file(follow_symlinks=False):
        _read(item, name, sources, kept)
        return False
    if item.name.lower().endswith(_BACKUP_ENDINGS) and item.is_file():
        _note_wrong_ending(item, name, stems, sources)
        return False
    if is_leftover(item.name) or _stands_in(item, name, sources):
        return False
    is_yaml = name.lower().endswith(YAML_ENDINGS)
    is_folder = item.is_dir()
    may_lead_out = is_folder or (is_yaml and item.is_symlink())
    if may_lead_out and not is_inside(item.path, root):
        sources.refuse("unsafe-path", name, "this link leads out of the catalog", "copy what it points to instead")
    elif is_folder:
        return not item.is_symlink()
    elif is_yaml and (item.is_file() or item.is_symlink()):
        _read(item, name, sources, kept)
    else:
        _note_wrong_ending(item, name, stems, sources)
        if name.lower().endswith(TEXT_ENDINGS):
            sources.text_names.add(name)
    return False


def _yaml_stems(items: list[os.DirEntry[str]]) -> set[str]:
    names = [item.name.lower() for item in items]
    return {name.rpartition(".")[0] for name in names if name.endswith(YAML_ENDINGS)}


def is_source(file_name: str) -> bool:
    """Whether it is of a kind that catalogs are made of."""
    return file_name.lower().endswith(_SOURCE_ENDINGS)


def _note_unportable_names(items: list[os.DirEntry[str]], prefix: str, sources: Sources) -> None:
    names = [item.name for item in items if is_source(item.name) or os.path.isdir(item)]
    for name, message, help in unportable_names(names):
        if not is_leftover(name):
            sources.note("unportable-name", prefix + visible(name), message, help)


def read_folder(root: Path, kept: KeptByStamp | None = None) -> Sources:
    """`kept` has the bytes that an earlier run read."""
    kept = kept or KeptByStamp(Listings(), Cache(), "")
    sources = Sources()
    patience = Patience()
    folders = [(str(root), "")]
    while folders:
        folder, prefix = folders.pop()
        try:
            items = patience.call(kept.listings.items, folder)
        except OSError as error:
            message = f"cannot read this folder: {error.strerror}"
            sources.refuse("unreadable-file", prefix, message, help_for(error, _CHECK_IT))
            continue
        stems = _yaml_stems(items)
        _note_unportable_names(items, prefix, sources)
        for item in items:
            name = prefix + item.name
            if not item.name.isascii():
                name = prefix + visible(item.name)
            try:
                if patience.call(_visit, item, name, root, stems, sources, kept):
                    folders.append((item.path, f"{name}/"))
            except OSError as error:
                help = help_for(error, _CHECK_IT)
                sources.refuse("unreadable-file", name, f"cannot read this file: {error.strerror}", help)
    sources.files = dict(sorted(sources.files.items()))
    return sources

"""Comparing a target's files with its folder, to find what must be written and what removed."""

import os
import re
import stat
import sys
from collections.abc import Callable, Container, Iterable
from functools import cached_property
from pathlib import Path

from mdcforge.support.cache import Cache
from mdcforge.support.errors import Failure
from mdcforge.support.file_names import as_on_any_disk
from mdcforge.support.held_files import patiently, read_patiently
from mdcforge.support.words import counted, quoted
from mdcforge.targets.output.content import Content, Files, Folder, chunks_of, digest_of
from mdcforge.targets.output.ledger import Ledger
from mdcforge.targets.output.spellings import Spellings

RECORD = ".mdcforge"

_RECORD_HEADING = "# The files that mdcforge wrote here. It replaces and removes no others."
_PACK_FOLDER = re.compile(r"[^/]+/packs/[^/]+/")
# All that LevelDB writes, as Foundry opens a pack. Anything else in a pack's folder is someone's own.
_DATABASE_FILE = re.compile(r"CURRENT|LOCK|LOG(?:\.old)?|MANIFEST-[0-9]+|[0-9]{6,}\.(?:ldb|sst|log|dbtmp)")
_UNSAFE_STEP = re.compile(r"(?:^|/)[. ]*(?:/|$)|[\\:\x00-\x1f]")


def _holds(path: str, content: Content) -> bool:
    with patiently(Path(path).open, "rb") as file:
        for chunk in chunks_of(content):
            if file.read(len(chunk)) != bytes(chunk):
                return False
        return not file.read(1)


def _status(path: str) -> os.stat_result | None:
    try:
        return os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return None


def is_plain_folder(status: os.stat_result) -> bool:
    # Windows calls a junction a folder, though it is a link.
    if sys.platform == "win32" and status.st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT:
        return False
    return stat.S_ISDIR(status.st_mode)


def _parent(name: str) -> str:
    return name.rpartition("/")[0]


def _database_files(path: str) -> dict[str, os.DirEntry[str]]:
    if not _status(path):
        return {}
    with os.scandir(path) as listing:
        return {item.name: item for item in listing if _DATABASE_FILE.fullmatch(item.name)}


def _holds_database(found: dict[str, os.DirEntry[str]], content: Folder) -> bool:
    if found.keys() != content.keys():
        return False
    return all(item.is_file(follow_symlinks=False) and _holds(item.path, content[name]) for name, item in found.items())


def _by_name_on_any_disk(names: Iterable[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name in names:
        found.setdefault(as_on_any_disk(name), []).append(name)
    return found


def record_of(paths: set[str]) -> bytes:
    return "\n".join([_RECORD_HEADING, *sorted(paths), ""]).encode()


class Plan:
    """What one target's folder needs. A pack's folder is listed with a `/` at its end."""

    def __init__(self, folder: Path, cache: Cache) -> None:
        self.folder = folder
        self.wanted: set[str] = set()
        self.changed: dict[str, int] = {}
        self.stale: list[str] = []
        self.foreign: list[str] = []
        self.to_remove: list[str] = []
        """The stale files, and those that a pack's database no longer has."""
        self.to_respell: list[tuple[str, str]] = []
        self._root = os.fspath(folder)
        self._spellings = Spellings(self._root)
        self._real_folders: dict[str, bool] = {}
        self.ledger = Ledger(folder, cache, self._is_real_folder)
        self.recorded = self._read_record()

    @cached_property
    def _recorded_on_any_disk(self) -> dict[str, list[str]]:
        return _by_name_on_any_disk(self.recorded)

    @property
    def out_of_date(self) -> list[str]:
        return list(dict.fromkeys([*self.changed, *self.stale, *(new for _, new in self.to_respell)]))

    def _read_record(self) -> set[str]:
        self._require_real_folder("")
        status = _status(f"{self._root}/{RECORD}")
        if status is None or not stat.S_ISREG(status.st_mode):
            return set()
        text = read_patiently(self.folder / RECORD).decode("utf-8-sig", "replace")
        return set(text.splitlines()) - {_RECORD_HEADING}

    def _is_real_folder(self, name: str) -> bool:
        """Whether it is a folder or absent, and no link is on the way to it."""
        if name not in self._real_folders:
            status = _status(f"{self._root}/{name}".removesuffix("/"))
            is_real = status is None or is_plain_folder(status)
            if is_real and name:
                is_real = self._is_real_folder(_parent(name))
            self._real_folders[name] = is_real
        return self._real_folders[name]

    def _require_real_folder(self, name: str) -> None:
        if not self._is_real_folder(name):
            raise Failure(
                f"{self.folder / name} is a link or a file, or lies behind one, where a folder must be",
                "move it away, or build somewhere else with --out",
            )

    def _is_current(self, name: str, content: Content, status: os.stat_result, digest: int) -> bool:
        known = self.ledger.digest_of(name, status)
        if known is None:
            is_current = _holds(f"{self._root}/{name}", content)
        else:
            is_current = known == digest
        if is_current:
            self.ledger.add_stamp(name, status, digest)
        return is_current

    def _is_among(self, name: str, by_name_on_any_disk: dict[str, list[str]]) -> bool:
        """Whether this disk takes it for one of those files."""
        others = by_name_on_any_disk.get(as_on_any_disk(name), ())
        return any(self._spellings.are_one_file(name.removesuffix("/"), each.removesuffix("/")) for each in others)

    def _is_ours(self, name: str) -> bool:
        return name in self.recorded or self._is_among(name, self._recorded_on_any_disk)

    def _remove_database_files(self, pack: str, found: dict[str, os.DirEntry[str]], kept: Container[str]) -> None:
        for name, item in sorted(found.items()):
            if name not in kept and not item.is_dir(follow_symlinks=False):
                self.to_remove.append(pack + name)

    def _compare_pack(self, name: str, content: Folder) -> bool:
        """Whether it must be written."""
        self._require_real_folder(name)
        pack = f"{name}/"
        self.wanted.add(pack)
        found = _database_files(f"{self._root}/{name}")
        if _holds_database(found, content):
            return False
        has_folders = any(item.is_dir(follow_symlinks=False) for item in found.values())
        if has_folders or (found and not self._is_ours(pack)):
            self.foreign.append(pack)
        self._remove_database_files(pack, found, content)
        self.changed[pack] = 0
        return True

    def _compare_file(self, name: str, content: Content) -> bool:
        """Whether it must be written."""
        self.wanted.add(name)
        digest = digest_of(content)
        status = _status(f"{self._root}/{name}")
        if status:
            is_file = stat.S_ISREG(status.st_mode)
            if is_file and self._is_current(name, content, status, digest):
                return False
            if not is_file or not self._is_ours(name):
                self.foreign.append(name)
        self.changed[name] = digest
        return True

    def compare(self, files: Files, on_change: Callable[[Path, str, Content], None]) -> None:
        for name, content in files:
            self._require_real_folder(_parent(name))
            if not isinstance(content, dict):
                if self._compare_file(name, content):
                    on_change(self.folder, name, content)
            elif self._compare_pack(name, content):
                for file, inner in content.items():
                    on_change(self.folder, f"{name}/{file}", inner)
        self.wanted.update(self.ledger.kept)
        self._find_stale()
        self.to_respell = self._spellings.to_respell(name.removesuffix("/") for name in self.wanted)

    def _find_stale(self) -> None:
        unwanted = sorted(filter(self._is_removable, self.recorded - self.wanted))
        if not unwanted:
            return
        wanted = _by_name_on_any_disk(self.wanted)
        stale: dict[str, list[str]] = {}
        for name in unwanted:
            # A record may have two spellings of one file, if a build was killed or ran on another kind of disk.
            if self._is_among(name, wanted) or self._is_among(name, stale):
                continue
            stale.setdefault(as_on_any_disk(name), []).append(name)
            self.stale.append(name)
            if name.endswith("/"):
                self._remove_database_files(name, _database_files(f"{self._root}/{name}"), ())
            else:
                self.to_remove.append(name)

    def _is_removable(self, name: str) -> bool:
        """The record may come from anyone, so it counts only for plain files and packs inside the folder."""
        bare = name.removesuffix("/")
        if _UNSAFE_STEP.search(bare) or bare == RECORD or not self._is_real_folder(_parent(bare)):
            return False
        try:
            status = _status(f"{self._root}/{bare}")
        except OSError:
            return False
        if status is None:
            return False
        if name.endswith("/"):
            return bool(_PACK_FOLDER.fullmatch(name)) and self._is_real_folder(bare)
        return stat.S_ISREG(status.st_mode)

    def refuse_foreign_files(self) -> None:
        if not self.foreign:
            return
        named = f"{quoted(self.foreign[0])} in {self.folder}"
        if len(self.foreign) > 1:
            named += f" (and {counted(len(self.foreign) - 1, 'other')})"
        raise Failure(
            f"{named} was not written by mdcforge, so it is not overwritten",
            "move it away, or build somewhere else with --out",
        )

    def remember_stamps(self) -> None:
        """So that the next build can tell an untouched file without reading it."""
        if not self.ledger.is_saved:
            return
        for name, digest in self.changed.items():
            if name.endswith("/"):
                continue
            status = _status(f"{self._root}/{name}")
            if status:
                self.ledger.add_stamp(name, status, digest)
        self.ledger.save()

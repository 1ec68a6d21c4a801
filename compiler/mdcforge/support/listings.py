"""Folders as one run first saw them, with stamps that tell whether a file has changed without its being read."""

import os
import time
from collections.abc import Callable
from pathlib import Path

from mdcforge.support import limits
from mdcforge.support.cache import Cache, key_of

Item = os.DirEntry[str]

_SECOND = 10**9
# A second edit within one tick of the disk's clock would leave the stamp as it is. FAT counts in steps of two seconds.
_FINE_TICK = _SECOND // 40
_COARSE_TICK = 3 * _SECOND
# Windows keeps no time that a program cannot set back, so there a stamp covers the content of what we read.
_KNOWS_EVERY_CHANGE = os.name != "nt"
_TEXT_ENDINGS = (".yaml", ".yml", ".md", ".markdown", ".txt")
_ENDINGS_READ = (*_TEXT_ENDINGS, ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".ttf", ".otf")
_MOST_BYTES_READ = max(limits.FILE_BYTES, limits.IMAGE_BYTES)


def read_whole(file: Item | str) -> bytes:
    with open(file, "rb", buffering=0) as opened:
        return opened.readall()


def _is_of_a_kind_that_is_read(item: Item) -> bool:
    """The rest, such as an artist's working files, may be large."""
    return item.name.lower().endswith(_ENDINGS_READ)


class Listings:
    """Each folder is listed once. Its stamps are taken then, before any file in it is read."""

    def __init__(self, wants_stamps: bool = False) -> None:
        self._wants_stamps = wants_stamps
        self._started = time.time_ns()
        self._items: dict[str, list[Item]] = {}
        self._stamps: dict[str, str] = {}
        self.keys: dict[str, bytes] = {}
        """For each folder, in the order of their listing, a key that changes with any name or file in it."""
        self.real_paths: dict[str, str] = {}
        self.is_sure = wants_stamps
        """Whether these two cover all that was seen. A link, a file that is too new, or a refusal rules that out."""

    def real_path(self, path: Path) -> Path:
        return Path(self.real_paths.setdefault(str(path), os.path.realpath(path)))

    def items(self, folder: str) -> list[Item]:
        if folder not in self._items:
            try:
                with os.scandir(folder) as listing:
                    self._items[folder] = list(listing)
            except OSError:
                self.is_sure = False
                raise
            if self._wants_stamps:
                self._take_stamps(folder)
        return self._items[folder]

    def stamp(self, item: Item) -> str:
        """Empty if the file could change and keep it."""
        return self._stamps.get(item.path, "")

    def _take_stamps(self, folder: str) -> None:
        stamps = {}
        for item in self._items[folder]:
            try:
                stamp = self._new_stamp(item)
            except OSError:
                stamp = ""
            stamps[item.path] = stamp
            if not stamp or item.is_symlink():
                self.is_sure = False
        self._stamps |= stamps
        self.keys[folder] = key_of(os.fsencode("\0".join([*stamps, *stamps.values()])))

    def _new_stamp(self, item: Item) -> str:
        if item.is_dir():
            return os.path.realpath(item.path)
        status = item.stat()
        changed = status.st_mtime_ns
        if _KNOWS_EVERY_CHANGE:
            changed = status.st_ctime_ns
        age = self._started - changed
        if age < _FINE_TICK or (age < _COARSE_TICK and changed % _SECOND == 0):
            return ""
        stamp = f"{status.st_size} {status.st_mtime_ns} {changed} {status.st_ino}"
        if _KNOWS_EVERY_CHANGE or not _is_of_a_kind_that_is_read(item) or status.st_size > _MOST_BYTES_READ:
            return stamp
        return stamp + key_of(read_whole(item)).hex()


class KeptByStamp:
    """What was made of each file in the last run, which holds for as long as the file keeps its stamp."""

    def __init__(self, listings: Listings, cache: Cache, name: str) -> None:
        self.listings = listings
        self._cache = cache
        self._name = name
        self._earlier = cache.load_value(name, dict[str, tuple[str, bytes]]) or {}
        self._now: dict[str, tuple[str, bytes]] = {}
        self.outdated: dict[str, bytes] = {}
        """What was kept of each file that has had to be read again."""

    def get(self, name: str, item: Item, make: Callable[[Item], bytes]) -> bytes:
        stamp = self.listings.stamp(item)
        kept = self._earlier.get(name)
        if kept is None or not stamp or kept[0] != stamp:
            if kept:
                self.outdated[name] = kept[1]
            try:
                kept = stamp, make(item)
            except OSError:
                self.listings.is_sure = False
                raise
        self._now[name] = kept
        return kept[1]

    def save(self) -> None:
        if self._now != self._earlier:
            self._cache.save_value(self._name, self._now)

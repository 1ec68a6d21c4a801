"""What the last build left in a target's folder, so that the next need neither make nor read what has not changed."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from mdcforge.support.cache import Cache, key_of

Stamp = tuple[int, int, int]
"""A file's size and two times."""


class Batch(Struct, array_like=True):
    """Files that were made together. `note` is whatever the target wants back in place of making them again."""

    names: list[str]
    note: bytes = b""
    stamps: list[Stamp] = []


class Batches(Protocol):
    """What a target asks of a `Ledger`, or of whatever else holds its last build."""

    def keep(self, key: bytes) -> Batch | None: ...

    def add_batch(self, key: bytes, batch: Batch) -> None: ...


class _Stored(Struct):
    """`loose` has each file that is in no batch, with the hash of its bytes. `folders` hold the batches' files."""

    batches: dict[bytes, Batch] = {}
    loose: dict[str, tuple[Stamp, int]] = {}
    folders: set[str] = set()


def _stamp(status: os.stat_result) -> Stamp:
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


class Ledger:
    """With no cache it knows of nothing. `is_real_folder` says whether no link is on the way to one."""

    def __init__(self, folder: Path, cache: Cache, is_real_folder: Callable[[str], bool]) -> None:
        self._root = os.fspath(folder)
        self._cache = cache
        self.is_saved = cache.folder is not None
        self._cache_name = f"ledger-{key_of(os.fsencode(folder.resolve())).hex()}"
        self._last = cache.load_value(self._cache_name, _Stored) or _Stored()
        if not all(map(is_real_folder, self._last.folders)):
            self._last = _Stored()
        self._next = _Stored(folders=set(self._last.folders))
        self._made: dict[bytes, Batch] = {}
        self.kept: list[str] = []

    def digest_of(self, name: str, status: os.stat_result) -> int | None:
        """That of a loose file's bytes, if nothing has touched it since the last build."""
        stamp, digest = self._last.loose.get(name, (None, None))
        if stamp != _stamp(status):
            return None
        return digest

    def keep(self, key: bytes) -> Batch | None:
        """The files that were made under this key, if all are untouched. They are then part of this build."""
        batch = self._last.batches.get(key)
        if batch is None:
            return None
        try:
            stamps = [_stamp(os.lstat(f"{self._root}/{name}")) for name in batch.names]
        except OSError:
            return None
        if stamps != batch.stamps:
            return None
        self._next.batches[key] = batch
        self.kept += batch.names
        return batch

    def add_batch(self, key: bytes, batch: Batch) -> None:
        """`key` must change with all that the files depend on."""
        if self.is_saved:
            self._made[key] = batch

    def add_stamp(self, name: str, status: os.stat_result, digest: int) -> None:
        if self.is_saved:
            self._next.loose[name] = _stamp(status), digest

    def save(self) -> None:
        """Once every file has its stamp. A batch that lacks one will not be kept."""
        loose = self._next.loose
        for key, batch in self._made.items():
            batch.stamps = [loose.pop(name)[0] for name in batch.names if name in loose]
            self._next.batches[key] = batch
            self._next.folders.update([name.rpartition("/")[0] for name in batch.names])
        if self._next != self._last:
            self._cache.save_value(self._cache_name, self._next)

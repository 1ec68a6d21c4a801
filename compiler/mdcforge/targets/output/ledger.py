"""What the last build left in a target's folder, so that the next need neither make nor read what has not changed."""

import os
from collections.abc import Callable
from pathlib import Path

from msgspec import Raw, Struct, msgpack

from mdcforge.support.cache import Cache, key_of

Stamp = tuple[int, int, int, int]
"""A file's size and two times, with the hash that its bytes had then."""


class Batch(Struct, array_like=True):
    """Files that were made together. `note` is whatever the target wants back in place of making them again."""

    names: list[str]
    note: bytes = b""


class _Stored(Struct):
    stamps: dict[str, Stamp] = {}
    batches: dict[bytes, Batch] = {}


def stamp_of(status: os.stat_result, digest: int) -> Stamp:
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, digest


class Ledger:
    """With no cache it knows of nothing. `is_plain_path` says whether no link is on the way to a file."""

    def __init__(self, folder: Path, cache: Cache, is_plain_path: Callable[[str], bool]) -> None:
        self._root = os.fspath(folder)
        self._cache = cache
        self.is_saved = cache.folder is not None
        self._cache_name = f"ledger-{key_of(os.fsencode(folder.resolve())).hex()}"
        self._is_plain_path = is_plain_path
        self._last = _Stored()
        stored = cache.load(self._cache_name).get(b"")
        if stored:
            self._last = msgpack.decode(stored, type=_Stored)
        self._next = _Stored()
        self.kept: list[str] = []

    def digest_of(self, name: str, status: os.stat_result) -> int | None:
        """That of the file's bytes, if nothing has touched it since the last build."""
        stamp = self._last.stamps.get(name)
        if stamp and stamp == stamp_of(status, stamp[-1]):
            return stamp[-1]
        return None

    def _is_untouched(self, name: str) -> bool:
        try:
            status = os.lstat(f"{self._root}/{name}")
        except OSError:
            return False
        return self.digest_of(name, status) is not None and self._is_plain_path(name)

    def keep(self, key: bytes) -> Batch | None:
        """The files that were made under this key, if all are untouched. They are then part of this build."""
        batch = self._last.batches.get(key)
        if batch is None or not all(map(self._is_untouched, batch.names)):
            return None
        self._next.batches[key] = batch
        for name in batch.names:
            self._next.stamps[name] = self._last.stamps[name]
        self.kept += batch.names
        return batch

    def add_batch(self, key: bytes, batch: Batch) -> None:
        """`key` must change with all that the files depend on."""
        if self.is_saved:
            self._next.batches[key] = batch

    def add_stamp(self, name: str, status: os.stat_result, digest: int) -> None:
        self._next.stamps[name] = stamp_of(status, digest)

    def save(self) -> None:
        if self._next != self._last:
            self._cache.save(self._cache_name, {b"": Raw(msgpack.encode(self._next))})

"""Results kept between runs, in the user's cache folder, under keys made from their inputs.

A file holds MessagePack data and a checksum. One that is damaged, or that another version of the
program wrote, counts as empty. Failing to write one is no error.
"""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

from msgspec import Raw, msgpack
from xxhash import xxh3_128, xxh3_128_digest

from mdcforge import __version__
from mdcforge.support.bundled import download_stamp, is_download

Results = dict[bytes, Raw]
Value = TypeVar("Value")

_CHECKSUM_BYTES = 16
_MAP_32 = b"\xdf"
"""How MessagePack opens a map whose length follows in four bytes."""
_UNUSED_SECONDS = 30 * 24 * 60 * 60
_MOST_RECENT_SHARE = 0.1

_encode = msgpack.Encoder().encode


def key_of(*inputs: object) -> bytes:
    return xxh3_128_digest(_encode(inputs))


def _source_stamps(folder: str) -> Iterator[tuple[str, int, int]]:
    for item in sorted(os.scandir(folder), key=lambda item: item.name):
        if item.name.endswith(".py"):
            yield item.name, item.stat().st_size, item.stat().st_mtime_ns
        elif item.is_dir() and not item.name.startswith("_"):
            yield from _source_stamps(item.path)


def _installed_libraries() -> Iterator[bytes]:
    """The names of pip's records hold each library's version. Opening the records would slow every start."""
    for folder in sys.path:
        with suppress(OSError):
            names = os.listdir(os.fsencode(folder))
            yield from sorted(name for name in names if name.endswith((b".dist-info", b".egg-info")))


@cache
def program_key() -> bytes:
    """Changes with Python, any library and the code itself, which an install from git changes with no new version."""
    if is_download():
        return download_stamp().program_key
    code = list(_source_stamps(str(Path(__file__).parents[1])))
    return key_of(__version__, code, sys.version, list(_installed_libraries()))


def _checksum(body: Iterable[bytes | memoryview | Raw]) -> bytes:
    checksum = xxh3_128(program_key())
    for chunk in body:
        checksum.update(chunk)
    return checksum.digest()


def _in_chunks(table: Results) -> list[bytes | Raw]:
    """The table as MessagePack. A copy of its values, which are encoded already, would be a build's peak."""
    chunks: list[bytes | Raw] = [_MAP_32 + len(table).to_bytes(4, "big")]
    for key, value in table.items():
        chunks += _encode(key), value
    return chunks


def _prune(home: Path) -> None:
    import shutil

    for item in os.scandir(home):
        if item.name.startswith("catalog-") and item.stat().st_mtime < time.time() - _UNUSED_SECONDS:
            shutil.rmtree(item.path, ignore_errors=True)


class Cache:
    """The cache of one catalog. With no folder it keeps nothing."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder

    @classmethod
    def of(cls, catalog: Path) -> "Cache":
        from platformdirs import user_cache_path

        home = Path(os.environ.get("MDCFORGE_CACHE_DIR") or user_cache_path("mdcforge", appauthor=False))
        return cls(home / f"catalog-{key_of(os.fsencode(catalog.resolve())).hex()}")

    def load(self, name: str) -> Results:
        return self.load_value(name, Results) or {}

    def load_value(self, name: str, value_type: type[Value]) -> Value | None:
        if self.folder is None:
            return None
        try:
            data = memoryview((self.folder / name).read_bytes())
        except OSError:
            return None
        body = data[:-_CHECKSUM_BYTES]
        if _checksum([body]) != data[-_CHECKSUM_BYTES:]:
            return None
        return msgpack.decode(body, type=value_type)

    def save(self, name: str, table: Results) -> None:
        if self.folder:
            self._write(name, _in_chunks(table))

    def save_value(self, name: str, value: object) -> None:
        if self.folder:
            self._write(name, [_encode(value)])

    def _write(self, name: str, body: list[bytes | Raw]) -> None:
        assert self.folder
        unfinished = self.folder / f"{name}.{os.getpid()}.tmp"
        try:
            if not self.folder.exists():
                self.folder.mkdir(parents=True, exist_ok=True)
                _prune(self.folder.parent)
            with unfinished.open("wb") as file:
                file.writelines(body)
                file.write(_checksum(body))
            unfinished.replace(self.folder / name)
        except OSError:
            with suppress(OSError):
                unfinished.unlink()


class StageCache:
    """One stage's results. A few new ones go in a small second file, so that an edit does not rewrite them all."""

    def __init__(self, cache: Cache, name: str) -> None:
        self._cache = cache
        self._name = name
        self._settled = cache.load(name)
        self.stored = self._settled | cache.load(f"{name}-recent")

    def save(self, table: Results) -> None:
        recent = {key: raw for key, raw in table.items() if key not in self._settled}
        if len(recent) > _MOST_RECENT_SHARE * len(table):
            self._cache.save(self._name, table)
            recent = {}
        self._cache.save(f"{self._name}-recent", recent)

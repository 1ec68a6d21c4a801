"""Results kept between runs, in the user's cache folder, under keys made from their inputs.

A file holds MessagePack data and a checksum. One that is damaged, or that another version of the
program wrote, counts as empty. Failing to write one is no error.
"""

import os
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import IO, TypeVar

from msgspec import Raw, msgpack
from xxhash import xxh3_128, xxh3_128_digest

from mdcforge import __version__
from mdcforge.support.bundled import download_stamp, is_download
from mdcforge.support.spool import MOST_BYTES_HELD, Data, Spool

Results = dict[bytes, Raw]
Value = TypeVar("Value")

_CHECKSUM_BYTES = 16
_LENGTH_BYTES = 8
_BYTES_A_READ = 262_144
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


def _running_checksum() -> xxh3_128:
    return xxh3_128(program_key())


def _is_whole(data: memoryview) -> bool:
    checksum = _running_checksum()
    checksum.update(data[:-_CHECKSUM_BYTES])
    return checksum.digest() == data[-_CHECKSUM_BYTES:]


def _is_whole_file(file: IO[bytes], size: int) -> bool:
    checksum = _running_checksum()
    body_size = size - _CHECKSUM_BYTES
    for start in range(0, body_size, _BYTES_A_READ):
        checksum.update(file.read(min(_BYTES_A_READ, body_size - start)))
    return checksum.digest() == file.read()


def _with_index(table: Mapping[bytes, Data], keys: Iterable[bytes]) -> Iterator[Data]:
    """The values, then the size of each by its key, then the size of that index."""
    sizes = {}
    for key in keys:
        value = table[key]
        sizes[key] = len(value)
        yield value
    index = _encode(sizes)
    yield index
    yield len(index).to_bytes(_LENGTH_BYTES)


def _index_of(file: IO[bytes]) -> dict[bytes, int]:
    end = file.seek(-_CHECKSUM_BYTES - _LENGTH_BYTES, os.SEEK_END)
    length = int.from_bytes(file.read(_LENGTH_BYTES))
    file.seek(end - length)
    return msgpack.decode(file.read(length), type=dict[bytes, int])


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

    def _read(self, name: str) -> bytes:
        """Empty unless the file is there and whole."""
        if self.folder:
            with suppress(OSError):
                data = (self.folder / name).read_bytes()
                if _is_whole(memoryview(data)):
                    return data
        return b""

    def load_value(self, name: str, value_type: type[Value]) -> Value | None:
        data = self._read(name)
        if not data:
            return None
        return msgpack.decode(memoryview(data)[:-_CHECKSUM_BYTES], type=value_type)

    def load_into(self, name: str, spool: Spool, may_stay_open: bool) -> None:
        """For a file that `save_table` wrote."""
        if self.folder is None:
            return
        with suppress(OSError), ExitStack() as closing:
            file = closing.enter_context((self.folder / name).open("rb"))
            size = os.fstat(file.fileno()).st_size
            if size <= MOST_BYTES_HELD or not may_stay_open:
                data = memoryview(file.read())
                if _is_whole(data):
                    spool.adopt(data, _index_of(file))
            elif _is_whole_file(file, size):
                spool.adopt(file, _index_of(file))
                closing.pop_all()

    def save(self, name: str, table: Results) -> None:
        self.save_value(name, table)

    def save_value(self, name: str, value: object) -> None:
        if self.folder:
            self._write(name, [_encode(value)])

    def save_table(self, name: str, table: Mapping[bytes, Data], keys: Iterable[bytes]) -> None:
        if self.folder:
            self._write(name, _with_index(table, keys))

    def _write(self, name: str, body: Iterable[Data]) -> None:
        assert self.folder
        unfinished = self.folder / f"{name}.{os.getpid()}.tmp"
        try:
            if not self.folder.exists():
                self.folder.mkdir(parents=True, exist_ok=True)
                _prune(self.folder.parent)
            checksum = _running_checksum()
            with unfinished.open("wb", buffering=_BYTES_A_READ) as file:
                for chunk in body:
                    file.write(chunk)
                    checksum.update(chunk)
                file.write(checksum.digest())
            unfinished.replace(self.folder / name)
        except OSError:
            with suppress(OSError):
                unfinished.unlink()


class StageCache:
    """One stage's results. A few new ones go in a small second file, so that an edit does not rewrite them all."""

    def __init__(self, cache: Cache, name: str) -> None:
        self._cache = cache
        self._name = name
        self.stored = Spool()
        cache.load_into(name, self.stored, may_stay_open=True)
        self._settled = set(self.stored)
        cache.load_into(f"{name}-recent", self.stored, may_stay_open=False)

    def save(self, table: Mapping[bytes, Data]) -> None:
        if self._cache.folder is None:
            return
        recent = [key for key in table if key not in self._settled]
        if len(recent) > _MOST_RECENT_SHARE * len(table):
            self.stored.keep_only(table)
            self.stored.let_go()
            self._cache.save_table(self._name, table, table)
            recent = []
        self._cache.save_table(f"{self._name}-recent", table, recent)

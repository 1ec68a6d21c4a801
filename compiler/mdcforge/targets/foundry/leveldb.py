"""A write-only LevelDB: one uncompressed table, and the two files that name it.

No binding has wheels for Windows, so this follows doc/table_format.md and doc/log_format.md of
google/leveldb. The records go in a table, since a `.log` file is often git-ignored and then lost.
"""

from collections.abc import Iterable
from functools import lru_cache
from struct import Struct

from google_crc32c import value as crc32c
from xxhash import xxh3_64

from mdcforge.support.spool import Spool
from mdcforge.targets.output.content import Folder, Streamed

_BLOCK_BYTES = 32_768
_TABLE_MAGIC = (0xDB4775248B80FB57).to_bytes(8, "little")
_FOOTER_HANDLE_BYTES = 40
_UNCOMPRESSED = b"\0"
_WHOLE_LOG_RECORD = b"\1"
_COMPARATOR = b"leveldb.BytewiseComparator"
_MANIFEST_NUMBER = 2
_LOG_NUMBER = 3
_TABLE_NUMBER = 4
_LAST_SEQUENCE = 1
_PUT = (_LAST_SEQUENCE << 8 | 1).to_bytes(8, "little")

_fixed32 = Struct("<I").pack
_ONE_RESTART = _fixed32(0) + _fixed32(1)


@lru_cache(maxsize=8192)
def _varint(number: int) -> bytes:
    if number < 0x80:
        return bytes((number,))
    return bytes((number & 0x7F | 0x80,)) + _varint(number >> 7)


def _sized(data: bytes) -> bytes:
    return _varint(len(data)) + data


def _checksum(data: bytes) -> bytes:
    crc = crc32c(data)
    return _fixed32((((crc >> 15) | (crc << 17)) + 0xA282EAD8) & 0xFFFFFFFF)


def _pair(key: bytes, value: bytes) -> bytes:
    """Keys share no prefix, so a block needs only its first restart point."""
    return b"\0%b%b%b%b" % (_varint(len(key)), _varint(len(value)), key, value)


class _Table:
    def __init__(self) -> None:
        self._chunks = Spool()
        self._digest = xxh3_64()
        self.size = 0

    def _append(self, chunk: bytes) -> None:
        self._chunks.add(b"%d" % self.size, chunk)
        self._digest.update(chunk)
        self.size += len(chunk)

    def add_block(self, pairs: Iterable[bytes]) -> bytes:
        """Write a block, and return its handle."""
        block = b"".join([*pairs, _ONE_RESTART, _UNCOMPRESSED])
        handle = _varint(self.size) + _varint(len(block) - len(_UNCOMPRESSED))
        self._append(block)
        self._append(_checksum(block))
        return handle

    def finished(self, index: list[bytes]) -> Streamed:
        handles = self.add_block([]) + self.add_block(index)
        self._append(handles.ljust(_FOOTER_HANDLE_BYTES, b"\0") + _TABLE_MAGIC)
        return Streamed(self._digest.intdigest(), lambda: iter(self._chunks.values()))


def _manifest(table_size: int, first_key: bytes, last_key: bytes) -> bytes:
    new_file = _varint(0) + _varint(_TABLE_NUMBER) + _varint(table_size) + _sized(first_key) + _sized(last_key)
    fields = {
        1: _sized(_COMPARATOR),
        2: _varint(_LOG_NUMBER),
        3: _varint(_TABLE_NUMBER + 1),
        4: _varint(_LAST_SEQUENCE),
        7: new_file,
    }
    edit = b"".join(_varint(tag) + data for tag, data in fields.items())
    return _checksum(_WHOLE_LOG_RECORD + edit) + len(edit).to_bytes(2, "little") + _WHOLE_LOG_RECORD + edit


def database(records: Iterable[tuple[bytes, bytes]]) -> Folder:
    """The files of a database. There must be at least one record, and the keys must ascend."""
    table = _Table()
    index = []
    block: list[bytes] = []
    block_size = 0
    first_key = b""
    last_key = b""
    for key, value in records:
        if key <= last_key:
            raise ValueError(f"the key {key!r} is out of order")
        if block_size >= _BLOCK_BYTES:
            index.append(_pair(last_key + _PUT, table.add_block(block)))
            block = []
            block_size = 0
        pair = _pair(key + _PUT, value)
        block.append(pair)
        block_size += len(pair)
        if not first_key:
            first_key = key
        last_key = key
    index.append(_pair(last_key + _PUT, table.add_block(block)))
    content = table.finished(index)
    manifest = f"MANIFEST-{_MANIFEST_NUMBER:06}"
    return {
        f"{_TABLE_NUMBER:06}.ldb": content,
        "CURRENT": f"{manifest}\n".encode(),
        manifest: _manifest(table.size, first_key + _PUT, last_key + _PUT),
    }

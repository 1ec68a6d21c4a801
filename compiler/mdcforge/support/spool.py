"""Byte strings by key, which move from memory to a temporary file once there are too many to hold."""

from collections.abc import Container, Iterator, Mapping
from typing import IO, Any

from msgspec import Raw, Struct

MOST_BYTES_HELD = 8_000_000
_BYTES_A_WRITE = 250_000

Data = bytes | memoryview | Raw


class _Place(Struct, gc=False):
    file: IO[bytes]
    offset: int
    size: int


def _temporary_file() -> IO[bytes]:
    from tempfile import TemporaryFile

    return TemporaryFile()


class Spool(Mapping[bytes, Any]):
    def __init__(self, room: int = MOST_BYTES_HELD) -> None:
        self._values: dict[bytes, Data | _Place] = {}
        self._room = room
        self._overflow: IO[bytes] | None = None
        self._written = 0
        self._unwritten = bytearray()
        self._adopted: IO[bytes] | None = None

    def __del__(self) -> None:
        for file in (self._overflow, self._adopted):
            if file:
                file.close()

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[bytes]:
        return iter(self._values)

    def __contains__(self, key: object) -> bool:
        return key in self._values

    def __getitem__(self, key: bytes) -> Any:
        value = self._values[key]
        if isinstance(value, _Place):
            if value.file is self._overflow and value.offset + value.size > self._written:
                self._write(value.file)
            value.file.seek(value.offset)
            return value.file.read(value.size)
        return value

    def add(self, key: bytes, data: Data) -> None:
        if self._overflow is None:
            if len(data) <= self._room:
                self._room -= len(data)
                self._values[key] = bytes(data)
                return
            self._overflow = _temporary_file()
            for held_key, held in self._values.items():
                if not isinstance(held, _Place):
                    self.add(held_key, held)
        self._values[key] = _Place(self._overflow, self._written + len(self._unwritten), len(data))
        self._unwritten += data
        if len(self._unwritten) > _BYTES_A_WRITE:
            self._write(self._overflow)

    def _write(self, file: IO[bytes]) -> None:
        """If it fails, nothing is lost, and the next read tries again."""
        file.seek(self._written)
        file.write(self._unwritten)
        file.flush()
        self._written += len(self._unwritten)
        self._unwritten.clear()

    def adopt(self, source: IO[bytes] | memoryview, sizes: dict[bytes, int]) -> None:
        """The source starts with values of these sizes. A file is this spool's to close, and it takes only one."""
        offset = 0
        for key, size in sizes.items():
            if isinstance(source, memoryview):
                self._values[key] = source[offset : offset + size]
            else:
                self._values[key] = _Place(source, offset, size)
            offset += size
        if not isinstance(source, memoryview):
            self._adopted = source

    def let_go(self) -> None:
        """Copy what is in the adopted file, and close it. Windows cannot replace a file that is open."""
        if self._adopted is None:
            return
        for key, value in list(self._values.items()):
            if isinstance(value, _Place) and value.file is self._adopted:
                self.add(key, self[key])
        self._adopted.close()
        self._adopted = None

    def keep_only(self, keys: Container[bytes]) -> None:
        self._values = {key: value for key, value in self._values.items() if key in keys}

"""Writing a PDF's objects."""

from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from weakref import finalize

from deflate import zlib_compress
from xxhash import xxh3_128

from mdcforge.targets.output.content import Streamed

_COMPRESSION = 5
_MOST_BYTES_HELD = 4_000_000
_BYTES_A_CHUNK = 1_000_000


def compressed(data: bytes) -> memoryview:
    """Python's own zlib is half as fast, and gives different bytes from one system to another."""
    return memoryview(bytes(zlib_compress(data, _COMPRESSION)))


def pdf_bytes(text: bytes) -> bytes:
    return b"<%b>" % text.hex().encode()


def pdf_text(text: str) -> bytes:
    return pdf_bytes(f"\ufeff{text}".encode("utf-16-be"))


class PdfFile:
    """A large one waits on the disk."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_MOST_BYTES_HELD)  # noqa: SIM115
        finalize(self, self._file.close)
        self._checksum = xxh3_128()
        self._size = 0
        self._offsets: list[int] = []
        self._write(b"%PDF-1.7\n%\x80\x80\x80\x80\n")

    def _write(self, data: bytes) -> None:
        self._size += self._file.write(data)
        self._checksum.update(data)

    def _chunks(self) -> Iterator[bytes]:
        for start in range(0, self._size, _BYTES_A_CHUNK):
            self._file.seek(start)
            yield self._file.read(_BYTES_A_CHUNK)

    def reserve(self) -> int:
        """A number for an object that others must name before it is `put`."""
        self._offsets.append(0)
        return len(self._offsets)

    def put(self, number: int, text: bytes, stream: memoryview | None = None) -> int:
        self._offsets[number - 1] = self._size
        if stream is None:
            self._write(b"%d 0 obj\n%b\nendobj\n" % (number, text))
        else:
            self._write(b"%d 0 obj\n%b\nstream\n" % (number, text) + stream + b"\nendstream\nendobj\n")
        return number

    def add(self, text: bytes, stream: memoryview | None = None) -> int:
        return self.put(self.reserve(), text, stream)

    def add_drawing(self, drawing: bytes, keys: bytes = b"") -> int:
        stream = compressed(drawing)
        return self.add(b"<<%b/Length %d/Filter/FlateDecode>>" % (keys, len(stream)), stream)

    def finished(self, root: int, info: int) -> Streamed:
        name = pdf_bytes(self._checksum.digest())
        count = len(self._offsets) + 1
        table_start = self._size
        self._write(b"xref\n0 %d\n0000000000 65535 f\r\n" % count)
        self._write(b"".join([b"%010d 00000 n\r\n" % offset for offset in self._offsets]))
        self._write(b"trailer\n<</Size %d/Root %d 0 R/Info %d 0 R/ID[%b%b]>>\n" % (count, root, info, name, name))
        self._write(b"startxref\n%d\n%%%%EOF\n" % table_start)
        return Streamed(self._checksum.intdigest() % 2**64, self._chunks)

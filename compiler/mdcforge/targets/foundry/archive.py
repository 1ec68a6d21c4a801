"""The module as a zip. It is not compressed, since compressors give different bytes on different machines."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import IO, cast
from zipfile import ZipFile, ZipInfo

from mdcforge.support.cache import key_of
from mdcforge.targets.output.content import Content, Streamed, chunks_of, digest_of

_UNIX = 3
_PLAIN_FILE = 0o100644 << 16


class _Framing:
    """A file that keeps what ZipFile writes around the members. ZipFile seeks only to rewrite a whole header."""

    def __init__(self) -> None:
        self.is_in_member = False
        self._by_offset: dict[int, bytes] = {}
        self._offset = 0

    def write(self, chunk: bytes) -> int:
        if not self.is_in_member:
            self._by_offset[self._offset] = chunk
        self._offset += len(chunk)
        return len(chunk)

    def seek(self, offset: int) -> None:
        self._offset = offset

    def tell(self) -> int:
        return self._offset

    def flush(self) -> None:
        pass

    def taken(self) -> bytes:
        """What has been kept since the last call."""
        kept = b"".join(self._by_offset.values())
        self._by_offset.clear()
        return kept


def _zip_chunks(files: dict[str, Content]) -> Iterator[bytes | memoryview]:
    """A header holds its member's checksum, so each is gone through twice."""
    framing = _Framing()
    with ZipFile(cast("IO[bytes]", framing), "w") as archive:
        for name, content in files.items():
            # What comes in one chunk, as a picture does, is read only once.
            opening = list(islice(chunks_of(content), 2))
            if len(opening) < 2:
                content = opening
            member = ZipInfo(name)
            member.create_system = _UNIX
            member.external_attr = _PLAIN_FILE
            with archive.open(member, "w") as file:
                framing.is_in_member = True
                file.writelines(chunks_of(content))
                framing.is_in_member = False
            yield framing.taken()
            yield from chunks_of(content)
    yield framing.taken()


def zipped(files: dict[str, Content]) -> Streamed:
    digest = digest_of(key_of({name: digest_of(content) for name, content in files.items()}))
    return Streamed(digest, partial(_zip_chunks, files))

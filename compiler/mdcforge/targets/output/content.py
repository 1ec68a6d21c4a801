"""What a target hands to the writer."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from xxhash import xxh3_64, xxh3_64_intdigest

Chunks = Sequence[bytes | memoryview]


class Streamed:
    """A file too large to hold, which is made each time that it is read. `digest` changes with its bytes."""

    def __init__(self, digest: int, make: Callable[[], Iterator[bytes | memoryview]]) -> None:
        self.digest = digest
        self._make = make

    def __iter__(self) -> Iterator[bytes | memoryview]:
        return self._make()


Content = bytes | Chunks | Streamed
"""A file's bytes. A large file comes in chunks, to spare a copy."""

Folder = dict[str, Content]
"""A Foundry pack's files. They take the place of every file of the database that is in its folder."""

Files = Iterator[tuple[str, Content | Folder]]
"""Paths from the target's folder, with `/` between their steps."""


def chunks_of(content: Content) -> Iterable[bytes | memoryview]:
    if isinstance(content, bytes):
        return [content]
    return content


def digest_of(content: Content) -> int:
    if isinstance(content, bytes):
        return xxh3_64_intdigest(content)
    if isinstance(content, Streamed):
        return content.digest
    running = xxh3_64()
    for chunk in content:
        running.update(chunk)
    return running.intdigest()


def enclosed(opening: bytes, items: Chunks, separator: bytes, closing: bytes) -> Chunks:
    """As `opening + separator.join(items) + closing`, but with no copy of the items."""
    chunks: list[bytes | memoryview] = [opening]
    for position, item in enumerate(items):
        if position:
            chunks.append(separator)
        chunks.append(item)
    chunks.append(closing)
    return chunks

"""Telling that a PNG is whole without working out its pixels, which takes several times as long."""

import struct

from deflate import DeflateError, crc32, zlib_decompress

_FIRST_CHUNK = 8
_MOST_BYTES = 100_000_000
_LAST_FILTER = 4
_BITS_A_PIXEL = {(0, 8): 8, (2, 8): 24, (4, 8): 16, (6, 8): 32, (3, 1): 1, (3, 2): 2, (3, 4): 4, (3, 8): 8}
"""By color type and depth, for the usual kinds."""


def _chunks(data: bytes) -> list[tuple[bytes, memoryview]]:
    """Each one's type and content, up to the first that is cut short or has the wrong checksum."""
    chunks = []
    start = _FIRST_CHUNK
    view = memoryview(data)
    while start < len(data):
        end = start + 8 + int.from_bytes(view[start : start + 4])
        if view[end : end + 4] != crc32(view[start + 4 : end]).to_bytes(4):
            break
        chunks.append((data[start + 4 : start + 8], view[start + 8 : end]))
        start = end + 4
    return chunks


def is_plainly_whole(data: bytes) -> bool:
    """For one whose header can be read. False says nothing: it may be whole and of an unusual kind."""
    chunks = _chunks(data)
    types = b"".join(kind for kind, _ in chunks)
    rows = [content for kind, content in chunks if kind == b"IDAT"]
    if not types.startswith(b"IHDR") or not types.endswith(b"IDAT" * len(rows) + b"IEND") or len(chunks[0][1]) != 13:
        return False
    width, height, depth, color_type, *methods = struct.unpack(">IIBBBBB", chunks[0][1])
    if any(methods) or (color_type, depth) not in _BITS_A_PIXEL:
        return False
    # Each row starts with the number of its filter.
    row_bytes = 1 + (width * _BITS_A_PIXEL[color_type, depth] + 7) // 8
    size = row_bytes * height
    if not 0 < size <= _MOST_BYTES:
        return False
    try:
        filtered = zlib_decompress(b"".join(rows), size)
    except DeflateError:
        return False
    return len(filtered) == size and max(filtered[::row_bytes]) <= _LAST_FILTER

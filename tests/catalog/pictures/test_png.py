import zlib
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from mdcforge.catalog.pictures.png import is_plainly_whole


def saved(mode, **options):
    file = BytesIO()
    Image.effect_mandelbrot((61, 40), (-2, -1, 1, 1), 50).convert(mode).save(file, "PNG", **options)
    return file.getvalue()


def with_rows(change):
    """Its checksums are right, whatever becomes of its compressed rows."""
    data = saved("RGB")
    start, end = data.index(b"IDAT"), data.index(b"IEND") - 8
    chunk = b"IDAT" + change(data[start + 4 : end])
    return data[: start - 4] + (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) + data[end + 4 :]


@pytest.mark.parametrize(
    "data", [*map(saved, ("L", "LA", "RGB", "RGBA", "P")), saved("P", bits=4), with_rows(bytes)], ids=range(7)
)
def test_the_usual_kinds_are_known_to_be_whole(data):
    assert is_plainly_whole(data)


@pytest.mark.parametrize(
    "change",
    [
        lambda rows: rows[:-30],
        lambda rows: bytes(len(rows)),
        lambda rows: zlib.compress(zlib.decompress(rows)[:-1]),
        lambda rows: zlib.compress(b"\x09" + zlib.decompress(rows)[1:]),
    ],
)
def test_right_checksums_do_not_hide_broken_rows(change):
    assert not is_plainly_whole(with_rows(change))


def test_no_changed_or_lost_byte_gets_by():
    data = saved("RGBA")
    for at in Random(1).sample(range(8, len(data)), 200):
        assert not is_plainly_whole(data[:at])
        assert not is_plainly_whole(data[:at] + bytes([data[at] ^ 16]) + data[at + 1 :])

"""Reading and reducing a PNG, JPEG, GIF, WebP or BMP."""

import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from msgspec import Struct
from PIL import Image, ImageFile, ImageOps, PngImagePlugin

from mdcforge.catalog.pictures.png import is_plainly_whole
from mdcforge.catalog.pictures.verdict import DAMAGED, PARTLY_LOST, Fault, TooCostly, Unfit

MOST_PIXELS = 50_000_000
MOST_COSTLY_PIXELS = 20_000_000
"""For a WebP or a progressive CMYK JPEG, whose decoders hold several copies of the picture."""
LONGEST_SIDE = 30_000

_MOST_RUN_LENGTH_PIXELS = 4_000_000
"""For a compressed BMP, which Pillow reads a pixel at a time."""
_PNG_END = b"IEND\xaeB`\x82"
_JPEG_END = b"\xff\xd9"
_BAND_ROWS = 64
_JPEG_QUALITY = 90

Image.MAX_IMAGE_PIXELS = MOST_PIXELS
# Photoshop's notes on a picture's history often pass Pillow's own limit of 1 MB.
PngImagePlugin.MAX_TEXT_CHUNK = 32_000_000


class Raster(Struct):
    pixels: int
    fault: Fault | None = None


def _too_large(most_pixels: int) -> Unfit:
    message = f"is past the limit of {most_pixels:,} pixels, or {LONGEST_SIDE:,} on a side"
    return TooCostly(message, "scale it down: 3,000 pixels on its longer side is plenty for print")


def _check_size(image: Image.Image) -> None:
    most_pixels = MOST_PIXELS
    if image.format == "WEBP" or (image.mode == "CMYK" and image.info.get("progressive")):
        most_pixels = MOST_COSTLY_PIXELS
    if image.format == "BMP" and image.info.get("compression") in (1, 2):
        most_pixels = _MOST_RUN_LENGTH_PIXELS
    if image.width * image.height > most_pixels or max(image.size) > LONGEST_SIDE:
        raise _too_large(most_pixels)


@contextmanager
def _opened(data: bytes, kind: str, forgiving: bool = False) -> Iterator[Image.Image]:
    """If `forgiving`, as much is read as can be, as in a browser."""
    ImageFile.LOAD_TRUNCATED_IMAGES = forgiving
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=[kind.upper()]) as image:
            _check_size(image)
            yield image
    except Image.DecompressionBombError:
        raise _too_large(MOST_PIXELS) from None
    except Unfit:
        raise
    except Exception:
        # Pillow's readers raise errors of many types on damaged data.
        raise Unfit(DAMAGED.message, DAMAGED.help) from None
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = False


def size_of(data: bytes, kind: str) -> tuple[int, int]:
    with _opened(data, kind, forgiving=True) as image:
        return image.size


def _can_load(data: bytes, kind: str, verify: bool = False) -> bool:
    try:
        if verify:
            with _opened(data, kind) as image:
                image.verify()
        with _opened(data, kind) as image:
            # A JPEG can be read at an eighth of its size, which is quicker.
            image.draft(None, (1, 1))
            image.load()
    except Unfit:
        return False
    return True


def _is_sound(data: bytes, kind: str) -> bool:
    """All of it is read, to be sure that it can be."""
    if kind == "PNG" and is_plainly_whole(data):
        return True
    if kind == "PNG" and _PNG_END not in data:
        return False
    return _can_load(data, kind, verify=True)


def _jpeg_filled_with(data: bytes, filler: bytes) -> bytes:
    with _opened(data.removesuffix(b"\xff") + filler * 64 + _JPEG_END, "JPEG", forgiving=True) as image:
        image.draft(None, (1_000, 1_000))
        return image.tobytes()


def _lacks_only_its_ending(data: bytes, kind: str) -> bool:
    if kind == "PNG":
        return _PNG_END not in data and _can_load(data, kind)
    if kind == "JPEG" and _can_load(data + _JPEG_END, kind):
        # If every pixel is there, what comes next makes no difference.
        return _jpeg_filled_with(data, b"\x00") == _jpeg_filled_with(data, b"\x5a")
    return False


def examine(data: bytes, kind: str) -> Raster:
    """Raises Unfit if nothing of it can be shown."""
    width, height = size_of(data, kind)
    if _is_sound(data, kind) or _lacks_only_its_ending(data, kind):
        return Raster(width * height)
    with _opened(data, kind, forgiving=True) as image:
        image.draft(None, (1, 1))
        if image.getbbox(alpha_only=False) is None:
            raise Unfit(DAMAGED.message, DAMAGED.help)
    return Raster(width * height, PARTLY_LOST)


def _in_mode(band: Image.Image, mode: str) -> Image.Image:
    if band.mode.startswith("I"):
        # Converting 16-bit gray would clip it to white, and not scale it.
        band = band.point(lambda value: value / 256)
    return band.convert(mode)


def _reduce_in_bands(image: Image.Image, factor: int) -> Image.Image:
    """A band at a time, so that there is never a second copy of the whole."""
    mode = "RGB"
    if image.has_transparency_data:
        mode = "RGBA"
    small = Image.new(mode, (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    rows = _BAND_ROWS * factor
    for top in range(0, image.height, rows):
        band = image.crop((0, top, image.width, min(top + rows, image.height)))
        small.paste(_in_mode(band, mode).reduce(factor), (0, top // factor))
    return small


def _factor(image: Image.Image, most_pixels: int) -> int:
    return math.ceil(math.sqrt(image.width * image.height / most_pixels))


def reduced(data: bytes, kind: str, most_pixels: int) -> bytes:
    """With no more than about so many pixels. A large or damaged one, or a BMP, becomes a JPEG or a PNG."""
    with _opened(data, kind, forgiving=True) as image:
        factor = _factor(image, most_pixels)
    if factor == 1 and kind != "BMP" and _is_sound(data, kind):
        return data
    with _opened(data, kind, forgiving=True) as image:
        image.draft(None, (math.ceil(image.width / factor), math.ceil(image.height / factor)))
        small = _reduce_in_bands(image, _factor(image, most_pixels))
        # The note that says which way is up.
        small.info["exif"] = image.info.get("exif", b"")
        ImageOps.exif_transpose(small, in_place=True)
        profile = None
        if image.mode in ("RGB", "RGBA"):
            profile = image.info.get("icc_profile")
    saved = BytesIO()
    if kind == "JPEG":
        small.save(saved, "JPEG", quality=_JPEG_QUALITY, icc_profile=profile)
    else:
        small.save(saved, "PNG", compress_level=1, icc_profile=profile)
    return saved.getvalue()

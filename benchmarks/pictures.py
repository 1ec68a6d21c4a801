"""Pictures of the shapes and weights that a supplement has. Each is different, so none can be shared."""

from pathlib import Path
from random import Random

from PIL import Image, ImageDraw

Size = tuple[int, int]

ENTRY_SIZES = ((1200, 400), (900, 600), (800, 800), (600, 900), (500, 1100), (400, 300), (1600, 900))
CHAPTER_SIZES = ((1800, 800), (1200, 900), (900, 1200))
COVER_SIZE = (1700, 2200)
SUFFIXES = (".jpg", ".jpg", ".png", ".png", ".svg")


def _color(chance: Random) -> str:
    return f"#{chance.getrandbits(24):06x}"


def _outline(chance: Random, size: Size) -> list[tuple[int, int]]:
    width, height = size
    x = chance.randrange(width)
    y = chance.randrange(height)
    reach = min(size) // chance.randint(4, 16)
    return [(x + chance.randint(-reach, reach), y + chance.randint(-reach, reach)) for _ in range(7)]


def _svg(chance: Random, size: Size) -> str:
    width, height = size
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">'
    ]
    for _ in range(chance.randint(30, 200)):
        start, *curve = (f"{x},{y}" for x, y in _outline(chance, size))
        lines.append(f'<path d="M{start} C{" ".join(curve)}Z" fill="{_color(chance)}" stroke="#222"/>')
    return "\n".join([*lines, "</svg>\n"])


def _with_shapes(picture: Image.Image, chance: Random) -> Image.Image:
    pen = ImageDraw.Draw(picture)
    for _ in range(60):
        pen.polygon(_outline(chance, picture.size), fill=_color(chance), outline="#222222")
    return picture


def _painting(chance: Random, size: Size) -> Image.Image:
    """With a grain, without which its file would weigh far less than a real one."""
    wash = Image.frombytes("RGB", (4, 4), chance.randbytes(48)).resize(size, Image.Resampling.BILINEAR)
    coarse = (size[0] // 3, size[1] // 3)
    grain = Image.frombytes("L", coarse, chance.randbytes(coarse[0] * coarse[1])).resize(size).convert("RGB")
    return Image.blend(_with_shapes(wash, chance), grain, 0.12)


def _cutout(chance: Random, size: Size) -> Image.Image:
    """A drawing with soft edges on a clear ground."""
    drawing = _with_shapes(Image.new("RGBA", (size[0] * 3 // 4, size[1] * 3 // 4)), chance)
    return drawing.resize(size, Image.Resampling.BILINEAR)


def write_picture(path: Path, chance: Random, size: Size) -> None:
    path.parent.mkdir(exist_ok=True)
    if path.suffix == ".svg":
        path.write_text(_svg(chance, size), encoding="utf-8")
    elif path.suffix == ".png":
        _cutout(chance, size).save(path, compress_level=3)
    else:
        _painting(chance, size).save(path, quality=85)

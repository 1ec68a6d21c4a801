"""Each picture is set once, on its own. Every other part is given a stand-in of its size, which is a slot for it."""

from base64 import b64encode
from io import BytesIO
from typing import TYPE_CHECKING

from msgspec import Struct, json
from msgspec.structs import asdict

from mdcforge.catalog.catalog import Catalog
from mdcforge.catalog.pictures.kinds import kind_by_name
from mdcforge.catalog.pictures.verdict import Unfit
from mdcforge.support.held_files import patiently
from mdcforge.targets.pdf.allowance import pixel_allowance, too_intricate
from mdcforge.targets.pdf.binding.prints import OWN_SCHEME, Print, Printed
from mdcforge.targets.pdf.binding.reading import read_print
from mdcforge.targets.pdf.press.faults import TemplateFault
from mdcforge.targets.pdf.press.jobs import Job, unusual_letters
from mdcforge.targets.pdf.press.press import Press

if TYPE_CHECKING:
    from mdcforge.targets.pdf.press.typesetter import Typesetter

_PIXELS_A_WEIGHT = 50_000
_BYTES_A_WEIGHT = 50_000
_ALONE = """
#set page(width: 1000pt, height: 1000pt, margin: 0pt, fill: none)
#context [#metadata(measure(image({file})).values().map(length => length.pt()))<size>]
#image({file}, width: 100%, height: 100%, fit: "stretch")
"""
_STAND_IN = """<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" viewBox="0 0 1 1"
preserveAspectRatio="none"><image width="1" height="1" preserveAspectRatio="none" href="data:image/png;base64,{slot}"/>
</svg>"""


class Picture(Struct, array_like=True):
    stand_in: bytes
    file: str
    """What Typst would know the picture itself by."""
    letters: str = ""
    lost_label: str = ""
    """The first of an SVG's labels that is not drawn."""


class _SetPicture(Print):
    """It has no `picture` if it cannot be shown."""

    picture: Picture | None = None


class Pictures(Struct):
    refused: list[str]
    allowance: int
    usable: dict[str, Picture] = {}
    fillings: dict[str, Printed] = {}


def _slot_of(path: str) -> str:
    return f"picture:{path}"


def _stand_in(path: str, width: float, height: float) -> bytes:
    from PIL import Image

    pixels = OWN_SCHEME + _slot_of(path).encode()
    slot = BytesIO()
    Image.frombytes("L", (len(pixels), 1), pixels).save(slot, "PNG", compress_level=0)
    return _STAND_IN.format(width=width, height=height, slot=b64encode(slot.getvalue()).decode()).encode()


class _SetAlone(Job):
    path: str
    content: bytes
    allowance: int

    def done_by(self, typesetter: "Typesetter") -> _SetPicture:
        from mdcforge.targets.pdf.pictures import file_for, fitted
        from mdcforge.targets.pdf.svg_text import lettering_of

        try:
            content = fitted(self.content, self.allowance)
            file = file_for(self.path, content)
            own_file = f".picture.{file.rpartition('.')[2]}"
            typesetter.write({own_file: content})
            pdf, size = typesetter.set_source(_ALONE.format(file=f'"{own_file}"'), "query(<size>).first().value")
        except (Unfit, TemplateFault):
            return _SetPicture({}, [], b"")
        made = Picture(_stand_in(self.path, *json.decode(size)), file)
        if kind_by_name(file) == "SVG":
            lettering = lettering_of(content)
            made.letters = unusual_letters("".join(lettering.drawn))
            made.lost_label = next(iter(lettering.lost), "")
        return _SetPicture(**asdict(read_print(pdf, [], is_picture=True)), picture=made)


def set_pictures(press: Press, catalog: Catalog, paths: list[str]) -> Pictures:
    costs = {path: catalog.image_costs[path] for path in paths}
    file_bytes = sum(patiently(catalog.picture_file(path).stat).st_size for path in paths)
    allowance = pixel_allowance([size for cost in costs.values() for size in cost.pixels], file_bytes)
    pictures = Pictures(too_intricate(costs, file_bytes), allowance)
    paths = [path for path in paths if path not in pictures.refused]

    def job_for(path: str) -> Job:
        content = catalog.picture_bytes(path)
        weight = 2 + sum(costs[path].pixels) / _PIXELS_A_WEIGHT + len(content) / _BYTES_A_WEIGHT
        return _SetAlone(weight, path, content, allowance)

    order = press.start("book-pictures", map(job_for, paths), len(paths))
    for path, fetch in zip(paths, press.results(order, _SetPicture, held=1), strict=True):
        picture = fetch().picture
        if picture:
            pictures.usable[path] = picture
            pictures.fillings[_slot_of(path)] = Printed(fetch, 0)
        else:
            pictures.refused.append(path)
    return pictures

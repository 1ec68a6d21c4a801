"""What a page draws, with each slot filled by what the page of that name draws."""

import zlib
from collections.abc import Mapping
from itertools import groupby

from mdcforge.targets.pdf.binding.file import PdfFile
from mdcforge.targets.pdf.binding.prints import RESOURCE_KINDS, SLOT, Print, Printed

Fillings = Mapping[str, Printed]
Resources = dict[str, int]
"""The number of each one's object, by its name."""

_OVERHANG = 20
"""How far a piece may draw outside its own size."""


def resources_text(resources: Resources) -> bytes:
    text = b""
    for letter, names in groupby(sorted(resources), lambda name: name[0]):
        pairs = [b"/%b %d 0 R" % (name.encode(), resources[name]) for name in names]
        text += b"/%b<<%b>>" % (RESOURCE_KINDS[letter], b"".join(pairs))
    return b"/Resources<<%b>>" % text


class Drawings:
    """It adds to `file` each object that a drawing needs, once."""

    def __init__(self, file: PdfFile, fillings: Fillings) -> None:
        self._file = file
        self._fillings = fillings
        self._numbers: dict[str, int] = {}
        self._forms: dict[Printed, int] = {}

    def _copy(self, source: Print, digest: str) -> int:
        if digest not in self._numbers:
            original = source.objects[digest]
            references = tuple(self._copy(source, other) for other in original.references)
            self._numbers[digest] = self._file.add(original.text % references, original.stream)
        return self._numbers[digest]

    def _as_a_form(self, printed: Printed, resources: Resources) -> bytes:
        if printed not in self._forms:
            own: Resources = {}
            drawing = self.of(printed, {}, own)
            bounds = (-_OVERHANG, -_OVERHANG, printed.page.width + _OVERHANG, printed.page.height + _OVERHANG)
            keys = b"/Subtype/Form/BBox[%d %d %d %d]" % bounds
            self._forms[printed] = self._file.add_drawing(drawing, keys + resources_text(own))
        number = self._forms[printed]
        resources[f"X{number}"] = number
        return b"/X%d Do" % number

    def _filled(self, printed: Printed, resources: Resources) -> bytes:
        """A slot is a square of side 1. That is the whole of a picture, and else a point at the top left of a piece.

        A reader finds text best where it is in the page itself. But a gradient moves only with a form, and a
        picture may be drawn many times.
        """
        page = printed.page
        if printed.source().is_picture:
            return b" %g 0 0 %g 0 0 cm%b" % (1 / page.width, 1 / page.height, self._as_a_form(printed, resources))
        if any(name.startswith("P") for name in page.resources):
            drawing = self._as_a_form(printed, resources)
        else:
            drawing = self.of(printed, {}, resources)
        return b" 1 0 0 1 0 %.3f cm\n%b" % (-page.height, drawing)

    def of(self, printed: Printed, own: Fillings, resources: Resources) -> bytes:
        """`own` fillings come before the others. What the drawing needs is put in `resources`."""
        source = printed.source()
        page = printed.page
        for name in page.resources:
            if name not in resources:
                resources[name] = self._copy(source, name[1:])
        drawing = zlib.decompress(page.drawing)
        if not page.slots:
            return drawing
        first, *rest = drawing.split(SLOT)
        chunks = [first]
        for slot, after in zip(page.slots, rest, strict=True):
            chunks += self._filled(own.get(slot) or self._fillings[slot], resources), after
        return b"".join(chunks)

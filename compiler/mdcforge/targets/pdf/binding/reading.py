"""Taking apart a PDF. It must be one of Typst's own, which have one plain table of objects."""

import re
import zlib
from base64 import urlsafe_b64encode
from functools import partial
from itertools import pairwise

from mdcforge.support.cache import key_of
from mdcforge.targets.pdf.binding.file import compressed
from mdcforge.targets.pdf.binding.prints import OWN_SCHEME, RESOURCE_KINDS, SLOT, Link, Page, PdfObject, Print, Spot

_REFERENCE = re.compile(rb"([0-9]+) 0 R")
_NAMED_REFERENCE = re.compile(rb"(/[a-z]+[0-9]+) ([0-9]+) 0 R")
_DRAWN_OBJECT = re.compile(rb"(/x[0-9]+) Do")
_ADDRESS = re.compile(rb"/URI ?(\(.*\)|<[0-9A-Fa-f]*>)", re.DOTALL)
_DIGEST_BYTES = 9


def _bodies(pdf: bytes) -> dict[int, bytes]:
    """What stands between `obj` and `endobj`, by each object's number."""
    table_start = int(pdf[pdf.rindex(b"startxref") :].split()[1])
    rows = pdf[table_start : pdf.rindex(b"trailer")].splitlines()[2:]
    starts = sorted(int(row[:10]) for row in rows if row.split()[2] == b"n")
    bodies = {}
    for start, end in pairwise([*starts, table_start]):
        number, _, body = pdf[start : pdf.rindex(b"\nendobj", start, end)].partition(b" 0 obj\n")
        bodies[int(number)] = body
    return bodies


def _after(key: bytes, text: bytes) -> bytes:
    return text.partition(key)[2]


def _reference(key: bytes, text: bytes) -> int:
    return int(_after(key, text).split(maxsplit=1)[0])


def _array(key: bytes, text: bytes) -> bytes:
    return _after(key + b"[", text).partition(b"]")[0]


def _text_and_stream(body: bytes) -> tuple[bytes, memoryview | None]:
    text, has_stream, rest = body.partition(b"\nstream\n")
    if not has_stream:
        return text, None
    return text, memoryview(rest.removesuffix(b"\nendstream"))


def _unpacked(body: bytes) -> bytes:
    text, stream = _text_and_stream(body)
    if stream and b"/FlateDecode" in text:
        return zlib.decompress(stream)
    return bytes(stream or b"")


def _slot_in(body: bytes) -> str:
    if b"/Height 1/" in body.partition(b"\n")[0]:
        pixels = _unpacked(body)
        if pixels.startswith(OWN_SCHEME):
            return pixels.removeprefix(OWN_SCHEME).decode()
    return ""


def _slot_or_object(slots: dict[bytes, str], drawn: re.Match[bytes]) -> bytes:
    if drawn[1] in slots:
        return SLOT
    return drawn[0]


def _link(annotation: bytes, page_height: float) -> Link | None:
    """None for a template's own link to a label, whose page may be in another part."""
    found = _ADDRESS.search(annotation)
    left, bottom, right, top = map(float, _array(b"/Rect", annotation).split())
    if found is None or left == right or bottom == top:
        return None
    link = Link(left, page_height - top, right, page_height - bottom)
    address = found[1][1:-1]
    if found[1].startswith(b"<"):
        address = bytes.fromhex(address.decode())
    if address.startswith(OWN_SCHEME):
        link.key = address.removeprefix(OWN_SCHEME).decode()
    else:
        link.address = found[1]
    return link


class _Reader:
    def __init__(self, pdf: bytes, has_slots: bool) -> None:
        self.bodies = _bodies(pdf)
        self.objects: dict[str, PdfObject] = {}
        self._has_slots = has_slots
        self._digests: dict[int, str] = {}

    def _digest(self, number: int) -> str:
        """The object is kept, with all that it refers to."""
        if number not in self._digests:
            text, stream = _text_and_stream(self.bodies[number])
            references = tuple(self._digest(int(other)) for other in _REFERENCE.findall(text))
            made = PdfObject(_REFERENCE.sub(b"%d 0 R", text.replace(b"%", b"%%")), references, stream)
            self._digests[number] = urlsafe_b64encode(key_of(made)[:_DIGEST_BYTES]).decode()
            self.objects[self._digests[number]] = made
        return self._digests[number]

    def _resources(self, text: bytes) -> tuple[dict[bytes, str], dict[bytes, str]]:
        """The new name of each resource, and of each slot."""
        names, slots = {}, {}
        for letter, kind in RESOURCE_KINDS.items():
            for name, number in _NAMED_REFERENCE.findall(_after(b"/%b<<" % kind, text).partition(b">>")[0]):
                slot = self._has_slots and kind == b"XObject" and _slot_in(self.bodies[int(number)])
                if slot:
                    slots[name] = slot
                else:
                    names[name] = letter + self._digest(int(number))
        return names, slots

    def page(self, number: int) -> Page:
        text = self.bodies[number]
        _, _, width, height = map(float, _array(b"/MediaBox", text).split())
        names, slots = self._resources(self.bodies[_reference(b"/Resources", text)])
        drawing = _unpacked(self.bodies[_reference(b"/Contents", text)])
        in_order = [slots[name] for name in _DRAWN_OBJECT.findall(drawing) if name in slots]
        if slots:
            drawing = _DRAWN_OBJECT.sub(partial(_slot_or_object, slots), drawing)
        for old, new in names.items():
            drawing = drawing.replace(b"%b " % old, b"/%b " % new.encode())
        page = Page(width, height, compressed(drawing), list(names.values()), in_order)
        for annotation in _REFERENCE.findall(_array(b"/Annots", text)):
            link = _link(self.bodies[int(annotation)], height)
            if link:
                page.links.append(link)
        return page


def read_print(pdf: bytes, spots: list[Spot], first_page: int = 1, is_picture: bool = False) -> Print:
    reader = _Reader(pdf, has_slots=not is_picture)
    trailer = pdf[pdf.rindex(b"trailer") :]
    root = reader.bodies[_reference(b"/Root", trailer)]
    kids = _array(b"/Kids", reader.bodies[_reference(b"/Pages", root)])
    pages = [reader.page(int(number)) for number in _REFERENCE.findall(kids)[first_page - 1 :]]
    for spot in spots:
        pages[spot.page - first_page].spots.append(spot)
    return Print(reader.objects, pages, reader.bodies[_reference(b"/Info", trailer)], is_picture)

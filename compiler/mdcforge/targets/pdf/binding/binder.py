"""Making one PDF of pages from many prints, with each slot filled by the page that has its name."""

from collections.abc import Iterator

from msgspec import Struct

from mdcforge.targets.output.content import Streamed
from mdcforge.targets.pdf.binding.drawings import Drawings, Fillings, Resources, resources_text
from mdcforge.targets.pdf.binding.file import PdfFile, pdf_bytes
from mdcforge.targets.pdf.binding.outline import Bookmark, add_names, add_outline
from mdcforge.targets.pdf.binding.prints import Link, Page, Printed, Spot

_ROOM_ABOVE_A_HEADING = 10


class Side(Struct):
    """One of the document's pages. Its `own` fillings, such as a footer, are for slots that other pages have too."""

    printed: Printed
    own: dict[str, Printed] = {}

    def layers(self, fillings: Fillings) -> Iterator[tuple[Page, float, float]]:
        """The page and each piece on it, with the place of its top left corner."""
        yield self.printed.page, 0, 0
        for spot in self.printed.page.spots:
            if spot.slot:
                yield (self.own.get(spot.slot) or fillings[spot.slot]).page, spot.x, spot.y

    def marks(self, fillings: Fillings) -> Iterator[Spot]:
        """Its bookmarks, in the order of reading. They are asked for before it has a footer."""
        for spot in self.printed.page.spots:
            if not spot.slot:
                yield spot
                continue
            filling = self.own.get(spot.slot) or fillings.get(spot.slot)
            if filling is None:
                continue
            for mark in filling.page.spots:
                yield Spot(spot.page, spot.x + mark.x, spot.y + mark.y, "", mark.key, mark.level, mark.title)


class _Binder:
    def __init__(self, fillings: Fillings) -> None:
        self.file = PdfFile()
        self._fillings = fillings
        self._drawings = Drawings(self.file, fillings)

    def _annotation(self, link: Link, x: float, top: float) -> int:
        area = b"%.2f %.2f %.2f %.2f" % (x + link.left, top - link.bottom, x + link.right, top - link.top)
        if link.key:
            action = b"/Dest%b" % pdf_bytes(link.key.encode())
        else:
            action = b"/A<</S/URI/URI%b>>" % link.address
        return self.file.add(b"<</Type/Annot/Subtype/Link/Rect[%b]/Border[0 0 0]%b/F 4>>" % (area, action))

    def put_page(self, number: int, parent: int, side: Side, keys: set[str]) -> None:
        """A link is left out if the document has no such bookmark, as on a card."""
        page = side.printed.page
        annotations = []
        for layer, x, y in side.layers(self._fillings):
            for link in layer.links:
                if link.address or link.key in keys:
                    annotations.append(self._annotation(link, x, page.height - y))
        text = b"<</Type/Page/Parent %d 0 R/MediaBox[0 0 %.4f %.4f]" % (parent, page.width, page.height)
        resources: Resources = {}
        contents = self.file.add_drawing(self._drawings.of(side.printed, side.own, resources))
        text += b"/Contents %d 0 R%b" % (contents, resources_text(resources))
        if annotations:
            text += b"/Annots%b" % _references(annotations)
        self.file.put(number, text + b">>")

    def bookmarks(self, number: int, side: Side) -> Iterator[Bookmark]:
        for mark in side.marks(self._fillings):
            if mark.key:
                top = side.printed.page.height - max(mark.y - _ROOM_ABOVE_A_HEADING, 0)
                destination = self.file.add(b"[%d 0 R/XYZ %.2f %.2f 0]" % (number, mark.x, top))
                yield Bookmark(mark.key, mark.level, mark.title, destination)


def _references(numbers: list[int]) -> bytes:
    return b"[%b]" % b" ".join([b"%d 0 R" % number for number in numbers])


def bound(sides: list[Side], fillings: Fillings, info: bytes) -> Streamed:
    binder = _Binder(fillings)
    file = binder.file
    tree = file.reserve()
    numbers = [file.reserve() for _ in sides]
    file.put(tree, b"<</Type/Pages/Count %d/Kids%b>>" % (len(sides), _references(numbers)))
    bookmarks = [mark for number, side in zip(numbers, sides, strict=True) for mark in binder.bookmarks(number, side)]
    keys = {bookmark.key for bookmark in bookmarks}
    for number, side in zip(numbers, sides, strict=True):
        binder.put_page(number, tree, side, keys)
    root = b"<</Type/Catalog/Pages %d 0 R/Lang(en)" % tree
    if bookmarks:
        root += b"/Outlines %d 0 R/Names %d 0 R" % (add_outline(file, bookmarks), add_names(file, bookmarks))
    return file.finished(file.add(root + b">>"), file.add(info))

"""A PDF's bookmarks, and the names that its links go by."""

from msgspec import Struct

from mdcforge.targets.pdf.binding.file import PdfFile, pdf_bytes, pdf_text


class Bookmark(Struct):
    key: str
    level: int
    title: str
    destination: int
    """The number of the object that says where it leads."""


class _Item(Struct):
    number: int
    bookmark: Bookmark
    children: list["_Item"] = []


def _ends(items: list[_Item], count: int) -> bytes:
    if not items:
        return b""
    return b"/First %d 0 R/Last %d 0 R/Count %d" % (items[0].number, items[-1].number, count)


def _put_children(file: PdfFile, parent: _Item) -> None:
    for at, item in enumerate(parent.children):
        text = b"<</Parent %d 0 R" % parent.number
        text += b"/Title%b/Dest %d 0 R" % (pdf_text(item.bookmark.title), item.bookmark.destination)
        if at:
            text += b"/Prev %d 0 R" % parent.children[at - 1].number
        if at + 1 < len(parent.children):
            text += b"/Next %d 0 R" % parent.children[at + 1].number
        # A count below zero leaves the item folded.
        file.put(item.number, text + _ends(item.children, -len(item.children)) + b">>")
        _put_children(file, item)


def add_outline(file: PdfFile, bookmarks: list[Bookmark]) -> int:
    """Each bookmark goes under the last one of a lower level."""
    root = _Item(file.reserve(), Bookmark("", 0, "", 0))
    parents = [root]
    for bookmark in bookmarks:
        while parents[-1].bookmark.level >= bookmark.level:
            parents.pop()
        item = _Item(file.reserve(), bookmark)
        parents[-1].children.append(item)
        parents.append(item)
    _put_children(file, root)
    return file.put(root.number, b"<</Type/Outlines%b>>" % _ends(root.children, len(root.children)))


def add_names(file: PdfFile, bookmarks: list[Bookmark]) -> int:
    destinations = {bookmark.key.encode(): bookmark.destination for bookmark in bookmarks}
    pairs = [b"%b%d 0 R" % (pdf_bytes(key), destinations[key]) for key in sorted(destinations)]
    return file.add(b"<</Dests<</Names[%b]>>>>" % b"".join(pairs))

"""Pictures as Typst takes them: named for their type, in UTF-8, and with no more pixels than they are allowed."""

from base64 import b64encode
from xml.etree.ElementTree import Element, tostring

from mdcforge.catalog.pictures.kinds import RASTER_KINDS, kind_by_content, kind_by_name
from mdcforge.catalog.pictures.svg_insets import insets_of
from mdcforge.catalog.pictures.svg_styles import settle_styles
from mdcforge.catalog.pictures.svg_tree import parse_svg, require_svg
from mdcforge.catalog.pictures.verdict import Unfit
from mdcforge.targets.markup.images import published_image


def _keep_size(element: Element, width: int, height: int) -> None:
    """An embedded picture with no size of its own is drawn at the size of its pixels, which are about to change."""
    if element.get("width") is None and element.get("height") is None:
        element.set("width", str(width))
        element.set("height", str(height))


def _fitted_inset(data: bytes, allowance: int) -> bytes | None:
    """None if nothing of it can be shown."""
    kind = kind_by_content(data)
    try:
        if kind is None:
            return _fitted_svg(data, allowance)
        if kind in RASTER_KINDS:
            from mdcforge.catalog.pictures.raster import examine

            examine(data, kind)
            return fitted(data, allowance)
    except Unfit:
        pass
    return None


def _fitted_svg(data: bytes, allowance: int) -> bytes:
    root = parse_svg(data)
    require_svg(root)
    settle_styles(root)
    for inset in list(insets_of(root)):
        fitted_data = _fitted_inset(inset.data or b"", allowance)
        if inset.data is None or fitted_data is None:
            # Typst stops at a link or a picture that it cannot read, where a browser draws the rest.
            del inset.element.attrib[inset.attribute]
            continue
        kind = kind_by_content(inset.data)
        if kind in RASTER_KINDS and fitted_data != inset.data:
            from mdcforge.catalog.pictures.raster import size_of

            _keep_size(inset.element, *size_of(inset.data, kind))
        media_type = (kind_by_content(fitted_data) or "svg+xml").lower()
        inset.element.set(inset.attribute, f"data:image/{media_type};base64,{b64encode(fitted_data).decode()}")
    return tostring(root, encoding="unicode").encode()


def fitted(data: bytes, allowance: int) -> bytes:
    kind = kind_by_content(data)
    if kind not in RASTER_KINDS:
        return _fitted_svg(data, allowance)
    from mdcforge.catalog.pictures.raster import reduced

    return reduced(data, kind, allowance)


def file_for(path: str, data: bytes) -> str:
    """Typst goes by the end of a file's name. A new name is in a folder of its own, where it can clash with none."""
    file = f"images/{published_image(path)}"
    kind = kind_by_content(data) or "SVG"
    if kind == kind_by_name(file):
        return file
    return f"renamed/{file}.{kind.lower()}"

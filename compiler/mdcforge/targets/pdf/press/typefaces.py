"""The theme's fonts as Typst knows them. It takes words such as Condensed and Light off a family's name."""

from pathlib import Path

import typst
from msgspec import Struct

from mdcforge.targets.markup.theme import ThemeFont

_USUAL_FAMILY = "Libertinus Serif"
_REGULAR = 400
_BOLD = 700
_VISIBLY_BOLDER = 150


class Typeface(Struct):
    """The usual font is the last of `families`, for any letter that the author's lacks."""

    families: list[str]
    weight: int
    stretch: float = 1
    has_bold: bool = True
    has_italic: bool = True


class Typefaces(Struct):
    """Headings with no font of their own are in the body's."""

    body: Typeface
    headings: Typeface | None


def _typeface(font: ThemeFont, wanted_weight: int, loaded: typst.Fonts) -> Typeface:
    weights = {file.name: min(max(wanted_weight, file.lightest), file.boldest) for file in font.files}
    faces = []
    for face in loaded.fonts():
        path = Path(face.path or "")
        if path.parent.name == ".theme" and path.name in weights:
            faces.append(Typeface([face.family, _USUAL_FAMILY], weights[path.name], face.stretch))
    if not faces:
        return Typeface([font.family, _USUAL_FAMILY], wanted_weight)
    nearest = min(faces, key=lambda face: (abs(face.weight - wanted_weight), abs(face.stretch - 1)))
    upright = [file for file in font.files if not file.is_italic]
    nearest.has_bold = any(file.boldest >= nearest.weight + _VISIBLY_BOLDER for file in upright)
    nearest.has_italic = 0 < len(upright) < len(font.files)
    return nearest


def typefaces_of(fonts: dict[str, ThemeFont], loaded: typst.Fonts) -> Typefaces:
    typefaces = Typefaces(Typeface([_USUAL_FAMILY], _REGULAR), None)
    if "body" in fonts:
        typefaces.body = _typeface(fonts["body"], _REGULAR, loaded)
    if "headings" in fonts:
        typefaces.headings = _typeface(fonts["headings"], _BOLD, loaded)
    return typefaces

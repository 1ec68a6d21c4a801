"""Giving one of the templates in steps/ its data. It gets no more than it needs, so that few edits reach it."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct, json

from mdcforge.catalog.palettes import book_palette
from mdcforge.catalog.settings import Settings
from mdcforge.compendium.compendium import Compendium
from mdcforge.support.cache import key_of
from mdcforge.targets.pdf.flow.columns import MARK_HEIGHT
from mdcforge.targets.pdf.flow.tiers import TITLE_GAP
from mdcforge.targets.pdf.press.jobs import Step
from mdcforge.targets.pdf.stand_ins import Picture

_TYPST_PAPERS = {"letter": "us-letter", "a4": "a4"}
_PIXELS_FOR_A_PAGE = 3_000_000
"""About 200 dots an inch."""


class Needs(Struct, array_like=True, gc=False):
    """The entries that some data links to, and the pictures that it shows."""

    ids: list[str] = []
    pictures: list[str] = []


def _find_needs(value: Any, needs: Needs) -> None:
    if isinstance(value, dict):
        # A sheet has its own id and picture, and a link on it has an id.
        if isinstance(value.get("id"), str):
            needs.ids.append(value["id"])
        if isinstance(value.get("image"), str):
            needs.pictures.append(value["image"])
        value = value.values()
    elif len(value) == 3 and isinstance(value[1], str) and isinstance(value[2], list):
        if value[0] == "entry":
            needs.ids.append(value[1])
        elif value[0] == "img":
            needs.pictures.append(value[1])
    for part in value:
        if isinstance(part, dict | list):
            _find_needs(part, needs)


def needs_of(data: bytes) -> Needs:
    """For the JSON of sheets and prose."""
    needs = Needs()
    _find_needs(json.decode(data), needs)
    return needs


def look_of(settings: Settings) -> dict[str, Any]:
    return {
        "paper": _TYPST_PAPERS[settings.paper],
        "colors": book_palette(settings.colors, settings.is_printer_friendly),
        "printer_friendly": settings.is_printer_friendly,
    }


class Steps:
    """`front` is what every step is told of the supplement."""

    def __init__(self, compendium: Compendium, pictures: dict[str, Picture], front: dict[str, Any]) -> None:
        self.title = compendium.settings.title
        self._compendium = compendium
        self._pictures = pictures
        lengths = {"mark_height": MARK_HEIGHT, "title_gap": TITLE_GAP}
        self._shared = front | look_of(compendium.settings) | lengths
        self._shared["has_several_rulesets"] = len(compendium.settings.rulesets) > 1

    def _large(self, paths: Iterable[str]) -> Iterator[str]:
        for path in paths:
            if sum(self._compendium.catalog.image_costs[path].pixels) >= _PIXELS_FOR_A_PAGE:
                yield path

    def step(self, name: str, weight: float, own: dict[str, Any], needs: Iterable[Needs] = ()) -> Step:
        ids: set[str] = set()
        paths: set[str] = set()
        for each in needs:
            ids.update(each.ids)
            paths.update(each.pictures)
        known = sorted(key for key in ids if key in self._compendium.entries)
        files = {path: f".stand-ins/{key_of(path).hex()}.svg" for path in sorted(paths) if path in self._pictures}
        looked_up = {
            "names": {key: self._compendium.name(key) for key in known},
            "unprinted": {key: True for key in known if key in self._compendium.unplaced},
            "images": files,
            "large_images": list(self._large(files)),
        }
        stand_ins = {file: self._pictures[path].stand_in for path, file in files.items()}
        return Step(weight, name, json.encode(self._shared | looked_up | own), stand_ins)

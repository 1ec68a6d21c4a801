"""Making the cards: their faces in batches, and then the sheets that hold them."""

from collections.abc import Iterator, Mapping

from msgspec import Raw, Struct, json

from mdcforge.compendium.compendium import Compendium
from mdcforge.targets.pdf.batches import in_batches
from mdcforge.targets.pdf.binding.binder import Side, bound
from mdcforge.targets.pdf.binding.drawings import Fillings
from mdcforge.targets.pdf.binding.prints import Printed, pages_of
from mdcforge.targets.pdf.book import Document
from mdcforge.targets.pdf.entries import BookEntry
from mdcforge.targets.pdf.press.jobs import Proof, Step
from mdcforge.targets.pdf.press.press import Order, Press
from mdcforge.targets.pdf.steps import Steps

_NOT_GEAR = ("loadouts", "manufacturers")
_USUAL_WEIGHT = 135
_SHARE_OF_AN_ENTRY = 0.85
_WEIGHT_A_CROWDED_ROW = 0.5
"""A crowded card is tried at several sizes."""
_WEIGHT_OF_A_SHEET = 5


class _Report(Struct):
    """How many of a step's pages are `faces`, and how many cards fit on a sheet."""

    faces: int
    across: int
    down: int


def _weight_of(entry: BookEntry) -> float:
    return entry.weight * _SHARE_OF_AN_ENTRY + entry.rows_past_the_usual * _WEIGHT_A_CROWDED_ROW


def _face_steps(steps: Steps, batches: list[list[BookEntry]]) -> Iterator[Step]:
    for batch in batches:
        weight = sum(map(_weight_of, batch))
        own = {"entries": [Raw(entry.data) for entry in batch]}
        yield steps.step("card-faces", weight, own, [entry.needs for entry in batch])


def _gear(compendium: Compendium, entries: Mapping[str, BookEntry]) -> list[BookEntry]:
    sections = [section for section in compendium.shown_sections if section not in _NOT_GEAR]
    return [entries[key] for section in sections for key in compendium.sections[section] if entries[key].has_rulesets]


def start_cards(press: Press, steps: Steps, compendium: Compendium, entries: Mapping[str, BookEntry]) -> Order:
    batches = in_batches(_gear(compendium, entries), _USUAL_WEIGHT, lambda entry: entry.row.id, _weight_of)
    return press.start("card-faces", _face_steps(steps, batches), len(batches))


def finish_cards(press: Press, steps: Steps, order: Order, pictures: Fillings) -> Document:
    proofs = press.results(order, Proof)
    faces: list[Printed] = []
    oversized: list[Side] = []
    most = 1
    for proof in proofs:
        [report] = json.decode(proof().reports, type=list[_Report])
        pages = pages_of(proof)
        faces += pages[: report.faces]
        oversized += map(Side, pages[report.faces :])
        most = report.across * report.down

    sheetfuls = [faces[start : start + most] for start in range(0, len(faces), most)] or [[]]
    counts = sorted({len(cards) for cards in sheetfuls})
    jobs = [steps.step("card-sheet", _WEIGHT_OF_A_SHEET, {"title": steps.title, "count": count}) for count in counts]
    sheets = dict(zip(counts, press.results(press.start("card-sheets", jobs, len(jobs)), Proof), strict=True))
    sides = []
    for cards in sheetfuls:
        # A PDF must have a page, even a blank one.
        if cards or not oversized:
            [sheet] = pages_of(sheets[len(cards)])
            sides.append(Side(sheet, {f"card:{at}": face for at, face in enumerate(cards)}))
    content = bound(sides + oversized, pictures, sheets[counts[0]]().info)
    return Document(content, "".join(proof().letters for proof in proofs))

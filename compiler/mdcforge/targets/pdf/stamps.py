"""Footers and page numbers, which are set last, once every page is known."""

from collections.abc import Iterable
from typing import NamedTuple

from mdcforge.targets.pdf.binding.binder import Side
from mdcforge.targets.pdf.binding.drawings import Fillings
from mdcforge.targets.pdf.binding.prints import Print, Printed, pages_of
from mdcforge.targets.pdf.press.jobs import Proof
from mdcforge.targets.pdf.press.press import Press
from mdcforge.targets.pdf.steps import Steps

_PAGES_A_STEP = 150
_WEIGHT_A_STAMP = 0.25


class _Stamp(NamedTuple):
    """`style` is "footer", or a kind of line that ends in a page number."""

    style: str
    number: int
    title: str = ""


def _numbering(sides: list[Side], fillings: Fillings, book_title: str) -> tuple[dict[str, int], list[_Stamp]]:
    """The page of each bookmark, and the footer of each page. A title page has no slot for its own."""
    numbers = {}
    footers = []
    next_title = ""
    for number, side in enumerate(sides, 1):
        title = next_title
        for mark in side.marks(fillings):
            numbers[mark.key] = number
            if mark.level == 1:
                title = mark.title
            if mark.level <= 1:
                next_title = mark.title
        if number % 2 == 0:
            title = book_title
        footers.append(_Stamp("footer", number, title))
    return numbers, footers


def _set_stamps(press: Press, steps: Steps, stamps: set[_Stamp]) -> dict[_Stamp, Printed]:
    batches: dict[tuple[bool, int], list[_Stamp]] = {}
    for stamp in sorted(stamps):
        batches.setdefault((stamp.style == "footer", stamp.number // _PAGES_A_STEP), []).append(stamp)
    jobs = [steps.step("stamps", len(own) * _WEIGHT_A_STAMP, {"stamps": own}) for own in batches.values()]
    printed: dict[_Stamp, Printed] = {}
    # An index wants its numbers in no order, so all are held.
    proofs = press.results(press.start("book-numbers", jobs, len(jobs)), Proof, held=len(jobs))
    for own, proof in zip(batches.values(), proofs, strict=True):
        printed.update(zip(own, pages_of(proof), strict=True))
    return printed


def stamp(
    press: Press, steps: Steps, sides: list[Side], fillings: Fillings, prints: Iterable[Print], book_title: str
) -> dict[str, Printed]:
    """Gives each side its footer. It returns what fills the slots that `prints` have for page numbers."""
    numbers, footers = _numbering(sides, fillings, book_title)
    wanted = {}
    slots = [slot for source in prints for page in source.pages for slot in page.slots]
    for slot in [slot for slot in slots if slot.startswith("page:")]:
        _, style, key = slot.split(":", 2)
        wanted[slot] = _Stamp(style, numbers[key])
    printed = _set_stamps(press, steps, {*footers, *wanted.values()})
    for footer in footers:
        sides[footer.number - 1].own["footer"] = printed[footer]
    return {slot: printed[own] for slot, own in wanted.items()}

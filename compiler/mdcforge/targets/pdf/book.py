"""Making the book: galleys, then a plan, then pages with slots, then their numbers, and last the binding."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Raw

from mdcforge.support.cache import key_of
from mdcforge.support.workers import run_jobs
from mdcforge.targets.output.content import Content
from mdcforge.targets.pdf.binding.binder import Side, bound
from mdcforge.targets.pdf.binding.drawings import Fillings
from mdcforge.targets.pdf.binding.prints import pages_of
from mdcforge.targets.pdf.galleys import Galleys, galley_batches, galley_steps, read_galleys
from mdcforge.targets.pdf.parts import Part, Planner
from mdcforge.targets.pdf.passages import Run
from mdcforge.targets.pdf.press.jobs import Proof, Step
from mdcforge.targets.pdf.press.press import Press
from mdcforge.targets.pdf.stamps import stamp
from mdcforge.targets.pdf.steps import Needs, Steps

_SECONDS_TO_PLAN_A_PASSAGE = 2e-4
_WEIGHT_OF_THE_TITLE_PAGE = 10


class Document(NamedTuple):
    content: Content
    letters: str
    """Those in it that a font may lack."""


def _key_of_plan(run: Run, galleys: Galleys) -> bytes:
    """A plan rests on sizes, so it outlasts an edit that changes none."""
    shape = [[len(division.passages) for division in text] for text in run.texts]
    shape += [[count for _, count in summary.rows] for summary in run.summaries]
    return key_of(galleys.full, shape, [(passage.key, galleys.measured[passage.key]) for passage in run.passages()])


def _planned(press: Press, runs: list[Run], galleys: Galleys) -> list[list[Part]]:
    def seconds(run: Run) -> float:
        return len(run.passages()) * _SECONDS_TO_PLAN_A_PASSAGE

    jobs = {_key_of_plan(run, galleys): run for run in runs}
    return run_jobs("book-plans", Planner(galleys.measured, galleys.full).parts, jobs, list[Part], press.cache, seconds)


def _page_steps(steps: Steps, front: dict[str, Any], runs: list[Run], plans: list[list[Part]]) -> Iterator[Step]:
    own = {"supplement": front["supplement"], "cover": front["cover"]}
    yield steps.step("title-page", _WEIGHT_OF_THE_TITLE_PAGE, own, [Needs(pictures=[front["cover"] or ""])])
    for run, parts in zip(runs, plans, strict=True):
        passages = {passage.key: passage for passage in run.passages()}
        for part in parts:
            set_again = {key: passages[key].data for key in part.set_again}
            own = {"slabs": Raw(part.slabs), "passages": set_again, "narrowest": run.columns}
            yield steps.step("pages", part.weight, own, [passages[key].needs for key in part.set_again])


def make_book(press: Press, steps: Steps, front: dict[str, Any], runs: list[Run], pictures: Fillings) -> Document:
    batches = galley_batches(runs)
    galley_proofs = press.results(press.start("book-galleys", galley_steps(steps, batches), len(batches)), Proof)
    galleys = read_galleys(batches, galley_proofs)
    plans = _planned(press, runs, galleys)
    pages = press.start("book-pages", _page_steps(steps, front, runs, plans), 1 + sum(map(len, plans)))
    page_proofs = press.results(pages, Proof)

    proofs = galley_proofs + page_proofs
    title_proof, *later_proofs = page_proofs
    _before, *title_pages, _after = pages_of(title_proof)
    later_pages = [printed for proof in later_proofs for printed in pages_of(proof)]
    sides = [Side(printed) for printed in title_pages + later_pages]
    fillings = galleys.fillings
    fillings.update(pictures)
    fillings |= stamp(press, steps, sides, fillings, (proof() for proof in proofs), steps.title)
    return Document(bound(sides, fillings, title_proof().info), "".join(proof().letters for proof in proofs))

"""Setting each passage once, in a galley, which gives the sizes of its pieces and a page for each."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct, json

from mdcforge.targets.pdf.batches import in_batches
from mdcforge.targets.pdf.binding.prints import Printed, pages_of
from mdcforge.targets.pdf.flow.pieces import Measured
from mdcforge.targets.pdf.passages import BookPassage, Run
from mdcforge.targets.pdf.press.jobs import Proof, Step
from mdcforge.targets.pdf.steps import Steps

_USUAL_WEIGHT = 135


class Batch(NamedTuple):
    passages: list[BookPassage]
    columns: int
    """The most that their pages have."""


class _Report(Struct):
    full: float
    pieces: list[Measured]


class Galleys(Struct):
    measured: dict[str, list[Measured]] = {}
    """By a passage's key."""
    fillings: dict[str, Printed] = {}
    """By the name of a piece's slot."""
    full: float = 0
    """The height of a page's columns."""


def galley_batches(runs: list[Run]) -> list[Batch]:
    batches = []
    for columns, alike in groupby(runs, lambda run: run.columns):
        passages = [passage for run in alike for passage in run.passages()]
        for own in in_batches(passages, _USUAL_WEIGHT, lambda passage: passage.key, lambda passage: passage.weight):
            batches.append(Batch(own, columns))
    return batches


def galley_steps(steps: Steps, batches: list[Batch]) -> Iterator[Step]:
    for passages, columns in batches:
        own = {"passages": [passage.data for passage in passages], "narrowest": columns}
        weight = sum(passage.weight for passage in passages)
        yield steps.step("galley", weight, own, [passage.needs for passage in passages])


def read_galleys(batches: list[Batch], proofs: list[Callable[[], Proof]]) -> Galleys:
    galleys = Galleys()
    for batch, proof in zip(batches, proofs, strict=True):
        pages = iter(pages_of(proof))
        for passage, report in zip(batch.passages, json.decode(proof().reports, type=list[_Report]), strict=True):
            galleys.full = report.full
            galleys.measured[passage.key] = report.pieces
            for at, piece in enumerate(report.pieces):
                if piece.is_printed:
                    printed = galleys.fillings[f"piece:{at}:{passage.key}"] = next(pages)
                    piece.height = printed.page.height
    return galleys

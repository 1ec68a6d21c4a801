"""The book as runs of passages, which Typst makes into pieces. parts/passages.typ has a function for each kind."""

from typing import Any

from msgspec import Raw, Struct, json

from mdcforge.targets.pdf.entries import weight_of
from mdcforge.targets.pdf.steps import Needs, needs_of

HEAD_GAP = 16


class BookPassage(Struct, gc=False):
    """Its `key` is its own in the book, and outlasts most edits. Typst is given `data` as JSON."""

    key: str
    data: object
    weight: float
    needs: Needs


class Division(Struct):
    """Passages under a head, which is `lower_head` where it does not start a page."""

    head: BookPassage
    passages: list[BookPassage]
    lower_head: BookPassage | None = None
    above: float = HEAD_GAP


class BookSummary(Struct):
    """Each of `rows` is a passage, with its count of rows."""

    title: BookPassage
    rows: list[tuple[BookPassage, int]]


class Run(Struct):
    """It starts a page, and its layout rests on nothing else in the book. No column is narrower than one of `columns`.

    Each of its `texts` starts a page too, unless all of it fits under the one before.
    """

    texts: list[list[Division]]
    columns: int = 2
    summaries: list[BookSummary] = []
    foot: BookPassage | None = None

    def passages(self) -> list[BookPassage]:
        passages: list[BookPassage | None] = []
        for text in self.texts:
            for division in text:
                passages += [division.head, division.lower_head, *division.passages]
        for summary in self.summaries:
            passages += [summary.title, *[rows for rows, _ in summary.rows]]
        return [passage for passage in [*passages, self.foot] if passage]


def passage_of(key: str, kind: str, fields: dict[str, Any]) -> BookPassage:
    data = json.encode({"kind": kind} | fields)
    return BookPassage(key, Raw(data), weight_of(data), needs_of(data))


def opener(key: str, title: str, kicker: str | None = None, is_at_top: bool = True) -> BookPassage:
    fields = {"key": key, "title": title, "kicker": kicker, "is_at_top": is_at_top}
    return passage_of(f"opener:{is_at_top}:{key}", "opener", fields)

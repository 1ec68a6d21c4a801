"""A table at a glance, in passages of so many rows."""

from heapq import nlargest, nsmallest

from xxhash import xxh32_intdigest

from mdcforge.targets.pdf.batches import in_batches
from mdcforge.targets.pdf.chapters import SummaryTable
from mdcforge.targets.pdf.passages import BookPassage, BookSummary, passage_of
from mdcforge.targets.pdf.steps import Needs

Row = list[str | None]

_ROWS_A_PASSAGE = 120
_WEIGHT_A_ROW = 0.7
_MOST_TO_GAUGE_ALL = 80
_LONGEST_OF_A_COLUMN = 6
_USUAL_ROWS = 20


def _longest_word(cell: str) -> int:
    return max(map(len, cell.split()), default=0)


def _gauge(rows: list[Row]) -> list[Row]:
    """The rows that set the columns' widths: in a long table, those with the longest cells and some at random.

    A cell of another row that is wider than these wraps.
    """
    if len(rows) <= _MOST_TO_GAUGE_ALL:
        return rows
    chosen = {row[0] for row in nsmallest(_USUAL_ROWS, rows, lambda row: xxh32_intdigest(str(row[0]).encode()))}
    for column in range(1, len(rows[0])):
        owners = {row[column] or "": row[0] for row in rows}
        for cell in [*nlargest(_LONGEST_OF_A_COLUMN, owners, len), max(owners, key=_longest_word)]:
            chosen.add(owners[cell])
    return [row for row in rows if row[0] in chosen]


def summary_of(key: str, table: SummaryTable) -> BookSummary:
    notes = [table.note]
    if any(None in row for row in table.rows):
        notes.append("An entry with one damage has it under both rulesets.")
    fields = {"title": table.title, "ruleset": table.ruleset, "note": " ".join(notes).strip()}
    summary = BookSummary(passage_of(f"summary:{key}", "summary-title", fields), [])
    shared = {"kind": "summary-rows", "headers": table.headers, "align": table.align, "ruleset": table.ruleset}
    gauge = _gauge(table.rows)
    for rows in in_batches(table.rows, _ROWS_A_PASSAGE, lambda row: str(row[0]), lambda _: 1):
        data = shared | {"gauge": gauge, "rows": rows}
        passage = BookPassage(f"rows:{rows[0][0]}:{key}", data, len(rows) * _WEIGHT_A_ROW, Needs())
        summary.rows.append((passage, len(rows)))
    return summary

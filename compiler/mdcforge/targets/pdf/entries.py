"""An entry as the book and the cards are given it."""

from msgspec import Struct, json

from mdcforge.compendium.comparison import EntryRow
from mdcforge.model.sheet import Sheet
from mdcforge.targets.markup.prose import Node
from mdcforge.targets.pdf.long_prose import Bulk, bulk_of
from mdcforge.targets.pdf.steps import Needs, needs_of

_BYTES_A_WEIGHT = 750
_PARTS_A_WEIGHT = 15
_USUAL_ROWS = 24
_WEIGHT_A_ROW = 0.1


def weight_of(data: bytes, parts: int = 0) -> float:
    """About the milliseconds that it takes to set this JSON, which has so many `parts` of prose."""
    return 1 + len(data) / _BYTES_A_WEIGHT + parts / _PARTS_A_WEIGHT


class BookEntry(Struct, array_like=True, gc=False):
    data: bytes
    """The JSON of its `sheet`, its `prose` and its count of `wear_boxes`."""
    needs: Needs
    bulk: Bulk
    table_rows: int
    has_rulesets: bool
    row: EntryRow

    @property
    def rows_past_the_usual(self) -> int:
        return max(self.table_rows - _USUAL_ROWS, 0)

    @property
    def weight(self) -> float:
        return weight_of(self.data, self.bulk.parts) + self.rows_past_the_usual * _WEIGHT_A_ROW


def book_entry(sheet: Sheet, prose: list[Node], wear_boxes: int, row: EntryRow) -> BookEntry:
    data = json.encode({"sheet": sheet, "prose": prose, "wear_boxes": wear_boxes})
    table_rows = sum(len(table.rows) for block in sheet.blocks for table in block.tables)
    return BookEntry(data, needs_of(data), bulk_of(prose), table_rows, bool(sheet.rulesets), row)

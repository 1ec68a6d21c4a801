"""A source's entries, cut apart but not yet understood."""

from msgspec import Struct

from mdcforge.importers.labels import Meaning, scale_named
from mdcforge.notation.terms import Scale
from mdcforge.support import limits
from mdcforge.support.diagnostics import Severity
from mdcforge.support.errors import Failure

# Each pass over a text asks the same of every line, so a cache that holds only some of them saves nothing.
LINES_REMEMBERED = 65_536


class Line(Struct, frozen=True):
    """A line of text or a sheet's row, numbered from 1."""

    number: int
    text: str
    file: str = ""


class Fixme(Struct, frozen=True):
    """What the author must look at, as a comment in the YAML and as a diagnostic."""

    message: str
    help: str
    line: Line
    text: str = ""
    """The part of the line that it is about."""
    severity: Severity = "warning"
    cause: str = ""
    """What it has in common with others that one change to the command would mend."""


class LabelledText(Struct):
    """A label and its value. With a `fixme`, the value cannot be taken as it stands."""

    label: str
    value: str
    line: Line
    meaning: Meaning
    fixme: Fixme | None = None
    header: str = ""
    """Its column's, as the source writes it."""
    group: int = 0
    """Which of an entry's records it comes from, where each mode has one."""
    is_in_prose: bool = False
    """It was found in a sentence that stays in the description."""

    @property
    def states_a_scale(self) -> Scale | None:
        if self.meaning.field in ("scale", "kind", "damage_type"):
            return scale_named(self.value)
        return None


def without(rows: list[LabelledText], unwanted: list[LabelledText]) -> list[LabelledText]:
    """By identity, since two rows may be equal."""
    unwanted_ids = set(map(id, unwanted))
    return [row for row in rows if id(row) not in unwanted_ids]


class Passage(Struct):
    """A paragraph of prose."""

    text: str
    line: Line


class Clipping(Struct):
    name: str
    line: Line
    rows: list[LabelledText] = []
    prose: list[Passage] = []
    headings: tuple[str, ...] = ()
    """The titles above it, nearest first."""
    systems: "list[Clipping]" = []
    """What may be weapons that are built into it."""
    fixmes: list[Fixme] = []
    is_record: bool = False
    """It is a row or a document, so it is meant as an item even if it has no stats."""
    is_a_remark: bool = False
    """It is a table's title or footnote, and no item whatever it says."""
    is_withheld: bool = False
    """None of its figures can be trusted, so it is written as a comment."""

    @property
    def is_only_a_title(self) -> bool:
        return not self.rows and not self.prose and not self.systems and not self.is_record

    def rows_for(self, *fields: str) -> list[LabelledText]:
        return [row for row in self.rows if row.meaning.field in fields]

    def as_text(self) -> str:
        rows = [f"{row.label}: {row.value}".rstrip() for row in self.rows]
        parts = [self.name, *(passage.text for passage in self.prose), *rows]
        parts += [system.as_text() for system in self.systems]
        return "\n".join(filter(None, parts))


def refuse_if_too_many(rows: int, line: Line) -> None:
    if rows > limits.IMPORTED_ROWS:
        message = f"the entry on line {line.number} is past the limit of {limits.IMPORTED_ROWS} rows, cells or weapons"
        raise Failure(message, "if it is several entries, give each its name; if not, shorten it")


class Cuttings(Struct):
    """All that comes of one source."""

    clippings: list[Clipping] = []
    set_aside: list[Line] = []
    """Page numbers, running headers and totals."""
    columns: list[tuple[str, str, str]] = []
    """Each column's file, its header, and how it was taken."""

    def add(self, other: "Cuttings") -> None:
        self.clippings += other.clippings
        self.set_aside += other.set_aside
        self.columns += other.columns

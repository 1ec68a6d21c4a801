"""A chapter as the book sets it: one run of headings, prose and entries, and the tables that sum it up."""

from collections.abc import Callable, Mapping
from itertools import groupby, pairwise

from msgspec import Struct

from mdcforge.catalog.settings import Settings
from mdcforge.compendium.chapters import Chapter, Passage
from mdcforge.compendium.comparison import EntryRow
from mdcforge.compendium.compendium import Compendium
from mdcforge.compendium.summaries import SAME, Summary, summaries
from mdcforge.model.entries import Entry
from mdcforge.notation.prose.manuscript import FIRST_HEADING_LEVEL
from mdcforge.sections import SECTION_TITLES
from mdcforge.support.words import listing
from mdcforge.targets.markup.prose import Node
from mdcforge.targets.pdf.long_prose import as_one_line

_FEWEST_TO_SUM_UP = 5
_MOST_COLUMNS = 13
_FEWEST_COLUMNS = 3
_LONGEST_REPEATED_DESCRIPTION = 80


class Heading(Struct, tag_field="kind", tag="heading"):
    """`key` is what links to it go by. A group's heading has no `nodes`."""

    key: str
    level: int
    title: str
    nodes: list[Node] | None = None


class Text(Struct, tag_field="kind", tag="prose"):
    prose: list[Node]


class PlacedEntry(Struct, tag_field="kind", tag="entry"):
    """`described_in` is the id of a neighbor that prints the same description."""

    id: str
    level: int
    shows_picture: bool = True
    described_in: str | None = None


class SummaryTable(Struct):
    """A row has an id, a name, and cells. A cell is None where it is the same as the one on its left."""

    title: str
    ruleset: str | None
    headers: list[str]
    align: str
    rows: list[list[str | None]]
    note: str


class BookChapter(Struct):
    key: str
    title: str
    passages: list[Heading | Text | PlacedEntry] = []
    summaries: list[SummaryTable] = []
    headings: int = 0

    def add_heading(self, level: int, title: str, nodes: list[Node] | None = None) -> None:
        self.headings += 1
        self.passages.append(Heading(f"{self.key}:{self.headings}", level, title, nodes))


def _add_prose(chapter: BookChapter, nodes: list[Node], name_of: Callable[[str], str]) -> None:
    for is_heading, run in groupby(nodes, lambda node: node[0] == "h"):
        if not is_heading:
            chapter.passages.append(Text(list(run)))
            continue
        for heading in run:
            children = list(heading[2])
            chapter.add_heading(int(heading[1]), as_one_line(children, name_of), children)


def _with_its_base(entry: Entry) -> set[str]:
    return {entry.id, entry.fields.get("extends", entry.id)}


def _are_akin(one: Entry, other: Entry) -> bool:
    """Whether one is a variant of the other, or both are of a third."""
    return bool(_with_its_base(one) & _with_its_base(other))


def _runs_sharing(field: str, chapter: BookChapter, entries: Mapping[str, Entry]) -> list[list[PlacedEntry]]:
    """Each run of a base and its variants that stand together, and have one value of the field."""
    runs: list[list[PlacedEntry]] = []
    for first, second in pairwise(chapter.passages):
        if not isinstance(first, PlacedEntry) or not isinstance(second, PlacedEntry):
            continue
        one, other = entries[first.id], entries[second.id]
        if not _are_akin(one, other) or one.fields.get(field) != other.fields.get(field):
            continue
        if not runs or runs[-1][-1] is not first:
            runs.append([first])
        runs[-1].append(second)
    return runs


def _say_once_for_variants(chapter: BookChapter, entries: Mapping[str, Entry]) -> None:
    """A variant inherits its base's picture and description, which need not be printed twice in a row."""
    for run in _runs_sharing("image", chapter, entries):
        for placed in run[1:]:
            placed.shows_picture = False
    for run in _runs_sharing("description", chapter, entries):
        ids = [placed.id for placed in run]
        base = min(ids, key=lambda entry_id: entries[entry_id].fields.get("extends") in ids)
        description = entries[base].fields.get("description")
        if description is None or len(description.text) <= _LONGEST_REPEATED_DESCRIPTION:
            continue
        for placed in run:
            if placed.id != base:
                placed.described_in = base


def _whose_columns(summary: Summary, settings: Settings) -> str:
    """For a table of several rulesets, which columns are whose, unless their headers say."""
    if summary.ruleset or len(settings.rulesets) == 1:
        return ""
    sentences = []
    for name, ruleset in settings.rulesets.items():
        own = [header for header, of in zip(summary.headers, summary.rulesets, strict=True) if of == name]
        unlabelled = [header for header in own if ruleset.short_title not in header]
        if len(unlabelled) == 1:
            sentences.append(f"The {unlabelled[0]} column is for {ruleset.title}.")
        elif unlabelled:
            sentences.append(f"The {listing(unlabelled)} columns are for {ruleset.title}.")
    return " ".join(sentences)


def _table(section: str, summary: Summary, names: Mapping[str, str], settings: Settings) -> SummaryTable:
    title = f"{SECTION_TITLES[section]} at a glance"
    if summary.title:
        title = f"{title}: {summary.title}"
    table = SummaryTable(title, summary.ruleset, summary.headers, summary.align, [], _whose_columns(summary, settings))
    for entry_id, *cells in summary.rows:
        row: list[str | None] = [entry_id, names[entry_id]]
        for cell in cells:
            if cell == SAME:
                row.append(None)
            else:
                row.append(cell)
        table.rows.append(row)
    return table


def _tables(section: str, rows: list[EntryRow], settings: Settings) -> list[SummaryTable]:
    """A few entries, or one figure for each, need no table."""
    if len(rows) < _FEWEST_TO_SUM_UP:
        return []
    names = {row.id: row.name for row in rows}
    tables = summaries(section, rows, settings, most_columns=_MOST_COLUMNS)
    return [_table(section, own, names, settings) for own in tables if len(own.headers) >= _FEWEST_COLUMNS]


def book_chapter(
    compendium: Compendium, chapter: Chapter, rows: Mapping[str, EntryRow], read: Callable[[Passage], list[Node]]
) -> BookChapter:
    """`rows` are the entries' lines in a table, and `read` gives a passage's prose."""
    made = BookChapter(f"chapter-{chapter.address}", chapter.title)
    for passage in chapter.passages:
        if passage.entry:
            made.passages.append(PlacedEntry(passage.entry, passage.level))
        else:
            _add_prose(made, read(passage), compendium.name)
    for group in chapter.groups:
        level = FIRST_HEADING_LEVEL
        if group.title:
            made.add_heading(level, group.title)
            level += 1
        made.passages += [PlacedEntry(entry_id, level) for entry_id in group.ids]
    _say_once_for_variants(made, compendium.entries)
    by_section: dict[str, list[EntryRow]] = {section: [] for section in compendium.sections}
    for entry_id in compendium.in_name_order([key for key in chapter.ids if key not in compendium.absent]):
        by_section[compendium.entries[entry_id].section].append(rows[entry_id])
    for section, own in by_section.items():
        made.summaries += _tables(section, own, compendium.settings)
    return made

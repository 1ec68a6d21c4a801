"""Lists of links and summary tables, made from the entries' cached rows."""

from functools import cache
from itertools import groupby

from markupsafe import Markup
from msgspec import Raw, Struct, msgpack

from mdcforge.compendium.chapters import Chapter, Group
from mdcforge.compendium.comparison import EntryRow
from mdcforge.compendium.compendium import Compendium
from mdcforge.compendium.summaries import summaries
from mdcforge.notation.prose.manuscript import FIRST_HEADING_LEVEL
from mdcforge.sections import SECTION_TITLES
from mdcforge.targets.markdown.escaping import escaped_in_line

_ALIGNMENTS = {"l": "---", "r": "--:"}


class Listed(Struct, array_like=True):
    """`row` is an `EntryRow`, decoded only for a table that must be made again. The name and cells are Markdown."""

    name: str
    row: Raw


class TitledTable(Struct):
    title: str
    rows: Markup


class TitledLinks(Struct):
    title: str
    links: Markup


class GroupOfTables(Struct):
    """`level` is that of the tables' headings."""

    title: str
    level: int
    tables: list[TitledTable]


def table_of(headers: list[str], align: str, lines: list[str]) -> Markup:
    rule = " | ".join([_ALIGNMENTS[side] for side in align])
    return Markup("| " + " |\n| ".join([" | ".join(map(escaped_in_line, headers)), rule, *lines]) + " |")


class Listings:
    def __init__(self, compendium: Compendium, listed: dict[str, Listed]) -> None:
        self._compendium = compendium
        self._entries = compendium.entries
        self._listed = listed
        decode = msgpack.Decoder(EntryRow).decode
        self._row = cache(lambda entry_id: decode(listed[entry_id].row))

    def inputs(self, ids: list[str]) -> list[Raw]:
        """All that the tables of these entries depend on, besides the book."""
        return [self._listed[entry_id].row for entry_id in ids]

    def _link(self, entry_id: str, root: str = "") -> str:
        return f"[{self._listed[entry_id].name}]({root}{self._entries[entry_id].section}/{entry_id}.md)"

    def links(self, ids: list[str]) -> Markup:
        return Markup("".join([f"- {self._link(entry_id)}\n" for entry_id in ids]))

    def contents(self, chapter: Chapter) -> list[TitledLinks]:
        """For the index. With no chapters of the author's, a section goes from A to Z, as on its page."""
        if chapter.section and not self._compendium.catalog.chapters:
            return [TitledLinks("", self.links(self._compendium.shown_sections[chapter.section]))]
        placed = [key for key in chapter.placed if key not in self._compendium.absent]
        untitled = placed + [key for group in chapter.groups if not group.title for key in group.ids]
        groups = [Group("", untitled), *(group for group in chapter.groups if group.title)]
        return [TitledLinks(group.title, self.links(group.ids)) for group in groups if group.ids]

    def tables(self, section: str, ids: list[str], root: str = "") -> list[TitledTable]:
        tables = []
        rows = list(map(self._row, ids))
        for summary in summaries(section, rows, self._compendium.settings, joins_twins=True):
            lines = [" | ".join([self._link(row[0], root), *row[1:]]) for row in summary.rows]
            tables.append(TitledTable(summary.title, table_of(summary.headers, summary.align, lines)))
        return tables

    def group(self, group: Group) -> GroupOfTables:
        """For a chapter's page. Each run of one section has tables of its own, so the group keeps its order."""
        runs = [(section, list(ids)) for section, ids in groupby(group.ids, lambda key: self._entries[key].section)]
        tables = []
        for section, ids in runs:
            for table in self.tables(section, ids, "../"):
                if len(runs) > 1:
                    table.title = ": ".join(filter(None, (SECTION_TITLES[section], table.title)))
                tables.append(table)
        level = FIRST_HEADING_LEVEL
        if group.title:
            level += 1
        return GroupOfTables(group.title, level, tables)

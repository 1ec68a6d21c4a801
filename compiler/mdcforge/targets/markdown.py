"""Markdown stat sheets, comparison tables and an index, for GitHub and Obsidian."""

import re
from functools import cached_property
from typing import Any

from markupsafe import Markup
from msgspec import Struct, json

from mdcforge.derive.records import Gear, Loadout, Protective, Record, caliber_of
from mdcforge.model.entries import SECTIONS, Section
from mdcforge.notation.prose import rewritten
from mdcforge.output.content import Files
from mdcforge.render.chart import Charts
from mdcforge.render.images import image_url
from mdcforge.render.jinja import Renderer
from mdcforge.render.markdown import escaped
from mdcforge.sheets.comparison import Printed, printed_tables, row_of
from mdcforge.sheets.content import SECTION_TITLES, Fact, Link, Roll, Table
from mdcforge.sheets.entry import sheet_of
from mdcforge.sheets.front import front_of
from mdcforge.sheets.rules import rules_reference
from mdcforge.targets.base import Target

_SHEET = "markdown/sheet.md.j2"
_UNSAFE_IN_YAML = re.compile("[\u2028\u2029\ufeff<>]")


def _yaml(properties: dict[str, object]) -> Markup:
    """A line for each. JSON is YAML, and always quotes its text."""
    text = "\n".join([f"{key}: {json.encode(value).decode()}" for key, value in properties.items()])
    return Markup(_UNSAFE_IN_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


def front_matter(record: Record) -> dict[str, object]:
    """Flat properties, for Obsidian's queries."""
    given: dict[str, object] = {"id": record.id, "name": record.name, "section": record.section}
    given["tags"] = record.tags or None
    if isinstance(record, Gear):
        given.update(
            maker=record.maker, cost=record.cost and record.cost.min, weight_lb=record.weight and record.weight.lb
        )
        given["caliber"] = caliber_of(record)
    if isinstance(record, Protective | Loadout) and record.d20:
        given.update(d20_sdc=record.d20.sdc, d20_mdc=record.d20.mdc, d20_csm=record.d20.csm)
    if isinstance(record, Protective) and (stats := record.overton):
        given.update({f"overton_{stats.scale}c": stats.capacity, "overton_dr": stats.dr_at_full})
    return {key: value for key, value in given.items() if value is not None}


class Page(Struct, array_like=True):
    """An entry's files, a link to it, and its line in each of its section's tables, which may be empty."""

    files: dict[str, bytes]
    link: str
    lines: list[str]


class MarkdownTarget(Target[Page]):
    name = "markdown"
    piece_type = Page
    seconds_a_piece = 2e-4

    _root = ""
    """From the page being rendered to the top of the target."""

    @cached_property
    def _renderer(self) -> Renderer:
        return Renderer(
            self.templates,
            self._write,
            prose=self._prose,
            image=self._image,
            yaml=_yaml,
            rows=self._rows,
            facts=self._facts,
        )

    @cached_property
    def _charts(self) -> Charts:
        return Charts(self.templates)

    @cached_property
    def _shared(self) -> dict[str, Any]:
        return {**front_of(self.compendium), "section_titles": SECTION_TITLES}

    @cached_property
    def _tables(self) -> dict[Section, list[Printed]]:
        return {section: printed_tables(section, self.settings) for section in SECTIONS}

    def _write(self, value: Any) -> str:
        kind = type(value)
        if kind is str:
            return escaped(value)
        if kind is Link:
            return f"[{escaped(value.text)}]({self._url(value.id)})"
        if kind is list:
            return "".join(map(self._write, value))
        return escaped(value.text if kind is Roll else "" if value is None else str(value))

    def _url(self, entry_id: str) -> str:
        return f"{self._root}{self.catalog.entries[entry_id].section}/{entry_id}.md"

    def _image(self, path: str) -> Markup:
        return Markup(image_url(f"{self._root}images", path))

    def _prose(self, markdown: str | None) -> Markup:
        return Markup(rewritten(markdown or "", self._url, lambda path: str(self._image(path))))

    def _rows(self, table: Table) -> Markup:
        return _table(table.headers, table.align, [" | ".join(map(self._write, row)) for row in table.rows])

    def _facts(self, facts: list[Fact]) -> Markup:
        return Markup("\n".join([f"- **{escaped(fact.label)}:** {self._write(fact.value)}" for fact in facts]))

    def _page(self, template: str, root: str, **variables: Any) -> bytes:
        self._root = root
        # An entry's page is cached, so it sees nothing that changes with other entries.
        shared = self._shared | ({"sections": ()} if root else {})
        return self._renderer.render(template, **shared, **variables).encode()

    def prepare(self) -> None:
        self._renderer.compile(_SHEET)

    def piece(self, entry_id: str) -> Page:
        record = self.compendium.record(entry_id)
        sheet, folder = sheet_of(self.compendium, record), record.section
        page = self._page(_SHEET, "../", sheet=sheet, entry=record, front_matter=front_matter(record))
        files = {f"{folder}/{entry_id}.md": page}
        for block in sheet.blocks:
            if block.chart:
                files[f"charts/{entry_id}.{block.ruleset}.svg"] = self._charts.svg(block.chart).encode()
        row = row_of(record, self.settings)
        link = f"[{escaped(row.name)}]({folder}/{entry_id}.md)"
        rows = [table.cells(row) for table in self._tables[folder]]
        return Page(files, link, ["" if cells is None else " | ".join([link, *map(escaped, cells)]) for cells in rows])

    def assemble(self, pieces: dict[str, Page]) -> Files:
        for page in pieces.values():
            yield from page.files.items()
        links = {}
        for chapter in self._shared["sections"]:
            pages = [pieces[key] for key in self.compendium.sections[chapter.id]]
            tables = [
                {"title": table.title, "rows": _table(table.headers, table.align, lines)}
                for at, table in enumerate(self._tables[chapter.id])
                if (lines := [page.lines[at] for page in pages if page.lines[at]])
            ]
            links[chapter.id] = Markup("".join([f"- {page.link}\n" for page in pages]))
            yield f"{chapter.id}.md", self._page("markdown/section.md.j2", "", section=chapter, tables=tables)
        yield "rules.md", self._page("markdown/rules.md.j2", "", blocks=rules_reference(self.settings))
        yield "index.md", self._page("markdown/index.md.j2", "", links=links)
        yield from self.images("images")


def _table(headers: list[str], align: str, lines: list[str]) -> Markup:
    rule = " | ".join(["---" if side == "l" else "--:" for side in align])
    return Markup("| " + " |\n| ".join([" | ".join(map(escaped, headers)), rule, *lines]) + " |")


TARGET = MarkdownTarget

"""Markdown stat sheets, chapters, comparison tables and an index, for GitHub and Obsidian."""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import zip_longest
from typing import Any

from markupsafe import Markup
from msgspec import Raw, msgpack
from msgspec.structs import replace

from mdcforge.compendium.chapters import Chapter, Passage, address_of
from mdcforge.compendium.comparison import entry_row
from mdcforge.compendium.front import SectionFront, front_of, rules_reference
from mdcforge.compendium.sheets import sheet_of
from mdcforge.model.sheet import Fact, ForeignLink, Link, Roll, Table
from mdcforge.notation.prose.manuscript import LAST_HEADING_LEVEL, with_heading_levels
from mdcforge.sections import SECTION_TITLES
from mdcforge.targets.markdown.escaping import destination, escaped, escaped_in_line, joined_inline, web_link
from mdcforge.targets.markdown.front_matter import front_matter, yaml_lines
from mdcforge.targets.markdown.listings import Listed, Listings, table_of
from mdcforge.targets.markdown.prose_writer import ProseWriter
from mdcforge.targets.markup.chart import Charts
from mdcforge.targets.markup.images import image_url
from mdcforge.targets.markup.jinja import Renderer
from mdcforge.targets.output.content import Files
from mdcforge.targets.paged import Page, PagedTarget

_SHEET = "markdown/sheet.md.j2"
_LEFTOVERS = "other"
_TITLE_LEVEL = 1


class MarkdownTarget(PagedTarget[Listed]):
    name = "markdown"
    summary_type = Listed
    seconds_a_piece = 2e-4

    _root = ""
    """From the page being rendered to the top of the target."""
    _level = _TITLE_LEVEL
    """That of the heading of the sheet being rendered, which is lower inside a chapter."""

    @cached_property
    def _renderer(self) -> Renderer:
        return Renderer(
            self.templates,
            self._write,
            prose=self._prose,
            image=self._image,
            yaml=yaml_lines,
            link=_web_link,
            rows=self._rows,
            facts=self._facts,
            heading=_heading,
        )

    @cached_property
    def _charts(self) -> Charts:
        return Charts(self.templates)

    @cached_property
    def _shared(self) -> dict[str, Any]:
        return {**front_of(self.compendium), "section_titles": SECTION_TITLES}

    @cached_property
    def _prose_writer(self) -> ProseWriter:
        return ProseWriter(self.compendium.name, self._url, self._image_url, self._chapter_url)

    def _write(self, value: Any, escape: Callable[[str], str] = escaped) -> str:
        kind = type(value)
        if kind is str:
            return escape(value)
        if kind is Link:
            return _link(value.text, self._url(value.id))
        if kind is list:
            return joined_inline([self._write(part, escape) for part in value])
        if kind is Roll:
            return escape(value.text)
        if kind is ForeignLink:
            return _foreign_link(value, escape)
        if value is None:
            return ""
        return escape(str(value))

    def _write_in_line(self, value: Any) -> str:
        return self._write(value, escaped_in_line)

    def _url(self, entry_id: str) -> str:
        return f"{self._root}{self.catalog.entries[entry_id].section}/{entry_id}.md"

    def _chapter_url(self, chapter_id: str) -> str:
        return f"{self._root}{address_of(chapter_id)}.md"

    def _image_url(self, path: str) -> str:
        return image_url(f"{self._root}images", path)

    def _image(self, path: str) -> Markup:
        return Markup(self._image_url(path))

    def _prose(self, markdown: str | Passage | None) -> Markup:
        nodes = self.catalog_prose.with_web_links(markdown)
        if self._level != _TITLE_LEVEL:
            nodes = with_heading_levels(nodes, self._level + 1)
        return Markup(self._prose_writer.write(nodes))

    def _rows(self, table: Table) -> Markup:
        lines = [" | ".join(map(self._write_in_line, row)) for row in table.rows]
        return table_of(table.headers, table.align, lines)

    def _facts(self, facts: list[Fact]) -> Markup:
        lines = [f"- **{escaped_in_line(fact.label)}:** {self._write_in_line(fact.value)}" for fact in facts]
        return Markup("\n".join(lines))

    def _page(self, template: str, root: str, **variables: Any) -> bytes:
        self._root = root
        shared = self._shared
        if root:
            # An entry's page is cached, so it sees nothing that changes with other entries.
            shared = shared | {"sections": ()}
        return self._renderer.render(template, **shared, **variables).encode()

    def prepare(self) -> None:
        self._renderer.compile(_SHEET)
        self._renderer.compile("markdown/stats.md.j2")

    def piece(self, entry_id: str) -> Page:
        record = self.compendium.record(entry_id)
        sheet = sheet_of(self.compendium, record)
        path = f"{record.section}/{entry_id}.md"
        chapter = self.compendium.shown_outline.chapter_of(entry_id)
        values = {"sheet": sheet, "entry": record, "front_matter": front_matter(record), "chapter": chapter}
        files = {path: self._page(_SHEET, "../", level=_TITLE_LEVEL, **values)}
        for block in sheet.blocks:
            if block.chart:
                files[f"charts/{entry_id}.{block.ruleset}.svg"] = self._charts.svg(block.chart).encode()
        row = entry_row(self.compendium, record)
        row.cells = list(map(escaped_in_line, row.cells))
        return Page(files, msgpack.encode(Listed(escaped_in_line(row.name), Raw(msgpack.encode(row)))))

    def _placed_sheet(self, passage: Passage) -> Markup:
        record = self.compendium.record(str(passage.entry))
        sheet = sheet_of(self.compendium, record)
        self._level = passage.level
        page = self._page("markdown/placed.md.j2", "../", sheet=sheet, entry=record, level=passage.level)
        self._level = _TITLE_LEVEL
        return Markup(page.decode().strip("\n"))

    def _chapter_page(self, chapter: Chapter, following: Chapter | None, listings: Listings) -> bytes:
        sheets = {passage.entry: self._placed_sheet(passage) for passage in chapter.passages if passage.entry}
        groups = [listings.group(group) for group in chapter.groups]
        template = "markdown/chapter.md.j2"
        return self._page(template, "../", chapter=chapter, sheets=sheets, groups=groups, following=following)

    def _chapters(self) -> list[Chapter]:
        """After the author's, what is left of a section has a page of its own, since the section's has it all."""
        chapters = []
        for chapter in self.compendium.shown_outline.chapters:
            if chapter.section and self.catalog.chapters:
                chapter = replace(chapter, address=f"{_LEFTOVERS}/{chapter.section}")
            chapters.append(chapter)
        return chapters

    def _section_page(self, section: SectionFront, listings: Listings) -> bytes:
        tables = listings.tables(section.id, self.compendium.shown_sections[section.id])
        return self._page("markdown/section.md.j2", "", section=section, tables=tables)

    def _rules_page(self) -> bytes:
        return self._page("markdown/rules.md.j2", "", blocks=rules_reference(self.settings))

    def _index_page(self, chapters: list[Chapter], listings: Listings) -> bytes:
        links = {section: listings.links(ids) for section, ids in self.compendium.shown_sections.items()}
        contents = {chapter.address: listings.contents(chapter) for chapter in chapters}
        return self._page("markdown/index.md.j2", "", links=links, chapters=chapters, contents=contents)

    def other_files(self, summaries: dict[str, Listed], keys: dict[str, bytes]) -> Files:
        listings = Listings(self.compendium, summaries)
        for section in self._shared["sections"]:
            rows = listings.inputs(self.compendium.shown_sections[section.id])
            yield from self.page_unless_kept(f"{section.id}.md", rows, partial(self._section_page, section, listings))
        chapters = self._chapters()
        if self.catalog.chapters:
            for chapter, following in zip_longest(chapters, chapters[1:]):
                inputs = listings.inputs(chapter.listed), [keys[entry_id] for entry_id in chapter.placed]
                make = partial(self._chapter_page, chapter, following, listings)
                yield from self.page_unless_kept(f"{chapter.address}.md", inputs, make)
        yield from self.page_unless_kept("rules.md", (), self._rules_page)
        yield from self.page_unless_kept("index.md", (), partial(self._index_page, chapters, listings))
        yield from self.changed_images("images")


def _heading(level: int) -> Markup:
    return Markup("#" * min(level, LAST_HEADING_LEVEL))


def _link(text: str, url: str) -> str:
    return f"[{escaped_in_line(text)}]({url})"


def _foreign_link(link: ForeignLink, escape: Callable[[str], str]) -> str:
    if link.url is None:
        return escape(link.in_words)
    return f"[{escaped_in_line(link.text)}]{destination(link.url)}" + escaped_in_line(f" ({link.book})")


def _web_link(address: str) -> Markup:
    return Markup(web_link(address))


TARGET = MarkdownTarget

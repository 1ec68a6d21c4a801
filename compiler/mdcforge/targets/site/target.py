"""Which pages the site has, and what each is given."""

from collections.abc import Collection
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

from markupsafe import Markup
from msgspec import Raw, Struct, json, msgpack
from msgspec.structs import replace

from mdcforge.compendium.chapters import Chapter
from mdcforge.compendium.front import SectionFront, front_of, rules_reference
from mdcforge.compendium.sheets import sheet_of
from mdcforge.rulesets import RULESETS
from mdcforge.sections import SECTION_TITLES
from mdcforge.targets.markup.chart import Charts
from mdcforge.targets.markup.jinja import Renderer
from mdcforge.targets.output.content import Content, Files
from mdcforge.targets.paged import Page, PagedTarget
from mdcforge.targets.site.assets import assets, stylesheets
from mdcforge.targets.site.contents import PageLink, card_of, groups_of, is_whole_table, link_to
from mdcforge.targets.site.html import SiteHtml
from mdcforge.targets.site.listing import Listed, about, listed_of, listing_of
from mdcforge.targets.site.marks import mark
from mdcforge.targets.site.searching import searched_chapter, searched_entry, searched_rules

_SHEET = "site/sheet.html.j2"
_MENU = "site/menu.html.j2"
_ROWS_IN_THE_PAGE = 200
_RULES = PageLink("Rules", "rules.html")


class Summary(Struct, array_like=True):
    """`row` is a `Listed`, decoded only for a table that must be made again.

    `searched` is the entry's JSON for the search, and `placed` its sheet for a chapter whose text places it.
    """

    rulesets: list[str]
    row: Raw
    searched: bytes
    placed: str


_decode_row = msgpack.Decoder(Listed).decode


def _script(name: str, *values: object) -> bytes:
    """Data as a script, since a page opened from disk may not fetch."""
    arguments = b",".join(map(json.encode, values))
    return b"mdcforge.%b(%b);\n" % (name.encode(), arguments.replace(b"<", b"\\u003c"))


class SiteTarget(PagedTarget[Summary]):
    name = "site"
    summary_type = Summary
    seconds_a_piece = 3e-4

    @cached_property
    def _html(self) -> SiteHtml:
        return SiteHtml(self.catalog)

    @cached_property
    def _renderer(self) -> Renderer:
        charts = Charts(self.templates)
        return self._html.renderer(
            self.templates,
            svg=lambda chart: Markup(charts.svg(chart)),
            table=self._html.table,
            listed_rows=self._html.listed_rows,
            mark=self._mark,
            terms=self._html.terms,
        )

    def _mark(self, rulesets: Collection[str]) -> Markup:
        if len(rulesets) == len(self.settings.rulesets):
            return Markup()
        return Markup(mark(rulesets))

    @cached_property
    def _chapters(self) -> list[Chapter]:
        """Empty for a book whose author wrote none, since its sections say the same."""
        if not self.catalog.chapters:
            return []
        return self.compendium.shown_outline.chapters

    @cached_property
    def _chapter_menu(self) -> list[PageLink]:
        """Without those that lead to a section's whole table, which the menu has anyway."""
        return [link_to(chapter.name) for chapter in self._chapters if not is_whole_table(chapter.name)]

    @cached_property
    def _placed_levels(self) -> dict[str, int]:
        passages = [passage for chapter in self._chapters for passage in chapter.passages]
        return {passage.entry: passage.level for passage in passages if passage.entry}

    @cached_property
    def _shared(self) -> dict[str, Any]:
        return {
            **front_of(self.compendium),
            "section_titles": SECTION_TITLES,
            "ruleset_titles": {name: ruleset.title for name, ruleset in RULESETS.items()},
            "short_titles": {name: ruleset.short_title for name, ruleset in RULESETS.items()},
            "stylesheets": stylesheets(self.templates),
            "menu": list(self.compendium.sections),
            "chapter_menu": self._chapter_menu,
        }

    @cached_property
    def _menus(self) -> dict[str, Markup]:
        """By `root`. The menu is the same on thousands of pages, so it is rendered once."""
        return {}

    def shared_inputs(self) -> object:
        return list(self.compendium.sections), self._chapter_menu, self._placed_levels

    def _rendered(self, template: str, root: str, **variables: Any) -> str:
        self._html.root = root
        if root not in self._menus:
            self._menus[root] = Markup(self._renderer.render(_MENU, root=root, **self._shared | {"sections": ()}))
        values = self._shared | variables
        if root:
            # An entry's page is cached, so it sees nothing that changes with other entries.
            values["sections"] = ()
        return self._renderer.render(template, root=root, menu_links=self._menus[root], **values)

    def page(self, template: str, root: str = "", **variables: Any) -> bytes:
        return self._rendered(template, root, **variables).encode()

    def prepare(self) -> None:
        self._renderer.compile(_SHEET)

    def _home_of(self, entry_id: str, section: str) -> PageLink:
        if self._chapters:
            return link_to(self.compendium.shown_outline.chapter_of(entry_id))
        return PageLink(SECTION_TITLES[section], f"{section}.html")

    def piece(self, entry_id: str) -> Page:
        record = self.compendium.record(entry_id)
        sheet = sheet_of(self.compendium, record)
        listed = listed_of(self.compendium, record, sheet)
        html = self.page(_SHEET, "../", sheet=sheet, entry=record, home=self._home_of(entry_id, record.section))
        placed = ""
        if entry_id in self._placed_levels:
            level = self._placed_levels[entry_id]
            placed = self._rendered("site/placed.html.j2", "../", sheet=sheet, entry=record, level=level)
        searched = json.encode(searched_entry(record, sheet.kind, listed))
        summary = Summary(listed.rulesets, Raw(msgpack.encode(listed)), searched, placed)
        return Page({f"{record.section}/{entry_id}.html": html}, msgpack.encode(summary))

    def _neighbors(self, address: str) -> dict[str, PageLink | None]:
        """The chapters before and after the one at this address. The rules follow the last."""
        neighbors: dict[str, PageLink | None] = {"previous": None, "next": None}
        for before, after in pairwise(self._chapters):
            if after.address == address:
                neighbors["previous"] = link_to(before.name)
            if before.address == address:
                neighbors["next"] = link_to(after.name)
        if self._chapters and self._chapters[-1].address == address:
            neighbors["next"] = _RULES
        return neighbors

    def _section_pages(self, section: SectionFront, rows: list[Raw]) -> dict[str, Content]:
        listing = listing_of(section.id, list(map(_decode_row, rows)), self.settings)
        first = replace(listing, rows=listing.rows[:_ROWS_IN_THE_PAGE])
        values = {"section": section, "listing": first, "columns": first.columns, "rows": first.rows}
        files: dict[str, Content] = {
            f"{section.id}.html": self.page("site/section.html.j2", "", **values, **self._neighbors(section.id)),
            f"data/{section.id}.js": _script("table", listing.rows, about(listing, self._chapters, self.settings)),
        }
        if len(listing.rows) > _ROWS_IN_THE_PAGE:
            files[f"{section.id}-all.html"] = self.page("site/whole-table.html.j2", section=section, listing=listing)
        return files

    def _chapter_page(self, chapter: Chapter, summaries: dict[str, Summary]) -> bytes:
        sections = {entry_id: self.catalog.entries[entry_id].section for entry_id in chapter.listed}
        rows = {entry_id: _decode_row(summaries[entry_id].row) for entry_id in sections}
        return self.page(
            "site/chapter.html.j2",
            "../",
            chapter=chapter,
            sheets={entry_id: Markup(summaries[entry_id].placed) for entry_id in chapter.placed},
            groups=groups_of(chapter, rows, sections, self.settings),
            **self._neighbors(chapter.address),
        )

    def _front_page(self, rulesets: dict[str, list[str]], sections: list[SectionFront]) -> bytes:
        tables = []
        for section, ids in self.compendium.sections.items():
            link = PageLink(SECTION_TITLES[section], f"{section}.html")
            tables.append(card_of(link, [rulesets[key] for key in ids], self.settings))
        chapters = []
        for chapter in self._chapters:
            if not is_whole_table(chapter.name):
                chapters.append(card_of(link_to(chapter.name), [rulesets[key] for key in chapter.ids], self.settings))
        return self.page("site/index.html.j2", sections=sections, tables=tables, chapters=chapters)

    def other_files(self, summaries: dict[str, Summary], keys: dict[str, bytes]) -> Files:
        sections = []
        for section in self._shared["sections"]:
            rows = [summaries[key].row for key in self.compendium.sections[section.id] if summaries[key].rulesets]
            sections.append(replace(section, count=len(rows)))
            inputs = section.id, self.key_of_pages, rows
            yield from self.unless_kept(inputs, partial(self._section_pages, sections[-1], rows))
        searched: list[object] = [Raw(each.searched) for each in summaries.values() if each.rulesets]
        for chapter in self._chapters:
            if chapter.section is None:
                shown = [summaries[key].row for key in chapter.listed], [keys[key] for key in chapter.placed]
                make = partial(self._chapter_page, chapter, summaries)
                yield from self.page_unless_kept(f"{chapter.address}.html", shown, make)
                searched.append(searched_chapter(chapter, self.settings))
        rules = rules_reference(self.settings)
        searched.append(searched_rules(rules, self.settings))
        yield "data/search.js", _script("searchable", searched)
        rulesets = {key: each.rulesets for key, each in summaries.items()}
        yield from self.page_unless_kept("index.html", rulesets, partial(self._front_page, rulesets, sections))
        yield from self.page_unless_kept("rules.html", (), partial(self.page, "site/rules.html.j2", blocks=rules))
        # Without this, GitHub Pages drops every name that starts with an underscore.
        yield ".nojekyll", b""
        yield from assets(self.catalog, self.templates).items()
        yield from self.changed_images("images")

"""Sheets' text and authors' Markdown as HTML. The site and Foundry differ only in links and rolls."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from html import escape
from typing import Any

from markupsafe import Markup

from mdcforge.catalog import Catalog
from mdcforge.render import prose
from mdcforge.render.jinja import Renderer
from mdcforge.render.prose import Node
from mdcforge.render.templates import Templates
from mdcforge.sheets.content import Fact, Link, Roll, Table

_FIRST_HEADING_LEVEL = 3


@lru_cache(maxsize=256)
def _row_patterns(align: str) -> tuple[str, str]:
    classes = ["" if side == "l" else ' class="figure"' for side in align]
    head, row = ("".join(f"<{tag}{own}>%s</{tag}>" for own in classes) for tag in ("th", "td"))
    return f"<tr>{head}</tr>", f"<tr>{row}</tr>"


class HtmlWriter:
    def __init__(self, catalog: Catalog) -> None:
        self.entries = catalog.entries
        self._catalog = catalog
        # Labels and figures come up again on nearly every sheet.
        self._escaped = lru_cache(maxsize=8192)(self.text)

    @cached_property
    def _images(self) -> frozenset[str]:
        return frozenset(self._catalog.images())

    def text(self, text: str) -> str:
        return escape(text)

    def link(self, link: Link) -> str:
        raise NotImplementedError

    def image_url(self, path: str) -> str:
        raise NotImplementedError

    def roll(self, roll: Roll) -> str:
        return self.text(roll.text)

    def write(self, value: Any) -> str:
        kind = type(value)
        if kind is str:
            return self._escaped(value)
        if kind is Link:
            return self.link(value)
        if kind is list:
            return "".join(map(self.write, value))
        return self.roll(value) if kind is Roll else self.text("" if value is None else str(value))

    def rows(self, table: Table) -> Markup:
        """The header and body of a table. Figures are in cells of the class `figure`."""
        head, row = _row_patterns(table.align)
        body = "".join([row % tuple(map(self.write, cells)) for cells in table.rows])
        return Markup(f"<thead>{head % tuple(map(self._escaped, table.headers))}</thead><tbody>{body}</tbody>")

    def facts(self, facts: list[Fact]) -> Markup:
        """Facts as the items of a list."""
        items = [f"<li><strong>{self._escaped(fact.label)}:</strong> {self.write(fact.value)}</li>" for fact in facts]
        return Markup("".join(items))

    def prose(self, markdown: str | None) -> Markup:
        return Markup(self._nodes(prose.resolved(prose.tree(markdown or ""), self.entries, self._images)))

    def renderer(self, templates: Templates, **filters: Callable[..., Any]) -> Renderer:
        return Renderer(
            templates, self.write, prose=self.prose, rows=self.rows, facts=self.facts, image=self.image_url, **filters
        )

    def _nodes(self, nodes: list[Node]) -> str:
        return "".join([self.text(node) if isinstance(node, str) else self._element(*node) for node in nodes])

    def _element(self, tag: str, argument: str, children: list[Node]) -> str:
        if tag == "entry":
            entry = self.entries[argument]
            label = prose.plain_text(children)
            return self.link(
                Link(entry.id, entry.section, label if label not in ("", f"entry:{argument}") else entry.name)
            )
        if tag == "img":
            return f'<img src="{escape(self.image_url(argument))}" alt="{escape(prose.plain_text(children))}">'
        if tag in ("br", "hr"):
            return f"<{tag}>"
        inner = self._nodes(children)
        if tag == "tight":
            return inner
        if tag == "h":
            tag = f"h{min(6, int(argument) + _FIRST_HEADING_LEVEL - 1)}"
        attribute = {"a": f' href="{escape(argument)}"', "ol": f' start="{argument or 1}"'}.get(tag, "")
        return f"<{tag}{attribute}>{inner}</{tag}>"

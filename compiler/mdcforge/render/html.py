"""Sheets' text and authors' Markdown as HTML. The site and Foundry differ only in links and rolls."""

from collections.abc import Callable, Container
from html import escape
from typing import Any

from markupsafe import Markup

from mdcforge.catalog import Catalog
from mdcforge.render import prose
from mdcforge.render.jinja import Renderer
from mdcforge.render.prose import Node
from mdcforge.render.templates import Templates
from mdcforge.sheets.content import Link, Roll, Table

_FIRST_HEADING_LEVEL = 3


class HtmlWriter:
    def __init__(self, catalog: Catalog) -> None:
        self.entries = catalog.entries
        self._images: Container[str] = frozenset(catalog.images())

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
            return self.text(value)
        if kind is Link:
            return self.link(value)
        if kind is list:
            return "".join(map(self.write, value))
        return self.roll(value) if kind is Roll else self.text("" if value is None else str(value))

    def rows(self, table: Table) -> Markup:
        """The header and body of a table. Figures are in cells of the class `figure`."""
        classes = ["" if side == "l" else ' class="figure"' for side in table.align]
        write = self.write
        head = "".join([f"<th{own}>{write(cell)}</th>" for cell, own in zip(table.headers, classes, strict=True)])
        body = "".join(
            [
                f"<tr>{''.join([f'<td{own}>{write(cell)}</td>' for cell, own in zip(row, classes, strict=True)])}</tr>"
                for row in table.rows
            ]
        )
        return Markup(f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody>")

    def prose(self, markdown: str | None) -> Markup:
        return Markup(self._nodes(prose.resolved(prose.tree(markdown or ""), self.entries, self._images)))

    def renderer(self, templates: Templates, **filters: Callable[..., Any]) -> Renderer:
        return Renderer(templates, self.write, prose=self.prose, rows=self.rows, image=self.image_url, **filters)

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

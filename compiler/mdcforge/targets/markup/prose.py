"""What every output does with the tree of an author's Markdown."""

from collections.abc import Container
from functools import cached_property
from typing import Any

from mdcforge.catalog.catalog import Catalog
from mdcforge.catalog.naming import id_at_home
from mdcforge.catalog.settings import Settings
from mdcforge.compendium.chapters import Passage
from mdcforge.compendium.foreign_links import foreign_link
from mdcforge.notation.prose.manuscript import with_heading_levels
from mdcforge.notation.prose.tree import ENTRY_SCHEME, has_markup, joined, survey_of
from mdcforge.notation.prose.tree import Node as Node
from mdcforge.support.cache import Cache, key_of
from mdcforge.support.workers import run_jobs
from mdcforge.targets.markup.spelled_out import in_lines

_ENDINGS = {
    **dict.fromkeys(("p", "h", "ul", "ol", "blockquote", "pre", "table"), "\n\n"),
    **dict.fromkeys(("li", "tight", "tr", "br"), "\n"),
    **dict.fromkeys(("td", "th"), "  "),
}

_front_trees: dict[str, list[Node]] = {}


def tree(markdown: str) -> list[Node]:
    if markdown in _front_trees:
        return _front_trees[markdown]
    return survey_of(markdown).nodes


def _tree_of(text: str | Passage | None) -> list[Node]:
    if isinstance(text, Passage):
        return text.nodes or with_heading_levels(tree(text.markdown))
    return tree(text or "")


def load_front_trees(settings: Settings, cache: Cache) -> None:
    """The front pages are made on every build. With their trees from the cache, it need not import the parser."""
    front = [settings.description, settings.credits, *settings.introductions.values()]
    jobs = {key_of(prose.text): prose.text for prose in front if has_markup(prose.text)}
    trees = run_jobs("front pages", tree, jobs, list[Node], cache, lambda _: 0)
    _front_trees.clear()
    _front_trees.update(zip(jobs.values(), trees, strict=True))


def resolved(nodes: list[Node], ids: Container[str], images: Container[str]) -> list[Node]:
    """The tree with any link or picture that leads nowhere left as its text."""
    result: list[Node] = []
    for node in nodes:
        if isinstance(node, str):
            result.append(node)
        else:
            result += _resolved_element(node, ids, images)
    return joined(result)


class _ShownImages:
    """Finding them takes a walk over every entry, and most prose has no picture."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    @cached_property
    def _paths(self) -> frozenset[str]:
        return frozenset(self._catalog.images())

    def __contains__(self, path: object) -> bool:
        return path in self._paths


class CatalogProse:
    """Reads Markdown into a tree whose links and pictures all lead somewhere in one catalog."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._ids = catalog.nameable()
        self._images = _ShownImages(catalog)

    def nodes(self, markdown: str | Passage | None) -> list[Node]:
        """A passage's headings have their real levels, from 2, and it may have `["chapter", id, label]` as a link."""
        return resolved(_tree_of(markdown), self._ids, self._images)

    def with_web_links(self, markdown: str | Passage | None) -> list[Node]:
        """As `nodes`, but a link to a required book's entry names that book, and leads to its site."""
        nodes = self.nodes(markdown)
        if not self._catalog.foreign:
            return nodes
        return self._out_to_the_web(nodes)

    def _out_to_the_web(self, nodes: list[Node]) -> list[Node]:
        result: list[Node] = []
        for node in nodes:
            if isinstance(node, str) or node[0] in ("img", "pre", "code"):
                result.append(node)
            elif node[0] == "title" and self._is_foreign(node[2][0]):
                result += self._web_link(node[2][0], title=node[1])
            elif self._is_foreign(node):
                result += self._web_link(node)
            else:
                result.append([node[0], node[1], self._out_to_the_web(node[2])])
        return joined(result)

    def _is_foreign(self, element: list[Any]) -> bool:
        return element[0] == "entry" and element[1] in self._catalog.foreign

    def _web_link(self, element: list[Any], title: str = "") -> list[Node]:
        _, entry_id, children = element
        link = foreign_link(self._catalog, entry_id)
        if not has_own_label(entry_id, children):
            children = [link.text]
        if link.url is None:
            return [*children, f" ({link.book})"]
        anchor: Node = ["a", link.url, children]
        if title:
            anchor = ["title", title, [anchor]]
        return [anchor, f" ({link.book})"]


def _resolved_element(element: list[Any], ids: Container[str], images: Container[str]) -> list[Node]:
    tag, argument, children = element
    if tag == "img" and argument not in images:
        return [plain_text(children) or argument]
    if tag in ("img", "pre", "code"):
        # Templates count on these having one text, even an empty one.
        return [element]
    children = resolved(children, ids, images)
    if tag == "entry" and argument not in ids:
        return list(children)
    if tag == "title" and not _is_one_link_or_picture(children):
        return [*children, f" ({argument})"]
    return [[tag, argument, children]]


def _is_one_link_or_picture(nodes: list[Node]) -> bool:
    return len(nodes) == 1 and isinstance(nodes[0], list) and nodes[0][0] in ("a", "entry", "img")


def has_own_label(entry_id: str, children: list[Node]) -> bool:
    """A link to an entry that has none shows the entry's name."""
    return children not in ([ENTRY_SCHEME + entry_id], [ENTRY_SCHEME + id_at_home(entry_id)])


def pictures_in(nodes: list[Node]) -> list[Node]:
    pictures: list[Node] = []
    for node in nodes:
        if isinstance(node, str):
            continue
        if node[0] == "img":
            pictures.append(node)
        else:
            pictures += pictures_in(node[2])
    return pictures


def plain_text(nodes: list[Node]) -> str:
    """The words alone, as for a label. Text that stands in for the Markdown comes from `spelled_out`."""
    parts = []
    for node in nodes:
        if isinstance(node, str):
            parts.append(node)
            continue
        tag, _, children = node
        text = plain_text(children)
        if tag == "li":
            text = f"- {text}"
        if tag in _ENDINGS:
            text = text.rstrip() + _ENDINGS[tag]
        parts.append(text)
    return "".join(parts)


def without_markup(markdown: str | Passage | None) -> str:
    return in_lines(_tree_of(markdown))

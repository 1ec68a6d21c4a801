"""An author's Markdown as a tree, from which HTML, the book and plain text are all made.

A node is text, or `[tag, argument, children]`. No raw HTML survives, and no link but to the web or an entry.
"""

import re
from collections.abc import Container
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from mdcforge.notation.prose import image_path, is_web_address, linked_id
from mdcforge.notation.text import NotationError

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

Node = str | list[Any]

_MARKUP = re.compile(r"[\\`*_\[<&|~\t\x0b\x0c]|^[ #>+=-]|^[0-9]+[.)]| $", re.MULTILINE)
_BLOCKS = frozenset(("p", "h", "ul", "ol", "blockquote", "pre", "table"))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("js-default", {"maxNesting": 20})


def _opening(token: "Token") -> list[Any]:
    if token.tag == "a":
        target = str(token.attrs.get("href", ""))
        if (entry_id := linked_id(target)) is not None:
            return ["entry", entry_id, []]
        return ["a", target, []] if is_web_address(target) else ["span", "", []]
    if token.type == "heading_open":
        return ["h", token.tag[1], []]
    return ["tight" if token.hidden else token.tag, str(token.attrs.get("start", "")), []]


def _picture(token: "Token") -> Node:
    target = str(token.attrs.get("src", ""))
    if is_web_address(target):
        return ["a", target, [token.content or target]]
    try:
        return ["img", image_path(target), [token.content]]
    except NotationError:
        return ["span", "", [token.content]]


def _nodes(tokens: list["Token"]) -> list[Node]:
    open_lists: list[list[Node]] = [[]]
    for token in tokens:
        siblings = open_lists[-1]
        if token.nesting > 0:
            siblings.append(node := _opening(token))
            open_lists.append(node[2])
        elif token.nesting < 0:
            open_lists.pop()
        elif token.type == "inline":
            siblings += _nodes(token.children or [])
        elif token.type == "image":
            siblings.append(_picture(token))
        elif token.type in ("code_inline", "fence", "code_block"):
            siblings.append(["code" if token.type == "code_inline" else "pre", "", [token.content]])
        elif token.type in ("hardbreak", "hr"):
            siblings.append([token.tag, "", []])
        elif text := " " if token.type == "softbreak" else token.content:
            siblings.append(text)
    return open_lists[0]


@lru_cache(maxsize=64)
def tree(markdown: str) -> list[Node]:
    if not _MARKUP.search(markdown):
        return [["p", "", [text.replace("\n", " ")]] for text in re.split("\n\n+", markdown) if text]
    return _nodes(_parser().parse(markdown))


def resolved(nodes: list[Node], ids: Container[str], images: Container[str]) -> list[Node]:
    """The tree with any link or picture that leads nowhere left as its text."""

    def leads_nowhere(tag: str, argument: str) -> bool:
        return (tag == "entry" and argument not in ids) or (tag == "img" and argument not in images)

    return [
        node
        if isinstance(node, str)
        else ["span" if leads_nowhere(node[0], node[1]) else node[0], node[1], resolved(node[2], ids, images)]
        for node in nodes
    ]


def plain_text(nodes: list[Node]) -> str:
    parts = []
    for node in nodes:
        if isinstance(node, str):
            parts.append(node)
            continue
        tag, _, children = node
        inner = plain_text(children)
        ending = (
            "\n\n" if tag in _BLOCKS else "\n" if tag in ("li", "tr", "br") else "  " if tag in ("td", "th") else ""
        )
        parts.append(f"{'- ' if tag == 'li' else ''}{inner.rstrip() if ending else inner}{ending}")
    return "".join(parts)


def without_markup(markdown: str | None) -> str:
    return plain_text(tree(markdown or "")).strip()

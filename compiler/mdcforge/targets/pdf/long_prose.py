"""Prose of thousands of items, cells or marks takes Typst too much memory to lay out, so it is set as plain lines."""

from collections.abc import Callable
from typing import Any, NamedTuple

from mdcforge.targets.markup.prose import Node, has_own_label, plain_text
from mdcforge.targets.pdf.allowance import allowance_within

MOST_PARTS = 5_000
"""In one description. Each takes Typst up to 30 KB."""

_PARTS_IN_ANY_BOOK = 8_000
_PARTS_AN_ENTRY = 20
_CHARACTERS_A_PART = 10
_LINE_ENDERS = ("p", "h", "tight", "pre", "tr", "br", "hr")


class Bulk(NamedTuple):
    parts: int
    characters: int


def parts_in(node: Node) -> int:
    if isinstance(node, str):
        return 0
    tag, _, children = node
    if tag == "pre":
        return 1 + plain_text(children).count("\n")
    return 1 + sum(map(parts_in, children))


class _Lines:
    """Gathers the words and pictures of blocks that lose their formatting."""

    def __init__(self, name_of: Callable[[str], str]) -> None:
        self._name_of = name_of
        self._pieces: list[str] = []
        self._pictures: dict[str, Node] = {}

    def add(self, node: Node) -> None:
        if isinstance(node, str):
            self._pieces.append(node)
            return
        tag, argument, children = node
        if tag == "entry" and not (children and has_own_label(argument, children)):
            self._pieces.append(self._name_of(argument))
            return
        for position, child in enumerate(children):
            self._pieces.append(_lead(node, position))
            self.add(child)
        if tag == "img":
            self._pictures.setdefault(argument, node)
        elif tag in ("a", "title") and children != [argument]:
            self._pieces.append(f" ({argument})")
        elif tag in _LINE_ENDERS:
            self._pieces.append("\n")

    def take(self, most_lines: int) -> list[Node]:
        """What has been gathered, which is then forgotten. Past `most_lines`, the lines run on."""
        lines = [line for line in "".join(self._pieces).split("\n") if line.strip()]
        nodes: list[Node] = []
        if len(lines) > most_lines:
            lines = [" ¶ ".join(lines)]
        if lines:
            children: list[Node] = [lines[0]]
            for line in lines[1:]:
                children += [["br", "", []], line]
            nodes.append(["p", "", children])
        nodes += self._pictures.values()
        self._pieces.clear()
        self._pictures.clear()
        return nodes


def _lead(element: list[Any], position: int) -> str:
    """What stands before one of an element's children."""
    tag, argument, _ = element
    if tag == "ul":
        return "• "
    if tag == "ol":
        return f"{int(argument or 1) + position}. "
    if tag == "tr" and position:
        return " | "
    return ""


def lightened(blocks: list[Node], name_of: Callable[[str], str], room: int = MOST_PARTS) -> list[Node]:
    """Each block keeps its formatting if there is still room for it. `name_of` gives an entry's name."""
    result: list[Node] = []
    lines = _Lines(name_of)
    for block in blocks:
        parts = parts_in(block)
        if parts > room:
            lines.add(block)
            continue
        plain = lines.take(room)
        room -= parts + sum(map(parts_in, plain))
        result += [*plain, block]
    return result + lines.take(room)


def as_one_line(nodes: list[Node], name_of: Callable[[str], str]) -> str:
    words = []
    for node in nodes:
        if isinstance(node, str):
            words.append(node)
        elif node[0] == "entry" and not has_own_label(node[1], node[2]):
            words.append(name_of(node[1]))
        elif node[0] == "br":
            words.append(" ")
        else:
            words.append(as_one_line(node[2], name_of))
    return "".join(words)


def _characters_in(node: Node) -> int:
    if isinstance(node, str):
        return len(node)
    return sum(map(_characters_in, node[2]))


def bulk_of(blocks: list[Node]) -> Bulk:
    return Bulk(sum(map(parts_in, blocks)), sum(map(_characters_in, blocks)))


def room_in_a_chapter(blocks: list[Node]) -> int:
    """A chapter may be far longer than a description, so its room grows with its words."""
    return MOST_PARTS + sum(map(_characters_in, blocks)) // _CHARACTERS_A_PART


def room_in_a_book(texts: list[Bulk]) -> int | None:
    """All of the prose shares a budget too. It grows with the words, so real prose fits, which gives None."""
    sizes = [text.parts for text in texts]
    characters = sum(text.characters for text in texts)
    budget = _PARTS_IN_ANY_BOOK + _PARTS_AN_ENTRY * len(texts) + characters // _CHARACTERS_A_PART
    if sum(sizes) <= budget:
        return None
    return allowance_within(budget, sizes, MOST_PARTS)

"""What stands before and after the chapters: the introduction, contents and credits, the rules, and the index."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec import Struct

from mdcforge.model.sheet import Block
from mdcforge.support.alphabet import index_letter
from mdcforge.targets.markup.prose import Node
from mdcforge.targets.pdf.batches import in_batches
from mdcforge.targets.pdf.chapters import BookChapter, Heading, PlacedEntry
from mdcforge.targets.pdf.passages import BookPassage, Division, Run, opener, passage_of
from mdcforge.targets.pdf.prose_passages import prose_passages
from mdcforge.targets.pdf.steps import Needs

_RULES_TITLE = "Appendix: the rules in brief"
_INDEX_TITLE = "Index"
_LINES_ON_A_PAGE = 100
_LINES_IN_TWO_COLUMNS = 50
_DEEPEST_HEADING = 3
_ABOVE_THE_CONTENTS = 30
_LINES_A_PASSAGE = 150
_WEIGHT_A_LINE = 0.5


class _Line(Struct):
    key: str
    level: int
    title: str
    is_parent: bool = False


class _IndexLine(NamedTuple):
    id: str
    name: str
    initial: str | None
    """If it is the first under that letter."""


def _lines(chapters: list[BookChapter], names: Mapping[str, str], with_entries: bool) -> list[_Line]:
    lines = []
    for chapter in chapters:
        lines.append(_Line(chapter.key, 1, chapter.title))
        for passage in chapter.passages:
            if isinstance(passage, Heading) and passage.level <= _DEEPEST_HEADING and passage.title:
                lines.append(_Line(passage.key, passage.level, passage.title))
            elif isinstance(passage, PlacedEntry) and with_entries:
                lines.append(_Line(f"entry-{passage.id}", min(passage.level, _DEEPEST_HEADING + 1), names[passage.id]))
    return [*lines, _Line("rules", 1, _RULES_TITLE), _Line("index", 1, _INDEX_TITLE)]


def _passage_of_lines(key: str, kind: str, lines: list[Any], columns: int) -> BookPassage:
    data = {"kind": kind, "lines": lines, "columns": columns}
    return BookPassage(f"{kind}:{key}", data, len(lines) * _WEIGHT_A_LINE, Needs())


def _contents(chapters: list[BookChapter], names: Mapping[str, str]) -> list[BookPassage]:
    """Entries are listed if they fit on the page. Otherwise they are left to the index."""
    lines = _lines(chapters, names, with_entries=True)
    if len(lines) > _LINES_ON_A_PAGE:
        lines = _lines(chapters, names, with_entries=False)
    for line, following in pairwise(lines):
        line.is_parent = following.level > line.level
    columns = 2
    if len(lines) > _LINES_IN_TWO_COLUMNS:
        columns = 3
    batches = in_batches(lines, _LINES_A_PASSAGE, lambda line: line.key, lambda _: 1)
    return [_passage_of_lines(batch[0].key, "contents", batch, columns) for batch in batches]


def _ruled_heading(key: str, title: str) -> BookPassage:
    return passage_of(key, "ruled-heading", {"key": key, "title": title})


def front_matter(
    description: list[Node], credits: dict[str, Any], chapters: list[BookChapter], names: Mapping[str, str]
) -> Run:
    divisions = []
    if description:
        words = prose_passages("description", description)
        divisions.append(Division(_ruled_heading("introduction", "Introduction"), words))
    contents = _contents(chapters, names)
    divisions.append(Division(_ruled_heading("contents", "Contents"), contents, above=_ABOVE_THE_CONTENTS))
    return Run([divisions], columns=3, foot=passage_of("credits", "credits", credits))


def rules_appendix(blocks: list[Block]) -> Run:
    passages = [passage_of(f"rules:{own.title}", "rules", {"block": own, "columns": len(blocks)}) for own in blocks]
    return Run([[Division(opener("rules", _RULES_TITLE), passages)]], columns=max(len(blocks), 2))


def index_of(names: Mapping[str, str]) -> Run:
    """`names` are in their order, by id."""
    letters: dict[str, list[_IndexLine]] = {}
    for entry_id, name in names.items():
        initial = index_letter(name)
        if initial in letters:
            letters[initial].append(_IndexLine(entry_id, name, None))
        else:
            letters[initial] = [_IndexLine(entry_id, name, initial)]
    lines = [line for letter in letters.values() for line in letter]
    batches = in_batches(lines, _LINES_A_PASSAGE, lambda line: line.id, lambda _: 1)
    passages = [_passage_of_lines(batch[0].id, "index", batch, 3) for batch in batches]
    return Run([[Division(opener("index", _INDEX_TITLE), passages)]], columns=3)

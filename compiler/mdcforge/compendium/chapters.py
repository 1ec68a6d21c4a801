"""The book's outline, which every target follows. Each published entry is in exactly one of its chapters."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct

from mdcforge.catalog.chapters.taking import Taking
from mdcforge.catalog.chapters.written import WrittenChapter
from mdcforge.catalog.derivation import Records
from mdcforge.compendium.groups import Group as Group
from mdcforge.compendium.groups import Grouper, title_of_the_rest
from mdcforge.notation.prose.manuscript import FIRST_HEADING_LEVEL, LAST_HEADING_LEVEL
from mdcforge.notation.prose.tree import ENTRY_SCHEME, Node
from mdcforge.sections import SECTION_TITLES
from mdcforge.support.words import fold

FOLDER = "chapters"
"""The author's chapters have a folder of their own in each output, so that no id can clash with another address."""


class Passage(Struct):
    """The sheet of `entry`, or else prose, which `CatalogProse` and the filter `prose` take as they take Markdown."""

    entry: str | None = None
    level: int = FIRST_HEADING_LEVEL
    """For a sheet, that of its heading: one below the heading that it stands under."""
    nodes: list[Node] = []
    markdown: str = ""
    """A section's introduction has this in place of `nodes`."""


class ChapterName(Struct, frozen=True):
    """All that an entry's cached piece may show of its chapter.

    `address` is its page's path with no ending. It is unique, where `id` is not: `chapters/weapons` and `weapons`.
    """

    id: str
    title: str
    address: str
    section: str | None
    """None for an author's chapter. Otherwise the chapter holds what they left of this section."""


class Chapter(Struct):
    """`id`, `title`, `address` and `section` are as in its `name`."""

    id: str
    title: str
    address: str
    section: str | None
    passages: list[Passage]
    groups: list[Group]
    """The entries that follow the text. None is empty, and none has an entry that the text places."""

    @property
    def name(self) -> ChapterName:
        return ChapterName(self.id, self.title, self.address, self.section)

    @property
    def placed(self) -> list[str]:
        return [passage.entry for passage in self.passages if passage.entry]

    @property
    def listed(self) -> list[str]:
        return [entry_id for group in self.groups for entry_id in group.ids]

    @property
    def ids(self) -> list[str]:
        """All of its entries, in the order in which they are read."""
        return self.placed + self.listed


def address_of(chapter_id: str) -> str:
    """For one of the author's chapters, which a link in prose names by its id."""
    return f"{FOLDER}/{chapter_id}"


def _passages(nodes: list[Node], placed: set[str]) -> list[Passage]:
    """A line that comes too late to place its entry is a link to it."""
    passages: list[Passage] = []
    waiting = set(placed)
    level = FIRST_HEADING_LEVEL
    for node in nodes:
        tag = node[0]
        argument = node[1]
        if tag == "sheet" and argument in waiting:
            waiting.remove(argument)
            passages.append(Passage(argument, level))
            continue
        if tag == "sheet":
            node = ["p", "", [["entry", argument, [ENTRY_SCHEME + argument]]]]
        elif tag == "h":
            level = min(LAST_HEADING_LEVEL, int(argument) + 1)
        if not passages or passages[-1].entry:
            passages.append(Passage())
        passages[-1].nodes.append(node)
    return passages


class Outline:
    def __init__(self, records: Records, chapters: list[Chapter]) -> None:
        self._records = records
        self.chapters = chapters
        self._names: dict[str, ChapterName] = {}
        for chapter in chapters:
            self._names.update(dict.fromkeys(chapter.ids, chapter.name))

    def chapter_of(self, entry_id: str) -> ChapterName:
        """`Compendium.keys` covers it, so a piece may show it. For one that is not listed, it is its section."""
        if entry_id in self._names:
            return self._names[entry_id]
        section = self._records.entries[entry_id].section
        return ChapterName(section, SECTION_TITLES[section], section, section)


class Outliner:
    """`sections` has the ids of each that are to be listed, in the order of their names. No description is read."""

    def __init__(self, records: Records, sections: Mapping[str, list[str]]) -> None:
        self._records = records
        self._sections = sections
        self._taking = Taking(records.catalog.chapters, records.entries)
        self._grouper = Grouper(records, self._taking.matcher)
        self.chapters = self._written_chapters()
        """The author's, then one for each section that has entries left."""
        self.chapters += self._leftovers()

    def _written_chapters(self) -> list[Chapter]:
        written = self._records.catalog.chapters
        if not written:
            return []
        in_book_order = [entry_id for ids in self._sections.values() for entry_id in ids]
        places = {entry_id: place for place, entry_id in enumerate(in_book_order)}
        placed: dict[int, set[str]] = defaultdict(set)
        listed: dict[int, list[str]] = defaultdict(list)
        for entry_id, claim in self._taking.claims.items():
            if claim.is_in_text:
                placed[claim.chapter.position].add(entry_id)
            elif entry_id in places:
                listed[claim.chapter.position].append(entry_id)
        chapters = []
        for each in written:
            if isinstance(each.entries, dict):
                listed[each.position].sort(key=places.__getitem__)
            chapters.append(self._chapter(each, placed[each.position], listed[each.position]))
        return chapters

    def _chapter(self, written: WrittenChapter, placed: set[str], listed: list[str]) -> Chapter:
        groups = self._grouper.as_asked(written, listed)
        return Chapter(
            written.id, written.title, address_of(written.id), None, _passages(written.nodes, placed), groups
        )

    def _introduction(self, section: str) -> list[Passage]:
        prose = self._records.settings.introductions.get(section)
        if prose is None or not prose.text:
            return []
        return [Passage(markdown=prose.text)]

    def _holder_of_most(self, section: str) -> Chapter:
        entries = self._records.entries
        return max(self.chapters, key=lambda chapter: sum(entries[key].section == section for key in chapter.ids))

    def _leftovers(self) -> list[Chapter]:
        """A section that has nothing left gives its introduction to the chapter that has most of it."""
        titles = {fold(chapter.title) for chapter in self.chapters}
        chapters = []
        for section, all_ids in self._sections.items():
            ids = [entry_id for entry_id in all_ids if entry_id not in self._taking.claims]
            introduction = self._introduction(section)
            title = SECTION_TITLES[section]
            if fold(title) in titles:
                title = title_of_the_rest({section})
            if ids:
                groups = self._grouper.naturally(section, ids)
                chapters.append(Chapter(section, title, section, section, introduction, groups))
            elif introduction:
                self._holder_of_most(section).passages += introduction
        return chapters

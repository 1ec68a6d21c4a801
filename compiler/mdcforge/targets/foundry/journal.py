"""The journal pack: the sheets in folders by chapter and group, each chapter's text, and the rules."""

import re
from collections.abc import Callable

from markupsafe import Markup
from msgspec import json
from msgspec.structs import replace

from mdcforge.compendium.chapters import Chapter, Group, Passage
from mdcforge.compendium.compendium import Compendium
from mdcforge.compendium.front import front_of, rules_reference
from mdcforge.compendium.presence import rulesets_in_words
from mdcforge.model.rows import link
from mdcforge.sections import SECTION_TITLES
from mdcforge.targets.foundry import ids
from mdcforge.targets.foundry.documents import Document, content_hash, document, folder, page
from mdcforge.targets.markup.jinja import Renderer

_HEADING = re.compile(r"(</?h)([2-6])\b")
_LAST_HEADING_LEVEL = 6
_INDEXES = "indexes"
_ABSENT = "absent"


def _under_heading(html: str, level: int) -> str:
    """A sheet's own headings start at the second level."""

    def lowered(found: re.Match[str]) -> str:
        return f"{found[1]}{min(_LAST_HEADING_LEVEL, int(found[2]) + level - 1)}"

    return _HEADING.sub(lowered, html)


class Journal:
    """`sheet_of` gives an entry's own document. Foundry sorts by hand, so every page and sheet has a number."""

    def __init__(self, compendium: Compendium, renderer: Renderer, sheet_of: Callable[[str], Document]) -> None:
        self._compendium = compendium
        self._module = compendium.settings.id
        self._render = renderer.render
        self._sheet_of = sheet_of
        self._folders: list[Document] = []
        self._pages: list[Document] = []
        self._places: dict[str, tuple[str, int]] = {}
        """The folder and the number of each entry's sheet."""

    def _next_number(self) -> int:
        return len(self._pages) + len(self._places) + 1

    def _add_folder(self, key: str, name: str, parent: str | None = None) -> str:
        made = folder(self._module, ids.JOURNAL_PACK, "JournalEntry", key, name, len(self._folders), parent)
        self._folders.append(made)
        return made.id

    def _add_sheets(self, entry_ids: list[str], folder_id: str) -> None:
        for number, entry_id in enumerate(entry_ids, self._next_number()):
            self._places[entry_id] = folder_id, number

    def _written_in(self, passage: Passage) -> dict[str, object]:
        if passage.entry is None:
            return {"passage": passage, "sheet": None}
        [own_page] = self._sheet_of(passage.entry).children
        html = _under_heading(json.decode(own_page.encoded)["text"]["content"], passage.level)
        return {"passage": passage, "sheet": Markup(html), "name": self._compendium.name(passage.entry)}

    def _text(self, passages: list[Passage], groups: list[Group]) -> str:
        lists = {group.title: [link(self._compendium, entry_id) for entry_id in group.ids] for group in groups}
        return self._render("foundry/chapter.html.j2", parts=list(map(self._written_in, passages)), groups=lists)

    def _add_page(self, document_id: str, title: str, file_name: str, html: str, folder_id: str) -> None:
        fields = {"categories": (), "flags": {self._module: {"hash": content_hash(html.encode())}}}
        pages = [page(ids.document_id(document_id, "page"), title, html)]
        made = document("JournalEntry", document_id, title, file_name, fields, pages, folder_id)
        self._pages.append(replace(made, sort=self._next_number()))

    def _add_chapter(self, chapter: Chapter) -> None:
        folder_id = self._add_folder(chapter.address, chapter.title)
        if chapter.section is None:
            html = self._text(chapter.passages, chapter.groups)
            chapter_id = ids.chapter_id(self._module, chapter.id)
            self._add_page(chapter_id, chapter.title, f"_chapter.{chapter.id}", html, folder_id)
        self._add_sheets(chapter.placed, folder_id)
        for group in chapter.groups:
            holder = folder_id
            if group.title:
                holder = self._add_folder(f"{chapter.address}/{group.title}", group.title, folder_id)
            self._add_sheets(group.ids, holder)

    def _add_indexes(self, sections: list[str]) -> None:
        """Worlds may link to a section's folder, so one that the chapters have emptied stays, with an index."""
        parent = self._add_folder(_INDEXES, "By section")
        for section in sections:
            title = SECTION_TITLES[section]
            html = self._text([], [Group("", self._compendium.shown_sections[section])])
            index_id = ids.document_id(self._module, "index", section)
            folder_id = self._add_folder(section, title, parent)
            self._add_page(index_id, f"{title}, A to Z", f"_index.{section}", html, folder_id)

    def _add_absent(self, emptied: list[str]) -> None:
        """Worlds may link to these sheets, and to the folder of a section that has no others."""
        compendium = self._compendium
        absent = compendium.unplaced
        bare = [section for section in emptied if not compendium.shown_sections[section]]
        if not absent and not bare:
            return
        parent = self._add_folder(_ABSENT, f"Without stats under {rulesets_in_words(compendium)}")
        for section, all_ids in compendium.sections.items():
            folder_id = parent
            if section in bare:
                folder_id = self._add_folder(section, SECTION_TITLES[section], parent)
            self._add_sheets([entry_id for entry_id in all_ids if entry_id in absent], folder_id)

    def _reference(self) -> Document:
        settings = self._compendium.settings
        rules = self._render("foundry/rules.html.j2", blocks=rules_reference(settings))
        about = self._render("foundry/about.html.j2", **front_of(self._compendium))
        pages = [
            page(ids.document_id(self._module, "rules", "rules"), "Rules reference", rules),
            page(ids.document_id(self._module, "rules", "about"), f"About {settings.title}", about, sort=1),
        ]
        reference_id = ids.document_id(self._module, "rules")
        return document("JournalEntry", reference_id, "Rules reference", "_rules", {"categories": ()}, pages)

    def documents(self) -> list[Document]:
        """All but the entries' sheets."""
        chapters = self._compendium.shown_outline.chapters
        for chapter in chapters:
            self._add_chapter(chapter)
        left_over = {chapter.section for chapter in chapters}
        emptied = [section for section in self._compendium.sections if section not in left_over]
        indexed = [section for section in emptied if self._compendium.shown_sections[section]]
        if indexed:
            self._add_indexes(indexed)
        self._add_absent(emptied)
        return [*self._folders, self._reference(), *self._pages]

    def placed(self, entry_id: str, sheet: Document) -> Document:
        """The sheet in its folder, once the other `documents` are made."""
        folder_id, number = self._places[entry_id]
        return replace(sheet, folder=folder_id, sort=number)

"""A book and gear cards. Typst is handed data, never markup, so authors' text stays text."""

from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any

from msgspec import json
from msgspec.structs import replace

from mdcforge.catalog.mentions import ImageUse, find_image_uses
from mdcforge.compendium.chapters import Passage
from mdcforge.compendium.comparison import entry_row
from mdcforge.compendium.compendium import Compendium
from mdcforge.compendium.front import front_of, rules_reference
from mdcforge.compendium.sheets import sheet_of
from mdcforge.support import limits
from mdcforge.support.cache import Cache
from mdcforge.support.diagnostics import Finding
from mdcforge.support.errors import Failure
from mdcforge.support.installation import pip_command
from mdcforge.support.words import counted, quoted
from mdcforge.targets.base import Target
from mdcforge.targets.markup.prose import Node
from mdcforge.targets.markup.theme import theme_fonts
from mdcforge.targets.output.content import Files
from mdcforge.targets.pdf.book import Document, make_book
from mdcforge.targets.pdf.cards import finish_cards, start_cards
from mdcforge.targets.pdf.chapter_runs import chapter_runs
from mdcforge.targets.pdf.chapters import BookChapter, Text, book_chapter
from mdcforge.targets.pdf.entries import BookEntry, book_entry
from mdcforge.targets.pdf.listings import front_matter, index_of, rules_appendix
from mdcforge.targets.pdf.long_prose import bulk_of, lightened, room_in_a_book, room_in_a_chapter
from mdcforge.targets.pdf.own_template import make_whole, whole_data
from mdcforge.targets.pdf.passages import Run
from mdcforge.targets.pdf.press.faults import blaming_users_files
from mdcforge.targets.pdf.press.folder import users_files
from mdcforge.targets.pdf.press.jobs import FindMissingLetters, unusual_letters
from mdcforge.targets.pdf.press.press import Press
from mdcforge.targets.pdf.stand_ins import Picture, Pictures, set_pictures
from mdcforge.targets.pdf.steps import Steps

_ENDINGS = {"book": ".pdf", "cards": "-cards.pdf"}
"""What follows the supplement's id in the name of each document."""
_FOR_OWN_TEMPLATES = ("supplement", "cover", "notice", "rules")


class PdfTarget(Target[BookEntry]):
    name = "pdf"
    piece_type = BookEntry
    seconds_a_piece = 2e-4

    def _has_own(self, template: str) -> bool:
        return f"pdf/{template}.typ" in self.templates.users_names

    def _refuse_if_too_large(self) -> None:
        if len(self.catalog.entries) > limits.BOOK_ENTRIES:
            message = f"this catalog is past the book's limit of {limits.BOOK_ENTRIES:,} entries"
            raise Failure(message, "split it into volumes, each a catalog of its own")
        for name in filter(self._has_own, _ENDINGS):
            if len(self.catalog.entries) > limits.OWN_TEMPLATE_ENTRIES:
                message = f"a `{name}.typ` of your own can set at most {limits.OWN_TEMPLATE_ENTRIES:,} entries"
                raise Failure(message, f"delete templates/pdf/{name}.typ, or split the catalog into volumes")

    def _prose(self, markdown: str | None) -> list[Node]:
        return lightened(self.catalog_prose.with_web_links(markdown), self.compendium.name)

    def _passage(self, passage: Passage) -> list[Node]:
        nodes = self.catalog_prose.with_web_links(passage)
        return lightened(nodes, self.compendium.name, room_in_a_chapter(nodes))

    def piece(self, entry_id: str) -> BookEntry:
        record = self.compendium.record(entry_id)
        wear_boxes = max(ruleset.wear_boxes(record) for ruleset in self.settings.rulesets.values())
        row = entry_row(self.compendium, record)
        return book_entry(sheet_of(self.compendium, record), self._prose(record.description), wear_boxes, row)

    def _share_room_for_prose(self, entries: dict[str, BookEntry], chapters: list[BookChapter]) -> None:
        texts = [passage for chapter in chapters for passage in chapter.passages if isinstance(passage, Text)]
        room = room_in_a_book([entry.bulk for entry in entries.values()] + [bulk_of(text.prose) for text in texts])
        if room is None:
            return
        for text in texts:
            text.prose = lightened(text.prose, self.compendium.name, room)
        for entry in entries.values():
            fields = json.decode(entry.data)
            fields["prose"] = lightened(fields["prose"], self.compendium.name, room)
            entry.data = json.encode(fields)
            entry.bulk = bulk_of(fields["prose"])

    def _front(self) -> dict[str, Any]:
        front = front_of(self.compendium)
        front["description"] = self._prose(self.settings.description.text)
        front["credits"] = self._prose(front["credits"])
        front["rules"] = rules_reference(self.settings)
        return front

    def _runs(self, front: dict[str, Any], chapters: list[BookChapter], entries: dict[str, BookEntry]) -> list[Run]:
        names = {key: entry.row.name for key, entry in entries.items() if key not in self.compendium.unplaced}
        credits = {"supplement": front["supplement"], "prose": front["credits"], "notice": front["notice"]}
        return [
            front_matter(front["description"], credits, chapters, names),
            *chapter_runs(chapters, entries),
            rules_appendix(front["rules"]),
            index_of(names),
        ]

    def _whole(
        self, press: Press, name: str, front: dict[str, Any], entries: dict[str, BookEntry], pictures: Pictures
    ) -> Document:
        introductions = {section.id: self._prose(section.introduction) for section in front["sections"]}
        data = whole_data(self.compendium, front, introductions, entries, pictures)
        return make_whole(press, name, data, self.compendium, pictures)

    def _documents(self, press: Press, entries: dict[str, BookEntry], pictures: Pictures) -> dict[str, Document]:
        front = self._front()
        rows = {key: entry.row for key, entry in entries.items()}
        outline = self.compendium.shown_outline
        chapters = [book_chapter(self.compendium, chapter, rows, self._passage) for chapter in outline.chapters]
        self._share_room_for_prose(entries, chapters)
        # The bundled templates do not read these, so that a change to them sets few parts again.
        told = {}
        if users_files(self.templates):
            told = {key: front[key] for key in _FOR_OWN_TEMPLATES}
        steps = Steps(self.compendium, pictures.usable, told)
        cards = None
        if not self._has_own("cards"):
            # They are begun first, so that after an edit their one job runs beside the book's.
            cards = start_cards(press, steps, self.compendium, entries)
        if self._has_own("book"):
            book = self._whole(press, "book", front, entries, pictures)
        else:
            book = make_book(press, steps, front, self._runs(front, chapters, entries), pictures.fillings)
        if cards:
            return {"book": book, "cards": finish_cards(press, steps, cards, pictures.fillings)}
        return {"book": book, "cards": self._whole(press, "cards", front, entries, pictures)}

    def _image_uses(self) -> Iterator[ImageUse]:
        """A required book's picture is placed at the `extends` that brings it here."""
        yield from self.catalog.image_uses
        if self.catalog.books:
            written_here = {use.image for use in self.catalog.image_uses}
            for use in find_image_uses(self.settings, self.catalog.entries.values()):
                if use.image not in written_here:
                    yield replace(use, path=("extends",))

    def _report_pictures(self, pictures: Pictures) -> None:
        labels = {path: picture.lost_label for path, picture in pictures.usable.items() if picture.lost_label}
        if not labels and not pictures.refused:
            return
        for use in self._image_uses():
            if use.image in pictures.refused:
                message = f"the book cannot show the picture {quoted(use.image)}, so it is left out there"
                help = "it is damaged or too intricate: open it in an image editor, and export it as a PNG"
            elif use.image in labels:
                label = quoted(labels[use.image])
                message = f"the book cannot show the label {label} in the picture {quoted(use.image)}"
                help = "export it as a PNG, or turn off word wrap and formatted text in its labels"
            else:
                continue
            self.findings.append(Finding("unusable-image", message, help, self.catalog.place_of(use)))

    def _report_missing_letters(self, press: Press, sources: list[Document | Picture]) -> None:
        letters = unusual_letters("".join(source.letters for source in sources))
        [missing] = press.run("book-letters", [FindMissingLetters(1, letters)], list[str])
        if missing:
            message = f"the book's fonts lack {counted(len(missing), 'character')}: {quoted(' '.join(missing))}"
            self.report("missing-glyph", message, "put a font that has them in templates/pdf/fonts/")

    def _without(self, images: list[str]) -> "PdfTarget":
        catalog = replace(self.catalog, unusable_images=sorted({*images, *self.catalog.unusable_images}))
        return PdfTarget(Compendium(catalog), self.templates)

    def files(self, cache: Cache) -> Files:
        if find_spec("typst") is None:
            raise Failure("the book needs Typst, which comes with the `pdf` extra", f"install it: {pip_command('pdf')}")
        self._refuse_if_too_large()
        return super().files(cache)

    def made_files(self, cache: Cache) -> Files:
        with blaming_users_files(self.templates), Press(self.templates, theme_fonts(self.catalog), cache) as press:
            pictures = set_pictures(press, self.catalog, self.compendium.images)
            self._report_pictures(pictures)
            if pictures.refused:
                rest = self._without(pictures.refused)
                documents = rest._documents(press, rest.pieces(Cache()), pictures)
            else:
                documents = self._documents(press, self.pieces(cache), pictures)
            self._report_missing_letters(press, [*documents.values(), *pictures.usable.values()])
        for name, document in documents.items():
            yield self.settings.id + _ENDINGS[name], document.content


TARGET = PdfTarget

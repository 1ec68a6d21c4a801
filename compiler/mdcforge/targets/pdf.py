"""A book and gear cards. Typst is handed data, never markup, so authors' text stays text."""

from functools import cached_property
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from msgspec import Raw, Struct, json

from mdcforge import limits
from mdcforge.cache import Cache, key_of
from mdcforge.derive.records import Protective, Weapon
from mdcforge.errors import Failure
from mdcforge.installation import pip_command
from mdcforge.output.content import Files
from mdcforge.render.images import published_image
from mdcforge.render.prose import Node, resolved, tree
from mdcforge.sheets.comparison import Row, printed_tables, row_of
from mdcforge.sheets.entry import sheet_of
from mdcforge.sheets.front import Chapter, front_of
from mdcforge.sheets.rules import rules_reference
from mdcforge.targets.base import Target
from mdcforge.words import counted, quoted
from mdcforge.workers import run_jobs

if TYPE_CHECKING:
    from mdcforge.render.typeset import Typeset

_USUAL_WEAR_BOXES = 10


class Leaf(Struct, array_like=True):
    entry: bytes
    row: Row


class PdfTarget(Target[Leaf]):
    name = "pdf"
    piece_type = Leaf
    seconds_a_piece = 1e-4

    _cache = Cache()

    def files(self, cache: Cache) -> Files:
        if find_spec("typst") is None:
            raise Failure("the book needs Typst, which comes with the `pdf` extra", f"install it: {pip_command('pdf')}")
        if len(self.catalog.entries) > limits.BOOK_ENTRIES:
            message = f"this catalog is past the book's limit of {limits.BOOK_ENTRIES:,} entries"
            raise Failure(message, "split it into volumes, each a catalog of its own")
        self._cache = cache
        return super().files(cache)

    @cached_property
    def _image_files(self) -> dict[str, str]:
        return {path: f"images/{published_image(path)}" for path in self.catalog.images()}

    def _prose(self, markdown: str | None) -> list[Node]:
        return resolved(tree(markdown or ""), self.catalog.entries, self._image_files)

    def piece(self, entry_id: str) -> Leaf:
        record = self.compendium.record(entry_id)
        stats = record.d20 if isinstance(record, Protective | Weapon) else None
        wear_boxes = stats and (stats.durability or (_USUAL_WEAR_BOXES if record.section == "armor" else 0))
        sheet = sheet_of(self.compendium, record)
        entry = {"sheet": sheet, "prose": self._prose(record.description), "wear_boxes": wear_boxes or 0}
        return Leaf(json.encode(entry), row_of(record, self.settings))

    def _chapter(self, chapter: Chapter, pieces: dict[str, Leaf]) -> dict[str, Any]:
        leaves = [pieces[key] for key in self.compendium.sections[chapter.id]]
        comparisons = [
            {
                "title": table.title,
                "ruleset": table.ruleset,
                "headers": table.headers,
                "align": table.align,
                "rows": rows,
            }
            for table in printed_tables(chapter.id, self.settings)
            if (rows := [[leaf.row.id, *cells] for leaf in leaves if (cells := table.cells(leaf.row)) is not None])
        ]
        return {
            "id": chapter.id,
            "title": chapter.title,
            "introduction": self._prose(chapter.introduction),
            "entries": [Raw(leaf.entry) for leaf in leaves],
            "comparisons": comparisons,
        }

    def _data(self, pieces: dict[str, Leaf]) -> bytes:
        front = front_of(self.compendium)
        return json.encode(
            front
            | {
                "description": self._prose(self.settings.description.text),
                "credits": self._prose(front["credits"]),
                "sections": [self._chapter(chapter, pieces) for chapter in front["sections"]],
                "rules": rules_reference(self.settings),
                "names": {key: self.compendium.name(key) for key in self.compendium.ids},
                "images": self._image_files,
                "paper": "a4" if self.settings.paper == "a4" else "us-letter",
            }
        )

    def _report(self, made: "Typeset") -> None:
        for path, file in self._image_files.items():
            if file in made.broken_images:
                help = "open it and save it again as the type that its name ends in"
                self.report("bad-image", f"the book cannot show {quoted(path)}: it is damaged or misnamed", help)
        if missing := made.missing_characters:
            message = f"the book's fonts lack {counted(len(missing), 'character')}: {quoted(' '.join(missing))}"
            self.report("missing-glyph", message, "put a font that has them in templates/pdf/fonts/")

    def assemble(self, pieces: dict[str, Leaf]) -> Files:
        from mdcforge.render.typeset import Typeset, typeset

        names = {"book": f"{self.settings.id}.pdf", "cards": f"{self.settings.id}-cards.pdf"}
        inputs = self._data(pieces), dict(self.images("images"))
        job = {key_of(inputs, self.templates.key): inputs}
        [made] = run_jobs(
            "typesetting",
            lambda given: typeset(self.templates, list(names), *given),
            job,
            Typeset,
            self._cache,
            lambda _: 0,
        )
        self._report(made)
        yield from ((names[name], document) for name, document in made.documents.items())


TARGET = PdfTarget

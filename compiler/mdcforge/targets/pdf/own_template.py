"""A `book.typ` or `cards.typ` of the author's, which is given all the data and makes its document in one go."""

from typing import TYPE_CHECKING, Any

from msgspec import Raw, json

from mdcforge.compendium.compendium import Compendium
from mdcforge.compendium.summaries import summaries
from mdcforge.support.progress import busy
from mdcforge.targets.markup.prose import Node
from mdcforge.targets.pdf.book import Document
from mdcforge.targets.pdf.entries import BookEntry
from mdcforge.targets.pdf.press.jobs import Job, unusual_letters
from mdcforge.targets.pdf.press.press import Press
from mdcforge.targets.pdf.stand_ins import Pictures
from mdcforge.targets.pdf.steps import look_of

if TYPE_CHECKING:
    from mdcforge.targets.pdf.press.typesetter import Typesetter


class _SetWhole(Job):
    name: str
    data: bytes
    pictures: dict[str, bytes]
    allowance: int

    def done_by(self, typesetter: "Typesetter") -> bytes:
        from mdcforge.targets.pdf.pictures import fitted

        typesetter.write({file: fitted(content, self.allowance) for file, content in self.pictures.items()})
        typesetter.write({"book.json": self.data})
        return typesetter.set(f"{self.name}.typ")[0]


def whole_data(
    compendium: Compendium,
    front: dict[str, Any],
    introductions: dict[str, list[Node]],
    entries: dict[str, BookEntry],
    pictures: Pictures,
) -> bytes:
    sections = []
    for section in front["sections"]:
        own = [entries[key] for key in compendium.sections[section.id]]
        sections.append(
            {
                "id": section.id,
                "title": section.title,
                "introduction": introductions[section.id],
                "entries": [Raw(entry.data) for entry in own],
                "comparisons": summaries(section.id, [entry.row for entry in own], compendium.settings, apart=True),
            }
        )
    looked_up = {
        "sections": sections,
        "names": {key: compendium.name(key) for key in compendium.ids},
        "images": {path: picture.file for path, picture in pictures.usable.items()},
    }
    return json.encode(front | look_of(compendium.settings) | looked_up)


def make_whole(press: Press, name: str, data: bytes, compendium: Compendium, pictures: Pictures) -> Document:
    files = {picture.file: compendium.catalog.picture_bytes(path) for path, picture in pictures.usable.items()}
    job = _SetWhole(float("inf"), name, data, files, pictures.allowance)
    with busy("typesetting"):
        [content] = press.run(f"{name}-whole", [job], bytes)
    return Document([content], unusual_letters(data.decode()))

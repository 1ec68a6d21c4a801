import json

from pypdf import PdfReader
from pypdfium2 import PdfDocument

from driver import RIFLE, many_weapons
from targets.pdf.awkward import picture_file
from targets.pdf.boxes import Box
from targets.pdf.overrides import redefine
from targets.pdf.reading import book_of, cards_of

ADDRESS = "https://example.invalid/a_(b)/%C3%A9?c=1%200%20R"


def words_under(page, annotation):
    return " ".join(page.lines_in(Box(*map(float, annotation["/Rect"])))).strip()


def test_a_web_link_lies_on_its_words_in_the_book_and_on_a_card(project):
    project.entries(RIFLE + f"    description: See the [maker]({ADDRESS}) and the [carbine](entry:rifle).\n")
    for name, pages in (("book", book_of(project)), ("book-cards", cards_of(project))):
        reader = PdfReader(project.dist / f"pdf/{name}.pdf", strict=True)
        links = [(page, own) for page, read in zip(pages, reader.pages, strict=True) for own in read.get("/Annots", ())]
        [(page, link)] = [(page, own.get_object()) for page, own in links if "/A" in own.get_object()]
        assert link["/A"]["/URI"] == ADDRESS
        assert words_under(page, link) == "maker"
    assert len(links) == 1


def test_titles_of_any_letters_are_bookmarks_and_name_the_file(project):
    title = "Épée (Лазер \\ 1 0 R %d"
    project.write(
        "catalog/supplement.yaml", json.dumps({"id": "book", "title": title, "version": "1", "authors": ["Zoë"]})
    )
    project.entries(json.dumps({"gear": {"lamp": {"name": title}}}))
    project.build("pdf")
    reader = PdfReader(project.dist / "pdf/book.pdf", strict=True)
    assert (reader.metadata.title, reader.metadata.author) == (title, "Zoë")
    assert [mark.title for own in reader.outline if isinstance(own, list) for mark in own] == [title]
    assert PdfReader(project.dist / "pdf/book-cards.pdf").metadata.title == f"{title}: gear cards"


def test_a_font_and_a_picture_that_many_parts_use_are_in_the_file_once(project):
    project.entries(many_weapons(120).replace("cost:", "image: gun.png, cost:"))
    project.write("catalog/gun.png", picture_file((300, 100)))
    project.build("pdf")
    content = (project.dist / "pdf/book.pdf").read_bytes()
    assert content.count(b"/Subtype/Image") == 1
    assert content.count(b"LibertinusSerif-Regular-Identity-H") == 1


def test_a_gradient_moves_with_its_piece(project):
    project.entries(many_weapons(2))
    redefine(project, "parts/look.typ", "#let panel-fill = gradient.linear(rgb(255, 0, 0), rgb(0, 0, 255))")
    project.build("pdf")
    page = PdfDocument((project.dist / "pdf/book.pdf").read_bytes())[2].render().to_pil().convert("RGB")
    for half in (page.crop((0, 0, 306, 792)), page.crop((306, 0, 612, 792))):
        colors = [color for _, color in half.getcolors(1 << 24)]
        assert any(red > 240 and green < 40 and blue < 60 for red, green, blue in colors)
        assert any(blue > 240 and green < 60 and red < 60 for red, green, blue in colors)

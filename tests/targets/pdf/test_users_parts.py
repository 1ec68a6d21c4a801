import pytest
from pypdf import PdfReader

from driver import RIFLE, STARTER
from targets.pdf.reading import book_of


def redefine(project, name, line):
    source = (STARTER.parent / "templates/pdf" / name).read_text(encoding="utf-8")
    project.write(f"templates/pdf/{name}", f"{source}{line}\n")


@pytest.mark.parametrize(
    ("cover", "titles"),
    [
        ("none", []),
        ("[Front]", ["Front"]),
        ("{ [Front]; pagebreak() }", ["Front"]),
        ("{ page[Front]; page[]; page[Thanks] }", ["Front", "", "Thanks"]),
        ('page(numbering: "i")[Front]', ["Front i"]),
    ],
)
def test_a_cover_has_as_many_pages_as_it_asks_for(project, cover, titles):
    project.entries(RIFLE)
    redefine(project, "parts/cover.typ", f"#let cover(..given) = {cover}")
    pages = book_of(project)
    assert [" ".join(page.text.split()) for page in pages[: len(titles)]] == titles
    contents, chapter = pages[len(titles) : len(titles) + 2]
    assert f"Rifle {len(titles) + 2}" in " ".join(contents.text.split())
    assert "Rifle" in chapter.text


def test_a_cover_may_have_a_bookmark(project):
    project.entries(RIFLE)
    cover = '#import "slots.typ": bookmark\n#let cover(..given) = page(bookmark("thanks", 1, "Thanks") + [Thanks])'
    project.write("templates/pdf/parts/cover.typ", cover)
    project.build("pdf")
    assert PdfReader(project.dist / "pdf/book.pdf").outline[0].title == "Thanks"


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("parts/entry.typ", "#let entry(..given) = ()"),
        ("parts/slots.typ", "#let bookmark(..given) = none"),
        ("parts/slots.typ", "#let report(..given) = none"),
        ("parts/slots.typ", "#let report(value) = [#metadata(())<report>]"),
        ("parts/slots.typ", "#let next-pages-are(title) = [#metadata(title)<spot>]"),
        ("parts/links.typ", '#let listed(..given) = slot("nowhere")'),
        ("parts/pages.typ", "#let footer(..given) = [one #pagebreak() two]"),
        ("steps/card-sheet.typ", "#page[More]"),
    ],
)
def test_parts_that_cannot_be_joined_are_blamed_on_the_users_file(project, name, line):
    project.entries(RIFLE)
    project.build("pdf")
    before = (project.dist / "pdf/book.pdf").read_bytes()
    redefine(project, name, line)
    told = project.build("pdf", status=1).stderr
    assert "template-error" in told
    assert f"--> templates/pdf/{name}:1:" in told
    assert (project.dist / "pdf/book.pdf").read_bytes() == before


def test_a_fault_that_shows_in_a_bundled_file_names_the_users(project):
    project.entries(RIFLE)
    project.write("templates/pdf/parts/card.typ", "#let card(..given) = none\n#let face(..given) = none")
    redefine(project, "parts/cover.typ", "")
    told = " ".join(project.build("pdf", status=1).stderr.split())
    assert "--> templates/pdf/parts/card.typ:1:" in told
    assert "card-edge" in told
    assert "steps/card-faces.typ" in told


def test_every_file_that_may_be_the_cause_is_named(project):
    project.entries(RIFLE)
    redefine(project, "parts/cover.typ", "")
    redefine(project, "parts/look.typ", '#let column-width(count) = "wide"')
    told = " ".join(project.build("pdf", status=1).stderr.split())
    assert "parts/cover.typ" in told
    assert "parts/look.typ" in told

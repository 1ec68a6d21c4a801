import pytest
from pypdf import PdfReader

from driver import RIFLE, many_weapons
from targets.pdf.overrides import change, redefine
from targets.pdf.reading import book_of, cards_of, words_of


def refusal(project):
    return " ".join(project.build("pdf", status=1).stderr.split())


def set_page(project, setting):
    change(project, "parts/look.typ", "margin: margin, fill: paper-fill)", f"{setting}, fill: paper-fill)")


@pytest.mark.parametrize(
    ("cover", "titles"),
    [
        ("none", []),
        ("[Front]", ["Front"]),
        ("{ [Front]; pagebreak() }", ["Front"]),
        ("{ page[Front]; page[]; page[Thanks] }", ["Front", "", "Thanks"]),
        ('page(numbering: "i")[Front]', ["Front i"]),
        ('{ [Front]; pagebreak(to: "odd") }', ["Front", ""]),
        ('{ [Front]; pagebreak(to: "even"); [Thanks] }', ["Front", "Thanks"]),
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
    assert f"--> templates/pdf/{name}:" in told
    assert (project.dist / "pdf/book.pdf").read_bytes() == before


def test_a_fault_that_shows_in_a_bundled_file_names_the_users(project):
    project.entries(RIFLE)
    project.write("templates/pdf/parts/card.typ", "#let card(..given) = none\n#let face(..given) = none")
    redefine(project, "parts/cover.typ", "// Mine")
    told = refusal(project)
    assert "--> templates/pdf/parts/card.typ:1:" in told
    assert "card-edge" in told
    assert "steps/card-faces.typ" in told


def test_every_file_that_may_be_the_cause_is_named(project):
    project.entries(RIFLE)
    redefine(project, "parts/cover.typ", "// Mine")
    redefine(project, "parts/look.typ", '#let column-width(count) = "wide"')
    told = refusal(project)
    assert "parts/cover.typ" in told
    assert "parts/look.typ" in told


def test_the_file_that_defines_what_failed_comes_first_and_an_unchanged_copy_is_not_blamed(project):
    project.entries(RIFLE)
    redefine(project, "parts/back.typ", "")
    redefine(project, "parts/blocks.typ", "// Mine")
    redefine(project, "parts/pages.typ", "#let footer(page) = [#page]")
    told = refusal(project)
    assert "--> templates/pdf/parts/pages.typ:" in told
    assert "#let footer(page) =" in told
    assert "parts/blocks.typ" in told
    assert "back.typ" not in told


def test_a_missing_file_is_named_by_its_path_in_the_templates(project):
    project.entries(RIFLE)
    redefine(project, "parts/cover.typ", '#let cover(..given) = image("art/logo.png")')
    assert "file not found (searched at pdf/parts/art/logo.png)" in refusal(project)


@pytest.mark.parametrize("layer", ["background", "foreground", "header"])
def test_what_is_set_on_the_page_is_drawn_once_on_each(project, layer):
    project.entries(RIFLE)
    set_page(project, f"margin: margin, {layer}: [Draft]")
    assert {page.text.count("Draft") for page in book_of(project)} == {1}


def test_page_numbering_adds_nothing_to_the_footer(project):
    project.entries(RIFLE)
    plain = words_of(book_of(project))
    set_page(project, 'margin: margin, numbering: "I"')
    assert words_of(book_of(project)) == plain


def test_a_book_may_lie_on_its_side(project):
    project.entries(many_weapons(30))
    set_page(project, "margin: margin, flipped: true")
    for page in book_of(project):
        assert (page.width, page.height) == (792, 612)
        assert not list(page.overprinted())
        assert all(letter.box.bottom > 20 and letter.box.right < 750 for letter in page.letters)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("margin: margin,", "margin: (inside: 2.6cm, outside: 1cm, top: 1.7cm, bottom: 1.9cm),", "`inside`"),
        ("margin: margin,", "margin: 3cm,", "change `#let margin`"),
        ("margin: margin,", "margin: margin, columns: 2,", "other room"),
        ("margin: margin,", "margin: margin, footer: [Mine],", "parts/pages.typ"),
        ("(x: 1.8cm,", "(inside: 2.6cm, outside: 1cm,", "`x`, `top` and `bottom`"),
        ("(x: 1.8cm, top: 1.7cm, bottom: 1.9cm)", "2cm", "`x`, `top` and `bottom`"),
    ],
)
def test_page_settings_that_the_plan_cannot_follow_are_refused(project, old, new, words):
    project.entries(RIFLE)
    change(project, "parts/cover.typ", "2.2cm", "2cm")
    change(project, "parts/look.typ", old, new)
    told = refusal(project)
    assert "--> templates/pdf/parts/look.typ:" in told
    assert words in told
    assert "assertion failed" not in told


@pytest.mark.parametrize(("footer", "count"), [("none", 0), ("[]", 0), ("if page == 3 [Foot]", 1)])
def test_a_footer_may_be_empty(project, footer, count):
    project.entries(RIFLE)
    redefine(project, "parts/pages.typ", f"#let footer(page, title, width) = {footer}")
    pages = book_of(project)
    assert words_of(pages).count("Foot") == pages[2].text.count("Foot") == count


def test_a_footer_may_link_to_the_supplements_address(project):
    project.entries(RIFLE)
    project.settings("url: https://example.org/gear")
    footer = '#import "../style.typ": data\n#let footer(..given) = link(data.supplement.url)[Home]'
    redefine(project, "parts/pages.typ", footer)
    project.build("pdf")
    annotations = [own.get_object() for own in PdfReader(project.dist / "pdf/book.pdf").pages[2]["/Annots"]]
    [link] = [own for own in annotations if "/A" in own]
    assert link["/A"]["/URI"] == "https://example.org/gear"
    assert 0 < link["/Rect"][1] < link["/Rect"][3] < 54


@pytest.mark.parametrize(
    ("size", "counts"),
    [("5in, height: 3in", [3, 3, 3, 1]), ("4in, height: 6in", [2] * 5), ("2.5in, height: 3.5in", [9, 1])],
)
def test_a_sheet_has_as_many_cards_as_fit(project, size, counts):
    project.entries("gear:\n" + "".join(f"  lamp-{at}: {{name: Lamp {at}}}\n" for at in range(10)))
    change(project, "parts/card.typ", "3.5in, height: 5in", size)
    pages = cards_of(project)
    assert [page.text.count("Lamp") for page in pages] == counts
    for page in pages:
        assert all(0 < shape.left <= shape.right < page.width for shape in page.shapes)
        assert all(0 < shape.bottom <= shape.top < page.height for shape in page.shapes)


def test_a_card_larger_than_the_paper_is_refused(project):
    project.entries(RIFLE)
    change(project, "parts/card.typ", "3.5in, height: 5in", "9in, height: 5in")
    told = refusal(project)
    assert "#let card-size = (width: 9in" in told
    assert "does not fit the paper" in told

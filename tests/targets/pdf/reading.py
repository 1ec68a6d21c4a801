"""A project's book and cards, as a reader finds them."""

from targets.pdf.boxes import columns_of, pages_of, type_area

SENTENCE = "The tide comes in twice a day, and nobody waits for it. "


def book_of(project):
    project.build("pdf")
    return pages_of(project.dist / "pdf/book.pdf")


def cards_of(project):
    project.build("pdf")
    return pages_of(project.dist / "pdf/book-cards.pdf")


def columns_in(pages):
    """The lines of each column."""
    return [[line.strip() for line in page.lines_in(column)] for page in pages for column in columns_of(page)]


def words_of(pages):
    return " ".join(word for page in pages for word in page.text.split())


def chapter_of(project, text, paper="letter"):
    """The pages of a chapter that has only this text."""
    project.entries("gear: {lamp: {name: Lamp}}")
    project.settings(f"pdf: {{paper: {paper}}}\nchapters: [{{title: Tides, text: tides.md}}]")
    project.write("catalog/tides.md", text)
    return book_of(project)[2:-2]


def share_left_blank(page):
    area = type_area(page)
    lowest = min(letter.box.bottom for letter in page.letters if area.holds(letter.box))
    return (lowest - area.bottom) / (area.top - area.bottom)

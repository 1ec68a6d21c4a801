import json

import pytest

from targets.pdf.awkward import IN_A_COLUMN, Awkward, picture_file
from targets.pdf.boxes import CM, Box, columns_of, pages_of, type_area
from targets.pdf.overrides import change

CARD_WIDTH = 3.5 * 72
CARD_HEIGHT = 5 * 72


def places_in_the_book(page):
    area = type_area(page)
    if page.number == 1:
        return [area._replace(bottom=CM, top=page.height - CM)]
    return [area, area._replace(bottom=0.6 * CM, top=1.2 * CM)]


def places_among_cards(page):
    has_cut_lines = any(shape.top - shape.bottom > CARD_HEIGHT - 1 and shape.area < 1500 for shape in page.shapes)
    if not has_cut_lines:
        return [Box(CM, CM, page.width - CM, page.height - CM)]
    places = []
    for left in (page.width / 2 - CARD_WIDTH, page.width / 2):
        for bottom in (page.height / 2 - CARD_HEIGHT, page.height / 2 - CARD_HEIGHT / 2, page.height / 2):
            places.append(Box(left + 10, bottom + 10, left + CARD_WIDTH - 10, bottom + CARD_HEIGHT - 10))
    return places


def strays(page, letters, places):
    return [page.near(letter) for letter in letters if not any(place.holds(letter.box) for place in places)]


def faults_of(page, places):
    faults = [f"overprinted on {page.near(letter)}" for letter in page.overprinted()]
    faults += [f"out of bounds on {stray}" for stray in strays(page, page.letters, places)]
    for box, (width, height) in page.pictures:
        if (box.right - box.left) / (box.top - box.bottom) != pytest.approx(width / height, rel=0.02):
            faults.append(f"a picture is stretched on page {page.number}")
        if page.number > 1 and not any(place.holds(box) for place in places):
            faults.append(f"a picture is out of bounds on page {page.number}")
    return faults[:2]


def faults_in(project, marks):
    book = pages_of(project.dist / "pdf/book.pdf")
    faults = []
    for page in book:
        faults += faults_of(page, places_in_the_book(page))
        narrow = [letter for letter in page.letters if letter.text == IN_A_COLUMN]
        faults += [f"out of its column on {stray}" for stray in strays(page, narrow, columns_of(page))[:1]]
    for page in pages_of(project.dist / "pdf/book-cards.pdf"):
        faults += [f"cards: {fault}" for fault in faults_of(page, places_among_cards(page))]
    text = "".join(letter.text for page in book for letter in page.letters)
    return faults + [f"{mark} is lost" for mark in marks if mark not in text]


@pytest.mark.parametrize(("seed", "paper"), [(0, "letter"), (1, "a4"), (2, "letter"), (3, "a4"), (1202, "letter")])
def test_no_word_overlaps_another_or_leaves_its_place(project, seed, paper):
    awkward = Awkward(seed)
    awkward.write(project, paper)
    project.build("pdf")
    assert faults_in(project, awkward.marks) == []


LONG_MODE = "2D6 M.D. (only when both barrels are fired together from a braced position, and never in the rain)"
WIDE_TABLE = "|a|b|c|d|e|f|g|\n|-|-|-|-|-|-|-|\n" + "|countermeasures" * 7 + "|"


def write_awkward_rifle(project):
    description = "\n\n".join([IN_A_COLUMN * 90, WIDE_TABLE, *["![](tall.png)"] * 5, "The end z0z"])
    rifle = {"name": "Rifle", "description": description, "modes": {"single": "1D6 M.D.", "both": LONG_MODE}}
    project.entries(json.dumps({"weapons": {"rifle": rifle}}))
    project.write("catalog/tall.png", picture_file((400, 1200)))


def test_a_long_mode_a_long_word_a_wide_table_and_five_pictures(project):
    write_awkward_rifle(project)
    project.build("pdf")
    assert faults_in(project, ["z0z"]) == []


@pytest.mark.parametrize(
    ("template", "sound", "broken", "fault"),
    [
        ("parts/words.typ", "measure(word).width <= width", "true", "out of its column"),
        ("parts/flow/drawing.typ", "planned.height * 1pt", "planned.height * 0.3pt", "overprinted"),
        ("parts/card.typ", "left >= 0pt", "true", "cards: "),
        ("parts/entry.typ", "(nodes).map(node", "(nodes).slice(0, -1).map(node", "z0z is lost"),
    ],
)
def test_the_check_finds_a_broken_layout(project, template, sound, broken, fault):
    write_awkward_rifle(project)
    change(project, template, sound, broken)
    project.build("pdf")
    assert any(fault in found for found in faults_in(project, ["z0z"]))

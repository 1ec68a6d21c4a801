"""What goes on which page."""

import json
import re
from random import Random

import pytest

from targets.pdf.awkward import picture_file
from targets.pdf.boxes import columns_of, pages_of
from targets.pdf.reading import SENTENCE, book_of, share_left_blank, words_of


def suits(seed, count):
    """Each takes from a third of a column to most of one. Its name and its last location have its number."""
    pick = Random(seed).randint
    made = {}
    for number in range(count):
        places = {f"pod {at}q": 5 for at in range(pick(0, 8))} | {f"tail{number}q": 5}
        made[f"suit-{number}"] = {
            "name": f"Suit{number}q",
            "description": "\n\n".join(SENTENCE * pick(1, 5) for _ in range(pick(1, 3))),
            "tags": [f"group{number // 4}q"],
            "d20": {"protection": "15/5 (35)", "csm": "sealed"},
            "overton": {"mdc": {"main body": 60} | places},
        }
    return made


@pytest.mark.parametrize(("seed", "paper"), [(0, "letter"), (1, "a4")])
def test_entries_stay_whole_under_their_headings_and_fill_the_pages(project, seed, paper):
    project.entries(json.dumps({"armor": suits(seed, 24)}))
    project.settings(f"pdf: {{paper: {paper}}}\nchapters: [{{title: All, entries: {{section: armor}}, group_by: tag}}]")
    pages = [page for page in book_of(project) if "Tail" in page.text]
    for number in range(24):
        [page] = [page for page in pages if f"Tail{number}q" in page.text]
        assert f"Suit{number}q" in page.text
        if number % 4 == 0:
            assert re.search(rf"Group{number // 4}q\s+Suit{number}q", page.text)
    assert not any("continued" in page.text for page in pages)
    assert max(map(share_left_blank, pages[:-1])) < 0.25


def test_each_column_of_a_long_entry_says_whose_it_is(project):
    places = {f"pod {number}q": 5 for number in range(150)}
    ship = {"name": "Ship", "description": SENTENCE * 120, "overton": {"mdc": {"main body": 90} | places}}
    project.entries(json.dumps({"armor": {"ship": ship}}))
    columns = [page.lines_in(column) for page in book_of(project) for column in columns_of(page)]
    _, *later = [lines for lines in columns if re.search("tide|Pod", " ".join(lines))]
    assert len(later) >= 3
    assert {lines[0] for lines in later} == {"Ship, continued", "Ship, continued OVERTON RULES"}
    _, *more_pages = pages_of(project.dist / "pdf/book-cards.pdf")
    assert more_pages
    assert all(page.text.startswith("Ship, continued") for page in more_pages)


def test_slight_chapters_share_a_page(project):
    project.entries("ammunition: {dart: {name: Dart, damage: 1D6 M.D.}}\ngear: {lamp: {name: Lamp}}")
    [page] = [page for page in book_of(project) if "CHAPTER" in page.text]
    assert re.search("Ammunition.*Dart.*Gear.*Lamp", page.text, re.DOTALL)


def test_a_hundred_weapons_are_summed_up_on_three_pages_and_filed_without_the(project):
    modes = {"single": "3D6 M.D.", "burst": "1D4x10 M.D."}
    rifle = {"class": "rifle", "modes": modes, "range": "1,600 ft", "cost": "21,000 credits", "weight": "7 lbs"}
    rifles = {f"rifle-{number}": rifle | {"name": f"The Marsh Pulse Rifle {number}"} for number in range(100)}
    project.entries(json.dumps({"weapons": rifles}))
    pages = book_of(project)
    summary = [page.text for page in pages if "Cost (cr)" in " ".join(page.text.split())]
    assert 1 <= len(summary) <= 3
    assert "Caliber" not in "".join(summary)
    # Once on its sheet, and once in the summary.
    assert sum(page.text.count("1D4x10") for page in pages) == 200
    assert re.search(r"Index\s+M\s", pages[-1].text)


def test_long_modes_are_named_once_in_the_odds(project):
    project.settings("rulesets: [overton]\nreference: [vest, suit]")
    project.entries("""
        armor:
          vest: {name: Quilted Vest, overton: {mdc: 20}}
          suit: {name: Plated Suit, overton: {mdc: 80}}
        weapons:
          rifle: {name: Rifle, modes: {slow and careful (aimed): 1D6 M.D., everything at once: 6D6 M.D.}}
    """)
    text = "\n".join(page.text for page in book_of(project))
    rows = r"\s+Quilted Vest [^A-Z]+Plated Suit [^A-Z]+"
    assert re.search(rf"slow and careful \(aimed\){rows}everything at once{rows}", text)


def test_a_loadout_gives_a_long_reason_a_line_of_its_own(project):
    project.entries("""
        armor:
          vest: {name: Quilted Vest of the Levee Watch, area: torso, overton: {mdc: 20}}
          helm: {name: Kettle Hat of the Levee Watch, area: head, overton: {mdc: 10}}
        loadouts:
          guard: {name: Guard, wears: [vest, helm]}
    """)
    lines = [line.strip() for page in book_of(project) for line in page.text.splitlines()]
    assert "It does not protect the torso; takes hits on the head." in lines


def test_a_variant_does_not_repeat_the_picture_just_above_it(project):
    project.write("catalog/lamp.png", picture_file((300, 200)))
    project.entries("""
        gear:
          lamp: {name: Lamp, image: lamp.png}
          large-lamp: {name: "Lamp, Large", extends: lamp}
          torch: {name: Torch, image: lamp.png}
    """)
    assert sum(len(page.pictures) for page in book_of(project)) == 2


def test_variants_do_not_repeat_the_description_of_their_base(project):
    gear = {
        "big": {"name": "Big Lamp", "extends": "lamp"},
        "lamp": {"name": "Lamp", "description": SENTENCE * 2},
        "red": {"name": "Lamp, Red", "extends": "lamp"},
        "tall": {"name": "Lamp, Tall", "extends": "lamp"},
        "wet": {"name": "Lamp, Wet", "extends": "lamp", "description": "It drips."},
    }
    project.entries(json.dumps({"gear": gear}))
    words = words_of(book_of(project))
    assert words.count("tide") == 2
    assert words.count("As Lamp.") == 3
    assert "It drips." in words


def test_a_book_for_one_ruleset_does_not_name_it_on_each_block(project):
    project.settings("rulesets: [overton]")
    vests = {f"vest-{at}": {"name": f"Vest {at}", "overton": {"mdc": 20}} for at in range(5)}
    project.entries(json.dumps({"armor": vests}))
    [page] = [page for page in book_of(project) if "CHAPTER" in page.text]
    assert "at a glance" in page.text
    assert "overton" not in page.text.lower()


@pytest.mark.parametrize("seed", range(3))
def test_a_short_entry_is_never_set_across_the_page(project, seed):
    pick = Random(seed).randint
    gear = {f"g{at}": {"name": f"Kit {at}", "description": SENTENCE * pick(5, 14), "cost": 5} for at in range(30)}
    project.entries(json.dumps({"gear": gear}))
    for page in book_of(project):
        assert not re.search(r"Kit \d+ GEAR", page.text)


def test_the_front_pages_are_footed_with_what_they_hold(project):
    project.entries("gear: {lamp: {name: Lamp}}")
    project.settings(f"description: {SENTENCE * 330}\ncredits: {'Thanks to all who played. ' * 900}")
    pages = book_of(project)
    footers = [re.search(r"([A-Z]+) \d+$", page.text.strip())[1] for page in pages[2::2] if "CHAPTER" not in page.text]
    assert footers[0] == "INTRODUCTION"
    assert "CREDITS" in footers


def test_a_chapter_is_laid_out_the_same_whatever_comes_before_it(project):
    project.entries(json.dumps({"armor": suits(2, 8)}))
    project.settings("chapters: [{title: Tides, text: tides.md}]")
    layouts = []
    for length in (60, 300):
        project.write("catalog/tides.md", SENTENCE * length)
        pages = [page for page in book_of(project) if "Tail" in page.text]
        layouts.append([[letter.box for letter in page.letters if letter.text == "q"] for page in pages])
    assert layouts[0]
    assert layouts[0] == layouts[1]

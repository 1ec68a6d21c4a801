import json

from targets.pdf.reading import book_of, words_of


def summary_pages(project, weapons):
    project.entries(json.dumps({"weapons": weapons}))
    return [page for page in book_of(project) if "Cost (cr)" in " ".join(page.text.split())]


def guns(count):
    return {f"gun-{n}": {"name": f"{'ill ' * 6}{n}", "damage": "2D6 M.D.", "cost": n + 1} for n in range(count)}


def test_a_short_name_of_wide_letters_wraps_in_a_long_table(project):
    weapons = guns(100)
    for number in range(40, 50):
        weapons[f"gun-{number}"]["name"] = f"{'WWW ' * 4}{number}"
    pages = summary_pages(project, weapons)
    assert words_of(pages).count("WWW") >= 40
    assert not [page.near(letter) for page in pages for letter in page.overprinted()]


def test_a_row_that_is_taller_than_a_page_loses_nothing(project):
    weapons = guns(6)
    modes = {f"mode {'of some length ' * 5}{number}q": "1D6 M.D." for number in range(90)}
    weapons["gun-2"] = {"name": "Organ", "modes": modes, "cost": 5}
    pages = summary_pages(project, weapons)
    assert len(pages) > 1
    assert "89q" in words_of(pages[1:])
    assert not [page.near(letter) for page in pages for letter in page.overprinted()]

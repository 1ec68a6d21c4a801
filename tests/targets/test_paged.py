"""A rebuild makes only the pages that an edit reaches, and still leaves what a cold build would."""

import os
import shutil

import pytest

from driver import files_in, linux_only, many_weapons
from mdcforge.catalog.catalog import Catalog
from mdcforge.compendium.chapters import Outliner
from mdcforge.targets.markup.jinja import Renderer

TARGETS = ("--target", "json", "--target", "markdown", "--target", "site")
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="9"/>'
GEAR = """
manufacturers:
  shop: {name: Shop}
armor:
  suit: {name: Suit, description: Oil it., image: a.svg, overton: {mdc: 30}}
  vest: {name: Vest, d20: {protection: 15/5 (9), csm: -4}, overton: {mdc: 10}}
weapons:
  rifle: {name: Rifle, class: rifle, damage: 3D6 M.D., description: Long., maker: shop}
  knife: {name: Knife, class: knife, damage: 1D6 M.D., maker: core/firm}
"""
SETTINGS = """
requires: [../core]
description: See [](entry:vest) and [](entry:core/firm).
introductions: {weapons: "Try [](entry:gun-3)."}
chapters:
  - {title: Kit, text: kit.md, entries: {class: [rifle, knife]}, group_by: class}
  - {title: Rest, entries: [vest]}
"""
EDITS = [
    ("catalog/gear.yaml", "Long.", "Short."),
    ("catalog/gear.yaml", "Short.", '"![A plan](c.svg)"'),
    ("catalog/gear.yaml", '"![A plan](c.svg)"', '"Like [](entry:vest)"'),
    ("catalog/gear.yaml", "3D6 M.D.", "4D6 M.D."),
    ("catalog/gear.yaml", "Oil it.", "Wash it."),
    ("catalog/gear.yaml", "name: Vest", "name: Jerkin"),
    ("catalog/gear.yaml", "d20: {protection: 15/5 (9), csm: -4}, ", ""),
    ("catalog/gear.yaml", "class: knife", "class: club"),
    ("catalog/gear.yaml", "weapons:\n", "weapons:\n  axe: {name: Axe, class: knife, damage: 2D6 M.D.}\n"),
    ("catalog/guns.yaml", "name: Gun 3,", "name: Gun 3a,"),
    ("catalog/guns.yaml", "gun-7:", "gun-seven:"),
    ("catalog/kit.md", "Before", "First"),
    ("catalog/a.svg", 'width="1"', 'width="2"'),
    ("catalog/b.svg", "<svg", "<broken"),
    ("catalog/supplement.yaml", "title: Rest", "title: Others"),
    ("catalog/supplement.yaml", "requires:", "overton: {spillage: 30}\nrequires:"),
    ("catalog/supplement.yaml", "requires:", "rulesets: [d20]\nrequires:"),
    ("catalog/gear.yaml", "name: Jerkin,", "name: Jerkin, d20: {protection: 15/5 (9), csm: -4},"),
    ("core/gear.yaml", "name: Firm", "name: Works"),
    ("core/supplement.yaml", "title: Core", "title: Heart"),
    ("templates/markdown/rules.md.j2", "Mine", "Ours"),
]


def make_old(path):
    os.utime(path, (1e9, 1e9))


@pytest.fixture
def book(project):
    project.settings(SETTINGS)
    project.entries(GEAR)
    project.write("catalog/guns.yaml", many_weapons(110))
    project.write("catalog/kit.md", "Before [](entry:gun-3) ![A sketch](b.svg)\n\n![](entry:suit)\n")
    make_old(project.write("catalog/a.svg", PICTURE.format(1)))
    make_old(project.write("catalog/b.svg", PICTURE.format(1)))
    project.write("catalog/c.svg", PICTURE.format(1))
    project.write("core/supplement.yaml", "id: core\ntitle: Core\nversion: 1\n")
    project.write("core/gear.yaml", "manufacturers:\n  firm: {name: Firm}\n")
    project.write("templates/markdown/rules.md.j2", "Mine")
    project.run("build", *TARGETS)
    return project


@pytest.fixture
def rendered(book, monkeypatch):
    """The templates that are rendered from now on."""
    names = []
    render = Renderer.render

    def noting(self, name, /, **variables):
        names.append(name)
        return render(self, name, **variables)

    monkeypatch.setattr(Renderer, "render", noting)
    return names


def cold_build(book):
    shutil.rmtree(book.root / "cold", ignore_errors=True)
    book.run("build", "--no-cache", "--out", "cold", *TARGETS)
    return files_in(book.root / "cold")


def test_each_edit_in_turn(book):
    for edit in EDITS:
        last = files_in(book.dist)
        book.replace(*edit)
        book.run("build", *TARGETS)
        assert files_in(book.dist) == cold_build(book), edit
        assert files_in(book.dist) != last, edit


def test_a_new_word_remakes_only_its_own_sheet(book, rendered, monkeypatch):
    monkeypatch.setattr(Catalog, "picture_bytes", lambda *_: pytest.fail("a picture was read"))
    monkeypatch.setattr(Outliner, "__init__", lambda *_: pytest.fail("the outline was made"))
    book.replace("catalog/gear.yaml", "Long.", "Short.")
    book.run("build", *TARGETS)
    assert rendered == ["markdown/sheet.md.j2", "site/menu.html.j2", "site/sheet.html.j2"]


def test_a_new_figure_remakes_only_the_tables_that_show_it(book, rendered):
    book.replace("catalog/gear.yaml", "3D6 M.D.", "4D6 M.D.")
    book.build("markdown")
    pages = ["sheet", "sheet", "section", "placed", "chapter"]
    assert rendered == [f"markdown/{page}.md.j2" for page in pages]


def test_an_edit_that_is_taken_back(book):
    first = files_in(book.dist)
    for old, new in (("3D6 M.D.", "4D6 M.D."), ("4D6 M.D.", "3D6 M.D.")):
        book.replace("catalog/gear.yaml", old, new)
        book.run("build", *TARGETS)
    assert files_in(book.dist) == first


@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_bytes(path.read_bytes()[::-1])])
def test_kept_files_that_someone_removed_or_changed_are_made_again(book, harm):
    whole = files_in(book.dist)
    book.run("build", *TARGETS)
    pages = ["markdown/weapons/rifle.md", "markdown/chapters/kit.md", "site/data/weapons.js", "site/index.html"]
    for name in (*pages, "site/images/_/a.svg", "json/schema.json"):
        harm(book.dist / name)
    book.run("build", *TARGETS)
    assert files_in(book.dist) == whole


@linux_only
def test_a_folder_of_kept_files_that_has_become_a_link_is_refused(book):
    (book.dist / "site/armor").rename(book.root / "moved")
    (book.dist / "site/armor").symlink_to(book.root / "moved")
    assert "is a link or a file" in book.build("site", status=1).stderr

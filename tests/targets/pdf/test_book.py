"""The book is made in parts, and that must not show."""

import json
import re
from collections import Counter

import pytest
from pypdf import PdfReader

from driver import files_in, many_weapons
from mdcforge.targets.markup.templates import Templates
from mdcforge.targets.pdf import galleys, parts, summary_rows
from mdcforge.targets.pdf.press.folder import standing_files, write_files
from mdcforge.targets.pdf.press.shift import Shift
from targets.pdf.awkward import picture_file
from targets.pdf.boxes import pages_of, type_area
from targets.pdf.reading import SENTENCE, book_of, share_left_blank

COUNT = 150


@pytest.fixture
def jobs(monkeypatch):
    """Those that were not in the cache."""
    started = []
    usual = Shift.start
    monkeypatch.setattr(Shift, "start", lambda shift, job: (started.append(job), usual(shift, job)))
    return started


def write_armory(project, count=COUNT):
    weapons = {}
    for number in range(count):
        description = f"{SENTENCE * (number % 5)}It goes with the [](entry:gun-{number * 7 % count})."
        weapons[f"gun-{number}"] = {"name": f"Gun{number:03}q", "damage": "2D6 M.D.", "description": description}
        weapons[f"gun-{number}"] |= {"cost": 100 + number, "range": f"{number + 1}0 ft"}
    weapons["gun-3"]["image"] = "gun.png"
    project.write("catalog/gun.png", picture_file((600, 300)))
    project.entries(json.dumps({"weapons": weapons}, indent=1))


def test_every_number_link_and_bookmark_leads_to_its_entry_and_no_page_is_left_part_filled(project, jobs):
    write_armory(project)
    pages = book_of(project)
    steps = Counter(getattr(job, "name", "") for job in jobs)
    assert steps["galley"] > 4
    assert steps["pages"] > 4
    homes = {name: page.number for page in pages for name in re.findall(r"(Gun\d+q)\s+WEAPON", page.text)}
    assert len(homes) == COUNT
    assert (
        max(share_left_blank(page) for page in pages if min(homes.values()) <= page.number < max(homes.values())) < 0.2
    )

    for page in pages[1:]:
        [footer] = page.lines_in(type_area(page)._replace(bottom=0, top=40))
        assert str(page.number) in footer.split()
        if page.number in homes.values():
            assert ("BOOK", "WEAPONS")[page.number % 2] in footer
    listed = [
        found
        for page in pages
        for found in re.findall(r"^(Gun\d+q) (?:Weapon .* ft \d+)?\s*(\d+)", page.text, re.MULTILINE)
    ]
    assert Counter((name, int(number)) for name, number in listed) == dict.fromkeys(homes.items(), 2)

    reader = PdfReader(project.dist / "pdf/book.pdf", strict=True)
    [marks] = [own for own in reader.outline if isinstance(own, list)]
    assert [(mark.title, reader.get_destination_page_number(mark) + 1) for mark in marks] == sorted(homes.items())
    destinations = reader.named_destinations
    followed = Counter()
    for page, read in zip(pages, reader.pages, strict=True):
        for link in [own.get_object() for own in read.get("/Annots", ())]:
            left, bottom, right, top = map(float, link["/Rect"])
            for name in re.findall(r"Gun\d+q", " ".join(page.lines_in((left, bottom + 3, right, top - 3)))):
                assert reader.get_destination_page_number(destinations[link["/Dest"]]) + 1 == homes[name]
                followed[name] += 1
    assert min(followed[name] for name in homes) >= 2


def test_the_pages_are_the_same_wherever_the_cuts_fall(starter, monkeypatch):
    def letters():
        starter.run("build", "--no-cache", "--target", "pdf")
        (starter.dist / "pdf/brinewater-armory.pdf").replace(starter.dist / "book.pdf")
        pages = pages_of(starter.dist / "book.pdf")
        return [[(letter.text, *letter.box) for letter in page.letters] for page in pages]

    for module in (galleys, parts):
        monkeypatch.setattr(module, "_USUAL_WEIGHT", 1e9)
    uncut = letters()
    monkeypatch.setattr(galleys, "_USUAL_WEIGHT", 30)
    monkeypatch.setattr(parts, "_USUAL_WEIGHT", 1)
    monkeypatch.setattr(summary_rows, "_ROWS_A_PASSAGE", 4)
    assert letters() == uncut


EDITS = {
    "a word": lambda project: project.replace("catalog/gear.yaml", "It goes with the [](entry:gun-7)", "It went"),
    "a name that others print": lambda project: project.replace("catalog/gear.yaml", "Gun014q", "Zither"),
    "a new entry": lambda project: project.write("catalog/more.yaml", many_weapons(1, first=900)),
    "a picture": lambda project: project.write("catalog/gun.png", picture_file((300, 500))),
    "the settings": lambda project: project.settings(f"description: {SENTENCE * 150}\nauthors: [Us]"),
}


def test_a_build_after_each_edit_gives_the_bytes_of_a_cold_one(project):
    write_armory(project, count=60)
    project.build("pdf")
    for name, edit in EDITS.items():
        before = files_in(project.dist / "pdf")
        edit(project)
        project.build("pdf")
        project.run("build", "--no-cache", "--target", "pdf", "--out", "cold")
        assert files_in(project.dist / "pdf") == files_in(project.root / "cold/pdf") != before, name


def test_one_spawned_worker_gives_the_same_bytes(project):
    write_armory(project, count=60)
    project.build("pdf")
    alone = {"MDCFORGE_JOBS": "1", "MDCFORGE_START_METHOD": "spawn"}
    assert project.process("build", "--no-cache", "--target", "pdf", "--out", "alone", env=alone).returncode == 0
    assert files_in(project.dist / "pdf") == files_in(project.root / "alone/pdf")


def test_an_edit_sets_little_again(project, jobs):
    write_armory(project)
    project.build("pdf")
    jobs.clear()
    project.build("pdf")
    assert jobs == []
    EDITS["a word"](project)
    project.build("pdf")
    steps = Counter(job.name for job in jobs)
    assert (steps["galley"], steps["card-faces"]) == (1, 1)


def test_each_part_settles_with_no_warning(starter, jobs, tmp_path):
    """Typst lays a document out five times at most, and then only warns that it may be wrong."""
    import typst

    starter.write("catalog/long.yaml", json.dumps({"gear": {"log": {"name": "Log", "description": SENTENCE * 200}}}))
    starter.build("pdf")
    steps = [job for job in jobs if hasattr(job, "name")]
    assert any(b'"spills":true' in job.data for job in steps)
    root = tmp_path / "typst"
    fonts = {"body": {"families": ["Libertinus Serif"], "weight": 400, "stretch": 1}, "headings": None}
    fonts["body"] |= {"has_bold": True, "has_italic": True}
    write_files(root, standing_files(Templates(), {}) | {"fonts.json": json.dumps(fonts).encode()})
    for job in steps:
        write_files(root, job.stand_ins | {"book.json": job.data})
        compiler = typst.Compiler(root / f"steps/{job.name}.typ", root=root, ignore_system_fonts=True)
        assert [warning.message for warning in compiler.compile_with_warnings(pdf_tags=False)[1]] == []

import os
import shutil
import time

import pytest

from driver import RIFLE, linux_only
from mdcforge.catalog import check
from mdcforge.support import listings

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


def settle():
    """Until the disk's clock has moved on, so that stamps are trusted."""
    time.sleep(0.04)


@pytest.fixture
def book(project):
    project.settings("""
        requires: [../core]
        foundry: {systems: [mine]}
        chapters: [{title: Towns, text: chapters/towns.md}]
    """)
    project.entries(RIFLE + "    image: .art/rifle.svg\n    maker: works\n")
    project.write("catalog/.art/rifle.svg", PICTURE)
    project.write("catalog/chapters/towns.md", "See [it](entry:rifle).")
    project.write("core/supplement.yaml", "id: core\ntitle: Core\nversion: 1\n")
    project.write("core/deep/makers.yaml", "manufacturers: {works: {name: Works}}")
    project.write("templates/foundry/systems/mine.j2", "")
    settle()
    assert "no problems" in project.run("check").stdout
    return project


def sly_edit(name, old, new):
    """The file keeps its size and its date."""

    def edit(project):
        status = (project.root / name).stat()
        project.replace(name, old, new)
        os.utime(project.root / name, ns=(status.st_atime_ns, status.st_mtime_ns))

    return edit


CHANGES = {
    "an entry": sly_edit("catalog/gear.yaml", "3D6", "3Dx"),
    "a chapter": sly_edit("catalog/chapters/towns.md", "rifle", "rafle"),
    "a required book": sly_edit("core/deep/makers.yaml", "works", "forks"),
    "a picture": lambda project: project.replace("catalog/.art/rifle.svg", "/>", "<>"),
    "a new file": lambda project: project.write("catalog/new/more.yaml", "gear: {rope: {name: Rope}}"),
    "a new chapter": lambda project: project.write("catalog/chapters/more.md", "More."),
    "a lost picture": lambda project: shutil.rmtree(project.root / "catalog/.art"),
    "a lost book": lambda project: shutil.rmtree(project.root / "core"),
    "a lost mapping": lambda project: (project.root / "templates/foundry/systems/mine.j2").unlink(),
    "lost templates": lambda project: shutil.rmtree(project.root / "templates"),
}


@pytest.mark.parametrize("has_change_times", [os.name != "nt", False], ids=["here", "as on Windows"])
@pytest.mark.parametrize("change", CHANGES)
def test_any_change_is_seen(book, monkeypatch, change, has_change_times):
    monkeypatch.setattr(listings, "_KNOWS_EVERY_CHANGE", has_change_times)
    before = book.run("check").stdout
    CHANGES[change](book)
    settle()
    after = book.run("check", status=None).stdout
    assert before != after == book.run("check", "--no-cache", status=None).stdout


def test_an_unchanged_catalog_is_not_checked_again_even_after_a_folder_has_gone(book, monkeypatch):
    (book.root / "core/deep/makers.yaml").rename(book.root / "core/makers.yaml")
    (book.root / "core/deep").rmdir()
    settle()
    said = book.run("check").stdout
    monkeypatch.setattr(check, "check_catalog", None)
    assert book.run("check").stdout == said


def test_strict_and_the_working_folder_still_count(book, monkeypatch):
    book.write("catalog/more.yaml", "ammunition: {dart: {name: Dart, damage: 1D4 M.D.}}")
    settle()
    arguments = ("check", "--catalog", book.root / "catalog")
    assert "--> catalog/more.yaml" in book.run(*arguments).stdout
    book.run(*arguments, "--strict", status=1)
    monkeypatch.chdir(book.root.parent)
    assert "--> my book/catalog/more.yaml" in book.run(*arguments).stdout


@linux_only
def test_a_link_to_a_required_book_may_be_pointed_elsewhere(book):
    (book.root / "core").rename(book.root / "first")
    (book.root / "core").symlink_to("first")
    book.write("second/supplement.yaml", "id: core\ntitle: Core\nversion: 2\n")
    settle()
    book.run("check")
    (book.root / "core").unlink()
    (book.root / "core").symlink_to("second")
    assert "works" in book.run("check", status=1).stdout


def test_a_file_that_may_still_change_unseen_has_no_stamp(tmp_path, monkeypatch):
    (tmp_path / "gear.yaml").touch()
    written = (tmp_path / "gear.yaml").stat().st_mtime_ns
    for age, is_trusted in ((10**6, False), (10**10, True)):
        monkeypatch.setattr(time, "time_ns", lambda now=written + age: now)
        seen = listings.Listings(wants_stamps=True)
        [item] = seen.items(str(tmp_path))
        assert bool(seen.stamp(item)) == seen.is_sure == is_trusted

import shutil

import pytest

from driver import files_in
from mdcforge.targets.foundry.entry_documents import Documenter

CORE = """
manufacturers:
  firm: {name: Firm, overton: {dr: 8}}
armor:
  suit: {name: Suit, maker: firm, description: "Worn with [](entry:helm).", overton: {mdc: 30}}
  helm: {name: Helm, overton: {mdc: 10}}
"""
EDITS = [
    ("core/gear.yaml", "mdc: 30", "mdc: 40"),
    ("core/gear.yaml", "Worn with", "Sold with"),
    ("core/gear.yaml", "dr: 8", "dr: 5"),
    ("core/gear.yaml", "name: Firm", "name: Works"),
    ("core/supplement.yaml", "title: Core", "title: Heart"),
    ("catalog/gear.yaml", "loadouts:", "armor:\n  heavy: {name: Heavy, extends: core/suit}\nloadouts:"),
    ("catalog/gear.yaml", "name: Heavy", "name: Stout"),
    ("catalog/supplement.yaml", "requires:", "overton: {spillage: 30}\nrequires:"),
]


@pytest.fixture
def book(project):
    project.write("core/supplement.yaml", "id: core\ntitle: Core\nversion: 1\n")
    project.write("core/gear.yaml", CORE)
    project.settings("requires: [../core]\nfoundry: {systems: [rifts-megaverse, worldbuilding]}")
    project.entries("loadouts:\n  guard: {name: Guard, wears: [core/suit]}\n")
    project.build("foundry")
    return project


def test_an_actors_copies_follow_each_edit(book):
    for edit in EDITS:
        book.replace(*edit)
        book.build("foundry")
        shutil.rmtree(book.root / "cold", ignore_errors=True)
        book.run("build", "--target", "foundry", "--no-cache", "--out", "cold")
        assert files_in(book.dist) == files_in(book.root / "cold"), edit


def test_they_are_not_made_again_for_an_edit_to_the_actor(book, monkeypatch):
    monkeypatch.setattr(Documenter, "borrowed", lambda *_: pytest.fail("an Item was made again"))
    book.replace("catalog/gear.yaml", "name: Guard", "name: Sentry")
    book.build("foundry")
    [actor] = book.dist.glob("foundry/book-json/actors-rifts-megaverse/guard.json")
    assert b"Sentry" in actor.read_bytes()
    assert b"Suit" in actor.read_bytes()

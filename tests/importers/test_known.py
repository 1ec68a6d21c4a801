from importers.outcome import entries, imported
from mdcforge.catalog import file_contents

SOURCE = "Eider Pistol\nMega-Damage: 2D8\nCost: 700 credits\n\nScoter Suit\nM.D.C.: 65\n"


def test_a_second_import_adds_nothing(project):
    imported(project, SOURCE, "source.txt", "--out", "catalog/first.yaml")
    result = imported(project, SOURCE, "source.txt", "--out", "catalog/second.yaml")
    assert "already" in result.output
    assert sorted(project.compiled()) == ["eider-pistol", "scoter-suit"]


def test_a_known_name_with_other_figures_is_a_comment_under_a_fixme(project):
    project.entries("weapons:\n  mine: {name: Eider Pistol, damage: 3D8 M.D.}\n")
    result = imported(project, SOURCE)
    assert list(entries(result)) == ["scoter-suit"]
    assert all(kept in result.stdout for kept in ("FIXME", "2D8 M.D."))


def test_an_id_that_another_entry_has_is_not_taken(project):
    project.entries("gear:\n  eider-pistol: {name: Toy Gun, cost: 5}\n")
    imported(project, SOURCE, "source.txt", "--out", "catalog/new.yaml")
    assert sorted(each["name"] for each in project.compiled().values()) == ["Eider Pistol", "Scoter Suit", "Toy Gun"]


def test_the_report_ends_with_what_to_do_next(project):
    result = imported(project, SOURCE, "source.txt", "--out", "catalog/new.yaml")
    assert "mdcforge check" in result.stderr.splitlines()[-1]


def test_the_catalog_is_not_read_again_to_check_what_is_imported(project, monkeypatch):
    project.entries("gear:\n  rope: {name: Rope, cost: 5}\n")
    project.run("check")
    read = []
    read_file = file_contents.read_file
    monkeypatch.setattr(file_contents, "read_file", lambda name, *more: read.append(name) or read_file(name, *more))
    imported(project, SOURCE)
    assert read
    assert "gear.yaml" not in read


def test_what_is_imported_is_checked_against_the_catalog_as_it_is_now(project):
    source = "name,cost,description\nHook,5,Sold with [rope](entry:rope).\n"
    project.entries("gear:\n  rope: {name: Rope, cost: 5}\n")
    assert "FIXME" not in imported(project, source, "source.csv").stdout
    project.replace("catalog/gear.yaml", "rope:", "cord:")
    assert "FIXME" in imported(project, source, "source.csv").stdout
    assert project.run("list").stdout.split() == ["cord", "gear", "Rope"]

from pathlib import Path

import pytest

from mdcforge.project.preview import site_files
from mdcforge.project.preview.state import OWN_FOLDER, first_state, rebuilt
from mdcforge.project.project import Project
from mdcforge.support.cache import Cache
from mdcforge.targets.site.target import SiteTarget


@pytest.fixture(params=["in memory", "in a file"])
def previewed(starter, monkeypatch, request):
    if request.param == "in a file":
        monkeypatch.setattr(site_files, "_MOST_BYTES_HELD", 0)
    return Project(Path("catalog"), Cache.of(Path("catalog")))


def shown(state):
    return {name: state.files[name] for name in state.files.digests() if not name.startswith(OWN_FOLDER)}


def built_afresh(project):
    project.run("build", "--target", "site", "--no-cache")
    site = project.dist / "site"
    files = [path for path in site.rglob("*") if path.is_file() and path.name != ".mdcforge"]
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in files}


def test_after_each_save_the_preview_has_what_a_fresh_build_writes(starter, previewed):
    saves = [
        lambda: None,
        lambda: starter.replace("catalog/ammunition.yaml", "A ceramic spike", "A glass spike"),
        lambda: starter.replace("catalog/ammunition.yaml", "name: Awl Rocket", "name: Zed Rocket"),
        lambda: starter.write("catalog/more.yaml", "gear:\n  cord: {name: Cord, cost: 5}\n"),
        lambda: (starter.root / "catalog/more.yaml").unlink(),
        lambda: starter.replace("catalog/images/shucker.svg", "</svg>", "<g/></svg>"),
        lambda: starter.write("catalog/chapters/strange.md", "Few have seen one.\n"),
        lambda: starter.write("templates/site/rules.html.j2", "Ask me."),
    ]
    state = first_state()
    for save in saves:
        save()
        state = rebuilt(previewed, state)
        assert not state.failed
        assert shown(state) == built_afresh(starter)


def test_a_save_makes_only_the_pages_that_it_reaches(starter, previewed, monkeypatch):
    starter.write("catalog/more.yaml", "gear:\n  cord: {name: Cord, cost: 5}\n")
    state = rebuilt(previewed, first_state())
    made = []
    page = SiteTarget.page
    monkeypatch.setattr(SiteTarget, "page", lambda *given, **more: made.append(given[1]) or page(*given, **more))
    starter.replace("catalog/more.yaml", "cost: 5", "cost: 5, description: Strong.")
    assert b"Strong." in rebuilt(previewed, state).files["gear/cord.html"]
    assert made == ["site/sheet.html.j2"]


def test_a_build_that_fails_part_way_leaves_the_last_site_whole(starter, previewed):
    good = rebuilt(previewed, first_state())
    before = shown(good)
    template = starter.write("templates/site/rules.html.j2", "{{ nothing.here }}")
    (starter.root / "catalog/images/shucker.svg").write_bytes(before["images/cover.svg"])
    failed = rebuilt(previewed, good)
    assert failed.failed
    assert shown(failed) == before
    template.unlink()
    assert shown(rebuilt(previewed, failed)) == built_afresh(starter)

"""A build with the templates of a wheel, beside one that compiles them as a checkout does."""

import jinja2
import pytest

from driver import REPOSITORY, RIFLE, files_in
from mdcforge.targets.markup import jinja
from mdcforge.targets.markup.precompiled import precompile
from mdcforge.targets.markup.sandbox import Sandbox


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("precompiled")
    precompile(REPOSITORY / "templates", made)
    return made


@pytest.fixture
def install(folder, monkeypatch):
    """Call it to run as from a wheel. It gives the names of the templates that are compiled from then on."""

    def as_from_a_wheel():
        compiled = []
        original = Sandbox.compile

        def noting(self, source, name, filename):
            compiled.append(name)
            return original(self, source, name, filename)

        jinja._compiled_by_filters.clear()
        monkeypatch.setattr(jinja, "bundled", lambda _: folder)
        monkeypatch.setattr(Sandbox, "compile", noting)
        return compiled

    return as_from_a_wheel


def test_the_same_bytes_with_nothing_compiled(starter, install):
    starter.run("build", "--no-cache", "--out", "checkout")
    compiled = install()
    starter.run("build", "--no-cache")
    assert compiled == []
    assert files_in(starter.dist) == files_in(starter.root / "checkout")


def test_an_authors_template_takes_the_place_of_ours(project, install):
    project.entries(RIFLE)
    project.write("templates/markdown/stats.md.j2", "Mine")
    compiled = install()
    project.build("markdown")
    assert compiled == ["markdown/stats.md.j2"]
    assert project.read("dist/markdown/weapons/rifle.md").endswith("Mine")


def test_an_error_in_a_bundled_template_keeps_its_line(project, install):
    project.entries(RIFLE)
    project.write(
        "templates/markdown/sheet.md.j2", '{% with level = "x" %}{% include "markdown/stats.md.j2" %}{% endwith %}'
    )
    from_a_checkout = project.build("markdown", status=1).stderr
    install()
    assert project.build("markdown", status=1).stderr == from_a_checkout
    assert "templates/markdown/stats.md.j2:16:" in from_a_checkout


def test_another_jinja_compiles_its_own(project, install, monkeypatch):
    project.entries(RIFLE)
    compiled = install()
    monkeypatch.setattr(jinja2, "__version__", "9.0")
    project.build("markdown")
    assert "markdown/sheet.md.j2" in compiled

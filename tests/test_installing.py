"""Installs outside the checkout. These need a package index, as any install does."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from driver import REPOSITORY, SAMPLES, commit_all, files_in, git

SHIPPED_FOLDERS = ("compiler", "templates", "catalog", "docs", "tools")
SHIPPED = (*SHIPPED_FOLDERS, "pyproject.toml", "README.md", ".gitignore", ".pre-commit-hooks.yaml")


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The work tree as a repository of its own."""
    folder = tmp_path_factory.mktemp("source")
    for name in SHIPPED:
        (shutil.copytree if (REPOSITORY / name).is_dir() else shutil.copy)(REPOSITORY / name, folder / name)
    commit_all(folder)
    return folder


def run(*command, status=0, **options):
    if options.get("shell"):
        [command] = command
    done = subprocess.run(command, capture_output=True, text=True, encoding="utf-8", errors="replace", **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_a_new_users_first_hour(project, repository, tmp_path, origin):
    requirement = f"git+{repository.as_uri()}"
    if origin == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path / "wheels", repository)
        [requirement] = (tmp_path / "wheels").iterdir()
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    programs = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(programs / "python", "-m", "pip", "install", "--no-compile", requirement)
    mdcforge, book = programs / "mdcforge", project.root / "book"

    advised = re.search("run `(.+)`", run(mdcforge, "init", "book"))[1]
    assert "venv" in advised
    assert "Built 76 entries" in run(advised, cwd=book, shell=True)
    assert (book / "dist/json/armor.json").read_bytes() == (REPOSITORY / "dist/json/armor.json").read_bytes()
    assert files_in(book / "dist/markdown") == files_in(REPOSITORY / "dist/markdown")
    compiled = list((tmp_path / "venv").glob("**/site-packages/mdcforge/_bundled/precompiled/*.py"))
    assert len({path.name for path in compiled}) == len(list((REPOSITORY / "templates").rglob("*.j2")))
    assert "mdcforge[pdf] @ " in run(mdcforge, "build", "--target", "pdf", cwd=book, status=1)

    broken = project.write("book/templates/markdown/sheet.md.j2", "{{ sheet.nmae }}")
    page = re.search("help: (.+) lists what each", run(mdcforge, "build", cwd=book, status=1))[1]
    assert Path(page).read_bytes() == (REPOSITORY / "docs/templates.md").read_bytes()
    broken.unlink()

    project.write("blocks.txt", (SAMPLES / "layouts.txt").read_bytes().replace(b"6 lbs", b"6 Ibs"))
    run(mdcforge, "import", "../blocks.txt", "--out", "catalog/new.yaml", cwd=book)
    assert "did you mean `6 lbs`" in run(mdcforge, "check", cwd=book, status=1)
    project.replace("book/catalog/new.yaml", "6 Ibs", "6 lbs")
    commit_all(book)
    project.replace("book/catalog/new.yaml", "mdc: 70", "mdc: 90")
    assert "overton.dr_at_full" in run(mdcforge, "diff", "HEAD", "--format", "json", cwd=book)


def test_the_hook_with_the_real_pre_commit(worked, repository, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    revision = git(repository, "rev-parse", "HEAD").strip()
    hook = f"repos: [{{repo: '{repository.as_posix()}', rev: '{revision}', hooks: [{{id: mdcforge-check}}]}}]\n"
    worked.write(".pre-commit-config.yaml", hook)
    commit_all(worked.root)
    assert "Passed" in run(sys.executable, "-m", "pre_commit", "run")
    worked.replace("catalog/gear.yaml", "3D6 M.D.", "3D6")
    assert "mega-damage" in run(sys.executable, "-m", "pre_commit", "run", "--all-files", status=1)

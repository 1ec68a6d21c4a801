"""The other programs, each set to do a project's work in its own way. Making their input is never timed."""

import os
import re
import shutil
from functools import cached_property
from pathlib import Path

from projects import Project
from sources import write_foundry_sources
from timing import Command, Task, program, run

CHROMIUM_OPTIONS = ["--disable-background-networking", "--disable-component-update", "--no-first-run"]

_SHEET = re.compile(r'<main id="main">(.*)</main>', re.DOTALL)
_ONE_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>Sheets</title>
<link rel="stylesheet" href="../assets/site.css"></head>
<body><main>{}</main></body></html>
"""


def _fvtt(action: str, pack: str, source: str | Path, out: str | Path) -> Command:
    places = ["--in", source, "--out", out]
    return [program("fvtt"), "package", action, "--yaml", "--type", "Module", "--id", "benchmark", "-n", pack, *places]


class Peers:
    def __init__(self, project: Project) -> None:
        self.project = project

    def _built(self, target: str) -> Path:
        self.project.run("build", "--target", target, "--out", "for-peers")
        return self.project.folder / "for-peers" / target

    def _packing(self, commands: list[Command]) -> Task:
        return Task(self.project.folder, commands, lambda: self.project.remove("packed"))

    @cached_property
    def packing_entries(self) -> Task:
        write_foundry_sources(self.project.folder / "sources", self.project.made)
        return self._packing([_fvtt("pack", "gear", "sources", "packed")])

    @cached_property
    def packing_documents(self) -> Task:
        packs = self._built("foundry") / "benchmark/packs"
        names = sorted(pack.name for pack in packs.iterdir())
        for name in names:
            run(_fvtt("unpack", name, packs, f"documents/{name}"), self.project.folder)
        return self._packing([_fvtt("pack", name, f"documents/{name}", "packed") for name in names])

    @cached_property
    def hugo_again(self) -> Task:
        """Over its own earlier output. It makes every page again, whatever was edited."""
        site = self.project.folder / "hugo"
        shutil.copytree(Path(__file__).with_name("hugo"), site)
        content = self._built("markdown").rename(site / "content")
        # Under its own name, Hugo would take all else for that page's attachments.
        (content / "index.md").rename(content / "_index.md")
        # It passes over a page that has a folder's name.
        for page in list(content.glob("*.md")):
            if page.with_suffix("").is_dir():
                page.rename(page.with_stem(f"{page.stem}-table"))
        (site / "static").mkdir()
        for folder in (content / "images", content / "charts"):
            if folder.exists():
                folder.rename(site / "static" / folder.name)
        command: Command = [program("hugo"), "--quiet", "--cacheDir", site / "cache"]
        run(command, site)
        pages = len(list(site.glob("public/**/*.html")))
        assert pages == len(list(content.rglob("*.md"))), f"Hugo made only {pages} pages"
        return Task(site, [command])

    @cached_property
    def cold_hugo(self) -> Task:
        return self.hugo_again._replace(before=lambda: self.project.remove("hugo/public"))

    @cached_property
    def printing(self) -> Task:
        """Every sheet, with its odds, charts and picture, run on from the last. It has no prose, index or cards."""
        site = self._built("site")
        sheets = []
        for entry in self.project.made:
            sheets += _SHEET.findall((site / entry.section / f"{entry.id}.html").read_text(encoding="utf-8"))
        assert len(sheets) == self.project.size
        page = site / "print/sheets.html"
        page.parent.mkdir()
        page.write_text(_ONE_PAGE.format("\n".join(sheets)), encoding="utf-8")
        options = [*CHROMIUM_OPTIONS, "--headless", "--user-data-dir=chromium", "--no-pdf-header-footer"]
        # The book has no tags for screen readers either.
        options.append("--disable-pdf-tagging")
        if os.geteuid() == 0:
            options.append("--no-sandbox")
        command = [program("chromium"), *options, "--print-to-pdf=sheets.pdf"]
        # Its first run makes its profile.
        run([*command, "about:blank"], self.project.folder)
        return Task(self.project.folder, [[*command, page.as_uri()]])

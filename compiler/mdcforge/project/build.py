"""A whole build: check the catalog, make each target's files, and write or compare them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct

from mdcforge.catalog.check import Checked
from mdcforge.catalog.folder import is_inside
from mdcforge.compendium.compendium import Compendium
from mdcforge.compendium.odds_left_out import odds_left_out
from mdcforge.project.project import Project
from mdcforge.support.diagnostics import Diagnostic, Finding
from mdcforge.support.errors import BadRequest
from mdcforge.targets import TARGETS
from mdcforge.targets.base import target_named
from mdcforge.targets.output.plan import Plan
from mdcforge.targets.output.writer import Targets, compare_targets, write_targets


class Built(Struct):
    entries: int
    diagnostics: list[Diagnostic]
    plans: list[Plan]


def usual_out(folder: Path) -> Path:
    if not is_inside(folder / "dist", folder):
        raise BadRequest("dist is a link that leads out of this folder", "name it with --out if it is yours")
    return folder / "dist"


def _keep_out_of(source: Path, what: str, out: Path) -> None:
    if is_inside(out, source) or any(is_inside(source, out / name) for name in TARGETS):
        raise BadRequest(f"building into {out} would write inside the {what}", "choose another folder with --out")


def _report(findings: list[Finding], stage: str, project: Project, checked: Checked, strict: bool) -> None:
    if findings:
        checked.diagnostics += checked.located(findings, project.cache, f"locating-{stage}")
        checked.valid_catalog(strict)


def _target_files(
    project: Project, checked: Checked, names: Sequence[str], strict: bool, on_target: Callable[[str], None]
) -> Targets:
    """Each target's files. What a target has to report joins the diagnostics once its files are taken."""
    compendium = Compendium(checked.catalog, project.cache)
    templates = project.templates()
    _report(odds_left_out(checked.catalog, compendium.grants), "odds", project, checked, strict)
    for name in TARGETS:
        if name in names:
            on_target(name)
            target = target_named(name, compendium, templates)
            yield name, partial(target.changed_files, project.cache)
            _report(target.findings, name, project, checked, strict)


def build(
    project: Project,
    out: Path,
    names: Sequence[str] = (),
    only_compare: bool = False,
    strict: bool = False,
    on_target: Callable[[str], None] = lambda _: None,
) -> Built:
    _keep_out_of(project.catalog, "catalog", out)
    _keep_out_of(project.templates_folder, "templates folder", out)
    checked = project.check()
    settings = checked.valid_catalog(strict).settings
    for book_id, book in checked.catalog.books.items():
        _keep_out_of(book.root, f"required catalog `{book_id}`", out)
    targets = _target_files(project, checked, names or settings.targets, strict, on_target)
    if only_compare:
        plans = compare_targets(out, targets)
    else:
        plans = write_targets(out, targets, project.cache)
    return Built(len(checked.catalog.entries), checked.diagnostics, plans)

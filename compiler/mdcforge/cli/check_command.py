from pathlib import Path
from typing import TYPE_CHECKING

import click

from mdcforge.cli import common, out_file
from mdcforge.support.invocation import typable
from mdcforge.support.words import counted

if TYPE_CHECKING:
    from mdcforge.catalog.check import Checked
    from mdcforge.edits.fixes.fixing import Fixed
    from mdcforge.project.project import Project

# Only these can have a sure fix, so a catalog with none of them is spared the search.
_WARNINGS_WITH_FIXES = ("printed-as-text", "garbled-text")


def _could_be_fixed(checked: "Checked") -> bool:
    if not any(each.severity == "error" or each.rule in _WARNINGS_WITH_FIXES for each in checked.diagnostics):
        return False
    from mdcforge.edits.fixes.fixing import can_fix

    return can_fix(checked)


def _as_text(checked: "Checked", offers_fixes: bool) -> str:
    from mdcforge.support.terminal import as_text, tally

    offer = ""
    if offers_fixes and _could_be_fixed(checked):
        offer = typable("`mdcforge check --fix` has a sure fix for some of this. Add `--diff` to see it first.\n")
    if not offers_fixes and checked.has_errors_elsewhere:
        offer = "`--fix` changes only this catalog. For the errors of a required book, run it in that book.\n"
    entries = counted(len(checked.catalog.entries), "entry", "entries")
    return f"{as_text(checked.diagnostics)}{offer}Checked {entries}: {tally(checked.diagnostics)}."


def _for_programs(checked: "Checked", form: str, result: "Fixed | None") -> str:
    from mdcforge.cli.printing.for_programs import as_github, as_json

    if form == "github":
        return as_github(checked.diagnostics)
    if form == "sarif":
        from mdcforge.cli.printing.sarif import as_sarif

        return as_sarif(checked)
    if result:
        return as_json(checked.diagnostics, result.fixes)
    return as_json(checked.diagnostics)


def _tell_of(result: "Fixed", only_shows: bool, is_for_people: bool) -> None:
    """Another program's output holds nothing but its own format, so this then goes to stderr."""
    from mdcforge.cli.printing.fixes import fix_lines, summary
    from mdcforge.edits.unified import unified_diff

    if only_shows:
        common.emit(unified_diff(result.rewrite), err=not is_for_people)
        common.say(summary(result, only_shows), err=True)
    else:
        common.say("\n".join([*fix_lines(result.fixes), summary(result, only_shows), ""]), err=not is_for_people)


def _check_for_people(project: "Project", strict: bool) -> bool:
    """Whether the catalog passes."""
    from mdcforge.project.last_report import LastReport, Report
    from mdcforge.support.diagnostics import must_fail

    last = LastReport(project)
    report = last.standing()
    if report is None:
        checked = project.check(last.listings)
        text = _as_text(checked, offers_fixes=True)
        if must_fail(checked.diagnostics, strict=False):
            click.echo(text)
            return False
        report = Report(text, has_warnings=must_fail(checked.diagnostics, strict=True))
        last.save(report)
    click.echo(report.text)
    return not (strict and report.has_warnings)


@click.command("check")
@common.catalog_option
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--format", "form", type=click.Choice(["text", "json", "github", "sarif"]), default="text")
@click.option("--fix", "fixes", is_flag=True, help="Mend each fault that has one sure answer.")
@click.option("--diff", "only_shows", is_flag=True, help="Show what --fix would change, and change nothing.")
@click.option("--release", "tag", metavar="TAG", help="Also check that users could install a release with this tag.")
@click.option(
    "--repository",
    metavar="OWNER/NAME",
    envvar="GITHUB_REPOSITORY",
    help="Where that release goes. [default: $GITHUB_REPOSITORY, else the git remote `origin`]",
)
@common.templates_option
@common.no_cache_option
@out_file.option
def command(
    catalog: Path,
    strict: bool,
    form: str,
    fixes: bool,
    only_shows: bool,
    tag: str | None,
    repository: str | None,
    templates: Path | None,
    no_cache: bool,
) -> None:
    """Report every fault in the catalog."""
    from mdcforge.project.project import Project
    from mdcforge.support.diagnostics import must_fail

    project = Project(catalog, common.cache_for(catalog, no_cache), templates)
    if form == "text" and not fixes and not only_shows and tag is None:
        if not _check_for_people(project, strict):
            raise click.exceptions.Exit(common.FAULTS)
        return

    checked = project.check()
    result = None
    if fixes or only_shows:
        from mdcforge.edits.fixes.fixing import fixed
        from mdcforge.edits.writing import write_all

        result = fixed(checked, project.cache)
        if result.fixes and not only_shows:
            write_all(result.rewrite)
            checked = project.check()
        _tell_of(result, only_shows, form == "text")

    if tag is not None:
        from mdcforge.project.release import release_findings, repository_address

        findings = release_findings(checked, tag, repository_address(repository, catalog))
        checked.diagnostics += checked.located(findings, project.cache, "locating-release")

    if form == "text":
        click.echo(_as_text(checked, result is None), err=only_shows)
    else:
        common.emit(_for_programs(checked, form, result))
    if must_fail(checked.diagnostics, strict):
        raise click.exceptions.Exit(common.FAULTS)

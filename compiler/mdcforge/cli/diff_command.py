import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mdcforge.cli import common
from mdcforge.errors import BadRequest
from mdcforge.words import quoted

if TYPE_CHECKING:
    from mdcforge.load import Checked


def _version(named: str, catalog: Path, side: str) -> "Checked | None":
    """A folder's catalog, or the one at a git revision. None if the revision has none."""
    from tempfile import TemporaryDirectory

    from mdcforge.cache import Cache
    from mdcforge.changes.revisions import export
    from mdcforge.load import check_catalog, shown_path
    from mdcforge.source.files import is_settings_file

    for folder in (Path(named), Path(named, "catalog")):
        if os.path.isdir(folder) and any(map(is_settings_file, os.listdir(folder))):
            return check_catalog(folder, Cache.of(folder))
    with TemporaryDirectory(prefix="mdcforge-") as scratch:
        if export(named, catalog, Path(scratch)):
            return check_catalog(Path(scratch), Cache.of(catalog / f"({side})"), f"{named}:{shown_path(catalog)}/")
    return None


@click.command("diff")
@click.argument("old")
@click.argument("new", required=False)
@common.catalog_option
@click.option("--format", "form", type=click.Choice(["text", "markdown", "json"]), default="text")
@click.option("--fail-on-broken-links", is_flag=True, help="Fail if an id is gone without `formerly`.")
def command(old: str, new: str | None, catalog: Path, form: str, fail_on_broken_links: bool) -> None:
    """Say what changed in play between two versions.

    OLD and NEW are catalog folders or git revisions. NEW is the working catalog if it is left out.
    """
    from mdcforge.changes.compare import compare
    from mdcforge.load import check_catalog
    from mdcforge.report import changes

    after = _version(new, catalog, "new") if new else check_catalog(catalog, common.cache_for(catalog))
    if after is None:
        raise BadRequest(f"there is no {catalog} at {quoted(new or '')}", "name the catalog's folder with --catalog")
    comparison = compare(_version(old, catalog, "old"), after)
    if form == "json":
        common.emit_json(changes.as_data(comparison))
    elif form == "markdown":
        common.emit(changes.as_markdown(comparison))
    else:
        common.say(changes.as_text(comparison))
    if fail_on_broken_links and comparison.broken_links:
        raise click.exceptions.Exit(common.FAULTS)

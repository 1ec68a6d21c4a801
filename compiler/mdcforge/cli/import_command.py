from pathlib import Path
from typing import TYPE_CHECKING

import click

from mdcforge.cli import common
from mdcforge.support import limits
from mdcforge.support.errors import BadRequest, Failure
from mdcforge.support.held_files import patiently

if TYPE_CHECKING:
    from mdcforge.importers.importing import Imported, Request
    from mdcforge.notation.terms import Scale


def _request(source: str) -> "Request":
    from mdcforge.importers.importing import Request
    from mdcforge.importers.sources import STANDARD_INPUT, File, files_in

    if source != "-" and Path(source).is_dir():
        files, others = files_in(Path(source))
        return Request(source, files, is_folder=True, skipped_files=others)
    name = source
    if source == "-":
        name = STANDARD_INPUT
    with patiently(click.open_file, source, "rb") as file:
        return Request(name, [File(name, file.read(limits.FILE_BYTES + 1))])


def _catalog_around(out: Path | None) -> Path | None:
    from mdcforge.catalog.folder import SETTINGS_FILE

    if out is None:
        return None
    return next((folder for folder in out.absolute().parents if (folder / SETTINGS_FILE).is_file()), None)


def _imported(request: "Request", catalog: Path) -> "Imported":
    from mdcforge.catalog.check import check_catalog
    from mdcforge.importers.importing import imported

    if not catalog.is_dir():
        return imported(request, None)
    cache = common.cache_for(catalog)
    return imported(request, check_catalog(catalog, cache), cache)


@click.command("import")
@click.argument("source", type=click.Path(exists=True, allow_dash=True))
@click.option("--out", type=click.Path(path_type=Path, dir_okay=False), metavar="FILE", help="Write a new file.")
@click.option(
    "--column", "columns", multiple=True, metavar="THEIRS=ours", help="Say what a column is; THEIRS= drops it."
)
@click.option("--scale", type=click.Choice(["md", "sd"], case_sensitive=False), help="For figures that give none.")
@click.option("--encoding", metavar="NAME", help="For text that is not UTF-8, such as cp1252.")
@click.option("--strict", is_flag=True, help="Fail if anything could not be read.")
@common.catalog_option
def command(
    source: str,
    out: Path | None,
    columns: tuple[str, ...],
    scale: "Scale | None",
    encoding: str | None,
    strict: bool,
    catalog: Path,
) -> None:
    """Turn stat blocks, a spreadsheet or JSON into catalog YAML.

    SOURCE is text, CSV, XLSX, ODS or JSON, a folder of such files, or - for standard input.
    """
    from mdcforge.catalog.folder import YAML_ENDINGS
    from mdcforge.importers.report import report
    from mdcforge.targets.output.new_file import write_new

    is_there = Failure(f"{out} is already there, so it is not overwritten", "name a new file")
    if out and out.exists():
        raise is_there
    around = _catalog_around(out)
    if out and around and not out.name.lower().endswith(YAML_ENDINGS):
        raise BadRequest(f"a catalog would pass over {out}", f"name it {out.with_suffix('.yaml')}")
    request = _request(source)
    request.encoding = encoding
    request.columns = list(columns)
    request.scale = scale
    result = _imported(request, around or catalog)
    if out is None:
        common.emit(result.yaml)
    elif result.yaml and not write_new(out, result.yaml.encode()):
        raise is_there
    click.echo(report(result, out, around is not None), err=True)
    if strict and any(fixme.severity != "note" for fixme in result.fixmes):
        raise click.exceptions.Exit(common.FAULTS)

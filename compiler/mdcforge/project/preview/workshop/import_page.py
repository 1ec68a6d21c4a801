"""The Import page: reading a source as `import` does, and saving it as a new file of the catalog."""

import os
from pathlib import Path, PurePath

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from mdcforge.catalog.check import check_catalog
from mdcforge.catalog.folder import YAML_ENDINGS, is_leftover, is_optional, is_settings_file
from mdcforge.importers import importing
from mdcforge.importers.labels import field_keys
from mdcforge.importers.sources import File, refuse_if_huge
from mdcforge.notation.terms import Scale
from mdcforge.project.preview.answers import as_json, body_of
from mdcforge.project.preview.collecting import uncollected
from mdcforge.project.preview.site import Site
from mdcforge.project.preview.workshop.import_view import MOST_SHOWN, View, view_of, view_of_failure
from mdcforge.project.preview.workshop.imported_entries import entries_of
from mdcforge.project.preview.workshop.names import FORBIDDEN, LONGEST_NAME, is_a_device, names_in, plain_name
from mdcforge.project.preview.workshop.place import ForProject, done_on_disk, project_for
from mdcforge.project.project import Project
from mdcforge.support import limits
from mdcforge.support.cache import key_of
from mdcforge.support.errors import BadRequest, Failure
from mdcforge.support.file_names import as_on_any_disk, composed
from mdcforge.support.words import quoted, visible
from mdcforge.targets.output.new_file import write_new

_PASTED = "the pasted text"
_USUAL_STEM = "imported"
# Files come as base64, which is a third longer.
_REQUEST_BYTES = 2 * limits.FILE_BYTES


class _Column(Struct):
    header: str
    meaning: str


class _Source(ForProject):
    files: list[File]
    """Pasted text is one with no name."""
    scale: Scale | None = None
    encoding: str | None = None
    columns: tuple[_Column, ...] = ()
    file_name: str = ""
    version: str = ""
    """That of the `View` which the author chose to save."""


def _request(source: _Source) -> importing.Request:
    refuse_if_huge(sum(len(file.data) for file in source.files), "this", limits.FILE_BYTES)
    if not source.files or not all(column.header.strip() for column in source.columns):
        raise BadRequest("paste some text or choose a file, and give each column its header")
    if any("=" in column.meaning for column in source.columns) or "\0" in (source.encoding or ""):
        raise BadRequest("that is no field that a column can fill")
    files = sorted(
        (File(visible(file.name) or _PASTED, file.data) for file in source.files), key=lambda each: each.name
    )
    request = importing.Request(files[0].name, files, encoding=source.encoding, scale=source.scale)
    request.columns = [f"{column.header}={column.meaning}" for column in source.columns]
    if len(files) > 1:
        request.name = "these files"
        request.is_folder = True
    return request


def _version(imported: importing.Imported) -> str:
    return key_of(imported.yaml).hex()


def _file_name(typed: str) -> str:
    name = composed(typed).strip()
    if not name.lower().endswith(YAML_ENDINGS):
        name = f"{name.rstrip('. ')}.yaml"
    stem = name.rpartition(".")[0]
    if not stem:
        raise BadRequest("give the file a name")
    if FORBIDDEN.search(name) or visible(name) != name:
        raise BadRequest("a file's name cannot hold any of \\ / : * ? \" < > |", "leave those out")
    if len(stem) > LONGEST_NAME:
        raise BadRequest(f"that name is past {LONGEST_NAME} letters", "shorten it")
    if is_a_device(name):
        raise BadRequest(f"Windows keeps the name {quoted(stem)} for itself", "choose another")
    if is_settings_file(name):
        raise BadRequest("that is the name of the settings", "choose another")
    if is_optional(name) or is_leftover(name) or is_leftover(stem):
        raise BadRequest(f"a catalog takes {quoted(name)} for a hidden file or a backup", "choose another name")
    return name


def _free_name(source: _Source, catalog: Path) -> str:
    stem = _USUAL_STEM
    if len(source.files) == 1:
        stem = plain_name(PurePath(source.files[0].name).stem[: LONGEST_NAME - 10], _USUAL_STEM)
    try:
        name = _file_name(f"{stem}.yaml")
    except BadRequest:
        stem = _USUAL_STEM
        name = f"{stem}.yaml"
    taken = names_in(catalog)
    number = 1
    while as_on_any_disk(name) in taken:
        number += 1
        name = f"{stem}-{number}.yaml"
    return name


def _what_was_saved(imported: importing.Imported, name: str) -> dict[str, object]:
    entries, _ = entries_of(imported)
    published = [entry for entry in entries if entry.id and not entry.is_withheld]
    links = [{"name": each.name or each.id, "page": f"/{each.section}/{each.id}.html"} for each in published]
    fixmes = [
        {"name": entry.name or entry.id, "line": row.line, "message": visible(row.fixme.message)}
        for entry in entries
        for row in entry.flagged
    ]
    counts = {"link_count": len(links), "fixme_count": len(fixmes)}
    return {"file_name": name, "links": links[:MOST_SHOWN], "fixmes": fixmes[:MOST_SHOWN], **counts}


class ImportPage:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._latest: tuple[bytes, importing.Imported] | None = None

    def _imported(self, request: importing.Request, project: Project) -> importing.Imported:
        """The latest result is kept, so that saving it does not take as long again."""
        with uncollected():
            existing = check_catalog(project.catalog, project.cache)
            key = key_of(request, existing.sources.files, os.fsencode(project.catalog), self._site.saves_seen)
            if self._latest is None or self._latest[0] != key:
                self._latest = key, importing.imported(request, existing, project.cache)
            return self._latest[1]

    def _view(self, source: _Source) -> View:
        request = _request(source)
        with self._site.turn:
            project = project_for(source, self._site)
            try:
                imported = self._imported(request, project)
            except Failure as failure:
                return view_of_failure(request, failure)
            view = view_of(request, imported)
        if imported.yaml:
            view.version = _version(imported)
            view.file_name = _free_name(source, project.catalog)
        return view

    def _saved(self, source: _Source) -> object:
        name = _file_name(source.file_name)
        is_there = BadRequest(
            f"the catalog already has {quoted(name)}, and it is never overwritten", "choose a new name"
        )
        with self._site.turn:
            project = project_for(source, self._site)
            if as_on_any_disk(name) in names_in(project.catalog):
                raise is_there
            imported = self._imported(_request(source), project)
            if not imported.yaml or _version(imported) != source.version:
                raise Failure("the catalog has changed since this was read", "look the entries over, and save again")
            if not write_new(project.catalog / name, imported.yaml.encode()):
                raise is_there
            # Not left to the watcher, since the answer links to the new pages.
            self._site.rebuild()
            return _what_was_saved(imported, name) | {"has_errors": self._site.state.failed}

    async def choices(self, request: Request) -> Response:
        return as_json({"fields": field_keys(), "most_bytes": limits.FILE_BYTES})

    async def read(self, request: Request) -> Response:
        source = await body_of(request, _Source, _REQUEST_BYTES)
        return await done_on_disk(lambda: self._view(source))

    async def save(self, request: Request) -> Response:
        source = await body_of(request, _Source, _REQUEST_BYTES)
        return await done_on_disk(lambda: self._saved(source))

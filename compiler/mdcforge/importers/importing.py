"""Stat blocks, sheets and JSON as catalog YAML, with a list of what needs the author's eye."""

from msgspec import Struct

from mdcforge.catalog.check import Checked
from mdcforge.importers import nouns
from mdcforge.importers.clippings import Clipping, Cuttings, Fixme, Line
from mdcforge.importers.known import Known
from mdcforge.importers.placing import Placing
from mdcforge.importers.reading.batches import Unread, read_all
from mdcforge.importers.reading.stray import has_figures
from mdcforge.importers.restoring import restored_drafts
from mdcforge.importers.sources import File, Reader
from mdcforge.importers.tables.choices import Choices
from mdcforge.importers.text.titles import is_a_heading
from mdcforge.importers.verifying import mark_what_check_finds
from mdcforge.importers.yaml_writer import as_yaml, comment, fixme_comment
from mdcforge.notation.terms import Scale
from mdcforge.support.cache import Cache
from mdcforge.support.errors import Failure
from mdcforge.support.words import counted, listing, quoted

_NAMES_IN_A_NOTE = 5


class Request(Struct):
    name: str
    files: list[File]
    is_folder: bool = False
    skipped_files: list[str] = []
    encoding: str | None = None
    columns: list[str] = []
    """As `--column` gives them."""
    scale: Scale | None = None


class Imported(Struct):
    yaml: str
    """Empty if there is nothing new."""
    entries: int
    fixmes: list[Fixme]
    columns: list[tuple[str, str, str]]
    already_there: int


def _some_of(texts: list[str]) -> str:
    shown = [quoted(text) for text in list(dict.fromkeys(texts))[:_NAMES_IN_A_NOTE]]
    if len(set(texts)) > _NAMES_IN_A_NOTE:
        shown.append("more")
    return listing(shown)


def _note(message: str, help: str, line: Line) -> Fixme:
    return Fixme(message, help, line, severity="note")


class _LeftOver:
    """Text that is no entry. It is kept as a comment."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.fixmes: list[Fixme] = []
        self._plain: list[Clipping] = []

    def add(self, clipping: Clipping, text: str) -> None:
        kind = nouns.kind_called(clipping.name)
        is_named_as_gear = kind is not None and kind.section not in (nouns.NOT_GEAR, nouns.GEAR.section)
        is_an_item = is_named_as_gear and not is_a_heading(clipping.name) and not clipping.is_record
        if is_an_item or clipping.fixmes or (has_figures(text) and not clipping.is_record):
            message = f"{quoted(clipping.name or text)} has no stats that could be read, so it is kept as a comment"
            fixme = Fixme(message, "if it is gear, write its entry; if not, it can go", clipping.line)
            self.fixmes.append(fixme)
            self.lines += fixme_comment(fixme)
        elif not (clipping.is_only_a_title and nouns.is_only_a_kind(clipping.name)):
            self._plain.append(clipping)
        self.lines += comment(text)

    def finish(self, set_aside: list[Line]) -> None:
        if self._plain:
            titles = _some_of([each.name or each.as_text() for each in self._plain])
            message = f"what is no gear is kept as a comment at the top: {titles}"
            self.fixmes.append(_note(message, "if any of it is gear, add its stats", self._plain[0].line))
        if set_aside:
            texts = [line.text.strip() for line in set_aside]
            message = f"page numbers, running headers and totals are set aside: {_some_of(texts)}"
            self.fixmes.append(_note(message, "they are listed in a comment at the top", set_aside[0]))
            self.lines += comment(
                "\n".join(f"Set aside from line {line.number}: {line.text.strip()}" for line in set_aside)
            )


def _read(request: Request) -> tuple[Reader, Cuttings]:
    reader = Reader(request.encoding, Choices(request.columns))
    for file in request.files:
        if request.is_folder:
            reader.read_one_of_many(file)
        else:
            reader.read(file)
    return reader, reader.cuttings()


def _notes(request: Request, reader: Reader, placing: Placing) -> list[Fixme]:
    notes = []
    whole = Line(1, "", request.name)
    if request.skipped_files:
        notes.append(_note(f"these files were not read: {_some_of(request.skipped_files)}", "nothing to do", whole))
    if reader.other_documents:
        message = f"left out: {counted(reader.other_documents, 'document')} of Foundry's that are not Items"
        notes.append(_note(message, "nothing to do", whole))
    if placing.already_there:
        ids = [key for _, key in placing.already_there]
        message = f"the catalog already has {counted(len(ids), 'entry', 'entries')} of these: {_some_of(ids)}"
        notes.append(_note(message, "they are left out, since their figures agree", placing.already_there[0][0].line))
    if placing.repeated:
        message = (
            f"these are in the source twice, and are written once: {_some_of([each.name for each in placing.repeated])}"
        )
        notes.append(_note(message, "nothing to do", placing.repeated[0].line))
    return notes


def _nothing_found(request: Request, reader: Reader) -> Failure:
    help = "a stat block needs a line such as `Damage: 2D6 M.D.` or `Cost: 900`, and a sheet needs such headers"
    if reader.fixmes:
        help = f"{reader.fixmes[0].line.file}: {reader.fixmes[0].message}"
    return Failure(f"found no gear in {request.name}", help)


def imported(request: Request, existing: Checked | None, cache: Cache | None = None) -> Imported:
    """`existing` is the catalog that the entries are to join, if there is one, and `cache` is that catalog's."""
    reader, cuttings = _read(request)
    known = Known(existing)
    drafts = restored_drafts(reader.own_documents, known.entries, request.name)
    left_over = _LeftOver()
    for read in read_all(cuttings.clippings, request.scale):
        if isinstance(read, Unread):
            left_over.add(read.clipping, read.text)
        else:
            drafts.append(read)
    if not drafts:
        raise _nothing_found(request, reader)
    left_over.finish(cuttings.set_aside)

    placing = Placing(known)
    placing.place(drafts)
    written = [*placing.drafts, *placing.makers]
    fixmes = [*reader.fixmes, *left_over.fixmes, *_notes(request, reader, placing)]
    for finding in mark_what_check_finds(written, existing, cache or Cache()):
        fixmes.append(Fixme(finding.message, finding.help, Line(1, "", request.name)))
    for draft in written:
        fixmes += draft.all_fixmes()
    yaml = ""
    if written or any(fixme.severity != "note" for fixme in left_over.fixmes):
        yaml = as_yaml(written, left_over.lines)
    entries = sum(not draft.is_withheld for draft in placing.drafts)
    return Imported(yaml, entries, fixmes, cuttings.columns, len(placing.already_there))

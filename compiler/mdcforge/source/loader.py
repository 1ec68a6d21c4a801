"""A YAML file's bytes to plain data, and a data path back to its line and column."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

from _ruamel_yaml import CParser
from msgspec import Struct
from msgspec.structs import replace
from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.events import ScalarEvent
from ruamel.yaml.reader import Reader, ReaderError

from mdcforge.diagnostics import Finding, Place, Span
from mdcforge.model.shape import spellings
from mdcforge.source import syntax
from mdcforge.source.builder import LINE_BREAK, Builder, Marks, Text, Unreadable
from mdcforge.words import fold

_MOST_MENDS = 50
_SECOND_OPINION_BYTES = 200_000
_MENDING_BYTES = 4_000_000


class Loaded(Struct):
    documents: list[Any]
    findings: list[Finding]
    text: Text
    marks: Marks | None = None
    is_whole: bool = True


def _parse(name: str, text: Text, keep_marks: bool) -> Builder:
    builder = Builder(name, text, keep_marks)
    try:
        builder.build(iter(CParser(text.characters).get_event, None))
    except MarkedYAMLError as error:
        # The C parser refuses a little valid YAML. The pure one is right, but far slower.
        refuses_valid_yaml = "unexpected ':'" in error.problem or "Unicode" in error.problem
        if len(text.characters) > _SECOND_OPINION_BYTES and not refuses_valid_yaml:
            raise
        if syntax.describe(error, text).mendable:
            raise
        builder = Builder(name, text, keep_marks)
        try:
            builder.build(YAML(typ="safe", pure=True).parse(text.characters))
        except (AssertionError, ValueError, OverflowError):
            raise error from None
    return builder


def _undecodable(name: str, data: bytes, position: int, encoding: str) -> Finding:
    before = LINE_BREAK.split(data[:position].decode(encoding, "replace"))
    span = Text(data.decode(encoding, "replace")).span(len(before) - 1, len(before[-1]))
    help = "save the file as UTF-8: in Notepad, choose File > Save As and set Encoding to UTF-8"
    return Finding("encoding", "this file is not UTF-8 text", help, Place(name, span=span))


def _control_character(name: str, text: Text) -> Finding:
    found = Reader.NON_PRINTABLE.search(text.characters)
    before = LINE_BREAK.split(text.characters[: found.start() if found else 0])
    message = f"this file holds the control character U+{ord(found[0]) if found else 0:04X}"
    help = "delete it, or save the file as UTF-8: in Notepad, choose File > Save As and set Encoding to UTF-8"
    return Finding("encoding", message, help, Place(name, span=text.span(len(before) - 1, len(before[-1]))))


def _mended(text: Text, span: Span) -> Text:
    lines = list(text.lines)
    line = lines[span.line - 1]
    lines[span.line - 1] = line[: span.column - 1] + syntax.STAND_IN + line[span.column :]
    return Text("\n".join(lines))


def load(name: str, data: bytes, keep_marks: bool = False) -> Loaded:
    try:
        # The YAML library tells the encoding from the byte-order mark.
        original = text = Text(data.decode(str(Reader(BytesIO(data)).encoding)).removeprefix("\ufeff"))
    except UnicodeDecodeError as error:
        return Loaded([], [_undecodable(name, data, error.start, error.encoding)], Text(""), is_whole=False)
    except ReaderError as error:
        if error.encoding != "unicode":
            return Loaded([], [_undecodable(name, data, error.position, error.encoding)], Text(""), is_whole=False)
        return Loaded([], [_control_character(name, Text(data.decode("latin-1")))], Text(""), is_whole=False)

    findings: dict[int, Finding] = {}
    for _ in range(min(_MOST_MENDS, 1 + _MENDING_BYTES // (len(data) + 1))):
        try:
            builder = _parse(name, text, keep_marks)
        except Unreadable as fault:
            rule, message, help, span = fault.args
            findings.setdefault(span.line, Finding(rule, message, help, Place(name, span=span)))
        except MarkedYAMLError as error:
            described = syntax.describe(error, text)
            span = replace(described.span, source_line=original.span(described.span.line - 1, 0).source_line)
            findings.setdefault(
                span.line, Finding("yaml-syntax", described.message, described.help, Place(name, span=span))
            )
            if described.mendable:
                text = _mended(text, span)
                continue
        except YAMLError:
            findings[0] = _control_character(name, text)
        else:
            return Loaded(builder.documents, [*findings.values(), *builder.findings], original, builder.marks)
        break
    return Loaded([], list(findings.values()), original, is_whole=False)


def _written_key(container: Any, step: str | int) -> str | int | None:
    if isinstance(container, list):
        return step if isinstance(step, int) and step < len(container) else None
    if not isinstance(container, dict) or not isinstance(step, str):
        return None
    if step in container:
        return step
    wanted = {fold(spelling) for spelling in spellings(step)}
    return next((key for key in container if fold(key) in wanted), None)


def _span_at(loaded: Loaded, place: Place) -> Span:
    """The span of the value at a path, or of the nearest key above it."""
    container: Any = loaded.documents
    event = None
    for depth, step in enumerate(place.path, 1):
        key = _written_key(container, step)
        if key is None or loaded.marks is None:
            break
        key_event, value_event = loaded.marks[id(container)][key]
        container = container[key]
        is_scalar = type(value_event) is ScalarEvent and container is not None
        event = value_event if is_scalar and not (place.on_key and depth == len(place.path)) else key_event
    return loaded.text.span_of(event) if event else loaded.text.span(0, 0)


def locate(name: str, data: bytes, places: Sequence[Place]) -> list[Span]:
    loaded = load(name, data, keep_marks=True)
    return [_span_at(loaded, place) for place in places]

"""Plain data from YAML events. Every scalar stays text, so that `-0` and `1.10` survive."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from ruamel.yaml.events import (
    AliasEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
)

from mdcforge import limits
from mdcforge.diagnostics import DataPath, Finding, Place, Span
from mdcforge.words import fold, quoted, visible

Event = Any
Marks = dict[int, dict[str | int, tuple[Event, Event]]]
"""For the `id` of each mapping and list, the events of each key and its value."""

LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")

_NULLS = frozenset(("", "~", "null"))
_TEXT_FIELDS = ("name", "title", "description", "source")
_CUT_SHORT = re.compile(r"[ \t]+(#\S.*|# [0-9]+\W*$)")
_NEEDS_CARE = re.compile(r"#(?<=[^\s#][ \t]#)(?:\S| [0-9])")
FALSE_SPACES = "\xa0\u2002\u2003\u2007\u2009\u202f\u3000"
_LONGEST_SOURCE_LINE = 2_000


class Unreadable(Exception):
    """The rest of the file cannot be read."""

    def __init__(self, rule: str, message: str, help: str, span: Span) -> None:
        super().__init__(rule, message, help, span)


class Text:
    """A file's characters, for quoting its lines."""

    def __init__(self, characters: str) -> None:
        self.characters = characters

    @cached_property
    def lines(self) -> list[str]:
        return LINE_BREAK.split(self.characters)

    def line(self, index: int) -> str:
        return self.lines[index] if index < len(self.lines) else ""

    def span(self, line: int, column: int, length: int = 1) -> Span:
        """From a line and column that count from 0."""
        if line >= len(self.lines) - 1 and not self.line(line) and line:
            line = min(line, len(self.lines)) - 1
            column = len(self.line(line))
        return Span(line + 1, column + 1, max(1, length), self.line(line)[:_LONGEST_SOURCE_LINE])

    def span_of(self, event: Event) -> Span:
        start, end = event.start_mark, event.end_mark
        stop = end.column if end.line == start.line else len(self.line(start.line))
        return self.span(start.line, start.column, stop - start.column)

    def after(self, event: Event) -> str:
        return self.line(event.end_mark.line)[event.end_mark.column : event.end_mark.column + 200]


class Builder:
    def __init__(self, file: str, text: Text, keep_marks: bool = False) -> None:
        self.file = file
        self.text = text
        self.documents: list[Any] = []
        self.findings: list[Finding] = []
        self.marks: Marks | None = {} if keep_marks else None
        self._open: list[tuple[Any, str | None, Event, Event, int]] = []
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._repeated = 0
        self._set_aside: list[Any] = []

    def build(self, events: Iterable[Event]) -> None:
        characters, marks, enclosing = self.text.characters, self.marks, self._open
        careful = "\\" in characters or bool(_NEEDS_CARE.search(characters))
        container: Any = self.documents
        in_mapping = False
        key: str | None = None
        key_event: Event = None
        for event in events:
            kind = type(event)
            if kind is ScalarEvent:
                value = event.value
                if in_mapping and key is None:
                    key, key_event = value, event
                    if careful or event.anchor or not value.isascii():
                        key = self._key(event)
                    continue
                if careful or value in _NULLS or event.anchor or event.ctag:
                    if not value and in_mapping and self._is_split(container, key_event):
                        key = None
                        continue
                    value = self._scalar(event, container, key, key_event)
            elif kind is MappingStartEvent or kind is SequenceStartEvent:
                if len(enclosing) > limits.NESTING or event.ctag or (in_mapping and key is None):
                    self._check_opening(event, is_key=in_mapping and key is None)
                enclosing.append((container, key, key_event, event, self._repeated))
                in_mapping, key = kind is MappingStartEvent, None
                container = {} if in_mapping else []
                continue
            elif kind is MappingEndEvent or kind is SequenceEndEvent:
                value, end = container, event
                if in_mapping and "<<" in value:
                    self._merge(value, event)
                container, key, key_event, event, repeated = enclosing.pop()
                in_mapping = key is not None
                if event.anchor:
                    size = end.end_mark.index - event.start_mark.index + self._repeated - repeated
                    self._anchors[event.anchor] = value, size
            elif kind is AliasEvent:
                value = self._alias(event)
                if in_mapping and key is None:
                    if not isinstance(value, str):
                        self._check_opening(event, is_key=True)
                    key, key_event = value, event
                    continue
            else:
                continue

            if marks is not None:
                position = len(container) if key is None else key
                marks.setdefault(id(container), {}).setdefault(position, (key_event if in_mapping else event, event))
            if not in_mapping:
                container.append(value)
            elif key in container:
                self._duplicate(container, key or "", key_event, value)
            else:
                container[key] = value
            key = None

    def _path(self, container: Any, key: str | None) -> DataPath:
        steps = [(outer, outer_key) for outer, outer_key, *_ in self._open] + [(container, key)]
        return tuple(len(holder) if name is None else name for holder, name in steps)

    def _unreadable(self, rule: str, message: str, help: str, event: Event) -> Unreadable:
        return Unreadable(rule, message, help, self.text.span_of(event))

    def _check_tag(self, event: Event) -> None:
        if event.tag and not re.fullmatch(r"tag:yaml.org,2002:(?:str|int|float|bool|null|map|seq)", event.tag):
            message = f"YAML takes {quoted(visible(event.tag))} for a tag, and catalogs have none"
            raise self._unreadable("yaml-syntax", message, "put text that starts with `!` in quotes", event)

    def _check_opening(self, event: Event, is_key: bool) -> None:
        if is_key:
            help = "put text that starts with a bracket or a brace in quotes"
            raise self._unreadable("yaml-syntax", "a key must be plain text", help, event)
        if len(self._open) > limits.NESTING:
            message = f"the nesting here is past the limit of {limits.NESTING} levels"
            raise self._unreadable("limit", message, "look for brackets that are never closed", event)
        self._check_tag(event)

    def _key(self, event: Event) -> str:
        key = visible(event.value)
        if key and key[0] in FALSE_SPACES and not event.style:
            message = "this line is indented with no-break spaces, as text copied from a web page often is"
            raise self._unreadable("yaml-syntax", message, "delete the indentation and type it again", event)
        if event.anchor:
            self._anchors[event.anchor] = key, len(key)
        return key

    def _scalar(self, event: Event, container: Any, key: str | None, key_event: Event) -> str | None:
        self._check_tag(event)
        text: str = event.value
        if event.style == '"':
            # JSON writes an emoji as two escapes, which YAML leaves as two halves.
            text = visible(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\r\n", "\n"))
        elif not event.style and key is not None:
            self._check_comment(event if text else key_event, container, key, text)
        value = None if not text or (text in _NULLS and not event.style) else text
        if event.anchor:
            self._anchors[event.anchor] = value, len(text)
        return value

    def _check_comment(self, event: Event, container: Any, key: str, text: str) -> None:
        comment = _CUT_SHORT.match(self.text.after(event).removeprefix("" if text else ":"))
        if comment and (fold(key) in _TEXT_FIELDS or (comment[1][1].isdigit() and not text[-1:].isdigit())):
            whole = f"{text} {comment[1]}".strip()
            place = Place(self.file, self._path(container, key), span=self.text.span_of(event))
            message = f"YAML takes {quoted(comment[1])} for a comment, so it is left out of `{key}`"
            help = f'put the text in quotes: "{whole[-80:]}"; or start a real comment with `# `'
            self.findings.append(Finding("comment-in-value", message, help, place))

    def _is_split(self, container: dict[str, Any], key_event: Event) -> bool:
        """Report `{cost: 35,000}`, in which `000` is a key with no colon, and join the halves again."""
        if not self._open[-1][3].flow_style or self.text.after(key_event).lstrip().startswith(":"):
            return False
        stray = visible(str(getattr(key_event, "value", "")))
        message = f"{quoted(stray)} has no value"
        help = "write `key: value`, with a space after the colon"
        if container and isinstance(earlier := container[last := next(reversed(container))], str):
            container[last] = whole = f"{earlier},{'' if stray[:1].isdigit() else ' '}{stray}"[: limits.VALUE_LENGTH]
            message = f"inside braces a comma ends the value, so {quoted(whole)} is split in two"
            help = f'put it in quotes: {last}: "{whole[:80]}"'
        self.findings.append(Finding("split-value", message, help, Place(self.file, span=self.text.span_of(key_event))))
        return True

    def _alias(self, event: Event) -> Any:
        if event.anchor not in self._anchors:
            message = f"{quoted('*' + event.anchor)} is an alias, but no finished `&` anchor above has that name"
            help = "define the anchor earlier in this file, or put text that starts with `*` in quotes"
            raise self._unreadable("yaml-syntax", message, help, event)
        value, size = self._anchors[event.anchor]
        self._repeated += size
        if self._repeated > limits.ALIAS_CHARACTERS:
            message = f"aliases in this file repeat more than the limit of {limits.ALIAS_CHARACTERS:,} characters"
            raise self._unreadable("limit", message, "use `extends` for what entries share", event)
        return value

    def _merge(self, mapping: dict[str, Any], event: Event) -> None:
        merged = mapping.pop("<<")
        self._set_aside.append(merged)
        for source in merged if isinstance(merged, list) else [merged]:
            if not isinstance(source, dict):
                help = "write `<<: *anchor`, where the anchor is on a block of fields"
                raise self._unreadable("yaml-syntax", "`<<` can only merge blocks of fields", help, self._open[-1][3])
            given = {fold(key) for key in mapping}
            for key, value in source.items():
                if fold(key) not in given:
                    mapping[key] = value
                    if self.marks is not None:
                        self.marks[id(mapping)][key] = self.marks[id(source)][key]

    def _duplicate(self, container: dict[str, Any], key: str, key_event: Event, value: Any) -> None:
        path = self._path(container, key)
        if len(path) == 2 and isinstance(value, dict) and isinstance(container[key], dict):
            # The entries of a repeated section still count, so that links to them raise no further error.
            container[key].update({k: v for k, v in value.items() if k not in container[key]})
            if self.marks is not None:
                self.marks[id(container[key])] = self.marks.get(id(value), {}) | self.marks.get(id(container[key]), {})
        # Marks are filed by `id`, which a freed mapping would hand on to another.
        self._set_aside.append(value)
        place, first = (Place(self.file, span=self.text.span_of(key_event)), Place(self.file, path, on_key=True))
        help = "remove one of them, or rename it"
        self.findings.append(Finding("duplicate-key", f"{quoted(key)} is given twice", help, place, first))

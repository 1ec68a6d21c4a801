"""Telling an author which of their Typst templates is at fault."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from msgspec import DecodeError

from mdcforge.support.bundled import manual_page
from mdcforge.targets.pdf.press.folder import FOLDER, users_files

if TYPE_CHECKING:
    from mdcforge.targets.markup.templates import Templates

_WORD = re.compile(r"[\w-]+")
_DEFINED = re.compile(r"#let ([\w-]+)")
_REFUSAL = "assertion failed: "
"""It starts the message with which a template refuses a setting."""


class Line(NamedTuple):
    file: str
    number: int


class TemplateFault(Exception):
    """What Typst says. The first of `lines` is where it stopped, and the rest are the calls that led there."""

    def __init__(self, lines: list[Line], message: str, diagnostic: str) -> None:
        super().__init__(lines, message, diagnostic)
        self.lines = lines
        self.message = message
        self.diagnostic = diagnostic


def _advice() -> str:
    page = manual_page("templates")
    return f"{page} says what a Typst template is given; delete the file to go back to the bundled one"


def _blame(templates: "Templates", users: list[str], line: Line, message: str) -> Exception:
    others = [name for name in users if name != line.file]
    help = _advice()
    if others:
        help = f"the cause may instead be your {' or '.join(others)}. {help}"
    return templates.fault(line.file, line.number, message, help)


def _likeliest_cause(source: str, users: list[str], templates: "Templates") -> Line:
    """The user's file that a line of Typst imports, or else their definition of the first thing that it names."""
    definitions = {}
    for name in users:
        if f'{name.rpartition("/")[2]}"' in source:
            return Line(name, 1)
        for number, text in enumerate(templates.text(name).splitlines(), 1):
            defined = _DEFINED.match(text)
            if defined:
                definitions[defined[1]] = Line(name, number)
    for word in _WORD.findall(source):
        if word in definitions:
            return definitions[word]
    return Line(users[0], 1)


def located(fault: TemplateFault, templates: "Templates") -> Exception:
    """Typst may stop in a bundled file, which the author cannot mend, because of what one of theirs gave it."""
    users = users_files(templates)
    message = fault.message.removeprefix(_REFUSAL)
    lines = [Line(f"{FOLDER}/{file}", number) for file, number in fault.lines]
    for file, number in lines:
        if file in users or not users:
            return templates.fault(file, number, message, _advice())
    file, number = lines[0]
    source = templates.text(file).splitlines()[number - 1].strip()
    if not fault.message.startswith(_REFUSAL):
        message += f", where the bundled {file} says `{source}`"
    return _blame(templates, users, _likeliest_cause(source, users, templates), message)


@contextmanager
def blaming_users_files(templates: "Templates") -> Iterator[None]:
    """A template that Typst accepts may still leave out a page, a bookmark or a report that joining the parts needs."""
    try:
        yield
    except (LookupError, ValueError, StopIteration, RuntimeError, DecodeError) as error:
        users = users_files(templates)
        if not users:
            raise
        message = "with this template, the book or cards lack a page, a bookmark or a slot that mdcforge needs"
        raise _blame(templates, users, Line(users[0], 1), message) from error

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
_DEFINED = re.compile(r"^#let ([\w-]+)", re.MULTILINE)
_REFUSAL = "assertion failed: "
"""It starts the message with which a bundled file refuses a setting."""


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


def _blame(templates: "Templates", suspects: list[str], message: str) -> Exception:
    first, *others = suspects
    help = _advice()
    if others:
        help = f"the cause may instead be your {' or '.join(others)}. {help}"
    return templates.fault(first, 1, message, help)


def _is_used_in(source: str, name: str, templates: "Templates") -> bool:
    """Whether a line of Typst imports this file, or names something that it defines."""
    is_imported = f'{name.rpartition("/")[2]}"' in source
    return is_imported or not set(_WORD.findall(source)).isdisjoint(_DEFINED.findall(templates.text(name)))


def located(fault: TemplateFault, templates: "Templates") -> Exception:
    """Typst may stop in a bundled file, which the author cannot mend, because of what one of theirs gave it."""
    users = users_files(templates)
    lines = [Line(f"{FOLDER}/{file}", number) for file, number in fault.lines]
    for file, number in lines:
        if file in users or not users:
            return templates.fault(file, number, fault.message, _advice())
    file, number = lines[0]
    source = templates.text(file).splitlines()[number - 1].strip()
    suspects = sorted(users, key=lambda name: not _is_used_in(source, name, templates))
    if fault.message.startswith(_REFUSAL):
        return _blame(templates, suspects, fault.message.removeprefix(_REFUSAL))
    return _blame(templates, suspects, f"{fault.message}, where the bundled {file} says `{source}`")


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
        raise _blame(templates, users, message) from error

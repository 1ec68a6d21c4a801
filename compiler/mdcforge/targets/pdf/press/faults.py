"""Telling an author which of their Typst templates is at fault."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from msgspec import DecodeError

from mdcforge.support.bundled import manual_page
from mdcforge.targets.pdf.press.folder import FOLDER

if TYPE_CHECKING:
    from mdcforge.targets.markup.templates import Templates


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


def _users_files(templates: "Templates") -> list[str]:
    return [name for name in templates.under(FOLDER) if name in templates.users_names and name.endswith(".typ")]


def _advice() -> str:
    page = manual_page("templates")
    return f"{page} says what a Typst template is given; delete the file to go back to the bundled one"


def _blame(templates: "Templates", suspects: list[str], message: str) -> Exception:
    first, *others = suspects
    help = _advice()
    if others:
        help = f"the cause may instead be your {' or '.join(others)}. {help}"
    return templates.fault(first, 1, message, help)


def located(fault: TemplateFault, templates: "Templates") -> Exception:
    """Typst may stop in a bundled file, which the author cannot mend, because of what one of theirs gave it."""
    users = _users_files(templates)
    lines = [Line(f"{FOLDER}/{file}", number) for file, number in fault.lines]
    for file, number in lines:
        if file in users or not users:
            return templates.fault(file, number, fault.message, _advice())
    file, number = lines[0]
    source = templates.text(file).splitlines()[number - 1].strip()
    imported = [name for name in users if f'{name.rpartition("/")[2]}"' in source]
    return _blame(templates, imported or users, f"{fault.message}, where the bundled {file} says `{source}`")


@contextmanager
def blaming_users_files(templates: "Templates") -> Iterator[None]:
    """A template that Typst accepts may still leave out a page, a bookmark or a report that joining the parts needs."""
    try:
        yield
    except (LookupError, ValueError, StopIteration, RuntimeError, DecodeError) as error:
        users = _users_files(templates)
        if not users:
            raise
        message = "with this template, the book or cards lack a page, a bookmark or a slot that mdcforge needs"
        raise _blame(templates, users, message) from error

"""Lints of ids, names, and the entries that others point to."""

import re

from mdcforge.catalog.chapters.fields import filter_for
from mdcforge.catalog.declarations import ENTRY_SHAPES
from mdcforge.catalog.folder import SETTINGS_FILE
from mdcforge.catalog.lints.running import Context, whole_catalog
from mdcforge.catalog.mentions import MARKDOWN_FIELDS, Reference
from mdcforge.catalog.naming import Names, book_of, id_at_home
from mdcforge.model.entries import Entry
from mdcforge.model.fields import Values
from mdcforge.model.lints import Problem, Problems
from mdcforge.model.shape import Found
from mdcforge.model.values import CountedIds
from mdcforge.notation.patterns import lazy_pattern
from mdcforge.sections import one_of
from mdcforge.support.invocation import typable
from mdcforge.support.words import listing, near_matches, quoted

_MOST_SUGGESTIONS = 20
# Both are of ids, in which spaces have become hyphens.
_NUMBER_FIRST = lazy_pattern(r"(?P<count>[1-9][0-9]{0,5})-(?P<name>.+)")
_COUNT = lazy_pattern(r"^[0-9]+-?[x×]-|-?(?:-x|×)-?[0-9]+$|-?\(x?[0-9]+\)$")


def _unknown_ids(context: Context, unknown: list[Reference]) -> Problems:
    """A problem for each, unless a file that could not be read may define the id."""
    if not unknown or context.possible_ids is None:
        return
    helps = {}
    for renamed in context.all_authored.values():
        for old in renamed.fields.get("formerly", ()):
            helps[old] = f"it is now `{renamed.id}`"
            helps.setdefault(id_at_home(old), helps[old])
    searches = 0
    for reference in unknown:
        target = reference.id
        sections = reference.sections
        if target in context.possible_ids:
            continue
        meanings = [f"`{key}`" for key in context.names.meanings(target)]
        if meanings:
            message = f"{len(meanings)} required books have the id `{target}`"
            yield Problem(message, f"say which: write {listing(meanings, 'or')}", reference.path, reference.owner)
            continue
        help = _help_for_count(reference, context) or _help_for_filter(reference)
        if help and target not in helps:
            yield Problem(f"no entry has the id {quoted(target)}", help, reference.path, reference.owner)
            continue
        help = f"add it under {listing([f'`{section}`' for section in sections], 'or')}, or correct the id"
        if book_of(target):
            help = _help_for_book(book_of(target), context)
        if target not in helps and searches < _MOST_SUGGESTIONS:
            searches += 1
            others = [other for other in context.all_authored.values() if other.section in sections]
            others = [other for other in others if other is not reference.owner]
            helps[target] = _nearest_id(target, others, help, context.names)
        yield Problem(_no_such(reference, context), helps.get(target, help), reference.path, reference.owner)


def _no_such(reference: Reference, context: Context) -> str:
    """A filter's maker may be given by name, and the id that is made of that would puzzle its author."""
    match reference.path:
        case ("chapters", int(chapter), "entries", "maker", int(position)) if reference.owner is None:
            typed = context.settings.given["chapters"][chapter]["entries"]["maker"][position]
            return f"no manufacturer has the name or the id {quoted(typed)}"
    return f"no entry has the id {quoted(reference.id)}"


def _would_fit(word: str, reference: Reference, context: Context) -> bool:
    entry = context.records.nameable.get(context.names.id_of(word))
    return entry is not None and entry.section in reference.sections


def _help_for_count(reference: Reference, context: Context) -> str:
    """Empty unless it is an entry's id with a number beside it, in a list."""
    if reference.owner is None or not isinstance(reference.path[-1], int):
        return ""
    key = str(reference.path[0])
    if not isinstance(ENTRY_SHAPES[reference.owner.section].fields[key].field, CountedIds):
        word = _COUNT.sub("", reference.id)
        if _would_fit(word, reference, context):
            return f"`{key}` takes no count: write `{word}`"
        return ""
    found = _NUMBER_FIRST.fullmatch(reference.id)
    if not found:
        return ""
    for ending in ("", "s", "es"):
        word = found["name"].removesuffix(ending)
        if _would_fit(word, reference, context):
            return f"for {found['count']} of them, write `{word} x{found['count']}`"
    return ""


def _help_for_filter(reference: Reference) -> str:
    """Empty unless a chapter's list of ids names a section or a category."""
    is_listed = reference.owner is None and reference.path[2:-1] == ("entries",)
    if is_listed and filter_for(reference.id):
        return f"to take them all, write `entries: {{{filter_for(reference.id)}}}`"
    return ""


def _help_for_book(book: str, context: Context) -> str:
    books = [f"`{key}`" for key in context.catalog.books]
    if book == context.settings.id:
        return typable("correct the id: `mdcforge list` prints them all")
    if book in context.catalog.books:
        return typable("correct the id: `mdcforge list`") + f" in the project of `{book}` prints them all"
    if books:
        return f"before the slash goes the `id` of a required book: {listing(books, 'or')}"
    return f"to name another book's entry, add its folder to `requires` in {SETTINGS_FILE}"


def _nearest_id(target: str, candidates: list[Entry], otherwise: str, names: Names) -> str:
    """Ids are compared without their books, which would make all of one book look alike."""
    by_id_at_home: dict[str, list[str]] = {}
    wanted = re.split(r"[/\\:]", target)[-1]
    for candidate in candidates:
        by_id_at_home.setdefault(id_at_home(candidate.id), []).append(candidate.id)
    for candidate in candidates:
        if candidate.name.casefold().replace(" ", "-") == wanted:
            wanted = id_at_home(candidate.id)
            break
    offers = []
    for close in near_matches(wanted, by_id_at_home):
        for key in by_id_at_home[close]:
            if not book_of(target) and names.id_of(close) == key:
                offers.append(f"`{close}`")
            else:
                offers.append(f"`{key}`")
    if not offers:
        return otherwise
    return f"did you mean {listing(offers, 'or')}?"


def _is_tolerated(reference: Reference, context: Context) -> bool:
    """In a catalog that requires none, a slash in a link may be anything."""
    is_link = not reference.refers.sections and not reference.refers.is_base
    return reference.is_tolerated or (is_link and "/" in reference.id and not context.catalog.books)


def _abstract(reference: Reference) -> Problem:
    help = "name an entry that extends it, or remove its `abstract`"
    if book_of(reference.id):
        help = "name an entry that extends it"
    return Problem(f"`{reference.id}` is abstract, so it is not published", help, reference.path, reference.owner)


def _warnings(fields: list[Found], owner: Entry | None) -> Problems:
    for found in fields:
        for message, help in found.value.warnings:
            yield Problem(message, help, found.path, owner)


def _help_for_wrong_kind(reference: Reference, target: Entry, context: Context) -> str:
    """If it stands in a list, and another list of the same entry would take it, that is the likely slip."""
    for key in context.names.in_other_books(target.id):
        if key in context.catalog.foreign and context.catalog.foreign[key].section in reference.sections:
            return f"this catalog's own id wins: for the other book's entry, write `{key}`"
    if reference.owner and isinstance(reference.path[-1], int):
        for key, shape in ENTRY_SHAPES[reference.owner.section].fields.items():
            refers = shape.field.refers
            if isinstance(shape.field, Values) and refers and target.section in refers.sections:
                return f"move it to `{key}`"
    return f"name {one_of(*reference.sections)} here"


@whole_catalog("unknown-reference", "error")
def unknown_reference(context: Context) -> Problems:
    """A field or a link names an entry, a mode, a lint rule or a game system that does not exist.

    An id that two required books have, and this one has not, must say which is meant: `core-book/levee-suit`.

    Fails:
        weapons:
          rifle: {name: Rifle, damage: 3D6 M.D., maker: halyard}
    Passes:
        manufacturers:
          halyard: {name: Halyard}
        weapons:
          rifle: {name: Rifle, damage: 3D6 M.D., maker: halyard}
    """
    unknown = [each for each in context.stray_references if each.id not in context.all_authored]
    return _unknown_ids(context, [each for each in unknown if not _is_tolerated(each, context)])


@whole_catalog("printed-as-text", "warning")
def printed_as_text(context: Context) -> Problems:
    """A link or a picture in Markdown cannot be used, so its text is printed instead.

    In a plain `[text](entry:some-id)` or `![text](images/a.png)`, the same fault is an error.

    Fails:
        weapons:
          rifle:
            name: Rifle
            damage: 3D6 M.D.
            description: |
              ![The rifle][side]

              [side]: ../rifle.png
    Passes:
        weapons:
          rifle: {name: Rifle, damage: 3D6 M.D., description: A long rifle.}
    """
    for entry in context.open_authored.values():
        yield from _warnings(MARKDOWN_FIELDS.in_entry(entry), entry)
    yield from _warnings(MARKDOWN_FIELDS.in_settings(context.settings), None)
    tolerated = [each for each in context.stray_references if _is_tolerated(each, context)]
    yield from (_abstract(each) for each in tolerated if each.id in context.all_authored)
    yield from _unknown_ids(context, [each for each in tolerated if each.id not in context.all_authored])


@whole_catalog("wrong-kind", "error")
def wrong_kind(context: Context) -> Problems:
    """A field names an entry of the wrong section, or an abstract one, which is never published.

    Fails:
        weapons:
          rifle: {name: Rifle, damage: 3D6 M.D.}
        loadouts:
          guard: {name: Guard, wears: [rifle], allow: [no-torso-armor]}
    Passes:
        weapons:
          rifle: {name: Rifle, damage: 3D6 M.D.}
        loadouts:
          guard: {name: Guard, carries: [rifle], allow: [no-torso-armor]}
    """
    for reference in context.stray_references:
        target = context.all_authored.get(reference.id)
        # A base is judged as it is inherited from.
        if target is None or reference.is_tolerated or reference.refers.is_base:
            continue
        if target.section not in reference.sections:
            wanted = one_of(*reference.sections)
            key = [step for step in reference.path if isinstance(step, str)][-1]
            message = f"`{target.id}` is {one_of(target.section)}, but `{key}` takes {wanted}"
            yield Problem(message, _help_for_wrong_kind(reference, target, context), reference.path, reference.owner)
        elif target.fields.get("abstract"):
            yield _abstract(reference)


@whole_catalog("duplicate-id", "error")
def former_id_in_use(context: Context) -> Problems:
    """Two entries have the same id. Ids are unique across all sections and files, former ids included.

    Fails:
        natural:
          ward: {name: Warded Skin, overton: {mdc: 10}}
        forcefields:
          ward: {name: Ward, overton: {mdc: 30}}
    Passes:
        natural:
          warded-skin: {name: Warded Skin, overton: {mdc: 10}}
        forcefields:
          ward: {name: Ward, overton: {mdc: 30}}
    """
    owners: dict[str, Entry] = {}
    for entry in context.catalog.entries.values():
        for position, old in enumerate(entry.fields.get("formerly", ())):
            owner = context.catalog.entries.get(old) or owners.setdefault(old, entry)
            if owner is not entry:
                help = "Foundry links could not tell the two apart: give the newer entry another id"
                yield Problem(f"the id `{old}` is used twice", help, ("formerly", position), entry, owner.place())


@whole_catalog("duplicate-name", "warning")
def duplicate_name(context: Context) -> Problems:
    """Two entries have the same name, so readers cannot tell them apart. A variant inherits its base's.

    Fails:
        weapons:
          rifle: {name: Rifle, damage: 3D6 M.D.}
          long-rifle: {extends: rifle, range: 1 mile}
    Passes:
        weapons:
          rifle: {name: Rifle, damage: 3D6 M.D.}
          long-rifle: {name: Long Rifle, extends: rifle, range: 1 mile}
    """
    owners: dict[str, Entry] = {}
    for entry in context.catalog.entries.values():
        if "name" in entry.fields and not (entry.rejected and entry.has_fault_at("name")):
            owner = owners.setdefault(entry.fields["name"].casefold(), entry)
            if owner is not entry and not owner.allows("duplicate-name"):
                message = f"`{entry.id}` and `{owner.id}` are both named {quoted(entry.name)}"
                yield Problem(message, "give one of them a name of its own", ("name",), entry, owner.place("name"))

"""Pasted values in the form that a catalog takes, judged by the compiler's own parsers."""

import re
from collections.abc import Callable

from mdcforge.importers.clippings import Row
from mdcforge.importers.draft import Doubt, Value
from mdcforge.importers.lines import labelled, loosely_labelled
from mdcforge.mechanics.terms import Scale
from mdcforge.notation.damage import SCALE, SeveralModes, parse_damage, split_modes
from mdcforge.notation.text import NotationError, unscanned
from mdcforge.words import one_line

_SCALES = {"md": "M.D.", "sd": "S.D.C."}
_ANY_SCALE = re.compile(rf"(?<![a-z]){SCALE}", re.IGNORECASE)
_LEADING_DICE = re.compile(r"\(?[0-9dDIl](?:[\w%,()]| ?[x×*+-] ?(?=[0-9dD])| X )*(?<!,)")
_FULL_STOP = re.compile(r"(?<!\.[A-Za-z])(?<!\.)[.,;]$")
_FILLER = re.compile(r"^(?:(?:for|per|on|as|in|with|from|at|when|an?|the) )+|(?: and)? (?:does|inflicts|deals)$", re.I)
_BETWEEN_LOCATIONS = re.compile(r"(?:,(?![0-9]{3})|;|\.(?= [A-Z][a-z])|\n| and )\s*(?:and )?(?![^()]*\))(?!each\b)")
_FIGURE_FIRST = re.compile(r"([0-9][0-9,]*(?: each)?) \(?(?:for |on |to )?(?:the )?([A-Za-z ]{3,}?)\)?( each)?")


def tidied(text: str) -> str:
    return _FULL_STOP.sub("", one_line(text))


def checked(text: str, parse: Callable[[str], object], row: Row) -> Value:
    try:
        parse(text)
    except NotationError as error:
        return Value(text, Doubt(error.message, error.help, row.line, row.value))
    return Value(text)


def scale_in(text: str) -> Scale | None:
    """The scale that the text names, if it names just one."""
    scales: set[Scale] = {"md" if found["md"] else "sd" for found in _ANY_SCALE.finditer(text)}
    return scales.pop() if len(scales) == 1 else None


def _with_scale(text: str, scale: Scale | None) -> str:
    dice = _LEADING_DICE.match(text)
    if scale is None or not dice or not re.search("[0-9]", dice[0]):
        return text
    rest = text[dice.end() :]
    has_its_own = _ANY_SCALE.match(rest.lstrip(" (")) or (
        re.match(r" (?:points?|pts?)\b", rest) and _ANY_SCALE.search(rest)
    )
    return text if has_its_own else f"{dice[0]} {_SCALES[scale]}{rest}"


def _mode(amount: str, words: str, scale: Scale | None, row: Row) -> tuple[str, Value]:
    damage = re.sub(r"(?<=\.[DC])$", ".", _with_scale(amount, scale))
    noted = checked(f"{damage} {words}".strip(), parse_damage, row)
    changes_amount = noted.doubt or parse_damage(str(noted.text)).partial
    return _FILLER.sub("", words).lower(), noted if changes_amount else Value(damage)


def firing_modes(row: Row, scale: Scale | None) -> list[tuple[str, Value]]:
    """Each damage in the row, with its mode's name if it has one."""
    text = tidied(row.value.replace("\n", "; "))
    whole, named = _with_scale(text, scale), labelled(text)
    try:
        parse_damage(whole)
    except SeveralModes:
        # A scanner's slip would be cut in two, and half of it taken for a name.
        modes = split_modes(re.sub(r"(?<=[0-9]) ?\+ ?(?=[0-9])", "+", text)) if unscanned(text) == text else []
        if len(modes) > 1:
            return [_mode(amount, words, scale or scale_in(text), row) for amount, words in modes]
    except NotationError:
        if named and named[1]:
            return [(named[0].lower(), checked(_with_scale(named[1], scale), parse_damage, row))]
    else:
        if not row.label and len(listed := split_modes(text)) == 1:
            return [_mode(*listed[0], scale, row)]
    return [("", checked(whole, parse_damage, row))]


def _location(text: str) -> tuple[str, str] | None:
    if found := _FIGURE_FIRST.fullmatch(text):
        is_unit = _ANY_SCALE.match(found[2]) or re.match(r"each|per|points?|to|or", found[2])
        return None if is_unit else (found[2], found[1] + (found[3] or ""))
    return None if text[:1].isdigit() else labelled(text) or loosely_labelled(text)


def inline_locations(text: str) -> list[tuple[str, str]]:
    """`Main Body 75, Helmet 45` as names and amounts. An amount that comes first may lack a name."""
    text = re.sub(r"^([0-9,]+) \((.*[0-9].*)\)$", r"\1; \2", text.strip().rstrip("."))
    parts = [part.strip() for part in _BETWEEN_LOCATIONS.split(text) if part.strip()]
    pairs = [_location(part) or (("", part) if at == 0 else None) for at, part in enumerate(parts)]
    return list(filter(None, pairs)) if pairs and all(pairs) else [("", text)]

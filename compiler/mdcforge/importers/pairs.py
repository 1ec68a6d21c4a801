"""Labels and their values within a run of text, however its lines were run together."""

import re
from functools import lru_cache
from typing import NamedTuple

from mdcforge.importers.clippings import LINES_REMEMBERED
from mdcforge.importers.figures import starts_as_damage
from mdcforge.importers.labels import CAPACITY, DAMAGE, TEXT, Meaning, meaning_of
from mdcforge.importers.reading.parts import masked
from mdcforge.support.words import one_line

_COLON = re.compile(r"[:：](?!//|(?<=[0-9]:)[0-9])")
_WORD_START = re.compile(
    r"(?<![^\s;,|•])(?=\S)|(?<=[a-z0-9)%])(?=[A-Z])|(?<=\.)(?=[A-Z][a-z])|(?<=[a-z]\.)(?=[A-Z])|(?<=[DC])(?=[A-Z][a-z]{3})"
)
_SETS_OFF = re.compile(r"(?:[.!?;,|•\t]\s*|\s[/–—-]\s|\s\s)$")
_ENDS_A_SENTENCE = re.compile(r"(?:[a-z0-9)%]{2}[.!?]\s+|[|•\t]\s*|\s\s)$")
_HAS_A_BREAK = re.compile(r"(?:[a-z]{3}|\))[.!?] |[;|•\t]|\s[–—-]\s")
_ENDS_A_VALUE = re.compile(r"^[a-z]|(?<![\w-])[0-9]|^[^(]*\)|^[MS]\.?D\.?(?:C\.?)?$")
_SEPARATOR_AT_END = re.compile(r"(?:[\s;,|•]|\s[/–—-])+$")
_GAP = re.compile(r"(.{1,60}?)(?:\s*(?:\t|[—–=]|\.{3,}|…)[\s.…]*|\s+-+\s+|\s{2,}|(?<=[a-z)])-+\s*(?=[0-9]))(\S.*)")
_FIGURE_AFTER_WORDS = re.compile(r"([^0-9(]{1,40}?(?:\s?\([^()]*\))?)\s+((?:about |~|[+-])?[0-9].*)")
_MOST_WORDS = 6
_LONGEST_LABEL = 60
_HOLDS_LISTS = (DAMAGE, CAPACITY, "range", "payload", "rate_of_fire", "weight", "cost")


class Pair(NamedTuple):
    label: str
    value: str
    offset: int = 0


class Paired(NamedTuple):
    lead: str
    """What comes before the first label."""
    pairs: list[Pair]


def _is_known(label: str, is_set_off: bool, within: Meaning) -> bool:
    meaning = meaning_of(label)
    if not meaning.field or re.search(r"(?<!\()[0-9]|[A-Za-z][a-z]{3}(?<!prox)\. |[,;]", label):
        return False
    if meaning.detail or meaning.field == "name":
        is_own_row = meaning.field != within.field and bool(meaning.scale or meaning.field == DAMAGE)
        return is_set_off and (is_own_row or label.casefold() == "name")
    return label[0].isupper() or is_set_off


def _starts_of_labels(before: str) -> list[int]:
    """Longest first."""
    window = max(0, len(before) - _LONGEST_LABEL)
    starts = [found.start() for found in _WORD_START.finditer(before, window)]
    return [start for start in starts if len(before[start:].split()) <= _MOST_WORDS]


def _start_of_later_label(before: str, within: Meaning) -> int | None:
    """`before` is the text between a colon and the last label's, which has the meaning `within`."""
    starts = _starts_of_labels(before)
    known = [
        start for start in starts if _is_known(before[start:], bool(_SETS_OFF.search(before[:start][-4:])), within)
    ]
    after_a_value = [start for start in known if before[:start].strip()]
    after_a_value.sort(key=lambda start: bool(meaning_of(before[start:]).detail) and not before[start].isupper())
    if known:
        return (after_a_value or known)[0]
    if within.field in _HOLDS_LISTS or not within.field:
        return None
    for start in reversed(starts):
        label = before[start:]
        if _ENDS_A_SENTENCE.search(before[:start][-5:]) and label[0].isupper() and len(label.split()) <= 3:
            return start
    return None


def _start_of_first_label(before: str, colons: int) -> int | None:
    later = _start_of_later_label(before, Meaning())
    is_whole = len(before.split()) <= _MOST_WORDS + 2 and len(before) <= _LONGEST_LABEL
    if not is_whole or _HAS_A_BREAK.search(before):
        return later
    own = meaning_of(before)
    if later and (own.detail or not own.field) and _ENDS_A_VALUE.search(before[:later]) and before[later].isupper():
        return later
    if not later or (own.field and not own.detail):
        return 0
    is_glued = before[later - 1].isalnum() and " " in before[:later]
    follows_a_name = colons > 2 or (colons > 1 and not own.field) or _SETS_OFF.search(before[:later])
    if is_glued or (follows_a_name and own.field != CAPACITY and meaning_of(before[later:]).field != TEXT):
        return later
    return 0


@lru_cache(maxsize=LINES_REMEMBERED)
def pairs_in(text: str) -> Paired:
    colons = [found.start() for found in _COLON.finditer(masked(text))]
    labels: list[tuple[int, int]] = []
    within = Meaning()
    last_colon = -1
    for colon in colons:
        before = text[last_colon + 1 : colon].rstrip()
        if last_colon < 0:
            start = _start_of_first_label(before, len(colons))
        else:
            start = _start_of_later_label(before, within)
        if start is not None and before:
            meaning = meaning_of(before[start:])
            is_a_mode = (
                within.field == DAMAGE and meaning.field != DAMAGE and starts_as_damage(text[colon + 1 :].lstrip())
            )
            if not is_a_mode:
                labels.append((last_colon + 1 + start, colon))
                within = meaning
        last_colon = colon
    ends = [start for start, _ in labels] + [len(text)]
    pairs = []
    for (start, colon), end in zip(labels, ends[1:], strict=True):
        value = one_line(text[colon + 1 : end])
        if end < len(text):
            value = _SEPARATOR_AT_END.sub("", value)
        pairs.append(Pair(one_line(text[start:colon]), value, start))
    return Paired(_SEPARATOR_AT_END.sub("", one_line(text[: ends[0]])), pairs)


@lru_cache(maxsize=LINES_REMEMBERED)
def loose_pair(text: str) -> Pair | None:
    """With a dash, a gap or nothing in place of the colon. It counts only if its label makes sense."""
    if len(text) > 300:
        return None
    found = _GAP.fullmatch(text) or _FIGURE_AFTER_WORDS.fullmatch(text)
    if not found:
        return None
    return Pair(one_line(found[1]).rstrip(":"), one_line(found[2]))

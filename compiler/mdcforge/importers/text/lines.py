"""One line of pasted text with its markup taken off."""

import re
from functools import lru_cache

from msgspec import Struct

from mdcforge.importers.clippings import LINES_REMEMBERED, Line
from mdcforge.importers.figures import MARK
from mdcforge.importers.labels import meaning_of, scale_named
from mdcforge.importers.text.markup import without_markup

_RULE = re.compile(r"[\s|:]*(?:[-=_*~#─━═—–][\s|:]*){3,}")
_BULLET = re.compile(r"(?![-–—] [0-9]+(?: each)?(?:$|[,;.]))(?:[•◦▪▫‣·●○■□►▸➢➤\uf0b7\uf0a7>]|[-–—+o](?=\s)|\[\*\])\s*")
_MARKS = re.compile(rf"({MARK})\s*")
_NUMBERING = re.compile(r"(?:([0-9]{1,3})[.)]|\(([0-9]{1,2})\))(?:\s+|(?=[A-Z]))")
_HEADING = re.compile(r"(#{1,6})\s+(.+?)[\s#]*|(={2,6})\s*(.+?)\s*=+")
_BOLD_LINE = re.compile(r"(?:\*\*|__|''')[^*_:]+:?(?:\*\*|__|''')|\[(?:b|size=\w+)\][^:]+\[/(?:b|size)\]")
_LONGEST_MARKED_LINE = 500
_OF_A_ROW = re.compile(
    r"^[0-9]+[,;] |(?: -|[–—:]) ?[0-9,]+(?: each)?(?:$|[.,;])|\s[0-9]+(?: each)?[,;] .*[0-9]|[a-z0-9]{3}\. [A-Z].*:"
)
_START = 2
_LONGEST_TITLE = 80
_MOST_WORDS_IN_A_TITLE = 12
_SMALL_WORDS = re.compile(
    r"with|from|into|over|without|versus|type|model|class|series|gauge|[a-z]{1,3}\W*|[dl]['’][^a-z]\S*"
)
_UNFINISHED = re.compile(
    r"(?:[,;(/+&×]|\s[-–—x]|\b(?:a|an|the|and|or|of|to|for|per|with|in|on|at|by|from|is|are|as|plus|does|inflicts|than))$"
)

BOLD = 7
"""The level of a line that is only in bold."""


class Bare(Struct):
    """A line, or several that were wrapped."""

    line: Line
    text: str
    indent: int = 0
    level: int = 0
    """That of its heading's markup, if it has any."""
    is_listed: bool = False
    marks: str = ""
    """A bullet, or a footnote's mark."""
    ordinal: int = 0
    gap: int = 0
    """How many empty lines are above it."""
    starts_page: bool = False
    later_lines: list[tuple[int, Line]] = []
    """Each with where it starts in `text`."""

    @property
    def follows_gap(self) -> bool:
        return self.gap > 0

    def line_at(self, offset: int) -> Line:
        for start, line in reversed(self.later_lines):
            if start <= offset:
                return line
        return self.line


def is_title_cased(text: str) -> bool:
    words = re.sub(r"\(.*?\)", "", text).split()
    is_lower = [word[0].islower() and not _SMALL_WORDS.fullmatch(word) for word in words]
    return bool(words) and not any(is_lower) and not text[0].islower() and not text.islower()


def is_unfinished(text: str) -> bool:
    return bool(_UNFINISHED.search(text[-12:])) or text.count("(") > text.count(")")


def ends_a_sentence(text: str) -> bool:
    return bool(re.search(r"[.!?][\"”’)]?$", text[-3:]))


@lru_cache(maxsize=LINES_REMEMBERED)
def is_like_a_title(text: str) -> bool:
    text = text.removesuffix(":")
    if len(text) > _LONGEST_TITLE or len(text.split()) > _MOST_WORDS_IN_A_TITLE or not re.search(r"[^\W\d_]", text):
        return False
    has_full_stop = re.search(r"(?<![A-Z])(?<!Inc)(?<!Co)[.!?;][\"”’)]?$", text)
    if _OF_A_ROW.search(text) or scale_named(text):
        return False
    return is_title_cased(text) and not has_full_stop and not is_unfinished(text) and not text.startswith("(")


@lru_cache(maxsize=LINES_REMEMBERED)
def is_a_bare_label(text: str) -> bool:
    """Its value is on the next line."""
    label = text.removesuffix(":")
    if re.search(r"[:,]|(?<!\()[0-9]|[a-z]{4}\. ", label):
        return False
    meaning = meaning_of(label)
    if text.endswith(":"):
        return bool(meaning.field)
    return meaning.is_stat and not meaning.detail


def _take_markup(bare: Bare) -> None:
    heading = _HEADING.fullmatch(bare.text[:_LONGEST_MARKED_LINE])
    if heading:
        bare.level = len(heading[1] or heading[3])
        bare.text = heading[2] or heading[4]
    bullet = _BULLET.match(bare.text)
    if bullet:
        bare.is_listed = True
        bare.text = bare.text[bullet.end() :]
    if not bare.level and not bullet and _BOLD_LINE.fullmatch(bare.text):
        bare.level = BOLD
    bare.text = without_markup(bare.text).replace("\\*", "*")
    marks = _MARKS.match(bare.text)
    if marks:
        bare.marks = marks[1]
        bare.text = bare.text[marks.end() :]
    numbering = _NUMBERING.match(bare.text)
    if numbering:
        bare.ordinal = int(numbering[1] or numbering[2])
        bare.text = bare.text[numbering.end() :]


def bare_lines(lines: list[Line]) -> list[Bare]:
    """Without the empty ones."""
    bares: list[Bare] = []
    gap = _START
    starts_page = False
    for line in lines:
        text = line.text.strip()
        starts_page = starts_page or "\f" in line.text
        is_rule = len(text) < _LONGEST_MARKED_LINE and _RULE.fullmatch(text)
        if is_rule and "|" in text:
            continue
        if is_rule and bares and not gap and is_like_a_title(bares[-1].text) and ":" not in bares[-1].text:
            bares[-1].level = 1 + (text[0] != "=")
        if is_rule or not text:
            gap += 1
            continue
        spaced = line.text.lstrip("\f").expandtabs(4)
        bare = Bare(line, text, len(spaced) - len(spaced.lstrip()), gap=gap, starts_page=starts_page)
        _take_markup(bare)
        if bare.text:
            bares.append(bare)
            gap = 0
            starts_page = False
    return bares

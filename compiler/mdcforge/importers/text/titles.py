"""Titles that are not the name of an entry."""

import re
from functools import lru_cache

from mdcforge.importers.clippings import LINES_REMEMBERED
from mdcforge.importers.labels import words_of
from mdcforge.importers.nouns import is_only_a_kind, kind_called

_SYSTEMS = re.compile(
    r"(?:(?:standard|built in|optional|main) )?(?:weapons? systems?|weaponry|armaments?)(?: (?:and|of) \w+(?: \w+)?)?"
    r"|(?:built in|mounted|integral|standard) weapons"
)
_SUBHEADINGS = re.compile(
    r"statistical data|stat(?:istic)?s|specifications|specs|speeds?|dimensions|description|background|history"
    r"|(?:(?:special|standard|other|optional|sensor) )?(?:notes?|features|sensors|systems?|abilities)"
    r"(?: of note| notes?)?"
    r"|(?:(?:special|standard) )?(?:equipment|sensors) and (?:sensors|features|equipment)|(?:combat )?bonuses"
)
_MODEL = re.compile(r"\b[A-Z]{1,5}-?[A-Z]?[0-9][\w-]*")
_BOOK = re.compile(
    r"\b(?:(?:hand|source|world|net|rule|dimension|guide) ?book|catalog(?:ue)?|compendium|supplement|almanac|edition"
    r"|chapter|appendix|volume|guide|manual|price list|rifter|palladium)\b|^rifts\b",
    re.I,
)


@lru_cache(maxsize=LINES_REMEMBERED)
def heads_systems(text: str) -> bool:
    return bool(_SYSTEMS.fullmatch(words_of(text[:80])))


@lru_cache(maxsize=LINES_REMEMBERED)
def is_a_subheading(text: str) -> bool:
    return heads_systems(text) or bool(_SUBHEADINGS.fullmatch(words_of(text[:80])))


def names_a_book(text: str) -> bool:
    return bool(_BOOK.search(text))


def is_a_heading(text: str) -> bool:
    subject = re.split(r" of | \(", text)[0]
    is_plural = re.search(r"(?:[a-rtv-z]s|gear|equipment|ammunition|weaponry|chart|table|list)$", subject, re.I)
    return bool(is_plural or is_only_a_kind(text) or names_a_book(text))


def models_in(text: str) -> set[str]:
    """Codes such as `KV-9`."""
    return set(_MODEL.findall(text))


def names_gear(text: str) -> bool:
    return kind_called(text) is not None or bool(models_in(text))

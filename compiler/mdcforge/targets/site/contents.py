"""The book's outline as the site shows it: in the menu, on the front page, and as a chapter's groups."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain
from urllib.parse import quote, urlencode

from msgspec import Struct

from mdcforge.catalog.settings import Settings
from mdcforge.compendium.chapters import Chapter, ChapterName
from mdcforge.sections import SECTION_TITLES
from mdcforge.targets.site.listing import Listed, Listing, key_of, listing_of

BOTH = "both"


class PageLink(Struct, frozen=True):
    """`url` is from the top of the site."""

    title: str
    url: str


class Card(Struct):
    """`counts` has the number of entries under `both`, and under each ruleset if that makes a difference."""

    title: str
    url: str
    counts: dict[str, int]


class GroupTable(Struct):
    """`url` is for the section's own table, narrowed to the chapter."""

    listing: Listing
    url: str
    rulesets: set[str]


class ListedGroup(Struct):
    """It has a table for each section that its entries are of."""

    title: str
    tables: list[GroupTable]
    rulesets: set[str]


def _narrowed_url(section: str, chapter: ChapterName) -> str:
    return f"{section}.html#{urlencode({'chapter': key_of(chapter)})}"


def is_whole_table(chapter: ChapterName) -> bool:
    """Whether a link to it leads to all of a section, as its title says."""
    return chapter.section is not None and chapter.title == SECTION_TITLES[chapter.section]


def link_to(chapter: ChapterName) -> PageLink:
    if chapter.section and not is_whole_table(chapter):
        return PageLink(chapter.title, _narrowed_url(chapter.section, chapter))
    return PageLink(chapter.title, f"{quote(chapter.address)}.html")


def card_of(link: PageLink, rulesets_of_entries: Iterable[list[str]], settings: Settings) -> Card:
    shown = list(filter(None, rulesets_of_entries))
    by_ruleset = Counter(chain.from_iterable(shown))
    counts = {BOTH: len(shown)}
    if any(by_ruleset[ruleset] != len(shown) for ruleset in settings.rulesets):
        counts |= {ruleset: by_ruleset[ruleset] for ruleset in settings.rulesets}
    return Card(link.title, link.url, counts)


def groups_of(
    chapter: Chapter, rows: Mapping[str, Listed], sections: Mapping[str, str], settings: Settings
) -> list[ListedGroup]:
    """`rows` and `sections` are by an entry's id."""
    groups = []
    for group in chapter.groups:
        by_section: dict[str, list[Listed]] = {}
        for entry_id in group.ids:
            if rows[entry_id].rulesets:
                by_section.setdefault(sections[entry_id], []).append(rows[entry_id])
        listed = ListedGroup(group.title, [], set())
        for section, own in by_section.items():
            rulesets = {ruleset for row in own for ruleset in row.rulesets}
            url = _narrowed_url(section, chapter.name)
            listed.tables.append(GroupTable(listing_of(section, own, settings), url, rulesets))
            listed.rulesets |= rulesets
        if listed.tables:
            groups.append(listed)
    return groups

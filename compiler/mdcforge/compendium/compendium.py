"""The catalog as every target reads it: records with their odds, and what each record depends on."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, cached_property, partial
from typing import Any, TypeVar

from msgspec import Raw, Struct, msgpack
from msgspec.structs import replace
from xxhash import xxh3_128_digest as digest

from mdcforge.catalog.catalog import Catalog
from mdcforge.catalog.derivation import Records
from mdcforge.catalog.mentions import Reference, references_of, with_their_sources
from mdcforge.catalog.record_types import AnyMatchup
from mdcforge.compendium.chapters import Chapter, Outline, Outliner
from mdcforge.compendium.foreign_links import foreign_link
from mdcforge.compendium.grants import Grant, Grants, grant_all, is_sure_of_its_odds, matchups
from mdcforge.compendium.opponents import Opponents
from mdcforge.compendium.presence import absent_ids
from mdcforge.compendium.ties import Ties, all_ties
from mdcforge.model.records import Gear, Matchup, Record
from mdcforge.sections import SECTIONS
from mdcforge.support.alphabet import name_key
from mdcforge.support.cache import Cache, key_of
from mdcforge.support.workers import run_jobs

Value = TypeVar("Value")

_SECONDS_OF_COSTLY_ODDS = 3e-4
"""A sheet's share, less the work that sheets have in common, which every worker repeats."""
_MOST_ENTRIES_WITH_ODDS_REMEMBERED = 3_000
"""Past this, what went into the costly odds is too much for every worker to hold a copy of."""


class CostlyOdds(Struct):
    """The odds of the sheets that need many steps, worked out once for every target and worker."""

    encoded: dict[str, bytes]
    keys: dict[str, bytes]
    """For every id, its key with what it was granted."""


def _encoded_odds(opponents: Opponents, job: tuple[str, Grant | None]) -> bytes:
    entry_id, grant = job
    return msgpack.encode(matchups(opponents.grids(opponents.records.once(entry_id)), grant))


class Compendium(Records):
    def __init__(self, catalog: Catalog, cache: Cache | None = None, costly: CostlyOdds | None = None) -> None:
        super().__init__(catalog)
        self._cache = cache or Cache()
        self._costly = costly
        self._opponents = Opponents(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Compendium, (self.catalog, None, self._costly)

    def _remembered(self, name: str, value_type: type[Value], make: Callable[[], Value]) -> Value:
        """For what does not depend on the words of any description, which are what most edits change."""
        if self._cache.folder is None:
            return make()
        stored = self._cache.load(name).get(self._key_beside_words)
        if stored:
            return msgpack.decode(stored, type=value_type)
        value = make()
        self._cache.save(name, {self._key_beside_words: Raw(msgpack.encode(value))})
        return value

    def in_name_order(self, ids: list[str]) -> list[str]:
        """Equal names go by id, so that moving an entry changes no output."""
        return sorted(sorted(ids), key=lambda entry_id: name_key(self.name(entry_id)))

    @cached_property
    def ids(self) -> list[str]:
        """Every published id, in the order of their names."""
        return self._remembered("order", list[str], lambda: self.in_name_order(list(self.catalog.entries)))

    @cached_property
    def sections(self) -> dict[str, list[str]]:
        """The ids of each section that has any."""
        sections: dict[str, list[str]] = {section: [] for section in SECTIONS}
        entries = self.catalog.entries
        for entry_id in self.ids:
            sections[entries[entry_id].section].append(entry_id)
        return {section: ids for section, ids in sections.items() if ids}

    @cached_property
    def outline(self) -> Outline:
        return Outline(self, Outliner(self, self.sections).chapters)

    @cached_property
    def absent(self) -> set[str]:
        """The ids that have no stats under the book's rules. Each keeps its sheet, but no list or count has it."""
        return self._remembered("absent", set[str], lambda: absent_ids(self))

    @cached_property
    def shown_sections(self) -> dict[str, list[str]]:
        """As `sections`, without the `absent`. A list may be empty."""
        return {section: [key for key in ids if key not in self.absent] for section, ids in self.sections.items()}

    @cached_property
    def shown_outline(self) -> Outline:
        """As `outline`, without the `absent`, unless a chapter's text places one."""
        sections = {section: ids for section, ids in self.shown_sections.items() if ids}
        return Outline(self, self._remembered("outline", list[Chapter], lambda: Outliner(self, sections).chapters))

    @cached_property
    def unplaced(self) -> set[str]:
        """Those of the `absent` that no chapter's text places, and so are in no chapter."""
        return self.absent.difference(*(chapter.placed for chapter in self.shown_outline.chapters))

    @cached_property
    def nameable_sections(self) -> dict[str, list[str]]:
        """As `sections`, with the entries of the required books after this one's."""
        sections = {section: list(self.sections.get(section, ())) for section in SECTIONS}
        for entry_id in self.in_name_order(list(self.catalog.foreign)):
            sections[self.nameable[entry_id].section].append(entry_id)
        return {section: ids for section, ids in sections.items() if ids}

    @cached_property
    def images(self) -> list[str]:
        return self._remembered("images", list[str], self.catalog.images)

    def label(self, entry_id: str) -> str:
        """The entry's name, and its book's title if that is another book."""
        if entry_id in self.catalog.foreign:
            return foreign_link(self.catalog, entry_id).in_words
        return self.name(entry_id)

    @cached_property
    def _own_keys(self) -> dict[str, bytes]:
        own = {key: key_of(key, entry.section, entry.fields) for key, entry in self.nameable.items()}
        for key in self.catalog.inherited_defaults.keys() & own.keys():
            own[key] = key_of(own[key], self.catalog.inherited_defaults[key])
        return own

    @cached_property
    def _ties(self) -> dict[str, Ties]:
        return all_ties(self.nameable, self._own_keys, self._cache)

    @cached_property
    def _dependents(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = defaultdict(list)
        for entry_id, ties in self._ties.items():
            for other in ties.listed_on:
                found[other].append(entry_id)
        return dict(found)

    def references(self, entry_id: str) -> list[Reference]:
        return references_of(self.nameable[entry_id])

    def dependents(self, entry_id: str) -> list[str]:
        """The gear that the entry's sheet lists because it names the entry, such as products and variants."""
        return self.in_name_order(self._dependents.get(entry_id, []))

    @cached_property
    def grants(self) -> Grants:
        if not self.settings.reference:
            return {}
        return grant_all(self._opponents, self.keys, self._cache)

    def keys_with_odds(self, cache: Cache) -> dict[str, bytes]:
        """Get ready to make every record. Each key covers the entry's `keys` and its share of the work on odds."""
        if self._costly is None:
            self._cache = cache
            keys = dict(self.keys)
            jobs = {}
            for entry_id, grant in self.grants.items():
                if grant:
                    keys[entry_id] = key_of(keys[entry_id], grant)
                jobs[keys[entry_id]] = entry_id, grant
            encoded = {}
            if jobs:
                work_out = partial(_encoded_odds, self._opponents)
                results = run_jobs("odds", work_out, jobs, bytes, cache, lambda _: _SECONDS_OF_COSTLY_ODDS)
                encoded = dict(zip(self.grants, results, strict=True))
            if len(keys) > _MOST_ENTRIES_WITH_ODDS_REMEMBERED:
                for ruleset in self.settings.rulesets.values():
                    ruleset.forget_odds()
            self._costly = CostlyOdds(encoded, keys)
        return self._costly.keys

    def grant_of(self, record: Record) -> Grant | None:
        """None if the record has all of its odds."""
        if is_sure_of_its_odds(self._opponents.grids(record)):
            return None
        if record.id in self.catalog.foreign:
            return grant_all(self._opponents, {record.id: b""}, Cache())[record.id]
        return self.grants[record.id]

    def rows_left_out(self, record: Gear) -> int:
        """How many rows of odds the record lacks, once it has those that it was granted."""
        is_cheap = self._costly is not None and record.id not in self._costly.encoded
        if is_cheap or not self.settings.reference:
            return 0
        return sum(map(len, self._opponents.grids(record))) - len(record.odds)

    def _odds(self, record: Gear) -> list[Matchup]:
        if self._costly is None:
            return matchups(self._opponents.grids(record), self.grant_of(record))
        if record.id in self._costly.encoded:
            return msgpack.decode(self._costly.encoded[record.id], type=list[AnyMatchup])
        return matchups(self._opponents.grids(record), None)

    def record(self, entry_id: str) -> Record:
        """The entry's record, with its odds against the `reference` entries."""
        record = self.once(entry_id)
        if not self.settings.reference or not isinstance(record, Gear):
            return record
        return replace(record, odds=self._odds(record))

    def _keys_of_sources(self) -> dict[str, bytes]:
        """Each covers what gives the entry figures, as a maker's DR rating reaches through gear to its wearer."""

        @cache
        def key_of_all(sources: tuple[str, ...]) -> bytes:
            reached = with_their_sources(sources, lambda key: self._ties[key].sources)
            return b"".join([self._own_keys[key] for key in reached])

        return {entry_id: key_of_all(ties.sources) for entry_id, ties in self._ties.items()}

    def _keys_of_chapters(self) -> dict[str, bytes]:
        """By the id of an entry. It has none where all is just as in a book with no chapters."""
        keys: dict[str, bytes] = {}
        if self.catalog.chapters:
            for chapter in self.shown_outline.chapters:
                if not chapter.section or chapter.title != SECTIONS[chapter.section].title:
                    keys.update(dict.fromkeys(chapter.ids, key_of(chapter.name)))
        return keys

    @cached_property
    def _key_of_settings(self) -> bytes:
        of_books = [book.settings.beside_chapters for book in self.catalog.books.values()]
        return key_of(self.settings.beside_chapters, of_books, self.catalog.unusable_images)

    @cached_property
    def _key_beside_words(self) -> bytes:
        of_entries = b"".join([ties.key_beside_words for ties in self._ties.values()])
        return key_of(self._key_of_settings, self.catalog.chapters, of_entries)

    @cached_property
    def keys(self) -> dict[str, bytes]:
        """For each published id, a key that changes with all that its record or its sheet shows, but for its grant."""
        return {entry_id: self.nameable_keys[entry_id] for entry_id in self.entries}

    @cached_property
    def nameable_keys(self) -> dict[str, bytes]:
        """As `keys`, with the entries of the required books."""
        ties = self._ties
        of_sources = self._keys_of_sources()
        of_figures = {entry_id: own + of_sources[entry_id] for entry_id, own in self._own_keys.items()}
        of_chapters = self._keys_of_chapters()
        shared = key_of(self._key_of_settings, [of_figures[opponent.id] for opponent in self.settings.reference])
        keys = {}
        for entry_id in self.nameable:
            parts = [shared, of_figures[entry_id], of_chapters.get(entry_id, b"")]
            for other in ties[entry_id].named:
                parts.append(of_figures.get(other, b""))
            if entry_id in self._dependents:
                listed = sorted(self._dependents[entry_id])
                parts.append(key_of([ties[other].key_beside_words + of_sources[other] for other in listed]))
            keys[entry_id] = digest(b"".join(parts))
        return keys

    @cached_property
    def key_of_book(self) -> bytes:
        """Changes with the settings, the outline, and all that a link or a picture in any prose can lead to."""
        named = [(entry_id, entry.section, entry.name) for entry_id, entry in self.nameable.items()]
        return key_of(self._key_of_settings, named, sorted(self.absent), self.shown_outline.chapters, self.images)

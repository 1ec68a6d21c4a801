"""All that the rest of the program may ask of a ruleset."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from mdcforge.model.counts import Count
from mdcforge.model.entries import Entry
from mdcforge.model.records import Book, Gear, Odds, Record
from mdcforge.model.sheet import Block, Column
from mdcforge.rulesets.aims import Aim, HitLocation
from mdcforge.rulesets.attacks import Attack
from mdcforge.rulesets.defenses import Defense
from mdcforge.rulesets.fights import Fight
from mdcforge.rulesets.mode_sheets import OwnRows
from mdcforge.sections.protection import Protective
from mdcforge.sections.weapons import Armament, Mode


class RulesetBlock(NamedTuple):
    """What a ruleset adds to a section's entries."""

    fields: Any
    """The annotation of the block that authors write, or None if they write none."""
    published: type[Struct]


class KeptStats(Protocol):
    """What a fight needs of one item's stats. Saved encounters hold these, so a change needs a new format."""

    def restored(self, level: int | None) -> Struct:
        """The stats again."""

    def facts(self) -> dict[str, str]:
        """Every figure in words, by its label."""


class OddsReport(Struct):
    """One weapon's odds against one defender, in full."""

    odds: Odds
    rows: list[list[str]]
    remarks: list[str] = []
    further_figures: dict[str, float | dict[str, int | None]] = {}


class Toughness(NamedTuple):
    """A rough order of protection, and its figure in words."""

    is_mega: bool
    size: int
    words: str


class Ruleset(Protocol):
    @property
    def name(self) -> str:
        """The key of its blocks in a catalog and in the JSON, and the tag of its `odds_type`."""

    @property
    def title(self) -> str: ...

    @property
    def short_title(self) -> str:
        """As it is written in a sentence, at the start of one too."""

    # What authors write

    @property
    def blocks(self) -> Mapping[str, RulesetBlock]:
        """By the name of each section that it has stats for."""

    @property
    def example_block(self) -> str:
        """The least that armor needs, for a message."""

    @property
    def settings_field(self) -> Any:
        """The annotation of its block in supplement.yaml, or None if it has none."""

    @property
    def settings(self) -> Struct | None: ...

    @property
    def kept_settings(self) -> tuple[str, ...]:
        """Those that an entry takes from its own book, also in a book that requires it."""

    @property
    def agreed_settings(self) -> tuple[str, ...]:
        """Those in which a book should not differ from one that it requires."""

    def configured(self, given: Mapping[str, object]) -> "Ruleset":
        """This ruleset with a book's own settings."""

    # What is derived

    def derive(self, entry: Entry, book: Book) -> Struct | None:
        """The stats, of the type that `blocks` gives for the section."""

    def shared_figures(self, entry: Entry) -> Mapping[str, object]:
        """Attributes of the record itself that the entry's block decides, whether the book shows it or not."""

    def locations(self, item: Protective) -> Sequence[HitLocation]:
        """With the main body first."""

    @property
    def calibers(self) -> Sequence[str]:
        """The grades that it gives gear, from the lowest."""

    def caliber(self, entry: Entry) -> str | None: ...

    @property
    def sdc_per_mdc(self) -> int | None:
        """None if it never turns one scale into the other."""

    # What is printed

    def sheet_block(self, record: Record, book: Book) -> Block | None:
        """For anything but a weapon or ammunition."""

    def weapon_rows(self, weapon: Armament, book: Book) -> OwnRows:
        """For one that has modes under this ruleset."""

    def rules_block(self) -> Block: ...

    def columns(self, section: str, sdc_per_mdc: int) -> list[Column]:
        """Its part of the section's table. The ratio only puts cells of two scales in order."""

    def front_matter(self, record: Record) -> Mapping[str, object]: ...

    def wear_boxes(self, record: Record) -> int: ...

    # Play

    @property
    def odds_type(self) -> type[Odds]: ...

    def defense(self, worn: Sequence[Protective], aim: Aim) -> Defense | None:
        """None if a figure is not known. Something that is worn has stats."""

    def forget_odds(self) -> None:
        """Free whatever it remembers of the odds that it has worked out. That only ever saved time."""

    def odds_report(
        self, worn: Sequence[Protective], aim: Aim, mode: Mode | None, attack: Attack, npc: bool
    ) -> OddsReport:
        """`mode` is None for damage that was typed."""

    def fight(self, worn: Sequence[Protective], npc: bool) -> Fight: ...

    @property
    def has_called_shots(self) -> bool: ...

    @property
    def has_damage_types(self) -> bool:
        """Whether a hit's type, or its piercing, can change what it does."""

    @property
    def kept_type(self) -> type[KeptStats]: ...

    def keep(self, item: Protective) -> KeptStats | None: ...

    @property
    def dials(self) -> Struct | None:
        """The settings that a hit depends on, which a saved encounter also holds."""

    def layer_positions(self, worn: Sequence[Protective]) -> Iterator[int]:
        """Of each item that is a layer for some part, or adds to the cover of those that are."""

    def helps_without_being_a_layer(self, item: Protective) -> bool: ...

    # Balance

    def counter(self, gear: Sequence[Gear]) -> Callable[[Gear], Iterable[Count] | None]:
        """Gives the counts of one of this gear that has stats, or None if one of its figures is not known."""

    def toughness(self, item: Protective) -> Toughness: ...

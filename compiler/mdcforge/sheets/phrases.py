"""How figures are worded wherever they appear."""

from collections.abc import Iterable

from msgspec import UNSET

from mdcforge.derive.lookup import Records
from mdcforge.derive.records import D20Odds, Location, Mode, OvertonOdds, Protective, Record, Weapon
from mdcforge.mechanics.dice import Dice
from mdcforge.mechanics.terms import PARTS
from mdcforge.notation.damage import parse_damage
from mdcforge.notation.quantities import Cost
from mdcforge.notation.ratings import written_capacity
from mdcforge.sheets.content import Link, Roll, Text, joined
from mdcforge.words import DASH, decimal, listing, percent, sentence_case

_SECTION_KINDS = {
    "forcefields": "Forcefield",
    "natural": "Natural protection",
    "loadouts": "Loadout",
    "manufacturers": "Manufacturer",
}
_CSM_MEANINGS = {"@": "@ (no gaps)", "@@": "@@ (sealed)"}

D20_ODDS_HEADERS = ["Gets through", "Mean through", "Wear", "Field falls"]
OVERTON_ODDS_HEADERS = ["Does damage", "Hurts wearer", "Hits to breach"]


def link(records: Records, entry_id: str) -> Link:
    entry = records.catalog.entries[entry_id]
    return Link(entry_id, entry.section, entry.name)


def links(records: Records, ids: Iterable[str]) -> Text:
    return joined([link(records, entry_id) for entry_id in ids]) or DASH


def spaced(word: str) -> str:
    return word.replace("-", " ")


def kind(record: Record) -> str:
    if isinstance(record, Weapon):
        return sentence_case(spaced(record.weapon_class or "weapon"))
    if isinstance(record, Protective) and record.category:
        if record.area and record.area != "suit":
            return sentence_case(f"{record.area.removesuffix('s').replace('feet', 'foot')} piece")
        return sentence_case(spaced(record.category))
    return _SECTION_KINDS[record.section]


def parts(covers: tuple[str, ...]) -> str:
    return "Whole body" if len(covers) == len(PARTS) else sentence_case(listing(covers)) or "Nothing"


def csm(written: str | None) -> str:
    return _CSM_MEANINGS.get(written, written) if written else DASH


def cost(given: Cost) -> str:
    """The author's text, unless that is a bare number."""
    return f"{given.min:,} credits" if given.text.replace(",", "").isdecimal() else given.text


def span(low: float | None, high: float | None) -> str:
    if low is None:
        return DASH
    return decimal(low) + ("+" if high is None else "" if high == low else f"-{decimal(high)}")


def capacity(pool: Location) -> str:
    return written_capacity(pool.per_level_base, pool.per_level) if pool.capacity is None else f"{pool.capacity:,}"


def figure(number: float | None) -> str:
    return DASH if number is None else f"{number:,}" if isinstance(number, int) else decimal(number)


def formula(dice: Dice) -> str:
    """For a virtual tabletop, in which `x` would make the dice explode."""
    written = dice.written("d", "*")
    return f"max(0, {written})" if dice.lowest_sum < 0 else written


def damage(mode: Mode) -> Text:
    dice = parse_damage(mode.text).dice
    return Roll(formula(dice), mode.text) if dice and dice.terms else mode.text


def hits_to_breach(odds: OvertonOdds) -> str:
    hits = odds.mean_hits_to_breach
    return "too many to work out" if hits is UNSET else "never" if hits is None else f"{hits:,.1f}"


def odds_cells(odds: D20Odds | OvertonOdds) -> list[str]:
    """In the order of the ruleset's headers above."""
    if isinstance(odds, D20Odds):
        return [percent(odds.p_wearer), f"{odds.mean_to_wearer:,.1f}", percent(odds.p_wear), percent(odds.p_collapse)]
    return [percent(odds.p_damage), percent(odds.p_wearer), hits_to_breach(odds)]

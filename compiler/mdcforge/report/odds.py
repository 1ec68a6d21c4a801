"""Odds for people: one weapon against one target, or every weapon against every target."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import UNSET

from mdcforge.analysis.table import Pairing
from mdcforge.derive.records import D20Odds, OvertonOdds
from mdcforge.sheets import phrases
from mdcforge.sheets.text import aligned
from mdcforge.words import decimal

_FIGURES = ("p_wearer", "mean_to_wearer", "p_wear", "p_collapse", "p_damage", "mean_hits_to_breach")
_ROWS_AT_A_TIME = 2_000


def exact_percent(chance: float) -> str:
    text = decimal(chance * 100, 2)
    return "<0.01%" if text == "0" and chance else ">99.99%" if text == "100" and chance < 1 else f"{text}%"


def odds_rows(odds: D20Odds | OvertonOdds) -> list[list[str]]:
    if isinstance(odds, D20Odds):
        return [
            ["Gets through", exact_percent(odds.p_wearer)],
            ["Mean damage through", decimal(odds.mean_to_wearer, 2)],
            ["Causes Wear", exact_percent(odds.p_wear)],
            ["Collapses the field", exact_percent(odds.p_collapse)],
        ]
    hits = odds.mean_hits_to_breach
    return [
        ["Does damage", exact_percent(odds.p_damage)],
        ["Hurts the wearer", exact_percent(odds.p_wearer)],
        ["Mean SDC to the wearer", decimal(odds.mean_to_wearer, 2)],
        ["Mean hits to breach", decimal(hits, 2) if isinstance(hits, float) else phrases.hits_to_breach(odds)],
    ]


def table_text(pairings: Iterable[Pairing]) -> str:
    groups: dict[str, list[list[str]]] = {}
    for pairing in pairings:
        headers = phrases.D20_ODDS_HEADERS if pairing.ruleset == "d20" else phrases.OVERTON_ODDS_HEADERS
        rows = groups.setdefault(pairing.ruleset, [["Weapon", "Mode", "Target", *headers]])
        rows.append([pairing.weapon_name, pairing.mode, pairing.target_name, *phrases.odds_cells(pairing.odds)])
    return "\n\n".join("\n".join([ruleset, *aligned(rows, "lllrrrr")]) for ruleset, rows in groups.items())


def _as_text_cell(text: str) -> str:
    """A spreadsheet runs a cell that starts with one of these, even after a separator other than ours."""
    for separator in ";\t":
        text = separator.join(
            f"'{part}" if part.lstrip(' "')[:1] in tuple("=+-@") else part for part in text.split(separator)
        )
    return text


def table_csv(pairings: Iterable[Pairing]) -> Iterator[str]:
    def row(pairing: Pairing) -> list[object]:
        names = (pairing.weapon, pairing.weapon_name, pairing.mode, pairing.target, pairing.target_name)
        figures = [getattr(pairing.odds, name, UNSET) for name in _FIGURES]
        cells = ["" if figure is UNSET else "never" if figure is None else f"{figure:.6g}" for figure in figures]
        return [pairing.ruleset, *map(_as_text_cell, names), *cells]

    rows: list[list[object]] = [["ruleset", "weapon", "weapon_name", "mode", "target", "target_name", *_FIGURES]]
    remaining = map(row, pairings)
    while rows:
        buffer = io.StringIO()
        csv.writer(buffer, lineterminator="\n").writerows(rows)
        yield buffer.getvalue()
        rows = list(islice(remaining, _ROWS_AT_A_TIME))

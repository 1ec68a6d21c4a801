"""A record with its spelling and its order taken out, so that only what matters in play can differ."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct, to_builtins

from mdcforge.derive.records import Record
from mdcforge.notation.names import MAIN_BODY
from mdcforge.words import fold, one_line

_BOOKKEEPING = ("id", "extends", "formerly", "dr_source", "armor_piercing_source", "items", "csm_from")
_UNORDERED = ("tags", "half_damage_from", "wears", "carries", "mounts", "ap_classes", "reference")
_ID_LISTS = ("wears", "carries", "mounts", "layers")
_FIGURES = ("min", "lb", "ft")


class FieldChange(Struct):
    steps: tuple[str, ...]
    old: Any
    new: Any

    @property
    def path(self) -> str:
        return ".".join(self.steps)


def _odds(matchups: list[dict[str, Any]], renamed: Mapping[str, str]) -> dict[str, Any]:
    nested: dict[str, Any] = {}
    for matchup in matchups:
        weapon, target = (renamed.get(matchup[side], matchup[side]) for side in ("weapon", "target"))
        figures = {
            name: round(value, 9) if isinstance(value, float) else value for name, value in matchup["odds"].items()
        }
        by_weapon = nested.setdefault(str(figures.pop("ruleset")), {})
        by_weapon.setdefault(weapon, {}).setdefault(matchup["mode"], {})[target] = figures
    return nested


def plain_data(data: dict[str, Any], renamed: Mapping[str, str]) -> dict[str, Any]:
    kept = {}
    for key, value in data.items():
        if key in _BOOKKEEPING:
            continue
        if key in _ID_LISTS:
            value = [renamed.get(other, other) for other in value]
        if key in _UNORDERED:
            value = sorted(value)
        elif key == "maker":
            value = renamed.get(value, value)
        elif key == "odds":
            value = _odds(value, renamed)
        elif key in ("modes", "locations"):
            rows = [row for row in value if key == "modes" or row["name"] != MAIN_BODY]
            value = {row.pop("name"): plain_data(row, renamed) for row in rows}
        elif isinstance(value, dict) and key != "extra":
            value = plain_data(value, renamed)
        kept[key] = value
    return kept


def meaning(record: Record, renamed: Mapping[str, str]) -> dict[str, Any]:
    return plain_data(to_builtins(record), renamed)


def _is_respelled(key: str, old: dict[str, Any], new: dict[str, Any], steps: tuple[str, ...]) -> bool:
    before, after = old.get(key), new.get(key)
    if not isinstance(before, str) or not isinstance(after, str):
        return False
    if key == "text" and steps != ("extra",):
        has_figures = any(side.get(figure) is not None for side in (old, new) for figure in _FIGURES)
        return has_figures or fold(before) == fold(after)
    return one_line(before) == one_line(after) if key != "note" else fold(before) == fold(after)


def differences(old: dict[str, Any], new: dict[str, Any], steps: tuple[str, ...] = ()) -> Iterator[FieldChange]:
    if steps[-1:] in (("modes",), ("locations",)) or steps[:1] == ("odds",):
        spellings = {fold(key): key for key in new}
        old = {key if key in new else spellings.get(fold(key), key): value for key, value in old.items()}
    for key in old | new:
        before, after = old.get(key), new.get(key)
        # Odds can be compared only where both versions have them.
        if before == after or (steps[:1] == ("odds",) and not (key in old and key in new)):
            continue
        if isinstance(before, dict) and isinstance(after, dict):
            yield from differences(before, after, (*steps, key))
        elif not _is_respelled(key, old, new, steps):
            yield FieldChange((*steps, key), before, after)

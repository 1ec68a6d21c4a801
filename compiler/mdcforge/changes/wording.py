"""A change in a game master's words."""

from collections.abc import Iterator, Mapping
from typing import Any

from mdcforge.changes.compare import Change
from mdcforge.changes.meaning import FieldChange
from mdcforge.sheets.phrases import figure
from mdcforge.words import DASH, one_line, percent, sentence_case

_LABELS = {
    **{name: name.upper() for name in ("sdc", "mdc", "hp", "csm", "acp", "db", "url")},
    **dict.fromkeys(("modes", "locations", "extra", "text", "min", "lb", "ft"), ""),
    "overton": "Overton",
    "dr": "DR rating",
    "dr_rating": "DR rating",
    "dr_at_full": "DR at full",
    "dr_at_full_npc": "DR at full for an NPC",
    "mdc_total": "total MDC",
    "sdc_total": "total SDC",
    "total_cost": "gear cost",
    "total_lb": "gear weight",
    "dice": "damage",
    "max": "(high end)",
    "lb_max": "(high end)",
    "ft_max": "(high end)",
    "vibro_hp": "vibro field HP",
    "p_vibro_collapse": "chance to collapse",
    "ap_spillage": "armor-piercing spillage",
    "ap_classes": "armor-piercing classes",
    "gi_joe_rule": "GI Joe rule",
}
_UNITS = {"lb": " lbs", "total_lb": " lbs", "ft": " ft"} | dict.fromkeys(
    ("dr", "dr_rating", "spillage", "ap_spillage"), "%"
)
_ODDS = {
    "p_damage": "does damage on {} of hits",
    "p_wearer": "gets through on {} of hits",
    "p_collapse": "collapses the field on {} of hits",
    "mean_hits_to_breach": "breaches in {} hits",
    "mean_to_wearer": "gets {} damage through a hit",
}
_LONGEST_VALUE = 70


def _value(value: Any, key: str, names: Mapping[str, str]) -> str:
    if value is None or value == [] or value == ():
        return DASH
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ", ".join(_value(item, key, names) for item in value)
    if isinstance(value, dict):
        return _value(value.get("text") or value.get("capacity") or "present", key, names)
    if isinstance(value, str):
        is_id = key in ("maker", "wears", "carries", "mounts", "layers")
        return names.get(value, value) if is_id else value.upper() if key == "scale" else value
    return percent(value) if key.startswith("p_") else f"{value:,}{_UNITS.get(key, '')}"


def field_line(field: FieldChange, names: Mapping[str, str]) -> str:
    steps = field.steps
    is_own_word = [at > 0 and steps[at - 1] in ("modes", "locations", "extra") for at in range(len(steps))]
    words = [
        step if own else _LABELS.get(step, step.replace("_", " ")) for step, own in zip(steps, is_own_word, strict=True)
    ]
    label = " ".join(word for word in words if word and word != "standard")
    label = label if steps[0] == "d20" else sentence_case(label)
    old, new = (_value(value, "" if is_own_word[-1] else steps[-1], names) for value in (field.old, field.new))
    if old == new and names:
        return field_line(field, {})
    if "present" in (old, new) or (steps[-1] == "description" and max(len(old), len(new)) > _LONGEST_VALUE):
        return f"{label} {'added' if field.old is None else 'removed' if field.new is None else 'reworded'}"
    return f"{label} {one_line(old)} → {one_line(new)}"


def _is_implied(field: FieldChange, paths: Mapping[tuple[str, ...], FieldChange]) -> bool:
    """Whether a figure beside it already tells the reader."""
    *parent, key = field.steps
    if key in ("min", "max") and parent[1:2] == ["modes"]:
        return True
    if key == "dr_rating" and len(parent) > 1 and (main := paths.get(("overton", key))):
        return (main.old, main.new) == (field.old, field.new)
    low_end = {"max": "min", "lb_max": "lb", "ft_max": "ft"}.get(key)
    if twin := paths.get((*parent, low_end or "")):
        return (twin.old, twin.new) == (field.old, field.new)
    return key == "dr_at_full_npc" and (*parent, "dr_at_full") in paths


def _odds_lines(change: Change, names: Mapping[str, str]) -> Iterator[str]:
    matchups: dict[tuple[str, ...], dict[str, FieldChange]] = {}
    for field in change.fields:
        if field.steps[0] == "odds":
            matchups.setdefault(field.steps[1:-1], {})[field.steps[-1]] = field
    for (ruleset, weapon, mode, target), figures in matchups.items():
        clauses: list[str] = []
        for key, phrase in _ODDS.items():
            if (own := figures.get(key)) and not (clauses and key == "mean_to_wearer"):
                old, new = ((percent if key.startswith("p_") else figure)(value) for value in (own.old, own.new))
                if old != new:
                    now = "never breaches" if own.new is None else phrase.format(new)
                    clauses.append(f"{now}, was {'never' if own.old is None else old}")
        if clauses:
            subject = f"{names[weapon]}{'' if mode == 'standard' else f' ({mode})'}"
            against = f" against {names[target]}" if weapon == change.id else ""
            yield f"{_LABELS.get(ruleset, ruleset)}: {subject}{against} now {'; '.join(clauses)}"


def lines_of(change: Change, names: Mapping[str, str]) -> list[str]:
    paths = {field.steps: field for field in change.fields if field.steps[0] != "odds"}
    lines = [field_line(field, names) for field in paths.values() if not _is_implied(field, paths)]
    return [*lines, *_odds_lines(change, names)]

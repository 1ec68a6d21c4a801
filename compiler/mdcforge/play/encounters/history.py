"""The log: each event with the changes that it made, so that it is undone without being worked out again."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from msgspec import convert, json
from msgspec.structs import replace

from mdcforge.play.encounters.encounter import FORMAT, Change, Encounter, Event
from mdcforge.play.encounters.restoring import check_whole
from mdcforge.support import limits
from mdcforge.support.errors import BadRequest

_ROSTER = ("name", "rules", "combatants")
_FIGURES = ("dials", "entries")


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def _state(encounter: Encounter) -> dict[str, Any]:
    return {key: _as_saved(getattr(encounter, key)) for key in _ROSTER + _FIGURES}


def _as_saved(value: object) -> Any:
    return json.decode(json.encode(value))


def _changed_part(encounter: Encounter, other: Encounter) -> Encounter:
    """Without the combatants and entries that are the same in both, which in a crowd are nearly all."""
    combatants = {key: each for key, each in encounter.combatants.items() if each != other.combatants.get(key)}
    entries = {key: kept for key, kept in encounter.entries.items() if kept != other.entries.get(key)}
    return replace(encounter, combatants=combatants, entries=entries)


def copy_of(encounter: Encounter) -> Encounter:
    """To change. Events and entries are shared, so one is replaced and never changed."""
    copy = json.decode(json.encode(replace(encounter, log=[], entries={})), type=Encounter)
    copy.log = list(encounter.log)
    copy.entries = dict(encounter.entries)
    return copy


def _differences(was: Any, now: Any, at: str) -> Iterator[Change]:
    if was == now:
        return
    if not (isinstance(was, dict) and isinstance(now, dict)):
        yield Change(at, was, now)
        return
    for key in was | now:
        step = key.replace("~", "~0").replace("/", "~1")
        yield from _differences(was.get(key), now.get(key), f"{at}/{step}")


def _steps(change: Change) -> list[str]:
    return [step.replace("~1", "/").replace("~0", "~") for step in change.at.split("/")[1:]]


def _is_a_new_entry(change: Change) -> bool:
    steps = _steps(change)
    return len(steps) == 2 and steps[0] == "entries"


@contextmanager
def recording(encounter: Encounter) -> Iterator[Event]:
    """What is changed meanwhile is logged as this event, unless it is left with no title."""
    before = copy_of(encounter)
    event = Event(number=len(encounter.log) + 1, time=now(), title="")
    yield event
    if not event.title:
        return
    if not event.from_catalog:
        if event.number > limits.ENCOUNTER_EVENTS:
            help = "tap Encounters, then New encounter, and bring the party along"
            raise BadRequest(f"this encounter is at its limit of {limits.ENCOUNTER_EVENTS:,} events", help)
        encounter.latest = event.number
    changes = _differences(_state(_changed_part(before, encounter)), _state(_changed_part(encounter, before)), "")
    event.changes = [change for change in changes if not _is_a_new_entry(change)]
    encounter.log.append(event)


def _subjects(event: Event) -> set[tuple[str, ...]]:
    return {tuple(_steps(change)[:2]) for change in event.changes}


def _refuse_if_built_on(encounter: Encounter, event: Event) -> None:
    subjects = _subjects(event)
    for later in reversed(encounter.log[event.number :]):
        if not later.undone and not subjects.isdisjoint(_subjects(later)):
            message = f"a later event, “{later.title}”, changed the same things"
            raise BadRequest(message, "tap Undo on that one first: the Log has it above this")


def _put(state: dict[str, Any], change: Change, expected: Any, wanted: Any) -> None:
    *parents, key = _steps(change)
    holder = state
    for parent in parents:
        holder = holder[parent]
    if holder.get(key) != expected:
        raise ValueError
    holder.pop(key, None)
    if wanted is not None:
        holder[key] = wanted


def _turned(encounter: Encounter, event: Event) -> Encounter:
    state = _state(encounter)
    for change in event.changes:
        if event.undone:
            _put(state, change, change.was, change.now)
        else:
            _put(state, change, change.now, change.was)
    turned = convert({"format": FORMAT, **state}, Encounter, str_keys=True)
    check_whole(turned)
    return turned


def event_numbered(encounter: Encounter, number: int) -> Event:
    if not 1 <= number <= len(encounter.log):
        raise BadRequest("the Log has no such event", "reload the page")
    return encounter.log[number - 1]


def set_undone(encounter: Encounter, number: int, undone: bool) -> None:
    event = event_numbered(encounter, number)
    if event.undone == undone:
        return
    _refuse_if_built_on(encounter, event)
    try:
        turned = _turned(encounter, event)
    except (LookupError, AttributeError, TypeError, ValueError):
        help = "turn the events before it in the Log first, or type the figures in under Gear"
        raise BadRequest("things no longer stand as this found or left them", help) from None
    for key in _ROSTER + _FIGURES:
        setattr(encounter, key, getattr(turned, key))
    encounter.log[number - 1] = replace(event, undone=undone, unread=False)
    encounter.latest = number

"""Bringing an encounter up to the catalog. Its damage stays, and its log says what changed."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from mdcforge.catalog.derivation import Records
from mdcforge.play.encounters.arms import arms_in, damage_in_words
from mdcforge.play.encounters.encounter import Encounter, Kept, KeptMode
from mdcforge.play.encounters.fighter import Fighter
from mdcforge.play.encounters.history import copy_of, recording
from mdcforge.play.encounters.keeping import Keeper, dials_of, digest_of
from mdcforge.play.encounters.restoring import stats_in
from mdcforge.rulesets import RULESETS
from mdcforge.rulesets.fights import Meter
from mdcforge.sections.loadouts import LOADOUTS
from mdcforge.sections.protection import written_parts
from mdcforge.support.errors import BadRequest
from mdcforge.support.words import counted, key_in_words, listing, spaced, yes_or_no

_GONE = "gone"
_DIALS = "(dials)"


def _mode_in_words(mode: KeptMode) -> str:
    words = damage_in_words(mode)
    if mode.volley > 1:
        words.append(f"volleys of {mode.volley}")
    if mode.uses and mode.uses > 1:
        words.append(f"using {mode.uses:,}")
    if mode.blast:
        words.append(f"with a blast of {mode.blast}")
    if mode.vibro_hp:
        words.append(f"with a vibro field of {mode.vibro_hp} HP")
    return ", ".join(words)


def _facts(kept: Kept, encounter: Encounter) -> dict[str, str]:
    """All that counts under the encounter's rules."""
    facts = {"name": kept.name, "id": kept.id}
    if kept.covers:
        facts["cover"] = written_parts(kept.covers).lower()
        facts["kind"] = f"{spaced(kept.category or kept.section)} ({kept.area or 'whole'})"
    if kept.includes:
        facts["gear"] = listing([f"{encounter.entries[key].name} ×{count:,}" for key, count in kept.includes.items()])
    stats = stats_in(kept).get(encounter.rules)
    if stats:
        facts |= stats.facts()
    modes = kept.modes.get(encounter.rules, [])
    for mode in modes:
        facts[f"{mode.title} damage".removeprefix("standard ")] = _mode_in_words(mode)
    payloads = {mode.magazine: counted(mode.holds, "round") for mode in modes if mode.holds is not None}
    if payloads:
        facts["payload"] = listing(list(payloads.values()))
    return facts


def _differences(was: Mapping[str, str], now: Mapping[str, str]) -> Iterator[str]:
    for label in {**was, **now}:
        if label not in now:
            yield f"{label} is gone (was {was[label]})"
        elif label not in was:
            yield f"{label} is new: {now[label]}"
        elif was[label] != now[label]:
            yield f"{label} is now {now[label]} (was {was[label]})"


def _follow_entry(encounter: Encounter, keeper: Keeper, key: str) -> Iterator[str]:
    old = encounter.entries[key]
    entry_id = keeper.ids[key]
    fresh = None
    why = f"{old.name} is no longer in the catalog"
    try:
        if entry_id:
            fresh = keeper.fresh(entry_id)
    except BadRequest as refusal:
        why = refusal.message
    digest = _GONE
    if fresh:
        digest = digest_of(fresh)
    if encounter.noticed.get(key) == digest:
        return
    encounter.noticed[key] = digest
    if fresh is None:
        yield f"{why}, so it keeps the figures that it had"
        return
    if encounter.rules in (old.stats | old.modes) and encounter.rules not in (fresh.stats | fresh.modes):
        yield f"{fresh.name} no longer has {RULESETS[encounter.rules].short_title} stats, so it keeps those that it had"
    new = replace(fresh, stats=old.stats | fresh.stats, modes=old.modes | fresh.modes)
    changes = list(_differences(_facts(old, encounter), _facts(new, encounter)))
    encounter.entries[key] = new
    if changes and new.section == LOADOUTS.name and new.includes != old.includes:
        changes.append("those who are in the encounter keep their own gear")
    if changes:
        yield f"{old.name}: {'; '.join(changes)}"


def _dials_in_words(encounter: Encounter) -> dict[str, str]:
    words = {}
    for key, value in encounter.dials.get(encounter.rules, {}).items():
        words[key_in_words(key)] = str(value)
        if isinstance(value, bool):
            words[key_in_words(key)] = yes_or_no(value).lower()
    return words


def _follow_dials(encounter: Encounter, records: Records) -> Iterator[str]:
    dials = dials_of(records)
    if encounter.noticed.get(_DIALS) == digest_of(dials):
        return
    encounter.noticed[_DIALS] = digest_of(dials)
    before = _dials_in_words(encounter)
    encounter.dials |= dials
    changes = list(_differences(before, _dials_in_words(encounter)))
    if changes:
        yield f"The rules: {'; '.join(changes)}"


def _heirs(was: list[Meter], now: list[Meter]) -> Iterator[tuple[str, str]]:
    """The keys of renamed pools: as many have come on one body part as have gone from it."""
    old_keys = {meter.key for meter in was}
    new_keys = {meter.key for meter in now}
    gone = [meter for meter in was if meter.key not in new_keys]
    new = [meter for meter in now if meter.key not in old_keys]
    for part in {meter.part for meter in gone}:
        gone_here = [meter.key for meter in gone if meter.part == part]
        new_here = [meter.key for meter in new if meter.part == part]
        if len(gone_here) == len(new_here) and (part or len(new) == len(gone) == 1):
            yield from zip(gone_here, new_here, strict=True)


def _keep_the_damage(before: Fighter, after: Fighter) -> Iterator[str]:
    for number in after.protection:
        harm = after.gear[number].damage.get(after.encounter.rules)
        if not harm or before.kept(before.gear[number]) == after.kept(after.gear[number]):
            continue
        was = {meter.key: meter for meter in before.meters(number)}
        for old_key, new_key in _heirs(list(was.values()), after.meters(number)):
            was[new_key] = was[old_key]
            if old_key in harm:
                harm[new_key] = harm.pop(old_key)
        meters = after.meters(number)
        for meter in meters:
            if meter.key in harm and meter.key in was and was[meter.key].text != meter.text:
                name = after.meter_name(number, meter, len(meters))
                yield f"{after.name}’s {name} keeps its damage: {meter.text} (was {was[meter.key].text})"


def _keep_the_rounds(before: Fighter, after: Fighter) -> None:
    """A magazine goes by a mode's name, so it is renamed with that."""
    for number, item in after.gear.items():
        had = {arm.key: arm.magazines for arm in arms_in(before, number)}
        for arm in arms_in(after, number):
            gone = [key for key in had.get(arm.key, ()) if key not in arm.magazines]
            new = [key for key in arm.magazines if key not in had.get(arm.key, ())]
            for old_key, new_key in zip(gone, new, strict=False):
                if old_key in item.rounds:
                    item.rounds[new_key] = item.rounds.pop(old_key)


def has_the_figures_of(encounter: Encounter, other: Encounter) -> bool:
    """If so, and the other is up to the catalog, then following it would change nothing."""
    return (encounter.entries, encounter.dials, encounter.noticed) == (other.entries, other.dials, other.noticed)


def followed(saved: Encounter, records: Records | None) -> Encounter:
    """A copy, with one more event if anything in it has changed."""
    encounter = copy_of(saved)
    if records is None:
        return encounter
    keeper = Keeper(encounter, records)
    with recording(encounter) as event:
        event.outcome += _follow_dials(encounter, records)
        for key in saved.entries:
            event.outcome += _follow_entry(encounter, keeper, key)
        if event.outcome:
            event.title = "The catalog has changed"
            event.from_catalog = True
            event.unread = True
            for number in sorted(encounter.combatants):
                before, after = Fighter(saved, number), Fighter(encounter, number)
                event.outcome += _keep_the_damage(before, after)
                _keep_the_rounds(before, after)
    return encounter

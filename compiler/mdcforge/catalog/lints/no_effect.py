"""Fields that an author wrote, and that something else overrules or nothing reads."""

from collections.abc import Iterator

from mdcforge.catalog.inherit.chains import lineage, writes
from mdcforge.catalog.lints.running import Context, whole_catalog
from mdcforge.model.entries import Entry
from mdcforge.model.lints import OVERRULED_FINDERS, Overruled, Problem, Problems, each_entry, finds_overruled
from mdcforge.model.records import published_fields
from mdcforge.rulesets import RULESETS
from mdcforge.rulesets.overruling import overruled_by_modes
from mdcforge.sections.weapons import ArmamentEntry, Mode, WeaponEntry, damage_key
from mdcforge.support.diagnostics import DataPath
from mdcforge.support.words import listing

_MOST_WINNERS_NAMED = 3
_FIELDS_OF_MODES = [each.key for each in published_fields(Mode) if each.field.row]


def _dotted(path: DataPath) -> str:
    return ".".join(map(str, path))


@finds_overruled(ArmamentEntry)
def _idle_blocks(weapon: ArmamentEntry) -> Iterator[Overruled]:
    for ruleset in RULESETS:
        if not weapon.given(ruleset):
            continue
        if not weapon.exists_in(ruleset):
            yield Overruled((ruleset,), winners=(("rulesets",),))
        elif not weapon.may_fire_in(ruleset):
            yield Overruled((ruleset,), f"has no effect, since this {weapon.noun} has no {ruleset} damage")


@finds_overruled(ArmamentEntry)
def _overruled_damage(weapon: ArmamentEntry) -> Iterator[Overruled]:
    key = damage_key(weapon.fields)
    if key is None or weapon.fields.keys().isdisjoint(RULESETS):
        return
    shared = (key,)
    used = {ruleset: weapon.damage_path(ruleset) for ruleset in weapon.given("rulesets") or RULESETS}
    own = {ruleset: path for ruleset, path in used.items() if path and path != shared}
    if len(own) == len(used):
        yield Overruled(shared, winners=tuple(own.values()))
    for ruleset, path in own.items():
        yield Overruled(shared, f"has no effect under {ruleset}", (path,), only_if_inherited=True)


@finds_overruled(WeaponEntry)
def _overruled_by_modes(weapon: WeaponEntry) -> Iterator[Overruled]:
    if "extends" not in weapon.fields or weapon.loads:
        return
    for key in _FIELDS_OF_MODES:
        if key in weapon.fields:
            yield from overruled_by_modes(weapon, RULESETS, (key,), weapon.given(key), only_if_inherited=True)


def _overruled(entry: Entry) -> Iterator[Overruled]:
    if entry.rejected:
        return
    for kind, finder in OVERRULED_FINDERS:
        if isinstance(entry, kind):
            yield from finder(entry)


def _how_to_remove(found: Overruled) -> str:
    if found.winners:
        return "remove one of them"
    return "remove it"


def _problem(found: Overruled, help: str, base: str = "") -> Problem:
    message = f"`{found.path[-1]}` {found.why}"
    if found.winners:
        winners = listing([f"`{_dotted(path)}`" for path in found.winners[:_MOST_WINNERS_NAMED]])
        message += f", since it gives way to {winners}{base}"
    return Problem(message, help, found.path, on_key=True)


@each_entry("no-effect", "warning", Entry)
def no_effect(entry: Entry) -> Problems:
    """A field changes nothing, because another overrules it or nothing reads it.

    A ruleset's block wins over the rest of the entry, a mode over its weapon, and a location over its armor. That
    holds in a variant too, so what it inherits can overrule what it says itself.

    Fails:
        weapons:
          gun: {name: Gun, damage: 2D6 M.D., overton: {damage: 3D6 M.D.}}
          big-gun: {name: Big Gun, extends: gun, damage: 6D6 M.D.}
    Passes:
        weapons:
          gun: {name: Gun, damage: 2D6 M.D., overton: {damage: 3D6 M.D.}}
          big-gun: {name: Big Gun, extends: gun, damage: 6D6 M.D., without: [overton.damage]}
    """
    if "extends" in entry.fields:
        return
    for found in _overruled(entry):
        if not found.only_if_inherited:
            yield _problem(found, _how_to_remove(found))


def _distance(path: DataPath, written: list[Entry]) -> int:
    """How many bases up the field is written."""
    for distance, entry in enumerate(written):
        if writes(entry, path):
            return distance
    return len(written) - 1


def _in_variant(entry: Entry, context: Context) -> Problems:
    reported = set()
    for found in _overruled(entry):
        written = lineage(entry.id, context.all_authored)
        distance = _distance(found.path, written)
        winner_distances = [_distance(path, written) for path in found.winners]
        inherited = [path for path, far in zip(found.winners, winner_distances, strict=True) if far > distance]
        # A variant is free to overrule what it inherits.
        if found.path in reported or min(winner_distances, default=0) < distance:
            continue
        if inherited:
            reported.add(found.path)
            help = f"add `without: [{', '.join(map(_dotted, inherited))}]`, or give the new value there too"
            yield _problem(found, help, f" of `{written[max(winner_distances)].id}`")._replace(entry=entry)
        elif distance == 0 and not found.only_if_inherited:
            reported.add(found.path)
            yield _problem(found, _how_to_remove(found))._replace(entry=entry)


@whole_catalog("no-effect", "warning")
def no_effect_in_variants(context: Context) -> Problems:
    for entry in context.open_entries.values():
        if "extends" in entry.fields and entry.id not in context.unsound:
            yield from _in_variant(entry, context)

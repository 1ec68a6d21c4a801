"""Lints of launchers, what they load, and how much of it there is."""

from collections.abc import Iterator, Mapping

from mdcforge.catalog.lints.running import Context, whole_catalog
from mdcforge.catalog.mentions import FieldFinder
from mdcforge.model.entries import Entry
from mdcforge.model.lints import Overruled, Problem, Problems, finds_overruled
from mdcforge.model.values import CountedIds
from mdcforge.notation.patterns import lazy_pattern
from mdcforge.notation.payload import read_load
from mdcforge.rulesets import RULESETS
from mdcforge.sections.ammunition import AmmunitionEntry, all_modes, loaded_by
from mdcforge.sections.loadouts import LoadoutEntry
from mdcforge.sections.weapons import ModeFields, WeaponEntry
from mdcforge.support import limits
from mdcforge.support.diagnostics import DataPath
from mdcforge.support.words import counted, fold, listing, quoted

_COUNTED = FieldFinder(lambda field: isinstance(field, CountedIds))
_LAUNCHER = lazy_pattern(r"(?i)\b(?:launcher|rack|pod)s?\b")


def _open_weapons(context: Context) -> Iterator[WeaponEntry]:
    for entry in context.open_entries.values():
        if isinstance(entry, WeaponEntry) and not entry.rejected:
            yield entry


def _ammunition(context: Context) -> list[AmmunitionEntry]:
    return [entry for entry in context.catalog.entries.values() if isinstance(entry, AmmunitionEntry)]


@whole_catalog("invalid-value", "error")
def unusable_count(context: Context) -> Problems:
    # Only now is it known that `Tern X0` is a count, and not an entry's name.
    for entry in context.open_authored.values():
        for found in _COUNTED.in_entry(entry):
            for position, item in enumerate(found.value):
                if not 1 <= item.count <= limits.COUNT:
                    message = f"this count is not a whole number from 1 to {limits.COUNT:,}"
                    help = f"write one such as `{item.typed_name} x2`, or take it off the list"
                    yield Problem(message, help, (*found.path, position), entry)


@whole_catalog("unknown-reference", "error")
def former_id_taken_for_a_count(context: Context) -> Problems:
    renamed = {old: entry.id for entry in context.authored.values() for old in entry.fields.get("formerly", ())}
    if not renamed:
        return
    for entry in context.authored.values():
        for found in _COUNTED.in_entry(entry):
            for position, item in enumerate(found.value):
                if item.typed_name and item.whole in renamed and item.id in context.all_authored:
                    message = f"this may be a count of `{item.id}`, or the former id `{item.whole}`"
                    help = f"write `{renamed[item.whole]}` for that entry, or `{item.count}x {item.id}` for a count"
                    yield Problem(message, help, (*found.path, position), entry)


@whole_catalog("duplicate-key", "error")
def mode_named_like_ammunition(context: Context) -> Problems:
    for weapon in _open_weapons(context):
        if not weapon.loads:
            continue
        own_modes = {fold(name): name for ruleset in RULESETS for name in weapon.modes(ruleset)}
        owners: dict[str, str] = {}
        for key, ammunition in loaded_by(weapon, context.records.nameable).items():
            path = ("loads", weapon.loads.index(key))
            # Commands know a mode by the id, and Foundry by the first id.
            for name in (fold(key), fold(ammunition.first_id)):
                if name in own_modes:
                    message = f"this weapon's own mode {quoted(own_modes[name])} cannot be told from `{key}`"
                    help = "give its own mode another name, under `modes`, or take this out of `loads`"
                    yield Problem(message, help, path, weapon)
                elif owners.setdefault(name, key) != key:
                    message = f"the modes for `{owners[name]}` and `{key}` cannot be told apart"
                    yield Problem(message, "give one of them an id that differs by more than a hyphen", path, weapon)


def _lacks_only_ammunition(weapon: WeaponEntry) -> bool:
    if not _LAUNCHER.search(f"{weapon.name} {weapon.fields.get('class', '')}"):
        return False
    damages = [mode.get("damage") for ruleset in RULESETS for mode in weapon.modes(ruleset).values()]
    return bool(damages) and not any(damage and damage.dice for damage in damages)


def _unusable_loads(weapon: WeaponEntry, context: Context) -> Problems:
    entries = context.records.nameable
    loaded = loaded_by(weapon, entries)
    rulesets = [name for name in context.settings.rulesets if weapon.exists_in(name)]
    if not rulesets or loaded.keys() != set(weapon.loads):
        return
    for key, ammunition in loaded.items():
        if not ammunition.rejected and not any(map(ammunition.as_mode, rulesets)):
            message = f"this weapon cannot load `{key}`, which has no stats under {listing(rulesets, 'or')}"
            help = f"give `{key}` a `damage` that holds there, or take it out of `loads`"
            yield Problem(message, help, ("loads", weapon.loads.index(key)), weapon)


@whole_catalog("nothing-to-load", "warning")
def nothing_to_load(context: Context) -> Problems:
    """A launcher has no ammunition that it can fire.

    Its `loads` is empty, or names ammunition that has no stats under the launcher's rulesets. In a catalog that has
    ammunition, a launcher, rack or pod whose damage only `varies` is reported too.

    Fails:
        weapons:
          rack: {name: Dart Rack, damage: varies, loads: []}
    Passes:
        ammunition:
          dart: {name: Dart, damage: 1D4x10 M.D.}
        weapons:
          rack: {name: Dart Rack, loads: [dart]}
    """
    has_ammunition = any(isinstance(entry, AmmunitionEntry) for entry in context.records.nameable.values())
    for weapon in _open_weapons(context):
        if weapon.id in context.unsound:
            continue
        if weapon.loads:
            yield from _unusable_loads(weapon, context)
        elif "loads" in weapon.fields and "extends" not in weapon.fields:
            help = "list the ids of its ammunition, or remove `loads`"
            yield Problem("this weapon has nothing to load", help, ("loads",), weapon, on_key=True)
        elif has_ammunition and _lacks_only_ammunition(weapon):
            help = "list its ammunition in `loads` in place of `damage`, or add `allow: [nothing-to-load]`"
            yield Problem("this launcher has nothing to load", help, ("name",), weapon)


def _is_every_load_known(context: Context) -> bool:
    if context.possible_ids is None or context.possible_ids - context.authored.keys():
        return False
    if any(reference.path[0] == "loads" for reference in context.stray_references):
        return False
    weapons = [entry for entry in context.catalog.entries.values() if isinstance(entry, WeaponEntry)]
    return not any(weapon.has_fault_at("loads") for weapon in weapons)


@whole_catalog("unfired-ammunition", "warning")
def unfired_ammunition(context: Context) -> Problems:
    """No weapon has this ammunition in its `loads`.

    A grenade that is thrown by hand is a weapon, and a clip that only refills one is gear.

    Fails:
        ammunition:
          dart: {name: Dart, damage: 1D4x10 M.D.}
    Passes:
        ammunition:
          dart: {name: Dart, damage: 1D4x10 M.D.}
        weapons:
          rack: {name: Dart Rack, loads: [dart]}
    """
    ammunition = _ammunition(context)
    if not ammunition or not _is_every_load_known(context):
        return
    weapons = [entry for entry in context.catalog.entries.values() if isinstance(entry, WeaponEntry)]
    fired = {key for weapon in weapons for key in weapon.loads}
    for entry in ammunition:
        if entry.id not in fired:
            help = f"add `{entry.id}` to a weapon's `loads`, or add `allow: [unfired-ammunition]` here"
            yield Problem(f"no weapon fires `{entry.id}`", help, (), entry)


def _ids_at_hand(loadout: LoadoutEntry, entries: Mapping[str, Entry]) -> list[str]:
    ids = [item.id for item in loadout.fields.get("carries", ())]
    for key in loadout.fields.get("wears", ()):
        if key in entries:
            ids += [item.id for item in entries[key].given("mounts") or ()]
    return ids


@whole_catalog("wrong-ammunition", "note")
def wrong_ammunition(context: Context) -> Problems:
    """A loadout has a launcher, and carries ammunition that none of its launchers loads.

    Fails:
        ammunition:
          dart: {name: Dart, damage: 1D4x10 M.D.}
          shell: {name: Shell, damage: 2D4x10 M.D.}
        weapons:
          rack: {name: Dart Rack, loads: [dart]}
          mortar: {name: Mortar, loads: [shell]}
        loadouts:
          gunner: {name: Gunner, carries: [rack, shell x6], allow: [no-torso-armor]}
    Passes:
        ammunition:
          dart: {name: Dart, damage: 1D4x10 M.D.}
        weapons:
          rack: {name: Dart Rack, loads: [dart]}
        loadouts:
          gunner: {name: Gunner, carries: [rack, dart x6], allow: [no-torso-armor]}
    """
    entries = context.records.nameable
    for loadout in context.open_entries.values():
        if not isinstance(loadout, LoadoutEntry) or loadout.id in context.unsound:
            continue
        carried = [entries.get(item.id) for item in loadout.fields.get("carries", ())]
        if not any(isinstance(entry, AmmunitionEntry) for entry in carried):
            continue
        at_hand = [entries.get(key) for key in _ids_at_hand(loadout, entries)]
        fired = {key for weapon in at_hand if isinstance(weapon, WeaponEntry) for key in weapon.loads}
        for position, entry in enumerate(carried):
            if fired and isinstance(entry, AmmunitionEntry) and entry.id not in fired:
                help = "add a weapon that loads it, or `allow: [wrong-ammunition]` if it is carried for another"
                yield Problem(f"nothing in this loadout fires `{entry.id}`", help, ("carries", position), loadout)


def _where_written(weapon: WeaponEntry, ruleset: str, name: str, mode: ModeFields, key: str) -> DataPath:
    if key not in mode:
        return (key,)
    if name in weapon.loads:
        return "loads", weapon.loads.index(name)
    return *(weapon.damage_path(ruleset) or ()), name, key


def _past_payload(weapon: WeaponEntry, ruleset: str, name: str, mode: ModeFields) -> Problems:
    uses = mode.get("uses", weapon.fields.get("uses", 1))
    volley = mode.get("volley", weapon.fields.get("volley", 1))
    if uses * volley == 1:
        return
    rounds = read_load(mode.get("payload", weapon.fields.get("payload"))).rounds
    if rounds is None or uses * volley <= rounds:
        return
    key = "volley"
    spends = f"a volley of {volley} spends {counted(uses * volley, 'round')}"
    if uses > max(rounds, 1):
        key = "uses"
        spends = f"one shot or burst spends {counted(uses, 'round')}"
    path = _where_written(weapon, ruleset, name, mode, key)
    yield Problem(f"{spends}, but the payload is {rounds:,}", f"lower `{key}`, or raise `payload`", path, weapon)


@whole_catalog("burst-over-payload", "warning")
def burst_over_payload(context: Context) -> Problems:
    """A burst or a volley spends more rounds than the weapon holds.

    Fails:
        weapons:
          gun: {name: Gun, damage: 1D4x10 M.D., uses: 40, payload: 30 round drum}
    Passes:
        weapons:
          gun: {name: Gun, damage: 1D4x10 M.D., uses: 40, payload: 400 round belt}
    """
    for weapon in _open_weapons(context):
        for ruleset in context.settings.rulesets:
            for name, mode in all_modes(weapon, ruleset, context.records.nameable).items():
                yield from _past_payload(weapon, ruleset, name, mode)


@finds_overruled(AmmunitionEntry)
def _without_damage(ammunition: AmmunitionEntry) -> Iterator[Overruled]:
    if ammunition.fields.get("armor_piercing") and not ammunition.gives_damage:
        yield Overruled(("armor_piercing",), "has no effect, since this ammunition has no `damage` of its own")

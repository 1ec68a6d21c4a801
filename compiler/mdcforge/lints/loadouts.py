"""Rules for loadouts."""

from mdcforge.catalog import Entry
from mdcforge.derive.layers import TORSO, pool_hit
from mdcforge.derive.loadouts import idle_positions
from mdcforge.derive.records import Protective
from mdcforge.lints.registry import Context, Problem, Problems, each_loadout
from mdcforge.model.entries import PROTECTIVE
from mdcforge.words import listing


def _worn(entry: Entry, context: Context) -> list[Protective] | None:
    """What the loadout wears, unless an error in any of it is already reported."""
    if entry.doubts("wears"):
        return None
    for item_id in entry.fields.get("wears", ()):
        item = context.catalog.entries.get(item_id)
        if item is None or item.section not in PROTECTIVE or item_id in context.unsound:
            return None
    return context.records.worn_by(entry.id)


@each_loadout("no-torso-armor", "warning")
def no_torso_armor(entry: Entry, context: Context) -> Problems:
    """Nothing in a loadout is armor for the torso, where hits land unless a part is targeted.

    Fails:
        armor:
          helmet: {name: Helmet, area: head, overton: {mdc: 30}}
        loadouts:
          guard: {name: Guard, wears: [helmet]}
    Passes:
        armor:
          helmet: {name: Helmet, area: head, overton: {mdc: 30}}
          vest: {name: Vest, area: torso, overton: {mdc: 40}}
        loadouts:
          guard: {name: Guard, wears: [helmet, vest]}
    """
    worn = _worn(entry, context)
    if worn is not None and not any(
        item.section == "armor" and ("torso" in item.covers or pool_hit(item, TORSO)) for item in worn
    ):
        help = "add a suit or a torso piece, or `allow: [no-torso-armor]` if it is meant"
        yield Problem("this loadout has no armor on the torso", help, ("wears",), on_key=True)


@each_loadout("redundant-item", "warning")
def redundant_item(entry: Entry, context: Context) -> Problems:
    """A worn item adds nothing: it is the layer for no body part, and adds no coverage, Defense or air.

    Fails:
        armor:
          suit: {name: Suit, d20: {protection: 16/6 (40), csm: full}}
          vest: {name: Vest, area: torso, d20: {protection: 12/2 (15), csm: -3}}
        loadouts:
          guard: {name: Guard, wears: [suit, vest]}
    Passes:
        armor:
          suit: {name: Suit, d20: {protection: 16/6 (40), csm: full}}
        loadouts:
          guard: {name: Guard, wears: [suit]}
    """
    worn = _worn(entry, context) or []
    for position in idle_positions(worn, context.settings.rules):
        help = "only the best layer of each type counts; remove it, or add `allow: [redundant-item]`"
        yield Problem(f"`{worn[position].id}` adds nothing to this loadout", help, ("wears", position))


@each_loadout("incomplete-loadout", "warning")
def incomplete_loadout(entry: Entry, context: Context) -> Problems:
    """A worn item lacks a ruleset that others in the loadout have, so that ruleset's totals leave it out.

    Fails:
        armor:
          suit: {name: Suit, d20: {protection: 16/6 (40), csm: full}, overton: {mdc: 80}}
        forcefields:
          ward: {name: Ward, overton: {mdc: 30}}
        loadouts:
          guard: {name: Guard, wears: [suit, ward]}
    Passes:
        armor:
          suit: {name: Suit, d20: {protection: 16/6 (40), csm: full}, overton: {mdc: 80}}
        forcefields:
          ward: {name: Ward, d20: {protection: 14/4 (20)}, overton: {mdc: 30}}
        loadouts:
          guard: {name: Guard, wears: [suit, ward]}
    """
    worn = _worn(entry, context) or []
    rulesets = context.settings.rulesets
    for ruleset in rulesets:
        lacking = [position for position, item in enumerate(worn) if getattr(item, ruleset) is None]
        if lacking and (len(lacking) < len(worn) or len(rulesets) == 1):
            ids = listing([f"`{worn[position].id}`" for position in lacking])
            help = f"add the missing `{ruleset}` stats, or `allow: [incomplete-loadout]`"
            yield Problem(f"this loadout's {ruleset} totals leave out {ids}", help, ("wears", lacking[0]))

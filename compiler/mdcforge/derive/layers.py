"""Which worn items a hit meets, and which pool of each."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from mdcforge.derive.records import D20Protection, Location, OvertonProtection, Protective
from mdcforge.mechanics import coverage, d20, overton
from mdcforge.mechanics.terms import OUTERMOST_FIRST, PARTS, LayerType, Part
from mdcforge.model.entries import NOT_WORN
from mdcforge.notation.names import body_part
from mdcforge.notation.ratings import parse_csm
from mdcforge.words import kind_of

LAYER_TYPES: dict[str, LayerType] = {"forcefields": "forcefield", "armor": "armor", "natural": "natural"}

_FALLBACK: dict[Part | None, Part] = {"hands": "arms", "feet": "legs"}


class Aim(Struct, frozen=True):
    """Where a hit lands: a body part, a location by its name, or both."""

    part: Part | None = "torso"
    location: str | None = None
    which: int = 1
    """Which pool of a counted location."""

    def __str__(self) -> str:
        return f"{self.location or self.part}{f' {self.which}' if self.which > 1 else ''}"


TORSO = Aim()
EVERY_PART = tuple(Aim(part) for part in PARTS)


def _best_of_each_type(worn: Sequence[Protective], rank: Callable[[Protective], tuple[int, ...] | None]) -> list[int]:
    best: dict[LayerType, tuple[tuple[int, ...], int]] = {}
    for position, item in enumerate(worn):
        layer_type = LAYER_TYPES[item.section]
        if (own := rank(item)) is not None and (layer_type not in best or own > best[layer_type][0]):
            best[layer_type] = own, position
    return [best[layer_type][1] for layer_type in OUTERMOST_FIRST if layer_type in best]


def _named(stats: OvertonProtection | None, aim: Aim) -> Location | None:
    return next((pool for pool in stats.locations if pool.name == aim.location), None) if stats else None


def d20_layer(item: Protective, stats: D20Protection) -> d20.Layer:
    role: d20.Role = "object" if item.category in NOT_WORN else LAYER_TYPES[item.section]
    return d20.Layer(role, stats.sdc, stats.mdc, stats.hp, stats.durability)


def d20_positions(worn: Sequence[Protective], aim: Aim) -> list[int]:
    def rank(item: Protective) -> tuple[int, ...] | None:
        protects = item.section != "armor" or aim.part in item.covers or _named(item.overton, aim)
        return d20.strength(d20_layer(item, item.d20)) if item.d20 and protects else None

    return _best_of_each_type(worn, rank)


def ensemble_coverage(worn: Sequence[Protective]) -> tuple[int | None, list[int]]:
    """The ensemble's CSM, and the positions of the items that make it up."""
    garments = {
        position: coverage.Garment(parse_csm(item.d20.csm), None if item.area == "suit" else item.area, item.covers)
        for position, item in enumerate(worn)
        if item.d20 and item.d20.csm
    }
    result, positions = coverage.ensemble(list(garments.values())), list(garments)
    return result.coverage, [positions[counted] for counted in result.counted]


def pool_hit(item: Protective, aim: Aim) -> Location | None:
    """The pool of this item that the hit lands on, if the item is in its way."""
    if item.overton is None:
        return None
    main, *others = item.overton.locations
    is_armor = item.section == "armor"
    if aim.location and ((named := _named(item.overton, aim)) or is_armor):
        return named
    protects = not is_armor or aim.part in item.covers
    if protects and aim.part == "torso":
        return main
    for part in (aim.part, _FALLBACK.get(aim.part)):
        if part and (tied := [pool for pool in others if pool.area == part]):
            return next((pool for pool in tied if body_part(pool.name)), tied[0])
    return main if protects else None


def overton_layer(item: Protective, stats: OvertonProtection, pool: Location) -> overton.Layer:
    spills = item.section == "armor" and item.category != "object"
    return overton.Layer(stats.scale, pool.dr_rating, spills, frozenset(map(kind_of, stats.half_damage_from)))


def overton_positions(worn: Sequence[Protective], aim: Aim, rules: overton.Rules) -> list[int]:
    def rank(item: Protective) -> tuple[int, ...] | None:
        if item.overton is None or pool_hit(item, aim) is None:
            return None
        main = item.overton.locations[0]
        at_first_level = main.per_level_base + main.per_level
        return (overton.in_sdc_points(main.capacity or at_first_level, item.overton.scale, rules),)

    return _best_of_each_type(worn, rank)

"""The stats of armor, forcefields and natural layers."""

from typing import Literal

from mdcforge.derive.records import D20Protection, Location, OvertonProtection
from mdcforge.mechanics import coverage, d20
from mdcforge.mechanics.overton import damage_resistance
from mdcforge.mechanics.terms import Part
from mdcforge.model.entries import NOT_WORN, Fields, LocationFields
from mdcforge.notation.names import MAIN_BODY, body_part, location_name

_PAIR = 2


def piece_area(fields: Fields) -> Part | None:
    area = fields.get("area", "suit")
    return None if area == "suit" else area


def protected_parts(fields: Fields) -> tuple[Part, ...]:
    return coverage.protected_parts(piece_area(fields), fields.get("covers"), fields.get("d20", {}).get("csm"))


def d20_protection(fields: Fields) -> D20Protection | None:
    block = fields.get("d20")
    if block is None:
        return None
    protection, masterwork = block["protection"], block.get("masterwork", False)
    has_csm = "csm" in block and fields.get("category") not in NOT_WORN
    return D20Protection(
        protection.sdc,
        protection.mdc,
        protection.hp,
        coverage.written(block["csm"]) if has_csm else None,
        d20.armor_check_penalty(block.get("acp", 0), masterwork),
        block.get("db", 0),
        masterwork,
        block.get("durability"),
        block.get("caliber"),
    )


def main_body_key(locations: dict[str, LocationFields], fields: Fields) -> str | None:
    """The key of the main body. Failing that name, a suit's torso or a piece's own area is its main body."""
    if MAIN_BODY in locations:
        return MAIN_BODY
    names = {location_name(key)[0]: key for key in reversed(locations)}
    own_part = piece_area(fields) or "torso"
    return names.get(MAIN_BODY) or next((key for name, key in names.items() if body_part(name) == own_part), None)


def _location(key: str, given: LocationFields, rating: int, level: int | None) -> Location:
    name, count = location_name(key)
    formula = given["capacity"]
    capacity, rating = formula.at(level), given.get("dr", rating)
    return Location(
        name,
        given.get("count") or count or (_PAIR if formula.each else 1),
        given.get("area") or body_part(name),
        capacity,
        rating,
        None if capacity is None else damage_resistance(capacity, rating),
        None if capacity is None else damage_resistance(capacity, rating, npc=True),
        formula.per_level,
        formula.points if formula.per_level else 0,
    )


def level_of(fields: Fields) -> int | None:
    return fields.get("overton", {}).get("level") or fields.get("level")


def overton_protection(fields: Fields, maker_rating: int | None, usual_rating: int) -> OvertonProtection | None:
    block = fields.get("overton")
    if block is None:
        return None
    pools = block.get("mdc") or block["sdc"]
    main_key = main_body_key(pools, fields) or MAIN_BODY
    source: Literal["entry", "manufacturer", "supplement"] = "supplement" if maker_rating is None else "manufacturer"
    if "dr" in block or "dr" in pools[main_key]:
        source = "entry"
    rating, level = block.get("dr", usual_rating if maker_rating is None else maker_rating), level_of(fields)
    main = _location(main_key, pools[main_key], rating, level)
    main.name, main.area = MAIN_BODY, piece_area(fields) or "torso"
    return OvertonProtection(
        "md" if block.get("mdc") else "sd",
        main.capacity,
        main.dr_rating,
        source,
        main.dr_at_full,
        main.dr_at_full_npc,
        block.get("half_damage_from", []),
        [main, *(_location(key, given, rating, level) for key, given in pools.items() if key != main_key)],
        main.per_level,
    )

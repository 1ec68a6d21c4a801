"""Varied entries, the same for the same seed."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from pictures import SUFFIXES
from prose import sentences, words

CORE_ID = "core"

_CLASSES = ("pistol", "rifle", "shotgun", "heavy", "blade", "missile", "vehicle-gun")
_TYPES = ("laser", "ion", "plasma", "kinetic", "explosive")
_GRADES = ("I", "II", "III", "IV", "V")
_TAGS = ("military", "salvage", "civilian", "rare", "magic")
# Of a hundred entries. One of each kind comes first, in this order, so that later ones have something to name.
_SHARES = {
    "maker": 1,
    "suit": 24,
    "field": 6,
    "weapon": 36,
    "variant": 8,
    "loadout": 5,
    "round": 6,
    "launcher": 5,
    "vehicle": 4,
    "tool": 5,
}

Fields = dict[str, Any]


class Made(NamedTuple):
    kind: str
    section: str
    id: str
    fields: Fields


class _Maker:
    def __init__(self, seed: str, core: list[Made]) -> None:
        self.chance = Random(seed)
        self.core = core
        self.ids: dict[str, list[str]] = {}
        self.loads: dict[str, list[str]] = {}

    def _some(self, kind: str) -> str:
        if self.core and self.chance.random() < 0.15:
            return f"{CORE_ID}/{self.chance.choice(ids_of(self.core, kind))}"
        return self.chance.choice(self.ids[kind][-200:])

    def _description(self) -> str:
        text = sentences(self.chance, 1, 3)
        if self.chance.random() < 0.1 and "suit" in self.ids:
            text += f" Sold with the *{words(self.chance, 1)}* [suit](entry:{self._some('suit')})."
        return text

    def _priced(self) -> Fields:
        pick = self.chance
        cost = f"{pick.randint(10, 2_000) * 100:,} credits"
        return {"maker": self._some("maker"), "cost": cost, "weight": f"{pick.randint(2, 120) / 2:g} lbs"}

    def _protection(self) -> str:
        mdc = self.chance.randint(1, 14)
        return f"{mdc + 10}/{mdc} ({self.chance.randint(2, 20) * 5})"

    def _damage(self) -> str:
        pick = self.chance
        dice = f"{pick.randint(1, 6)}D{pick.choice((4, 6, 6, 8))}{pick.choice(('', '', '', '+2', 'x10'))}"
        return f"{dice} {pick.choice(('M.D.', 'M.D.', 'MD', 'S.D.C.'))}"

    def _range(self) -> str:
        return f"{self.chance.randint(1, 80) * 50:,} ft"

    def maker(self) -> tuple[str, Fields]:
        return "manufacturers", {"overton": {"dr": self.chance.randint(4, 12)}}

    def suit(self) -> tuple[str, Fields]:
        pick = self.chance
        body = pick.randint(30, 240)
        pools: Any = {"main body": body, "helmet": body // 2, "arms": f"{body // 4} each", "legs": f"{body // 3} each"}
        d20 = {
            "protection": self._protection(),
            "csm": pick.choice(("-6", "-8", "full", "sealed")),
            "acp": -pick.randint(0, 5),
            "caliber": pick.choice(_GRADES),
        }
        if pick.random() >= 0.6:
            pools = body
        return "armor", self._priced() | {"d20": d20, "overton": {"mdc": pools}}

    def field(self) -> tuple[str, Fields]:
        stats = {"d20": {"protection": self._protection()}, "overton": {"mdc": self.chance.randint(20, 160)}}
        return "forcefields", self._priced() | stats

    def weapon(self) -> tuple[str, Fields]:
        pick = self.chance
        fields: Fields = {"class": pick.choice(_CLASSES), "damage_type": pick.choice(_TYPES)}
        if pick.random() < 0.3:
            fields["modes"] = {"single": self._damage(), "burst": self._damage()}
        else:
            fields["damage"] = self._damage()
        fields["range"] = self._range()
        fields["payload"] = f"{pick.randint(2, 60)} shots"
        return "weapons", fields | self._priced()

    def variant(self) -> tuple[str, Fields]:
        return "armor", {"extends": self._some("suit"), "overton": {"mdc": self.chance.randint(30, 240)}}

    def loadout(self) -> tuple[str, Fields]:
        carries = [self._some("weapon")]
        if "tool" in self.ids:
            launcher = self.chance.choice(self.ids["launcher"][-200:])
            carries += [launcher, f"{self.loads[launcher][0]} x4", self._some("tool")]
        return "loadouts", {"wears": [self._some("suit"), self._some("field")], "carries": carries}

    def round(self) -> tuple[str, Fields]:
        fields = {"class": "missile", "damage_type": self.chance.choice(_TYPES), "damage": self._damage()}
        return "ammunition", fields | {"blast": f"{self.chance.randint(1, 10) * 3} ft"} | self._priced()

    def launcher(self) -> tuple[str, Fields]:
        pick = self.chance
        fields = {
            "class": "missile",
            "loads": sorted({self._some("round") for _ in range(pick.randint(1, 4))}),
            "range": self._range(),
            "volley": pick.choice((1, 2, 4)),
            "payload": f"{pick.randint(1, 6) * 4} rockets",
        }
        return "weapons", fields | self._priced()

    def vehicle(self) -> tuple[str, Fields]:
        body = self.chance.randint(20, 60) * 10
        fields = {
            "category": self.chance.choice(("vehicle", "robot")),
            "mounts": [f"{self._some('weapon')} x2", self._some("launcher")],
            "d20": {"protection": self._protection()},
            "overton": {"mdc": {"main body": body, "turret": body // 3, "hatch": body // 8, "lamps (2)": 5}},
        }
        return "armor", self._priced() | fields

    def tool(self) -> tuple[str, Fields]:
        return "gear", {"class": self.chance.choice(("tool", "clip", "medical"))} | self._priced()

    def entry(self, number: int) -> Made:
        pick = self.chance
        kinds = list(_SHARES)
        if number < len(kinds):
            kind = kinds[number]
        else:
            [kind] = pick.choices(kinds, weights=list(_SHARES.values()))
        name = f"{words(pick, 2).title()} {number}"
        entry_id = name.lower().replace(" ", "-")
        section, stats = getattr(self, kind)()
        fields = {"name": name, "description": self._description(), **stats}
        if pick.random() < 0.3:
            fields["tags"] = pick.sample(_TAGS, pick.randint(1, 2))
        if number % 10 == 7:
            fields["image"] = f"images/{entry_id}{pick.choice(SUFFIXES)}"
        if "loads" in fields:
            self.loads[entry_id] = fields["loads"]
        self.ids.setdefault(kind, []).append(entry_id)
        return Made(kind, section, entry_id, fields)


def core_entries(seed: int) -> list[Made]:
    """Those of the required book."""
    maker = _Maker(f"core {seed}", [])
    return [maker.entry(number) for number in range(60)]


def entries(count: int, seed: int) -> list[Made]:
    maker = _Maker(str(seed), core_entries(seed))
    return [maker.entry(number) for number in range(count)]


def ids_of(made: list[Made], kind: str) -> list[str]:
    return [each.id for each in made if each.kind == kind]


def yaml_lines(fields: Fields, indent: str = "") -> Iterator[str]:
    for key, value in fields.items():
        if isinstance(value, dict):
            yield f"{indent}{key}:\n"
            yield from yaml_lines(value, indent + "  ")
        elif isinstance(value, list):
            yield f"{indent}{key}: [{', '.join(value)}]\n"
        else:
            yield f"{indent}{key}: {value}\n"

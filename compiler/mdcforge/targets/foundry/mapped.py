"""What a mapping makes of one entry, and the functions that it calls to say so."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from html import escape
from typing import Any, Literal

from jinja2 import Undefined
from markupsafe import Markup
from msgspec import Raw, Struct, to_builtins

from mdcforge.compendium.compendium import Compendium
from mdcforge.model.records import Record
from mdcforge.rulesets import main_modes
from mdcforge.sections.weapons import STANDARD_MODE, Mode
from mdcforge.support.words import fold
from mdcforge.targets.foundry import ids
from mdcforge.targets.foundry.as_built import CAVEATS_TITLE
from mdcforge.targets.foundry.documents import encode
from mdcforge.targets.foundry.escaping import inert
from mdcforge.targets.foundry.homes import home_of

Data = dict[str, Any]
"""A part of a document, in the shape that its game system gives it."""

_TYPE = re.compile(r"[\w.-]{1,80}", re.ASCII)
_NOT_IN_A_KEY = re.compile(r"[^a-z0-9]+")
_LONGEST_KEY = 60


class Item(Struct):
    """`owned` is laid over `system` in an Actor's copy. With no `flat`, it has no row for a bulk importer."""

    id: str
    key: str
    name: str
    type: str
    system: Raw
    flat: Data | None
    img: str | None
    owned: Data


class Actor(Struct):
    """With no `flat`, it has no row for a bulk importer."""

    id: str
    name: str
    type: str
    system: Raw
    flat: Data | None
    img: str | None
    token: Data
    flags: Data
    has_distinct_names: bool


class Holding(Struct, array_like=True):
    """An entry whose Items an Actor has. `changes` is JSON, with what to lay over `system` for each type."""

    entry_id: str
    count: int
    place: str
    changes: bytes


def _safe(value: Any) -> Any:
    """Plain data in which only what we marked up ourselves is live."""
    kind = type(value)
    if kind is str:
        return inert(value)
    if kind is dict:
        return {key: _safe(inner) for key, inner in value.items()}
    if value is None or kind in (int, bool, float):
        return value
    if kind in (list, tuple):
        return list(map(_safe, value))
    # Making text of an undefined name raises the error that says which.
    if isinstance(value, Markup | Undefined):
        return str(value)
    return _safe(to_builtins(value))


def _mapping(value: object, name: str) -> Data:
    safe = _safe(value or {})
    if not isinstance(safe, dict):
        raise ValueError(f"`{name}` must be a mapping")
    return safe


def _check(noun: str, type: str, system: object, name: str) -> None:
    if not _TYPE.fullmatch(type) or not isinstance(system, dict) or not name.strip():
        raise ValueError(f"an {noun} needs a `name`, a `type` of one word and a `system` that is a mapping")


def keyed(pairs: Iterable[tuple[str, object]]) -> Data:
    """Under keys of letters, digits and `_`, which a formula can name. One that is taken gets a number."""
    values: Data = {}
    uses: dict[str, int] = {}
    for name, value in pairs:
        plain = _NOT_IN_A_KEY.sub("_", name.lower())[:_LONGEST_KEY].strip("_") or "value"
        key = plain
        while key in values:
            uses[plain] = uses.get(plain, 1) + 1
            key = f"{plain}_{uses[plain]}"
        values[key] = value
    return values


class Mapped:
    def __init__(self, compendium: Compendium, system: str, record: Record) -> None:
        self._compendium = compendium
        self._system = system
        self._record = record
        self._home = home_of(compendium.catalog, compendium.nameable[record.id])
        self.modes = main_modes(record)
        # Ammunition may be renamed, so its Item rests on its first id.
        self._lasting_keys = {fold(mode.name): fold(self._at_home(mode)) for mode in self.modes}
        self._pending: list[str] = []
        self.items: dict[str, Item] = {}
        self.actor: Actor | None = None
        self.holdings: list[Holding] = []
        self.reports: list[str] = []
        self.caveats: list[str] = []

    def _at_home(self, mode: Mode) -> str:
        """The mode's first name as its weapon's own book has it."""
        if mode.ammunition:
            return mode.first_name.removeprefix(f"{self._home.module}/")
        return mode.first_name

    def functions(self) -> dict[str, Callable[..., object]]:
        methods: dict[str, Callable[..., object]] = {
            "item": self._add_item,
            "actor": self._add_actor,
            "own": self._own,
            "report": self.report,
            "caveat": self._add_caveat,
            "with_caveats": self._with_caveats,
            "item_id": self._item_id,
            "actor_id": self._actor_id,
            "owned_id": self._owned_id,
        }
        # Jinja's sandbox looks a bound method over before each call, and takes under half the time for a partial.
        return {name: partial(method) for name, method in methods.items()}

    def _lasting_key(self, key: str) -> str:
        lasting = self._lasting_keys.get(fold(key), fold(key))
        if lasting == STANDARD_MODE:
            return ""
        return lasting

    def _item_id(self, key: str = "") -> str:
        return ids.item_id(self._home.module, self._system, self._home.first_id, self._lasting_key(key))

    def _actor_id(self) -> str:
        return ids.actor_id(self._home.module, self._system, self._home.first_id)

    def _check_id(self, entry_id: str) -> None:
        if str(entry_id) not in self._compendium.nameable:
            raise ValueError(f"there is no entry `{entry_id}`; give an id from `wears`, `carries` or `mounts`")

    def _owned_id(self, entry_id: str) -> str:
        self._check_id(entry_id)
        home = home_of(self._compendium.catalog, self._compendium.nameable[entry_id])
        return ids.owned_id(self._actor_id(), ids.item_id(home.module, self._system, home.first_id, ""), "", 1)

    def _add_item(
        self,
        type: str,
        system: Data,
        name: str | None = None,
        key: str = "",
        img: str | None = None,
        flat: Data | Literal[False] | None = None,
        owned: Data | None = None,
    ) -> str:
        if name is None:
            name = self._record.name
        _check("Item", type, system, name)
        lasting = self._lasting_key(key)
        if lasting in self.items:
            raise ValueError(f"`{self._record.id}` gets two Items with the same `key`; give each its own")
        self.items[lasting] = Item(
            id=self._item_id(key),
            key=lasting,
            name=str(name),
            type=str(type),
            system=Raw(encode(_safe(system))),
            flat=_mapping(flat, "flat"),
            img=_safe(img),
            owned=_mapping(owned, "owned"),
        )
        if flat is False:
            self.items[lasting].flat = None
        self._pending.clear()
        return ""

    def _add_actor(
        self,
        type: str,
        system: Data,
        name: str | None = None,
        img: str | None = None,
        token: Data | None = None,
        flags: Data | None = None,
        flat: Data | None = None,
        distinct_names: bool = False,
    ) -> str:
        if name is None:
            name = self._record.name
        _check("Actor", type, system, name)
        if self.actor:
            raise ValueError(f"`{self._record.id}` gets two Actors; an entry has one at most")
        self.actor = Actor(
            id=self._actor_id(),
            name=str(name),
            type=str(type),
            system=Raw(encode(_safe(system))),
            flat=_mapping(flat, "flat") or None,
            img=_safe(img),
            token=_mapping(token, "token"),
            flags=_mapping(flags, "flags"),
            has_distinct_names=bool(distinct_names),
        )
        self._pending.clear()
        return ""

    def _own(self, entry_id: str, count: int = 1, changes: Data | None = None, place: str = "") -> str:
        if self.actor is None:
            raise ValueError("call `actor` before `own`")
        self._check_id(entry_id)
        if not isinstance(count, int) or count < 1:
            raise ValueError("`count` must be a whole number from 1 up")
        by_type = {type: _mapping(each, f"changes.{type}") for type, each in _mapping(changes, "changes").items()}
        self.holdings.append(Holding(str(entry_id), count, str(place), encode(by_type)))
        return ""

    def report(self, reason: str) -> str:
        if str(reason) not in self.reports:
            self.reports.append(str(reason))
        return ""

    def _add_caveat(self, text: str) -> str:
        text = str(text)
        if text not in self._pending:
            self._pending.append(text)
        if text not in self.caveats:
            self.caveats.append(text)
        return ""

    def _with_caveats(self, text: str) -> str:
        """Followed by those given since the last Item or Actor, as HTML if the text is."""
        if not self._pending:
            return text
        if isinstance(text, Markup):
            listed = "".join(f"<li>{inert(escape(each))}</li>" for each in self._pending)
            return text + Markup(f"<p><strong>{CAVEATS_TITLE}</strong></p><ul>{listed}</ul>")
        return "\n- ".join([f"{text}\n\n{CAVEATS_TITLE}".lstrip(), *self._pending])

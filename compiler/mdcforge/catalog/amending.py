"""An edited file's entries from those of its earlier version, where at most the words of single values differ.

Such an edit is the usual one, and it needs only each field's own parser. Anything else is left to validation, whose
imports and validators take longer than all the rest of a small catalog's check.
"""

from typing import Any

from msgspec import msgpack
from msgspec.structs import replace

from mdcforge.catalog.declarations import ENTRY_SHAPES
from mdcforge.model.entries import Entry
from mdcforge.model.fields import Value, Values
from mdcforge.model.shape import Shape


def _is_same(old: object, new: object) -> bool:
    """`==` would miss a change in the order of rows."""
    return old == new and msgpack.encode(old) == msgpack.encode(new)


def _amended_block(block: dict[str, Any], shape: Shape, old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    if list(old) != list(new):
        raise ValueError("the keys differ")
    block = dict(block)
    for written in new:
        if _is_same(old[written], new[written]):
            continue
        key = shape.key_for(written) or written
        child = shape.child(key)
        if child is None or key not in block:
            raise ValueError("it had no value")
        block[key] = _amended(block[key], child, old[written], new[written])
    return block


def _amended(value: Any, shape: Shape, old: object, new: object) -> Any:
    """`value` is what validation made of `old`."""
    if type(old) is not type(new):
        raise ValueError("the forms differ")
    field = shape.field
    old = field.spelled_out(old)
    new = field.spelled_out(new)
    if isinstance(old, dict) and isinstance(new, dict):
        return _amended_block(value, shape, old, new)
    if isinstance(new, str) and isinstance(field, Value) and not isinstance(field, Values):
        return field.parse(new)
    raise ValueError("it is no single value")


def amended(entry: Entry, old: object, new: object) -> Entry | None:
    """The entry had no fault when it was typed as `old`. None if `new` must be validated."""
    if _is_same(old, new):
        return entry
    try:
        fields = _amended(entry.fields, ENTRY_SHAPES[entry.section], old, new)
    except ValueError:
        return None
    return replace(entry, fields=fields, is_clean=False)

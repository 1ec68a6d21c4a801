"""Checking plain data against a model, keeping the fields that are right."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from mdcforge.diagnostics import DataPath, Finding, Place
from mdcforge.model.field import DuplicateName, Value, Values
from mdcforge.model.shape import Shape, shape_of
from mdcforge.notation.text import NotationError
from mdcforge.words import listing, near_matches, quoted

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

_MEANT = {
    "price": "cost",
    "mass": "weight",
    "ammo": "payload",
    "shots": "payload",
    "locations": "mdc",
    "hp": "protection",
}


class Faults(Struct):
    """What is wrong under one place, and the paths that later checks must not trust."""

    file: str
    prefix: DataPath
    findings: list[Finding] = []
    rejected: list[DataPath] = []

    def add(
        self, rule: str, message: str, help: str, path: DataPath, on_key: bool = False, earlier: DataPath = ()
    ) -> None:
        first = Place(self.file, self.prefix + earlier, True) if earlier else None
        self.findings.append(Finding(rule, message, help, Place(self.file, self.prefix + path, on_key), first))


@cache
def validator(model: Any) -> Callable[[object], Any]:
    from pydantic import TypeAdapter

    described = type(model.__name__, (), {"__get_pydantic_core_schema__": shape_of(model).core_schema})
    return TypeAdapter(described).validator.validate_python


def unknown_key(key: str, shape: Shape, path: DataPath, faults: Faults, parent: Shape | None = None) -> None:
    fields = shape.fields or {}
    blocks = [(name, own) for name, child in fields.items() if child.fields and (own := child.key_for(key))]
    close = [meant] if (meant := _MEANT.get(key.lower())) in fields else near_matches(key, fields)
    if blocks:
        help = f"indent it under {listing([f'`{name}:`' for name, _ in blocks], 'or')}"
        faults.rejected += [(*path, name, own) for name, own in blocks]
    elif parent and (own := parent.key_for(key)):
        help = f"move it out of `{path[-1]}`, so that it lines up with `{path[-1]}:`"
        faults.rejected.append((*path[:-1], own))
    elif close:
        help = f"did you mean `{close[0]}`?"
        faults.rejected.append((*path, close[0]))
    else:
        help = f"the fields here are {listing([f'`{name}`' for name in fields])}"
        if "extra" in fields:
            help = f"put rows of your own under `extra:`, or check the indentation; {help}"
    faults.add("unknown-field", f"unknown field {quoted(key)}", help, (*path, key), on_key=True)


def _tidied(given: object, shape: Shape, path: DataPath, faults: Faults, parent: Shape | None = None) -> object:
    """A copy with keys in their proper spelling, and without empty or unknown fields."""
    if isinstance(given, list) and isinstance(shape.field, Values):
        return [item for item in given if item is not None]
    if not isinstance(given, dict) or not (shape.fields or shape.item):
        return given
    tidy: dict[str, object] = {}
    written_as: dict[str, str] = {}
    for written, value in given.items():
        key = shape.key_for(written) if shape.fields else written
        if key is None:
            unknown_key(written, shape, path, faults, parent)
        elif written_as.setdefault(key, written) != written:
            message, help = f"`{key}` is given twice", "remove one of them"
            faults.add("duplicate-key", message, help, (*path, written), True, (*path, written_as[key]))
        elif value is not None and (child := shape.child(key)):
            tidy[key] = _tidied(value, child, (*path, key), faults, shape)
    return tidy


def _wrong_form(path: DataPath, given: object, shape: Shape | None) -> tuple[str, str]:
    name = next((quoted(step) for step in reversed(path) if isinstance(step, str)), "this")
    if shape is None or isinstance(shape.field, Value):
        found = "a list" if isinstance(given, list) else "a block of fields"
        wanted = "a list of values" if shape and isinstance(shape.field, Values) else "a single value"
        return (f"{name} must be {wanted}, not {found}", "if this is text with brackets or a colon, put it in quotes")
    example = next(iter(shape.fields)) if shape.fields else "a name"
    return (
        f"{name} must be a block of fields, not {'a list' if isinstance(given, list) else 'a single value'}",
        f"write one `key: value` a line, indented under it, with a space after each colon (such as `{example}: …`)",
    )


def _explain(error: "ErrorDetails", shape: Shape, faults: Faults) -> None:
    path = error["loc"]
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, DuplicateName):
        faults.add(cause.rule, cause.message, cause.help, (*path, cause.second), True, (*path, cause.first))
    elif isinstance(cause, NotationError):
        faults.add(cause.rule, cause.message, cause.help, path)
    else:
        here: Shape | None = shape
        for step in path:
            here = here and here.child(step)
        faults.add("invalid-value", *_wrong_form(path, error["input"], here), path)


def _discard(data: dict[str, Any], path: DataPath) -> DataPath:
    """Remove the innermost field along the path, and return that field's own path."""
    depth = 1
    while depth < len(path) and isinstance(inner := data.get(str(path[depth - 1])), dict):
        data, depth = inner, depth + 1
    data.pop(str(path[depth - 1]), None)
    return path[:depth]


def validate(model: Any, given: object, faults: Faults) -> Any:
    """The valid fields of `given`, parsed. The others are reported to `faults`."""
    run = validator(model)
    try:
        return run({} if given is None else given)
    except ValueError:
        from pydantic import ValidationError
    shape = shape_of(model)
    data = _tidied(given, shape, (), faults)
    if not isinstance(data, dict):
        faults.add("invalid-value", *_wrong_form(faults.prefix, given, shape), ())
        faults.rejected.append(())
        return {}
    while True:
        try:
            return run(data)
        except ValidationError as failure:
            for error in failure.errors(include_url=False):
                _explain(error, shape, faults)
                faults.rejected.append(_discard(data, error["loc"]))

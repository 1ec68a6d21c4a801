"""The declaration of a field, which stands in its annotation: `payload: Annotated[str, Value(...)]`.

pydantic unpacks a declaration into its own validators and descriptions when it first reads the annotation, so a run
from the cache never imports it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar

from msgspec import Struct

from mdcforge.model.facets import Better, Labels, Publish, Refers, Row, Words
from mdcforge.notation.typed import NotationError, past_limit
from mdcforge.support import limits
from mdcforge.support.diagnostics import DataPath

Scalar = str | float | bool | None
"""What an editor takes a typed value for. We read each as text."""

FindEntry = Callable[[str], str | None]
"""Gives the key of the entry that a typed id names, if there is one."""


class DuplicateName(NotationError):
    """Two keys of one mapping that mean the same."""

    def __init__(self, first: str, second: str) -> None:
        super().__init__(f"`{second}` is given twice", "remove one of them, or rename it", "duplicate-key")
        self.first = first
        self.second = second


class Mention(Struct, frozen=True):
    """An id or a picture that a value names. `steps` lead from the field to it."""

    name: str
    steps: DataPath = ()
    is_tolerated: bool = False
    """A fault in it is only a warning."""
    typed_name: str = ""
    """If a count stands beside it, the part of the author's text that is not the count."""


class _ForPydantic(Struct, frozen=True, eq=False):
    __is_annotated_types_grouped_metadata__: ClassVar[bool] = True


class _Described(_ForPydantic, frozen=True, eq=False):
    description: str


class Field(_Described, frozen=True, eq=False, kw_only=True):
    """A block of further fields, and what any field may say. The defaults suit one that is simply shown."""

    spellings: tuple[str, ...] = ()
    """Other keys that are taken for it."""
    mistaken_for: tuple[str, ...] = ()
    """Keys that are refused with the advice to use this one."""
    is_inherited: bool = True
    replaces: str = ""
    """A neighbour that a variant loses by giving this field."""
    prevails_in_variant: bool = False
    """A variant that gives it loses the field of the same name in each block that it inherits."""
    is_published: bool = True
    """It has a key of its own in the JSON. Otherwise it only feeds figures that are derived."""
    attribute: str = ""
    """Its name on a record, if Python does not allow its key."""
    default: object = None
    publish: Publish | None = None
    row: Row | None = Row()
    words: Words = Words()
    labels: Labels | None = Labels()
    better: Better | None = None
    refers: Refers | None = None

    def __iter__(self) -> Iterator[object]:
        import pydantic

        yield from self.validators()
        yield pydantic.Field(description=self.description)

    def validators(self) -> Iterator[object]:
        return iter(())

    def spelled_out(self, given: object) -> object:
        """For a block or a mapping that may be written as a lone value."""
        return given

    def ids_in(self, value: Any) -> Sequence[Mention]:
        """For a field that `refers`."""
        return [Mention(value)]

    def resolved(self, value: Any, find: FindEntry) -> Any:
        """For a field that `refers`: the value with the key of each entry that it names. An unknown id stays."""
        return find(value) or value


class Value(Field, frozen=True, eq=False, kw_only=True):
    """One typed value. An editor offers its `examples`."""

    parse: Callable[[str], object]
    examples: Sequence[str] = ()

    def _read(self, given: object) -> object:
        if type(given) is not str:
            raise ValueError("not a single value")
        return self.parse(given)

    def validators(self) -> Iterator[object]:
        import pydantic

        yield pydantic.PlainValidator(self._read, json_schema_input_type=Scalar)
        if self.examples:
            yield pydantic.Field(examples=list(self.examples))


class Values(Value, frozen=True, eq=False, kw_only=True):
    """A list of typed values. A lone value is a list of one, and with `splits_at_commas`, `a, b` is two."""

    default: object = []
    splits_at_commas: bool = True
    longest: int = limits.LIST_LENGTH

    def _as_list(self, given: object) -> object:
        if isinstance(given, str) and self.splits_at_commas:
            given = [item for item in given.split(",") if item.strip()]
        elif isinstance(given, str):
            given = [given]
        if isinstance(given, list) and len(given) > self.longest:
            raise past_limit("the length of this list", self.longest)
        return given

    def validators(self) -> Iterator[object]:
        import pydantic

        item: Any = Annotated[(Any, *super().validators())]
        yield _validated_as(lambda _: Annotated[list[item], pydantic.Strict()])
        yield pydantic.BeforeValidator(self._as_list, json_schema_input_type=Scalar | list[item])

    def ids_in(self, value: Any) -> Sequence[Mention]:
        return [Mention(name, (position,)) for position, name in enumerate(value)]

    def resolved(self, value: Any, find: FindEntry) -> Any:
        return [find(name) or name for name in value]


Rows = dict[str, Any]


class Keyed(Field, frozen=True, eq=False, kw_only=True):
    """A mapping whose keys the author chooses. Two keys with one `identity` are a fault."""

    identity: Callable[[str], str] = str
    row_noun: str = "row"
    lone_key: str = ""
    """A lone value stands for `{lone_key: value}`."""
    merge: Callable[[Rows, Rows, Mapping[str, Any]], Rows] | None = None
    """A variant's rows over its base's, given the variant's other fields."""
    names_of: Callable[[str], Sequence[str]] | None = None
    """What else `without` may call a row."""
    key_pattern: str = ""

    def spelled_out(self, given: object) -> object:
        if isinstance(given, str) and self.lone_key:
            return {self.lone_key: given}
        return given

    def _checked(self, given: object) -> object:
        given = self.spelled_out(given)
        if isinstance(given, dict) and len(given) > 1:
            if len(given) > limits.LIST_LENGTH:
                raise past_limit("the number of rows here", limits.LIST_LENGTH)
            seen: dict[str, str] = {}
            for key in given:
                first = seen.setdefault(self.identity(key), key)
                if first is not key:
                    raise DuplicateName(first, key)
        return given

    def _checked_type(self, rows: Any) -> Any:
        import pydantic

        accepted = rows
        if self.lone_key:
            accepted = rows | str | float
        return Annotated[rows, pydantic.BeforeValidator(self._checked, json_schema_input_type=accepted)]

    def validators(self) -> Iterator[object]:
        import pydantic

        yield _validated_as(self._checked_type)
        if self.key_pattern:
            yield pydantic.Field(json_schema_extra={"propertyNames": {"pattern": self.key_pattern}})


class Abbreviated(Field, frozen=True, eq=False, kw_only=True):
    """A block that may be written as the lone value of its `main_key`. Its `shorthand` then says so."""

    main_key: str

    def spelled_out(self, given: object) -> object:
        if isinstance(given, str):
            return {self.main_key: given}
        return given

    def _expand(self, given: object, validate: Callable[[object], dict[str, object]]) -> dict[str, object]:
        block = validate(self.spelled_out(given))
        if isinstance(given, str):
            block["shorthand"] = True
        return block

    def _expanded_type(self, block: Any) -> Any:
        import pydantic

        return Annotated[block, pydantic.WrapValidator(self._expand, json_schema_input_type=block | str | float)]

    def validators(self) -> Iterator[object]:
        yield _validated_as(self._expanded_type)


class NotTyped(_ForPydantic, frozen=True, eq=False):
    """A key that validation adds, and that an author may not write."""

    def _refuse(self, given: object) -> object:
        raise ValueError("not a field")

    def __iter__(self) -> Iterator[object]:
        import pydantic

        yield pydantic.PlainValidator(self._refuse)
        yield pydantic.WithJsonSchema(None)


def _validated_as(annotation_for: Callable[[Any], Any]) -> object:
    """Has pydantic read another annotation, made from the field's own type, in place of that type."""
    import pydantic

    return pydantic.GetPydanticSchema(lambda own_type, handler: handler.generate_schema(annotation_for(own_type)))

"""An entry as its author wrote it, and the fields that entries of every section have.

Every field is optional here, because a variant may inherit it. Lints say what a finished entry needs.
"""

from collections.abc import Callable, Iterator, Mapping
from math import inf
from typing import Annotated, Any

from msgspec import Struct
from typing_extensions import TypedDict

from mdcforge.model.facets import Better, Labels, Position, Publish, Refers, Row, Words
from mdcforge.model.fields import Keyed, Rows, Value, Values
from mdcforge.model.values import Cost, Credits, Markdown, Picture, Pounds, Text, YesNo
from mdcforge.notation import names
from mdcforge.notation.patterns import lazy_pattern
from mdcforge.notation.prose.parse import Prose
from mdcforge.notation.quantities.parse import Quantity
from mdcforge.notation.typed import required_line
from mdcforge.support.diagnostics import DataPath, Place
from mdcforge.support.words import fold, one_line

_FIGURE = lazy_pattern(r"[0-9]+(?:\.[0-9]+)?")


def merge_rows(base: Rows, own: Rows, identity: Callable[[str], object]) -> Rows:
    """A variant's rows over its base's, however each side spells their keys."""
    respelled = {identity(key): key for key in own if key not in base}
    merged = {}
    for key, inherited in base.items():
        own_key = key
        if key not in own:
            own_key = respelled.pop(identity(key), key)
        given = own.get(own_key, inherited)
        if isinstance(given, dict) and "shorthand" not in given:
            given = inherited | given
        merged[own_key] = given
    for key, given in own.items():
        merged.setdefault(key, given)
    return merged


def _merge_extra(base: Rows, own: Rows, _: Mapping[str, Any]) -> Rows:
    # `At 1.5 m` and `At 15 m` are two rows.
    return merge_rows(base, own, lambda label: (fold(label), tuple(_FIGURE.findall(label))))


def _labels_on_one_line(rows: dict[str, str]) -> dict[str, str]:
    return {one_line(label): text for label, text in rows.items()}


def _ends_of_cost(cost: Cost) -> Iterator[tuple[str, float]]:
    if cost.min is None:
        return
    yield "", cost.min
    if cost.max is None:
        yield "highest", inf
    else:
        yield "highest", cost.max


class CommonFields(TypedDict, total=False):
    name: Annotated[
        str,
        Text(
            "The name that is printed.",
            row=None,
            labels=Labels(
                r"(?:(?:item|weapon|armou?r|gear|model|entry) )?name|item|weapon|armou?r|gear|equipment|force ?field"
            ),
        ),
    ]
    description: Annotated[
        Prose,
        Markdown(
            "Markdown. Link to an entry as [text](entry:its-id).", labels=Labels("description|desc|flavou?r(?: text)?")
        ),
    ]
    tags: Annotated[
        list[str],
        Values(
            "Words to search and filter by.",
            parse=required_line,
            spellings=("tag",),
            row=Row(position=Position.LAST),
            words=Words(is_unordered=True),
            labels=Labels("tags?"),
        ),
    ]
    image: Annotated[str, Picture("A picture's path from the catalog's root.", labels=None)]
    source: Annotated[
        str, Text("Where the entry comes from, as text.", parse=required_line, row=Row(position=Position.LAST))
    ]
    extra: Annotated[
        dict[str, Annotated[str, Text("The text of this row.", parse=required_line)]],
        Keyed(
            "Further rows for the sheet, as label: text.",
            merge=_merge_extra,
            default={},
            publish=Publish(dict[str, str], _labels_on_one_line),
            row=Row(position=Position.LATE + 2),
            words=Words(label=""),
            labels=None,
        ),
    ]
    extends: Annotated[
        str,
        Value(
            "The id of an entry whose fields this one inherits.",
            parse=names.parse_word,
            is_inherited=False,
            row=Row(label="Variant of", position=Position.LATE + 3),
            words=Words(is_ignored=True),
            labels=None,
            refers=Refers(is_base=True, gives_figures=True, is_listed_back=True),
        ),
    ]
    without: Annotated[
        list[str],
        Values(
            "Inherited fields to drop.",
            parse=required_line,
            examples=("modes.sabot",),
            is_inherited=False,
            is_published=False,
            labels=None,
        ),
    ]
    abstract: Annotated[
        bool,
        YesNo(
            "A base for others that is not itself published.",
            is_inherited=False,
            is_published=False,
            labels=None,
            better=None,
        ),
    ]
    formerly: Annotated[
        list[str],
        Values(
            "Earlier ids, oldest first. They keep Foundry links working.",
            parse=names.parse_former_id,
            is_inherited=False,
            row=None,
            words=Words(is_ignored=True),
            labels=None,
        ),
    ]
    allow: Annotated[
        list[str],
        Values(
            "Lint rules that are waived for this entry.",
            parse=names.parse_word,
            is_inherited=False,
            is_published=False,
            labels=None,
        ),
    ]


class GearFields(CommonFields, total=False):
    maker: Annotated[
        str,
        Value(
            "The id of its manufacturer.",
            parse=names.parse_word,
            spellings=("manufacturer",),
            row=Row(position=Position.FIRST),
            labels=Labels("maker|manufacturer|made by|mfr|mfg"),
            refers=Refers(("manufacturers",), gives_figures=True, is_listed_back=True),
        ),
    ]
    cost: Annotated[
        Quantity,
        Credits(
            "Credits, a span or prose.",
            examples=("35,000 credits",),
            mistaken_for=("price",),
            row=Row(position=Position.LATE + 1),
            labels=Labels(
                "(?:(?:black )?market |retail |list |base |street |average |typical )?(?:cost|price)|credits"
            ),
            better=Better(-1, position=Position.FIRST, figures=_ends_of_cost),
        ),
    ]
    weight: Annotated[
        Quantity,
        Pounds(
            "A weight with its unit, or prose.",
            examples=("18 lbs",),
            mistaken_for=("mass",),
            row=Row(position=Position.LATE),
            labels=Labels("(?:total |loaded |empty )?(?:weight|wt|wgt|mass)"),
            better=Better(-1, position=Position.FIRST),
        ),
    ]


class Entry(Struct, array_like=True):
    """Each section has a subclass, with its own type for `fields`."""

    id: str
    section: str
    file: str
    document: int
    fields: CommonFields
    rejected: tuple[DataPath, ...] = ()
    """Fields that were given but could not be read. They are absent from `fields`."""
    is_clean: bool = False
    """It passed its own checks when its file was read, in parallel or in an earlier run."""

    @property
    def name(self) -> str:
        return self.fields.get("name", self.id)

    @property
    def first_id(self) -> str:
        return (self.fields.get("formerly") or [self.id])[0]

    @property
    def is_published(self) -> bool:
        """For an entry as it is written."""
        return not self.fields.get("abstract") and ("abstract",) not in self.rejected

    def given(self, key: str) -> Any:
        """A field that the section does not declare itself, such as a ruleset's block. None if it is left out."""
        return self.fields.get(key)

    def block(self, ruleset: str) -> Any:
        """Empty if it is left out."""
        return self.fields.get(ruleset) or {}

    def allows(self, lint: str) -> bool:
        return lint in self.fields.get("allow", ())

    def place(self, *path: str | int, on_key: bool = False) -> Place:
        return Place(self.file, (self.document, self.section, self.id, *path), on_key or not path)

    def has_fault_at(self, *path: str | int) -> bool:
        """Whether a fault that is already reported touches this field."""
        return any(path[: len(fault)] == fault or fault[: len(path)] == path for fault in self.rejected)


class GearEntry(Entry):
    fields: GearFields

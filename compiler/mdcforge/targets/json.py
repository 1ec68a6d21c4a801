"""A JSON compendium for each section, and the JSON Schema that they follow."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, cached_property, partial
from typing import Any

from msgspec import json

from mdcforge.catalog.record_types import record_type
from mdcforge.catalog.settings import Supplement
from mdcforge.sections import SECTIONS
from mdcforge.support.cache import Cache
from mdcforge.targets.base import Target
from mdcforge.targets.output.content import Content, Files, enclosed

FORMAT = 1


def indented(value: object, depth: int = 0) -> bytes:
    return json.format(json.encode(value), indent=2).replace(b"\n", b"\n" + b"  " * depth)


@cache
def compendium_schema() -> dict[str, Any]:
    sections_by_record: dict[type, list[str]] = defaultdict(list)
    for section in SECTIONS:
        sections_by_record[record_type(section)].append(section)
    (supplement, *records), definitions = json.schema_components([Supplement, *sections_by_record])
    by_section = [
        {"if": {"properties": {"section": {"enum": sections}}}, "then": record}
        for record, sections in zip(records, sections_by_record.values(), strict=True)
    ]
    entry = {"type": "object", "required": ["section"], "properties": {"section": {"enum": list(SECTIONS)}}}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "mdcforge compendium",
        "type": "object",
        "required": ["format", "supplement", "entries"],
        "properties": {
            "format": {"const": FORMAT},
            "supplement": supplement,
            "entries": {"type": "object", "additionalProperties": entry | {"allOf": by_section}},
        },
        "$defs": dict(sorted(definitions.items())),
    }


class JsonTarget(Target[memoryview]):
    name = "json"
    # A view is not copied out of the cache.
    piece_type: Any = memoryview
    seconds_a_piece = 4e-5

    def piece(self, entry_id: str) -> memoryview:
        """The entry's lines, indented as they stand in the file."""
        return memoryview(b'    "%b": %b' % (entry_id.encode(), indented(self.compendium.record(entry_id), 2)))

    @cached_property
    def _empty(self) -> bytes:
        return indented({"format": FORMAT, "supplement": self.settings.supplement(), "entries": {}})

    def _compendium(self, ids: list[str], load: Callable[[str], memoryview]) -> Content:
        if not ids:
            return self._empty + b"\n"
        return enclosed(self._empty.removesuffix(b"}\n}") + b"\n", list(map(load, ids)), b",\n", b"\n  }\n}\n")

    def made_files(self, cache: Cache) -> Files:
        keys = self.piece_keys(cache)
        load = self.piece_loader(cache)
        for section in SECTIONS:
            ids = sorted(self.compendium.sections.get(section, ()))
            inputs = self._empty, [keys[entry_id] for entry_id in ids]
            yield from self.file_unless_kept(f"{section}.json", inputs, partial(self._compendium, ids, load))
        yield from self.file_unless_kept("schema.json", (), lambda: indented(compendium_schema()) + b"\n")


TARGET = JsonTarget

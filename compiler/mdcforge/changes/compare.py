"""Matching two versions' entries, and finding what changed in each and why."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct, to_builtins

from mdcforge.catalog import Entry
from mdcforge.changes.meaning import FieldChange, differences, meaning, plain_data
from mdcforge.compendium import Compendium
from mdcforge.derive.supplement import supplement_of
from mdcforge.load import Checked
from mdcforge.progress import progress


class Change(Struct):
    """`because` is empty unless the entry itself is as it was. Then it names what was edited."""

    id: str
    change: Literal["added", "removed", "renamed", "changed"]
    name: str
    fields: list[FieldChange] = []
    because: list[str] = []


class BrokenLink(Struct):
    id: str
    message: str
    help: str


class Comparison(Struct):
    changes: list[Change]
    settings: list[FieldChange]
    broken_links: list[BrokenLink]
    names: dict[str, str]


def _successors(old: dict[str, Entry], new: dict[str, Entry]) -> dict[str, str]:
    """For each old id that lives on, its id now."""
    by_former_id = {former: entry.id for entry in new.values() for former in entry.fields.get("formerly", ())}
    successors = {key: key for key in old if key in new}
    taken = set(successors)
    for key, entry in old.items():
        for earlier in (key, *entry.fields.get("formerly", ())) if key not in successors else ():
            if (heir := by_former_id.get(earlier, earlier)) in new and heir not in taken:
                successors[key] = heir
                taken.add(heir)
                break
    return successors


def _broken_links(old: Checked, new: Checked, successors: dict[str, str]) -> Iterator[BrokenLink]:
    was, now = old.catalog.settings.id, new.catalog.settings.id
    if was != now:
        yield BrokenLink(was, f"The supplement's id changed from `{was}` to `{now}`.", f"Set `id: {was}` again.")
    heirs = set(successors.values())
    added = {entry.name.casefold(): key for key, entry in new.catalog.entries.items() if key not in heirs}
    for key, entry in old.catalog.entries.items():
        if key not in successors:
            history = ", ".join(dict.fromkeys([*entry.fields.get("formerly", ()), key]))
            heir = f"`{added[entry.name.casefold()]}`" if entry.name.casefold() in added else "the new entry"
            yield BrokenLink(
                key, f"The id `{key}` is gone.", f"If it was renamed, give {heir} `formerly: [{history}]`."
            )
        elif (kept := new.catalog.entries[successors[key]]).first_id != entry.first_id:
            help = f"Start its `formerly` with `{entry.first_id}`."
            if entry.first_id == kept.id:
                help = "Remove its `formerly`."
            yield BrokenLink(key, f"The first id of `{kept.id}` is no longer `{entry.first_id}`.", help)


class _Causes:
    def __init__(self, old: Checked, new: Checked) -> None:
        self._old, self._new = old.authored, new.authored

    def is_edited(self, entry_id: str) -> bool:
        return entry_id not in self._old or self._old[entry_id].fields != self._new[entry_id].fields

    def behind(self, ids: list[str]) -> list[str]:
        """The edited entries among these and all that their figures come from."""
        seen = list(dict.fromkeys(ids))
        for fields in (self._new[key].fields for key in seen):
            sources = (fields.get("extends"), fields.get("maker"), *fields.get("wears", ()), *fields.get("carries", ()))
            seen += [key for key in dict.fromkeys(sources) if key and key not in seen]
        return [key for key in seen if self.is_edited(key)]

    def of(self, entry_id: str, fields: list[FieldChange]) -> list[str]:
        if self.is_edited(entry_id):
            return []
        opponents = [field.steps[at] for field in fields if field.steps[0] == "odds" for at in (2, 4)]
        return self.behind([entry_id, *opponents]) or ["supplement.yaml"]


def _without_echoes(fields: list[FieldChange]) -> list[FieldChange]:
    """A weapon's range, payload and type are repeated in each of its modes."""
    own = [field for field in fields if field.steps[1:2] != ("modes",)]
    return [field for field in fields if field in own or FieldChange(field.steps[3:], field.old, field.new) not in own]


def compare(old: Checked | None, new: Checked) -> Comparison:
    after = Compendium(new.valid_catalog())
    names = {key: entry.name for key, entry in after.catalog.entries.items()}
    if old is None:
        return Comparison([Change(key, "added", names[key]) for key in after.ids], [], [], names)
    before = Compendium(old.valid_catalog())
    successors = _successors(before.catalog.entries, after.catalog.entries)
    forebears, causes = {now: was for was, now in successors.items()}, _Causes(old, new)
    changes = [Change(key, "removed", before.name(key)) for key in before.ids if key not in successors]
    for key in progress(after.ids, len(after.ids), "comparing"):
        if (was := forebears.get(key)) is None:
            changes.append(Change(key, "added", names[key]))
        elif before.keys[was] != after.keys[key] and (earlier := before.record(was)) != (later := after.record(key)):
            fields = _without_echoes(list(differences(meaning(earlier, successors), meaning(later, {}))))
            if was != key:
                changes.append(Change(key, "renamed", names[key], [FieldChange(("id",), was, key), *fields]))
            elif fields:
                changes.append(Change(key, "changed", names[key], fields, causes.of(key, fields)))
    dials = [plain_data(to_builtins(supplement_of(side.settings)), {}) for side in (before, after)]
    names = {key: before.name(key) for key in before.ids} | names
    return Comparison(changes, list(differences(dials[0], dials[1])), list(_broken_links(old, new, successors)), names)

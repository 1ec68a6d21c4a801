"""The project's encounters as pages play them: each brought up to the catalog, and saved at every step."""

from contextlib import suppress
from random import SystemRandom
from threading import Lock

from msgspec import Struct
from xxhash import xxh3_64_hexdigest

from mdcforge.catalog.derivation import Records
from mdcforge.play.encounters.actions import Action, Scene, Typed
from mdcforge.play.encounters.encounter import Encounter
from mdcforge.play.encounters.following import followed, has_the_figures_of
from mdcforge.play.encounters.history import copy_of
from mdcforge.play.encounters.keeping import digest_of
from mdcforge.play.encounters.managing import new_encounter
from mdcforge.play.encounters.view import View, view_of
from mdcforge.project.encounter_files import EncounterFiles, Saved
from mdcforge.support.errors import Failure


class Listed(Struct):
    file: str
    name: str
    played: str = ""
    rules: str = ""
    party: list[str] = []
    combatants: int = 0
    fault: str = ""


class Start(Struct, forbid_unknown_fields=True):
    name: Typed
    rules: Typed
    party_from: Typed = ""
    request: Typed = ""


class Shown(Struct):
    """`newer` is an encounter that was started since, which a phone would otherwise not hear of."""

    version: str
    view: View
    newer: Listed | None


class _Current(Struct):
    saved: Saved
    records: Records | None
    encounter: Encounter
    version: str


class Table:
    def __init__(self, files: EncounterFiles) -> None:
        self.files = files
        self._current: _Current | None = None
        self._listed: dict[str, tuple[tuple[int, ...], Listed]] = {}
        self._starting = Lock()
        self._last_start: tuple[str, Listed] | None = None

    def _up_to_date(self, saved: Saved, records: Records | None) -> _Current:
        """What the catalog changed is saved with the next step, so that looking writes nothing."""
        current = self._current
        if current is None or current.saved is not saved or current.records is not records:
            encounter = saved.encounter
            if not (current and current.records is records and has_the_figures_of(encounter, current.encounter)):
                encounter = followed(encounter, records)
            version = xxh3_64_hexdigest(saved.content) + digest_of(encounter.noticed)
            current = self._current = _Current(saved, records, encounter, version)
        return current

    def encounter(self, name: str, records: Records | None) -> Encounter:
        return self._up_to_date(self.files.read(name), records).encounter

    def shown(self, name: str, records: Records | None, most_events: int, seen: str = "") -> Shown | None:
        """None if that version is the one that was seen."""
        current = self._up_to_date(self.files.read(name), records)
        version = f"{current.version}-{most_events}"
        newer = None
        if self._last_start and self._last_start[1].file != name:
            newer = self._last_start[1]
            version += f"-{newer.file}"
        if version == seen:
            return None
        return Shown(version, view_of(current.encounter, most_events), newer)

    def play(self, name: str, records: Records | None, action: Action) -> None:
        def changed(saved: Saved) -> Encounter:
            encounter = copy_of(self._up_to_date(saved, records).encounter)
            action.carry_out(Scene(encounter, records, SystemRandom()))
            return encounter

        self.files.change(name, changed)

    def start(self, asked: Start, records: Records) -> Listed:
        with self._starting:
            if self._last_start and asked.request and asked.request == self._last_start[0]:
                return self._last_start[1]
            earlier = None
            if asked.party_from:
                earlier = self.encounter(asked.party_from, records)
            listed = self._listing_of(self.files.add(new_encounter(asked.name, asked.rules, records, earlier)))
            self._last_start = asked.request, listed
            return listed

    def put_away(self, name: str) -> None:
        with self._starting:
            self.files.put_away(name)
            self._last_start = None

    def _listing_of(self, name: str) -> Listed:
        try:
            encounter = self.files.read(name).encounter
        except Failure as failure:
            return Listed(name, name, fault=f"{failure.message}; {failure.help}")
        played = encounter.started
        for event in encounter.log:
            if not event.from_catalog:
                played = event.time
        party = [each.name for each in encounter.combatants.values() if not each.npc]
        return Listed(name, encounter.name, played, encounter.rules, party, len(encounter.combatants))

    def listing(self) -> list[Listed]:
        """The last played first, and any damaged ones last."""
        known = self._listed
        listed = {}
        for name in self.files.names():
            with suppress(Failure):
                stamp = self.files.stamp(name)
                if name in known and known[name][0] == stamp and not known[name][1].fault:
                    listed[name] = known[name]
                else:
                    listed[name] = stamp, self._listing_of(name)
        self._listed = listed
        in_order = sorted(listed.values(), key=lambda each: (each[1].played, each[0]), reverse=True)
        return [each for _, each in in_order]

"""A generated project, and what an author does to it."""

import shutil
from functools import cached_property
from pathlib import Path
from random import Random

from catalogs import in_files, write_gear, write_project, write_settings
from entries import Made, ids_of
from prose import WORDS, words
from timing import Command, Effort, Task, in_turn, run


class Project:
    def __init__(self, mdcforge: Path, folder: Path, size: int, seed: int, odds: bool, effort: Effort) -> None:
        self.size = size
        self.seed = seed
        self.effort = effort
        self._mdcforge = mdcforge
        self._folder = folder
        self._odds = odds
        self._per_file = 100
        self._chance = Random(seed)

    @cached_property
    def made(self) -> list[Made]:
        return write_project(self._folder, self.size, self.seed, self._per_file, self._odds)

    @property
    def folder(self) -> Path:
        """It is filled when it is first wanted, so a narrowed run makes only what it needs."""
        assert self.made
        return self._folder

    @cached_property
    def files(self) -> dict[Path, list[Made]]:
        return {self.folder / "catalog" / name: own for name, own in in_files(self.made, self._per_file).items()}

    @cached_property
    def one_a_file(self) -> "Project":
        """The same entries, each in a file of its own."""
        other = Project(self._mdcforge, self.folder / "one-a-file", self.size, self.seed, self._odds, self.effort)
        other._per_file = 1
        return other

    def first(self, kind: str) -> str:
        return ids_of(self.made, kind)[0]

    def command(self, *arguments: str | Path) -> Command:
        return [self._mdcforge, *arguments]

    def run(self, *arguments: str | Path) -> None:
        run(self.command(*arguments), self.folder)

    def remove(self, *folders: str) -> None:
        for name in folders:
            shutil.rmtree(self.folder / name, ignore_errors=True)

    def empty_catalog(self) -> Path:
        self.remove("empty")
        catalog = self.folder / "empty/catalog"
        catalog.mkdir(parents=True)
        write_settings(catalog, {"id": "empty", "title": "Empty"})
        return catalog

    def _ordinary_entry(self) -> tuple[Path, Made]:
        """A weapon, but none that `reference` names, since those are on every sheet."""
        wanted = self._chance.choice(ids_of(self.made, "weapon")[2:])
        return next((file, each) for file, own in self.files.items() for each in own if each.id == wanted)

    def change_a_word(self) -> None:
        file, entry = self._ordinary_entry()
        first, old, rest = entry.fields["description"].split(" ", 2)
        new = self._chance.choice([word for word in WORDS if word != old])
        entry.fields["description"] = f"{first} {new} {rest}"
        write_gear(file, self.files[file])

    def add_an_entry(self) -> None:
        """Its name may sort anywhere in its chapter."""
        file, model = self._ordinary_entry()
        name = f"{words(self._chance, 3).title()} {self._chance.randrange(1000)}"
        fields = {key: value for key, value in model.fields.items() if key != "image"} | {"name": name}
        self.files[file].append(model._replace(id=name.lower().replace(" ", "-"), fields=fields))
        write_gear(file, self.files[file])

    def cold(self, *arguments: str | Path) -> Task:
        return Task(self.folder, [self.command(*arguments)], lambda: self.remove("dist", "cache"))

    def warm(self, *arguments: str | Path) -> Task:
        self.run(*arguments)
        return Task(self.folder, [self.command(*arguments)])

    def after_an_edit(self, *arguments: str | Path) -> Task:
        return self.warm(*arguments)._replace(before=self.change_a_word)

    def after_a_new_entry(self, *arguments: str | Path) -> Task:
        return self.warm(*arguments)._replace(before=self.add_an_entry)

    def seconds(self, task: Task) -> str:
        [seconds] = in_turn([task], self.effort)
        return f"{seconds:.2f}"

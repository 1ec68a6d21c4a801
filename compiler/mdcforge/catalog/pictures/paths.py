"""Finding a picture's file, or the name that its author may have meant."""

import os
from functools import cached_property
from pathlib import Path

from mdcforge.catalog.folder import is_inside
from mdcforge.catalog.pictures.kinds import kind_by_name
from mdcforge.catalog.pictures.verdict import Fault
from mdcforge.support import limits
from mdcforge.support.file_names import composed, path_on_disk
from mdcforge.support.held_files import patiently
from mdcforge.support.listings import Item, Listings
from mdcforge.support.words import near_matches, visible

# Comparing two names costs the product of their lengths, and this much of that takes about half a second.
_SEARCH_STEPS = 2_000_000


class _Folder:
    def __init__(self, items: list[Item]) -> None:
        listed = {item.name: item for item in items}
        # Of two names that differ only in the form of their accents, the one that keyboards type counts.
        self.items = {composed(name): listed.get(composed(name), item) for name, item in listed.items()}

    @cached_property
    def by_lower_case(self) -> dict[str, str]:
        return {name.lower(): name for name in sorted(self.items)}

    @cached_property
    def pictures(self) -> list[str]:
        return sorted(filter(kind_by_name, self.items))

    @cached_property
    def folders(self) -> list[str]:
        return sorted(name for name, item in self.items.items() if item.is_dir())


class PictureFinder:
    """Lists each folder once, and matches names there, so that a wrong case fails on Windows as it will in CI."""

    def __init__(self, root: Path, listings: Listings | None = None) -> None:
        self.listings = listings or Listings()
        self._root = root
        self._folders: dict[str, _Folder | None] = {}
        self._search_steps = _SEARCH_STEPS

    def _folder(self, steps: list[str]) -> _Folder | None:
        """None for a link that leads out of the catalog."""
        key = "/".join(steps)
        if key not in self._folders:
            path = os.fspath(path_on_disk(self._root, key))
            if is_inside(path, self._root):
                self._folders[key] = _Folder(patiently(self.listings.items, path))
            else:
                self._folders[key] = None
        return self._folders[key]

    def _nearest(self, name: str, folder: _Folder, candidates: list[str]) -> str | None:
        if name in folder.items:
            return name
        if name.lower() in folder.by_lower_case:
            return folder.by_lower_case[name.lower()]
        if self._search_steps <= 0:
            return None
        self._search_steps -= len(name) * sum(map(len, candidates))
        matches = near_matches(name, candidates)
        if not matches:
            return None
        return matches[0]

    def _advice(self, steps: list[str]) -> str:
        """How to mend a path that leads to no file. Any path that it suggests is a file's whole path."""
        meant: list[str] = []
        for position, step in enumerate(steps, start=1):
            folder = self._folder(meant)
            if folder is None:
                return "copy it into the catalog"
            if f".{step}.icloud" in folder.items:
                return "it is in iCloud: in Finder, right-click it and choose Download Now"
            is_last = position == len(steps)
            candidates = folder.folders
            if is_last:
                candidates = folder.pictures
            nearest = self._nearest(step, folder, candidates)
            if nearest is None or folder.items[nearest].is_dir() == is_last:
                return "copy it into the catalog"
            meant.append(nearest)
        return f"did you mean `{visible('/'.join(meant))}`?"

    def has(self, path: str) -> bool:
        steps = path.split("/")
        for position, step in enumerate(steps, start=1):
            folder = self._folder(steps[: position - 1])
            if folder is None or step not in folder.items or folder.items[step].is_dir() == (position == len(steps)):
                return False
        return True

    def is_near(self, path: str) -> bool:
        """Whether the path leads to a file, or its advice would name one."""
        return self._advice(path.split("/")).startswith("did you mean")

    def file(self, path: str) -> Item | Fault:
        """The file, or what keeps it from being read."""
        leads_out = Fault("is a link that leads out of the catalog", "copy the file itself", is_error=True)
        steps = path.split("/")
        for position, step in enumerate(steps):
            folder = self._folder(steps[:position])
            if folder is None:
                return leads_out
            item = folder.items.get(step)
            if item is None:
                return Fault("is not in the catalog", self._advice(steps), is_error=True)
        assert item is not None
        if item.is_symlink() and not is_inside(item.path, self._root):
            return leads_out
        if not item.is_file() or item.stat().st_size > limits.IMAGE_BYTES:
            message = f"is not a file of at most {limits.IMAGE_BYTES:,} bytes"
            return Fault(message, "use a smaller picture", is_error=True)
        return item

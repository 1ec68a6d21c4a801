"""Finding and reading a catalog and those that it requires, at any remove."""

import os
import posixpath
from pathlib import Path
from typing import Any

from msgspec import Struct

from mdcforge.catalog.file_contents import FileContents
from mdcforge.catalog.folder import SETTINGS_FILE, Sources, holds_a_catalog, read_folder
from mdcforge.catalog.lints import LINTS
from mdcforge.catalog.reading import read_files
from mdcforge.support import limits
from mdcforge.support.cache import Cache, key_of
from mdcforge.support.diagnostics import Finding, Place
from mdcforge.support.file_names import path_on_disk
from mdcforge.support.listings import KeptByStamp, Listings
from mdcforge.support.words import quoted, visible

_LINT = "required-book"


class Copy(Struct, frozen=True):
    """The folder that a catalog is read from, and what messages put before its path."""

    folder: Path
    prefix: str = ""


class Disk:
    """Catalogs as they are now."""

    def copy_of(self, folder: Path) -> Copy:
        return Copy(folder)


class Volume(Struct, eq=False):
    """One catalog's files. `named` is its folder as a user would type it, and `location` is that with no links."""

    named: Path
    location: Path
    copy: Copy
    cache: Cache
    sources: Sources
    files: dict[str, FileContents]
    keys: dict[str, bytes]
    """For each of the `files`, a key that changes with its name and its bytes."""
    settings_files: list[str]
    required: "dict[Volume, int]" = {}
    """At any remove, each with the position in `requires` that first leads to it."""
    faults: list[Finding] = []
    """Those of its `requires`."""

    @property
    def settings_file(self) -> str:
        return next(iter(self.settings_files), SETTINGS_FILE)

    @property
    def given(self) -> dict[str, Any]:
        """The settings as they are written."""
        return self.files.get(self.settings_file, FileContents()).settings or {}

    def may_lack_a_book(self) -> bool:
        """Whether a fault in `requires`, or one that keeps it from being read, may hide the ids of a book."""
        if self.faults:
            return True
        name = self.settings_file
        if b"requires" not in self.sources.files.get(name, b"").replace(b"\0", b"").lower():
            return False
        errors = [each for each in self.files[name].findings if LINTS[each.rule].severity == "error"]
        if "requires" not in self.given:
            return bool(errors)
        return any("requires" in each.place.path for each in errors)

    def leave_out(self, folder: Path) -> None:
        """The files of another catalog, which lies inside this one, are not this one's."""
        prefix = visible(folder.relative_to(self.location).as_posix()) + "/"
        self.sources = self.sources.without(prefix)
        self.files = {name: contents for name, contents in self.files.items() if name in self.sources.files}


class _Refused(Exception):
    def __init__(self, message: str, help: str) -> None:
        self.message = message
        self.help = help


def _help_for_missing(path: str, requirer: Volume) -> str:
    """A path often names the project or the settings instead, or starts from this project and not its catalog."""
    near = [f"{path}/catalog", f"../{path}", f"../{path}/catalog"]
    if path.lower().endswith((".yaml", ".yml")):
        near = [f"{path}/..", f"../{path}/.."]
    for each in map(posixpath.normpath, near):
        location = Path(os.path.realpath(path_on_disk(requirer.location, each)))
        if location != requirer.location and holds_a_catalog(location):
            return f"write `{visible(each)}`, the path from this file's folder to that of the other's {SETTINGS_FILE}"
    help = f"name the folder that holds the other book's {SETTINGS_FILE}, by its path from this file's folder"
    return f"{help}, as in `../../core-book/catalog`"


class Shelf:
    """`volumes` has each catalog after those that it requires, so the one that was asked for is the last."""

    def __init__(
        self, root: Path, cache: Cache, disk: Disk, sources: Sources | None = None, listings: Listings | None = None
    ) -> None:
        self.listings = listings or Listings(wants_stamps=cache.folder is not None)
        self.volumes: list[Volume] = []
        self.named_folders: set[Path] = set()
        """All that any `requires` names, whether they hold a catalog or not."""
        self._cache = cache
        self._disk = disk
        self._by_location: dict[Path, Volume] = {}
        self._take(self._volume(root, disk.copy_of(root), cache, sources), [])
        for outer in self.volumes:
            for inner in self.volumes:
                if inner is not outer and inner.location.is_relative_to(outer.location):
                    outer.leave_out(inner.location)

    def _volume(self, named: Path, copy: Copy, cache: Cache, sources: Sources | None = None) -> Volume:
        outdated = {}
        if sources is None:
            kept = KeptByStamp(self.listings, cache, "sources")
            sources = read_folder(copy.folder, kept)
            kept.save()
            outdated = kept.outdated
        keys = {name: key_of(name, data) for name, data in sources.files.items()}
        files = read_files(sources, keys, outdated, cache)
        settings_files = [name for name, contents in files.items() if contents.settings is not None]
        return Volume(named, self.listings.real_path(named), copy, cache, sources, files, keys, settings_files)

    def _take(self, volume: Volume, requirers: list[Volume]) -> None:
        self._by_location[volume.location] = volume
        for position, path in enumerate(volume.given.get("requires", ())):
            try:
                other = self._required(path, [*requirers, volume])
            except _Refused as refused:
                place = Place(volume.settings_file, (0, "requires", position))
                volume.faults.append(Finding(_LINT, refused.message, refused.help, place))
                continue
            for each in (other, *other.required):
                volume.required.setdefault(each, position)
        self.volumes.append(volume)

    def _required(self, path: str, requirers: list[Volume]) -> Volume:
        requirer = requirers[-1]
        location = self.listings.real_path(path_on_disk(requirer.location, path))
        known = self._by_location.get(location)
        if known in requirers:
            loop = [each.given.get("id", "?") for each in (*requirers[requirers.index(known) :], known)]
            message = f"`{loop[0]}` requires itself: {' → '.join(loop)}"
            raise _Refused(message, "remove this folder from `requires`; what both books need can go in a third")
        if known:
            return known
        named = Path(os.path.normpath(path_on_disk(requirer.named, path)))
        if self.listings.real_path(named) != location:
            named = location
        volume = self._read(path, named, location, requirer)
        self._take(volume, requirers)
        return volume

    def _read(self, path: str, named: Path, location: Path, requirer: Volume) -> Volume:
        if len(self._by_location) > limits.REQUIRED_BOOKS:
            message = f"this is past the limit of {limits.REQUIRED_BOOKS} required books, at any remove"
            raise _Refused(message, "require fewer books")
        self.named_folders.add(location)
        copy = self._disk.copy_of(named)
        if not holds_a_catalog(copy.folder):
            raise _Refused(f"there is no catalog at {quoted(path)}", _help_for_missing(path, requirer))
        cache = self._cache
        if cache.folder:
            cache = Cache(cache.folder / f"required-{key_of(os.fsencode(location)).hex()}")
        volume = self._volume(named, copy, cache)
        self._refuse_a_taken_id(path, volume)
        return volume

    def _refuse_a_taken_id(self, path: str, volume: Volume) -> None:
        book = volume.given.get("id")
        for other in self._by_location.values():
            if book and other.given.get("id") == book:
                message = f"the catalog at {quoted(path)} has the id `{book}`, as the one at"
                help = "if they are copies of one book, name the same folder everywhere; if not, give one another `id`"
                raise _Refused(f"{message} `{visible(other.named.as_posix())}` has", help)

"""Waiting for the author to save."""

import gc
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from threading import Event

from watchfiles import watch

from mdcforge.catalog import file_contents
from mdcforge.catalog.folder import holds_a_catalog, is_leftover
from mdcforge.catalog.shelf import Disk, Shelf
from mdcforge.notation.names import TEXT_ENDINGS
from mdcforge.project.project import Project

_QUIET_MILLISECONDS = 8
_IDLE_MILLISECONDS = 250
_REFILL_SECONDS = 0.3
_POLLING_SECONDS = 0.3


def _is_half_saved(path: str) -> bool:
    """Many editors empty or remove a file and then write it, and building in between would drop its entries."""
    try:
        return os.path.getsize(path) == 0
    except OSError:
        return path.lower().endswith((".yaml", ".yml", *TEXT_ENDINGS))


def _is_wanted(name: str) -> bool:
    # iCloud leaves a hidden stub in place of a file that it has taken off the disk.
    return not is_leftover(name) or name.endswith(".icloud")


def _is_in_sight(path: Path, roots: Iterable[str]) -> bool:
    """An editor may keep a hidden folder in the catalog, as Obsidian does, and write there at every click."""
    nearest = max(filter(path.is_relative_to, roots), key=len, default=str(path.parent))
    return all(map(_is_wanted, path.relative_to(nearest).parts))


def _folders(project: Project) -> dict[str, int]:
    """The folders to watch that are there now, each with its inode number."""
    found = {}
    for folder in (project.catalog, project.templates_folder, *filter(holds_a_catalog, project.required_folders)):
        with suppress(OSError):
            if folder.is_dir():
                found[os.path.realpath(folder)] = folder.stat().st_ino
    return found


def _reported_saves(project: Project, stop: Event) -> Iterator[set[str]]:
    """The paths that the system reports, until a watched folder comes, goes or is replaced."""
    watched = _folders(project)
    if not watched:
        yield set()
        while not _folders(project) and not stop.is_set():
            time.sleep(_POLLING_SECONDS)
        return

    reports = watch(
        *watched,
        watch_filter=None,
        step=_QUIET_MILLISECONDS,
        stop_event=stop,
        rust_timeout=_IDLE_MILLISECONDS,
        yield_on_timeout=True,
    )
    is_first = True
    for changes in reports:
        paths = {path for _, path in changes}
        # A folder that is made again may get its old inode number, so any report on the folder itself counts.
        if not paths.isdisjoint(watched) or _folders(project) != watched:
            time.sleep(_REFILL_SECONDS)
            return
        saved = {path for path in paths if _is_in_sight(Path(path), watched)}
        # The first report, with changes or without, proves that no later save can be missed.
        if saved or is_first:
            yield saved
        is_first = False


def _stamps(project: Project) -> set[tuple[str, int, int, int]]:
    """Each file's path, with what a save changes."""
    stamps = set()
    for root in _folders(project):
        for parent, folders, names in os.walk(root):
            folders[:] = filter(_is_wanted, folders)
            for name in filter(_is_wanted, names):
                path = os.path.join(parent, name)
                with suppress(OSError):
                    status = os.stat(path)
                    stamps.add((path, status.st_mtime_ns, status.st_ctime_ns, status.st_size))
    return stamps


def _polled_saves(project: Project, stop: Event) -> Iterator[set[str]]:
    known = _stamps(project)
    yield set()
    while not stop.is_set():
        time.sleep(_POLLING_SECONDS)
        latest = _stamps(project)
        saved = {stamp[0] for stamp in latest ^ known}
        known = latest
        if saved:
            yield saved


def _saved_paths(project: Project, say: Callable[[str], None], stop: Event) -> Iterator[set[str]]:
    try:
        while not stop.is_set():
            yield from _reported_saves(project, stop)
    except (OSError, RuntimeError, UnicodeError) as error:
        # watchfiles gives up whenever a name that is not UTF-8 is touched, even by a build that only reads it.
        say(f"The system cannot report saves here ({error}), so they may take a moment longer to show.")
        yield from _polled_saves(project, stop)


def _tidy_up() -> None:
    """What a build leaves stays until the next, so no collection in between need look at it."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def saves(project: Project, say: Callable[[str], None], stop: Event | None = None) -> Iterator[None]:
    """Yield once the watching has begun, then after each change to a catalog or the templates."""
    # A first build from the cache would leave this to the first save.
    file_contents.prepare()
    project.required_folders.update(Shelf(project.catalog, project.cache, Disk()).named_folders)
    for paths in _saved_paths(project, say, stop or Event()):
        if any(map(_is_half_saved, paths)):
            time.sleep(_REFILL_SECONDS)
        yield
        _tidy_up()

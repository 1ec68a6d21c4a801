"""Waiting for the author to save."""

import gc
import os
import time
from collections.abc import Iterator
from pathlib import Path
from threading import Event

from watchfiles import Change, watch

from mdcforge.project import Project
from mdcforge.source import reader

_QUIET_MILLISECONDS = 8
_IDLE_MILLISECONDS = 250
_REFILL_SECONDS = 0.3


def _is_half_saved(path: str) -> bool:
    """Many editors empty or remove a file and then write it, and building in between would drop its entries."""
    try:
        return os.path.getsize(path) == 0
    except OSError:
        return path.lower().endswith((".yaml", ".yml"))


def saves(project: Project, stop: Event | None = None) -> Iterator[None]:
    """Yield once the watching has begun, then after each change to the catalog or the templates."""
    # A first build from the cache would leave this to the first save.
    reader.prepare()
    folders = [project.catalog.resolve(), project.templates_folder.resolve()]

    def is_wanted(_: Change, path: str) -> bool:
        return not Path(path).name.startswith(".") and not path.endswith("~")

    def identities() -> dict[Path, int]:
        return {folder: folder.stat().st_ino for folder in folders if folder.is_dir()}

    while not (stop and stop.is_set()):
        watched, is_fresh = identities(), True
        if not watched:
            time.sleep(_REFILL_SECONDS)
            continue
        # The first report, with changes or without, proves that no later save can be missed.
        for changes in watch(
            *watched,
            watch_filter=is_wanted,
            step=_QUIET_MILLISECONDS,
            stop_event=stop,
            rust_timeout=_IDLE_MILLISECONDS,
            yield_on_timeout=True,
        ):
            if any(_is_half_saved(path) for _, path in changes):
                time.sleep(_REFILL_SECONDS)
            if changes or is_fresh:
                is_fresh = False
                yield
                gc.collect()
            if identities() != watched:
                break

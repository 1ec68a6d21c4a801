"""The most memory that a process and all of its descendants hold at once. Linux only."""

import time
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import NamedTuple

from timing import Task, run

_SECONDS_BETWEEN_LOOKS = 0.02


def _kilobytes_of_tree(process: Path) -> int:
    """A page that several processes share counts once."""
    kilobytes = 0
    # Any process may end as it is looked at.
    with suppress(OSError, IndexError):
        kilobytes += int((process / "smaps_rollup").read_text().partition("\nPss:")[2].split()[0])
        # A child is listed under the thread that started it.
        for thread in (process / "task").iterdir():
            with suppress(OSError):
                for child in (thread / "children").read_text().split():
                    kilobytes += _kilobytes_of_tree(process.parent / child)
    return kilobytes


class Peak:
    def __init__(self) -> None:
        self.megabytes = 0.0
        self._stop = Event()

    def __enter__(self) -> "Peak":
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()

    def _look(self, process: Path) -> None:
        while not self._stop.wait(_SECONDS_BETWEEN_LOOKS):
            self.megabytes = max(self.megabytes, _kilobytes_of_tree(process) * 1024 / 1e6)

    def follow(self, process_id: int) -> None:
        Thread(target=self._look, args=(Path(f"/proc/{process_id}"),)).start()


class Watched(NamedTuple):
    seconds: float
    megabytes: float


def watched(task: Task) -> Watched:
    """One run. Looking at its memory slows it a little."""
    [command] = task.commands
    task.before()
    started = time.perf_counter()
    with Peak() as peak:
        run(command, task.folder, peak.follow)
    return Watched(time.perf_counter() - started, peak.megabytes)

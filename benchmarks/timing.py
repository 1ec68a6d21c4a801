"""Timing whole processes."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

Command = Sequence[str | Path]

_FAULTS = 1


class Refused(Exception):
    """A program said no, as mdcforge does past one of its limits."""


class Task(NamedTuple):
    """The commands run in the folder and are timed together. `before` is not timed."""

    folder: Path
    commands: Sequence[Command]
    before: Callable[[], object] = lambda: None


class Effort(NamedTuple):
    """A figure gets this many runs, or as many as it takes to pass these seconds."""

    runs: int
    seconds: float


def program(name: str) -> str:
    found = shutil.which(name)
    if not found:
        sys.exit(f"{name} is not on the PATH; docs/performance.md says how to install it")
    return found


def environment(folder: Path) -> dict[str, str]:
    """With a cache in the folder, and with nothing that would lead Python to other code or keep it from bytecode."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    return kept | {"MDCFORGE_CACHE_DIR": str(folder / "cache")}


def run(command: Command, folder: Path, on_start: Callable[[int], object] = lambda _: None) -> None:
    with subprocess.Popen(
        command, cwd=folder, env=environment(folder), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as process:
        on_start(process.pid)
        _, errors = process.communicate()
    if process.returncode:
        said = f"{' '.join(map(str, command))} failed:\n{errors.decode(errors='replace')[-1500:]}"
        if process.returncode == _FAULTS and b"Traceback" not in errors:
            raise Refused(said)
        sys.exit(said)


def _seconds_of(task: Task) -> float:
    task.before()
    started = time.perf_counter()
    for command in task.commands:
        run(command, task.folder)
    return time.perf_counter() - started


def medians(one_round: Callable[[], Sequence[float]], effort: Effort) -> list[float]:
    ends = time.perf_counter() + effort.seconds
    rounds = [one_round()]
    # An odd count, so that one slow run never moves the median.
    while len(rounds) < effort.runs and (time.perf_counter() < ends or len(rounds) % 2 == 0):
        rounds.append(one_round())
    return [median(each) for each in zip(*rounds, strict=True)]


def in_turn(tasks: Sequence[Task], effort: Effort) -> list[float]:
    """The median seconds of each task. They alternate, so a slow spell of the machine falls on all alike."""
    return medians(lambda: [_seconds_of(task) for task in tasks], effort)

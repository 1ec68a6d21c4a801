"""Running many independent jobs: from the cache where it has them, and on every core where that pays."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from msgspec import Raw, msgpack

from mdcforge.cache import Cache
from mdcforge.errors import Failure
from mdcforge.progress import progress

Job = TypeVar("Job")
Result = TypeVar("Result")

_MOST_WORKERS = 8
_BATCHES_A_WORKER = 12
_SECONDS_WORTH_A_FORK = 0.12
_SECONDS_WORTH_A_SPAWN = 1.5

_assigned: tuple[Callable[[Any], object], Sequence[Any]]


def _start_method() -> str:
    # Forking is unsafe on macOS and beside other threads, and Windows cannot do it.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    return os.environ.get("MDCFORGE_START_METHOD") or ("fork" if can_fork else "spawn")


def _worker_count(seconds: float) -> int:
    if (chosen := os.environ.get("MDCFORGE_JOBS", "")).isdecimal():
        return int(chosen)
    worth = _SECONDS_WORTH_A_FORK if _start_method() == "fork" else _SECONDS_WORTH_A_SPAWN
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, _MOST_WORKERS, 1 + int(seconds / worth))


def _start_worker(function: Callable[[Any], object], jobs: Sequence[Any]) -> None:
    from multiprocessing import parent_process

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    global _assigned
    _assigned = function, jobs
    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()


def _run_batch(batch: slice) -> bytes:
    function, jobs = _assigned
    return msgpack.encode([function(job) for job in jobs[batch]])


def _in_parallel(function: Callable[[Job], object], jobs: Sequence[Job], workers: int) -> Iterator[Raw]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    size = -(-len(jobs) // (workers * _BATCHES_A_WORKER))
    pool = ProcessPoolExecutor(workers, get_context(_start_method()), _start_worker, (function, jobs))
    try:
        for batch in pool.map(_run_batch, [slice(start, start + size) for start in range(0, len(jobs), size)]):
            yield from msgpack.decode(batch, type=list[Raw])
    except BrokenExecutor:
        raise Failure("a worker process was stopped", "run again; MDCFORGE_JOBS=1 uses less memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def run_jobs(
    name: str,
    function: Callable[[Job], Result],
    jobs: dict[bytes, Job],
    result_type: type[Result],
    cache: Cache,
    seconds: Callable[[Job], float],
    prepare: Callable[[], object] = lambda: None,
) -> list[Result]:
    """The result of each job, in order. A job's key stands for all that its result depends on.

    `seconds` estimates a job's cost, and `prepare` does what every worker would otherwise repeat.
    """
    stored = cache.load(name)
    missing = [key for key in jobs if key not in stored]
    todo = [jobs[key] for key in missing]
    workers = min(_worker_count(sum(map(seconds, todo))), len(todo))
    decode = msgpack.Decoder(result_type).decode if stored or workers > 1 else None
    results: dict[bytes, Result] = {}
    if workers > 1 and decode:
        prepare()
        for key, raw in zip(missing, progress(_in_parallel(function, todo, workers), len(todo), name), strict=True):
            stored[key], results[key] = raw, decode(raw)
    else:
        for key, job in zip(missing, progress(todo, len(todo), name), strict=True):
            results[key] = function(job)
            if cache.folder:
                stored[key] = Raw(msgpack.encode(results[key]))
    if missing and cache.folder:
        cache.save(name, {key: stored[key] for key in jobs})
    return [results[key] if key in results or not decode else decode(stored[key]) for key in jobs]

"""Running many independent jobs: from the cache where it has them, and on every core where that pays."""

import gc
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Raw, msgpack

from mdcforge.support.cache import Cache, StageCache
from mdcforge.support.progress import progress
from mdcforge.support.spool import Spool

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Job = TypeVar("Job")
Result = TypeVar("Result")

_MOST_WORKERS = 8
_JOBS_A_COLLECTION = 20
_RESULTS_A_MESSAGE = 50
_SECONDS_WORTH_A_COLLECTION = 2.0
_SECONDS_WORTH_A_FORK = 0.06
_SECONDS_WORTH_A_SPAWN = 1.0


def start_method() -> str:
    chosen = os.environ.get("MDCFORGE_START_METHOD")
    if chosen:
        return chosen
    # Forking is unsafe on macOS and beside other threads, and Windows cannot do it.
    if sys.platform == "linux" and threading.active_count() == 1:
        return "fork"
    return "spawn"


def _core_count() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def worker_count(seconds: float) -> int:
    chosen = os.environ.get("MDCFORGE_JOBS", "")
    if chosen.isdecimal():
        return max(1, int(chosen))
    seconds_a_worker = _SECONDS_WORTH_A_SPAWN
    if start_method() == "fork":
        seconds_a_worker = _SECONDS_WORTH_A_FORK
    return min(_core_count(), _MOST_WORKERS, 1 + int(seconds / seconds_a_worker))


def _encoded(value: object) -> memoryview:
    """As a view, it is copied if it is kept. What the encoder returns has the spare room that it grew into."""
    return memoryview(msgpack.encode(value))


def _results(function: Callable[[Job], object], jobs: Iterable[Job]) -> Iterator[memoryview]:
    """A command runs with no collector, but each rendering of a template leaves cycles behind.

    All that was there before is set aside meanwhile. Looking it over would take time, and make a forked worker copy it.
    """
    if gc.isenabled():
        yield from (_encoded(function(job)) for job in jobs)
        return
    gc.freeze()
    try:
        for count, job in enumerate(jobs, 1):
            yield _encoded(function(job))
            if count % _JOBS_A_COLLECTION == 0:
                gc.collect(0)
    finally:
        gc.unfreeze()


def leave_with_parent() -> None:
    from multiprocessing import parent_process

    parent = parent_process()
    if parent:
        parent.join()
        os._exit(1)


def _work(function: Callable[[Job], object], jobs: Sequence[Job], parent: "Connection") -> None:
    gc.disable()
    threading.Thread(target=leave_with_parent, daemon=True).start()
    # Whatever stops a worker, the parent does the rest of its jobs, and reports any error in its turn.
    with suppress(BaseException):
        # Sending waits for the parent, which is busy with its own share, so all the work comes first.
        messages = Spool()
        results = map(Raw, _results(function, jobs))
        for start in range(0, len(jobs), _RESULTS_A_MESSAGE):
            messages.add(b"%d" % start, _encoded(list(islice(results, _RESULTS_A_MESSAGE))))
        for message in messages.values():
            parent.send_bytes(message)


def _received(worker: "Connection") -> Iterator[Raw]:
    with suppress(EOFError, OSError):
        while True:
            yield from msgpack.decode(worker.recv_bytes(), type=list[Raw])


def _start(function: Callable[[Job], object], jobs: Sequence[Job], running: ExitStack) -> Iterator[Raw]:
    import multiprocessing

    context: Any = multiprocessing.get_context(start_method())
    receiver, sender = context.Pipe(duplex=False)
    running.callback(receiver.close)
    with sender, suppress(OSError):
        process = context.Process(target=_work, args=(function, jobs, sender), daemon=True)
        process.start()
        running.callback(process.join)
        running.callback(process.kill)
    return _received(receiver)


def _in_parallel(
    name: str, function: Callable[[Job], object], jobs: dict[bytes, Job], workers: int, results: Spool
) -> None:
    """Adds as many results as can be had. After an error, the caller finds the first by running the rest in order."""
    keys = list(jobs)
    own, *shares = (keys[first::workers] for first in range(workers))
    with ExitStack() as running, suppress(Exception):
        answers = []
        for share in shares:
            answers.append(_start(function, [jobs[key] for key in share], running))
        watched = progress([jobs[key] for key in own], len(keys), name, step=workers)
        for key, encoded in zip(own, _results(function, watched), strict=True):
            results.add(key, encoded)
        for share, answer in zip(shares, answers, strict=True):
            for key, result in zip(share, answer, strict=False):
                results.add(key, result)
    if os.environ.get("MDCFORGE_TRACE_WORKERS"):
        # Nothing else shows that a worker failed, since its jobs are done again.
        undone = sum(key not in results for key in keys)
        print(f"{name}: {workers} workers left {undone} of {len(keys)} jobs undone", file=sys.stderr)


def encoded_results(
    name: str,
    function: Callable[[Job], object],
    jobs: dict[bytes, Job],
    stage: StageCache,
    seconds: Callable[[Job], float],
    prepare: Callable[[], object],
) -> Mapping[bytes, Any]:
    """As `run_jobs`, but by key and in MessagePack, for results that would be too much to hold all at once."""
    results = stage.stored
    missing = {key: job for key, job in jobs.items() if key not in results}
    if not missing:
        return results
    estimate = sum(seconds(job) for job in missing.values())
    workers = min(worker_count(estimate), len(missing))
    if workers > 1:
        prepare()
        if estimate > _SECONDS_WORTH_A_COLLECTION:
            gc.collect()
        _in_parallel(name, function, missing, workers, results)
    rest = [key for key in missing if key not in results]
    watched = progress([jobs[key] for key in rest], len(rest), name)
    for key, encoded in zip(rest, _results(function, watched), strict=True):
        results.add(key, encoded)
    results.keep_only(jobs)
    stage.save(results)
    return results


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
    encoded = encoded_results(name, function, jobs, StageCache(cache, name), seconds, prepare)
    decode = msgpack.Decoder(result_type).decode
    return [decode(encoded[key]) for key in jobs]

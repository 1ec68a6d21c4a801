"""A process that does a few jobs and ends, since Typst keeps all the memory that it has used.

On Windows each imports its modules afresh, so a step's imports must not reach the catalog's declarations.
"""

import gc
import os
import pickle
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import msgpack

from mdcforge.support.errors import Failure
from mdcforge.support.workers import leave_with_parent, start_method
from mdcforge.targets.markup.theme import ThemeFont
from mdcforge.targets.pdf.press.jobs import Job

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_MOST_WEIGHT = 190


def _job_file(root: Path) -> Path:
    """A job would not fit in the pipe, so sending it would wait until the process had started, if it ever did."""
    return root.with_suffix(".job")


def _work(root: Path, fonts: dict[str, ThemeFont], parent: "Connection") -> None:
    gc.disable()
    threading.Thread(target=leave_with_parent, daemon=True).start()
    # The other cores have workers of their own.
    os.environ["RAYON_NUM_THREADS"] = "1"
    with suppress(KeyboardInterrupt, EOFError, OSError):
        typesetter = None
        while True:
            parent.recv_bytes()
            try:
                from mdcforge.targets.pdf.press.typesetter import Typesetter

                typesetter = typesetter or Typesetter(root, fonts)
                job = pickle.loads(_job_file(root).read_bytes())
                result: bytes | Exception = msgpack.encode(job.done_by(typesetter))
            except Exception as error:
                result = error
            parent.send(result)


class Shift:
    """`root` is a folder with the standing files, which no other shift is using."""

    def __init__(self, root: Path, fonts: dict[str, ThemeFont]) -> None:
        import multiprocessing

        method = start_method()
        if "typst" in sys.modules:
            # A fork would wait for ever on the threads that Typst has started in this process.
            method = "spawn"
        context: Any = multiprocessing.get_context(method)
        self.root = root
        self._weight = 0.0
        self._connection, other_end = context.Pipe()
        with other_end:
            self._process = context.Process(target=_work, args=(root, fonts, other_end), daemon=True)
            self._process.start()

    def has_room_for(self, job: Job) -> bool:
        return self._weight + job.weight <= _MOST_WEIGHT

    def start(self, job: Job) -> None:
        self._weight += job.weight
        _job_file(self.root).write_bytes(pickle.dumps(job))
        # If the process is gone, `result` says so.
        with suppress(OSError):
            self._connection.send_bytes(b"go")

    def signs(self) -> list[Any]:
        """One of these is ready once there is a `result`. On Windows a pipe stays open if its process never took it."""
        return [self._connection, self._process.sentinel]

    def result(self) -> bytes | Exception:
        """The last job's, as MessagePack."""
        with suppress(EOFError, OSError):
            if self._connection.poll():
                result: bytes | Exception = self._connection.recv()
                return result
        return Failure("Typst stopped before it had set the book", "it may be short of memory: close some programs")

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self._connection.close()

"""Running jobs: from the cache where it has them, and else in shifts, on several cores at once."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from functools import cached_property, lru_cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from msgspec import msgpack
from msgspec.structs import replace

from mdcforge.support.cache import Cache, StageCache, key_of
from mdcforge.support.progress import progress
from mdcforge.support.workers import worker_count
from mdcforge.targets.markup.templates import Templates
from mdcforge.targets.markup.theme import ThemeFont
from mdcforge.targets.pdf.press.faults import TemplateFault, located
from mdcforge.targets.pdf.press.folder import standing_files, write_files
from mdcforge.targets.pdf.press.jobs import Job
from mdcforge.targets.pdf.press.shift import Shift

Result = TypeVar("Result")

_MOST_SHIFTS = 4
"""At once. Each holds over 100 MB."""
_RESULTS_HELD = 8
_SECONDS_OF_A_BOOK = 10


def _without_contents(font: ThemeFont) -> ThemeFont:
    """Each shift is sent this, and finds the files in its folder."""
    return replace(font, files=[replace(file, content=b"") for file in font.files])


class Order:
    """Jobs that have been started. Their results are in one stage of the cache."""

    def __init__(self, stage: StageCache) -> None:
        self.stage = stage
        self.keys: list[bytes] = []
        self.started: set[bytes] = set()
        self.faults: dict[bytes, Exception] = {}


class Press(ExitStack):
    def __init__(self, templates: Templates, fonts: dict[str, ThemeFont], cache: Cache) -> None:
        super().__init__()
        self.cache = cache
        self._templates = templates
        self._fonts = {role: _without_contents(font) for role, font in fonts.items()}
        self._files = standing_files(templates, fonts)
        self._key = key_of(templates.key, fonts)
        self._most_shifts = min(worker_count(_SECONDS_OF_A_BOOK), _MOST_SHIFTS)
        self._idle: list[Shift] = []
        self._busy: dict[Shift, tuple[Order, bytes]] = {}

    @cached_property
    def _folder(self) -> Path:
        folder = self.enter_context(TemporaryDirectory(prefix="mdcforge-", ignore_cleanup_errors=True))
        self.callback(self._end_shifts)
        return Path(folder)

    def _new_root(self) -> Path:
        root = self._folder / f"shift-{len(self._busy)}"
        write_files(root, self._files)
        return root

    def _end_shifts(self) -> None:
        while self._busy:
            self._busy.popitem()[0].end()
        while self._idle:
            self._idle.pop().end()

    def _await_some(self) -> None:
        from multiprocessing.connection import wait

        ready = set(wait([sign for shift in self._busy for sign in shift.signs()]))
        for shift in [shift for shift in self._busy if ready.intersection(shift.signs())]:
            result = shift.result()
            order, key = self._busy.pop(shift)
            self._idle.append(shift)
            if isinstance(result, Exception):
                order.faults[key] = result
            else:
                order.stage.stored.add(key, result)

    def _shift_for(self, job: Job) -> Shift:
        if not self._idle:
            return Shift(self._new_root(), self._fonts)
        shift = self._idle.pop()
        if shift.has_room_for(job):
            return shift
        shift.end()
        return Shift(shift.root, self._fonts)

    def start(self, name: str, jobs: Iterable[Job], count: int) -> Order:
        """It returns when the last has begun. Jobs are taken one at a time, so that they need not all be held."""
        order = Order(StageCache(self.cache, name))
        for job in progress(jobs, count, name):
            key = key_of(job, self._key)
            order.keys.append(key)
            if key in order.stage.stored or key in order.started:
                continue
            if len(self._busy) == self._most_shifts:
                self._await_some()
            if order.faults:
                break
            shift = self._shift_for(job)
            self._busy[shift] = order, key
            order.started.add(key)
            shift.start(job)
        return order

    def results(self, order: Order, result_type: type[Result], held: int = _RESULTS_HELD) -> list[Callable[[], Result]]:
        """What fetches each job's. Of several faults it raises that of the first job, whichever ended first."""
        while any(own is order for own, _ in self._busy.values()):
            self._await_some()
        for fault in filter(None, map(order.faults.get, order.keys)):
            if isinstance(fault, TemplateFault):
                raise located(fault, self._templates)
            raise fault
        results = order.stage.stored
        if order.started:
            results.keep_only(set(order.keys))
            order.stage.save(results)
        decode = msgpack.Decoder(result_type).decode
        fetch = lru_cache(held)(lambda key: decode(results[key]))
        return [partial(fetch, key) for key in order.keys]

    def run(self, name: str, jobs: Sequence[Job], result_type: type[Result]) -> list[Result]:
        return [fetch() for fetch in self.results(self.start(name, jobs, len(jobs)), result_type)]

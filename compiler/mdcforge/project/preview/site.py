"""The site as it stands, kept up with the author's saves."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Lock, RLock, Thread
from traceback import format_exc

from msgspec.structs import replace

from mdcforge.project.launchers import point_launchers_here
from mdcforge.project.preview.launch import Launch
from mdcforge.project.preview.recent import remember
from mdcforge.project.preview.state import State, failed, first_state, rebuilt, state_without_a_project
from mdcforge.project.project import Project
from mdcforge.project.watch import saves
from mdcforge.support.cache import Cache
from mdcforge.support.errors import Failure


def entered(catalog: Path) -> Project:
    """Its folder becomes the working one, so that messages name its files as `catalog/gear.yaml`."""
    os.chdir(catalog.parent)
    remember(catalog)
    point_launchers_here(catalog.parent)
    return Project(catalog, Cache.of(catalog))


class Site:
    def __init__(
        self, project: Project | None, on_build: Callable[[State], None], launch: Launch | None = None
    ) -> None:
        self.launch = launch
        self.turn = RLock()
        """Held by whoever reads the catalog, since the compiler is not written for threads."""
        self.saves_seen = 0
        self._project = project
        self._on_build = on_build
        self._say: Callable[[str], None] = print
        self._watcher: Thread | None = None
        self._stop = Event()
        self._switching = Lock()
        if project:
            self._show(rebuilt(project, first_state()))
        else:
            self.state = state_without_a_project()

    @property
    def has_project(self) -> bool:
        return self._project is not None

    @property
    def project(self) -> Project:
        if self._project is None:
            raise Failure("no project is open", "start or open one on the Projects page")
        return self._project

    def _show(self, state: State) -> None:
        self.state = state
        self._on_build(state)

    def rebuild(self) -> None:
        with self.turn:
            latest = rebuilt(self.project, self.state)
            if latest.files.digests() != self.state.files.digests() or latest.report != self.state.report:
                self._show(latest)
            else:
                # No page needs reloading, but a fight can depend on what no page shows.
                self.state = replace(self.state, files=latest.files, compendium=latest.compendium)

    def _keep_up(self) -> None:
        try:
            # The first is no save, but says that the watching has begun.
            for number, _ in enumerate(saves(self.project, self._say, self._stop)):
                if number:
                    self.saves_seen += 1
                self.rebuild()
        except Exception:
            report = f"Saves are no longer seen. Stop mdcforge and start it again.\n{format_exc()}"
            self._show(failed(self.state, "1 error", report))

    def _start_watching(self) -> None:
        if self._project:
            self._stop.clear()
            self._watcher = Thread(target=self._keep_up)
            self._watcher.start()

    def _stop_watching(self) -> None:
        self._stop.set()
        if self._watcher:
            self._watcher.join()

    @contextmanager
    def kept_up(self, say: Callable[[str], None]) -> Iterator[None]:
        self._say = say
        self._start_watching()
        try:
            yield
        finally:
            with self._switching:
                self._stop_watching()

    def _switch(self, catalog: Path) -> None:
        self._stop_watching()
        try:
            with self.turn:
                project = entered(catalog)
                state = rebuilt(project, first_state())
                self._project = project
                self._show(state)
        finally:
            self._start_watching()

    def open(self, catalog: Path) -> str | None:
        """Show this catalog from now on. If another server shows it already, give that one's link instead."""
        with self._switching:
            former = self._project and self._project.catalog.resolve()
            if former == catalog.resolve():
                return None
            elsewhere = self.launch and self.launch.claim(catalog)
            if elsewhere:
                return elsewhere
            self._switch(catalog)
            if former and self.launch:
                self.launch.release(former)
        return None

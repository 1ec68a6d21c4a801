"""Running the application on this machine alone, and rebuilding the site as the author saves."""

import gc
import socket
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread

import uvicorn
from msgspec.structs import replace

from mdcforge.errors import Failure
from mdcforge.preview.app import application
from mdcforge.preview.state import State, first_state, rebuilt
from mdcforge.project import Project
from mdcforge.watch import saves

HOST = "127.0.0.1"
USUAL_PORT = 8420


def listen(port: int | None) -> socket.socket:
    """On the given port; with none, on the usual one if it is free, else on any."""
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        raise Failure(f"cannot listen on port {port}: {error.strerror}", "choose another with --port") from None


def serve(
    project: Project, listener: socket.socket, on_build: Callable[[State], None], on_ready: Callable[[], None]
) -> None:
    # The first build comes before any thread, which lets it fork workers.
    state, stop = rebuilt(project, first_state()), Event()
    on_build(state)
    # Unlike other commands, this one runs for hours.
    gc.enable()

    def keep_up() -> None:
        nonlocal state
        for _ in saves(project, stop):
            latest = rebuilt(project, state)
            if (latest.files, latest.report) != (state.files, state.report):
                state = latest
                on_build(state)
            else:
                # No page needs reloading, but a fight can depend on what no page shows.
                state = replace(state, compendium=latest.compendium)

    watcher = Thread(target=keep_up)
    watcher.start()
    config = uvicorn.Config(
        application(lambda: state), log_level="error", lifespan="off", ws="none", proxy_headers=False
    )
    try:
        on_ready()
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
    finally:
        stop.set()
        watcher.join()

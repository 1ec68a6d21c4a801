"""The commands that run until they are stopped."""

import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from urllib.request import ProxyHandler, build_opener

from projects import Project
from timing import environment

_SECONDS_TO_SETTLE = 0.7

open_directly = build_opener(ProxyHandler({})).open


class Running:
    def __init__(self, project: Project, process: "subprocess.Popen[str]") -> None:
        self._project = project
        self.process = process

    def line_with(self, words: str) -> str:
        for line in self.process.stdout or ():
            if words in line:
                return line
        sys.exit(f"{self.process.args!r} ended before it said {words}")

    @cached_property
    def address(self) -> str:
        return str(re.findall(r"http://\S+", self.line_with("Serving"))[0])

    def page(self, path: str = "") -> bytes:
        with open_directly(self.address + path) as answer:
            return bytes(answer.read())

    def seconds_from_a_save(self) -> float:
        # A larger catalog takes longer to tidy up after the last build.
        time.sleep(_SECONDS_TO_SETTLE + self._project.size / 5_000)
        self._project.change_a_word()
        started = time.perf_counter()
        self.line_with("Built")
        return time.perf_counter() - started


@contextmanager
def running(project: Project, *arguments: str) -> Iterator[Running]:
    folder = project.folder
    with subprocess.Popen(
        project.command(*arguments),
        cwd=folder,
        env=environment(folder),
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as process:
        try:
            yield Running(project, process)
        finally:
            process.terminate()

"""What the scripts share: their options, their projects, and tables that are printed a row at a time."""

import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import click

from installing import install
from projects import Project
from timing import Effort, Refused

Column = TypeVar("Column")

_CHECKOUT = Path(__file__).resolve().parents[1]


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_head(title: str, headers: Sequence[str]) -> None:
    print()
    print_row(title, *headers)
    print(f"|---|{'--:|' * len(headers)}")


def _cell(measure: Callable[[Column], str], column: Column) -> str:
    try:
        return measure(column)
    except Refused as refusal:
        print(refusal, file=sys.stderr)
        return "refused"


class Script:
    def __init__(self, projects: list[Project], only: Sequence[str]) -> None:
        self.projects = projects
        self.headers = [f"{project.size:,}" for project in projects]
        self._only = only

    def wants(self, title: str, row: str) -> bool:
        plain = f"{title} {row}".replace("`", "").lower()
        return not self._only or any(words.lower() in plain for words in self._only)

    def print_table(self, title: str, rows: Mapping[str, Callable[[Column], str]], columns: Sequence[Column]) -> None:
        """There is a column for each project."""
        wanted = [name for name in rows if self.wants(title, name)]
        if wanted:
            print_head(title, self.headers)
        for name in wanted:
            print_row(name, *(_cell(rows[name], column) for column in columns))


def run_script(work: Callable[[Script], None], help: str, effort: Effort) -> None:
    @click.command(help=help, context_settings={"show_default": True})
    @click.option("--only", multiple=True, metavar="WORDS", help="Only rows with these words in their name or title.")
    @click.option("--size", "sizes", type=click.IntRange(min=60), multiple=True, default=(100, 1_000, 10_000))
    @click.option("--seed", default=1)
    @click.option("--odds/--no-odds", default=True, help="Whether the catalogs have `reference` entries.")
    @click.option("--runs", default=effort.runs, help="The most runs for a figure.")
    @click.option("--seconds", default=effort.seconds, help="A figure that has taken this long gets no more runs.")
    @click.option("--checkout", type=click.Path(exists=True, path_type=Path), default=_CHECKOUT, help="What to time.")
    def main(
        only: Sequence[str], sizes: Sequence[int], seed: int, odds: bool, runs: int, seconds: float, checkout: Path
    ) -> None:
        with TemporaryDirectory(prefix="mdcforge-benchmark-") as scratch:
            mdcforge = install(checkout, Path(scratch))
            asked = Effort(runs, seconds)
            projects = [Project(mdcforge, Path(scratch, str(size)), size, seed, odds, asked) for size in sizes]
            work(Script(projects, only))

    main()

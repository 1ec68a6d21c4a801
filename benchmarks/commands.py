"""Times every command and target, and prints a Markdown table."""

import re
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import IO
from urllib.request import ProxyHandler, build_opener

import click

from catalogs import write_project, write_settings
from sources import write_sources
from timing import (
    Task,
    edit_one_entry,
    in_turn,
    line_with,
    peak_megabytes,
    program,
    remove,
    run,
    running,
    scratch_folder,
)

_CATALOG = Path("catalog")


def _seconds_after_a_save(output: IO[str], runs: int) -> float:
    seconds = []
    for _ in range(runs):
        time.sleep(1.5)
        edit_one_entry(_CATALOG)
        started = time.perf_counter()
        line_with(output, "Built")
        seconds.append(time.perf_counter() - started)
    return median(seconds)


def _watching(ours: str, runs: int) -> str:
    with running([ours, "build", "--watch", "--target", "json", "--target", "markdown"]) as output:
        line_with(output, "Watching")
        return f"{_seconds_after_a_save(output, runs):.3f}"


def _cold_build(ours: str, arguments: list[str], runs: int) -> str:
    [seconds] = in_turn([Task([[ours, "build", *arguments]], lambda: remove("dist", "cache"))], runs)
    remove("dist", "cache")
    return f"{seconds:.2f} ({peak_megabytes([ours, 'build', *arguments]):,.0f} MB)"


def _serving(ours: str, runs: int) -> Iterator[tuple[str, float]]:
    started = time.perf_counter()
    with running([ours, "serve", "--port", "0"]) as output:
        address = re.findall(r"http://\S+", line_with(output, "Serving"))[0]
        browser = build_opener(ProxyHandler({}))
        browser.open(address).read()
        yield "`serve`, to its first page", time.perf_counter() - started
        yield "`serve`, from a save", _seconds_after_a_save(output, runs)


def _cells(size: int, seed: int, runs: int) -> Iterator[tuple[str, str]]:
    ours = program("mdcforge")
    made = write_project(Path(), size, seed, odds=True)
    shutil.copytree(_CATALOG, "old")
    edit_one_entry(_CATALOG)
    write_sources(made)
    Path("empty").mkdir()
    write_settings(Path("empty"), {"id": "empty", "title": "Empty"})
    weapon = made[3].id
    target = made[5].id
    warm = {
        "`--help`": ["--help"],
        "`check`": ["check"],
        "`show`": ["show", target],
        "`hit`": ["hit", target, weapon, "12md", "--rules", "overton"],
        "`odds`": ["odds", weapon, target, "--rules", "overton"],
        "`odds --volley 8`": ["odds", "2D4x10 M.D.", target, "--rules", "overton", "--volley", "8"],
        "`odds`, one weapon against every target": ["odds", weapon, "--csv"],
        "`balance`": ["balance"],
        "`diff` of one edit": ["diff", "old"],
        "`rename --diff`": ["rename", weapon, "renamed", "--diff"],
    }
    for name, arguments in warm.items():
        run([ours, *arguments])
        yield name, f"{in_turn([Task([[ours, *arguments]])], runs)[0]:.2f}"
    for kind, source in (("text", "blocks.txt"), ("CSV", "rows.csv"), ("JSON", "rows.json")):
        importing = Task([[ours, "import", source, "--catalog", "empty"]], lambda: remove("cache"))
        yield f"cold `import` of {kind}", f"{in_turn([importing], runs)[0]:.2f}"
    for name in ("json", "markdown", "foundry", "site", "roll20", "pdf"):
        task = f"cold `build --target {name}`"
        if name == "pdf" and size > 3_000:
            yield task, "refused"
        else:
            yield task, _cold_build(ours, ["--target", name], runs)
    yield "cold `build`", _cold_build(ours, [], runs)
    [seconds] = in_turn([Task([[ours, "build"]], lambda: edit_one_entry(_CATALOG))], runs)
    yield "`build` after one edit", f"{seconds:.2f}"
    yield "`build --watch` of json and markdown, from a save", _watching(ours, runs)
    yield from ((name, f"{seconds:.3f}") for name, seconds in _serving(ours, runs))
    remove("catalog", "core")
    write_project(Path(), size, seed)
    yield "cold `build`, with no `reference`", _cold_build(ours, [], runs)
    yield "`build --watch`, with no `reference`", _watching(ours, runs)


@click.command(help=__doc__)
@click.option("--size", "sizes", type=int, multiple=True, default=(100, 300, 1_000, 10_000))
@click.option("--seed", default=1)
@click.option("--runs", default=3)
def main(sizes: tuple[int, ...], seed: int, runs: int) -> None:
    rows: dict[str, list[str]] = {}
    for size in sizes:
        with scratch_folder():
            for name, cell in _cells(size, seed, runs):
                rows.setdefault(name, []).append(cell)
    print(f"| Seconds | {' | '.join(f'{size:,}' for size in sizes)} |\n|---|{'--:|' * len(sizes)}")
    print("\n".join(f"| {name} | {' | '.join(cells)} |" for name, cells in rows.items()))


if __name__ == "__main__":
    main()

"""Times mdcforge beside the Foundry CLI and check-jsonschema, and prints a Markdown table."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

import click

from catalogs import write_project
from sources import write_foundry_sources
from timing import Command, Task, edit_one_entry, in_turn, program, remove, run, scratch_folder


def _fvtt(action: str, pack: str, source: str | Path, out: str | Path) -> Command:
    places = ["--in", source, "--out", out]
    return [program("fvtt"), "package", action, "--yaml", "--type", "Module", "--id", "benchmark", "-n", pack, *places]


def _rows(size: int, per_file: int, seed: int, runs: int) -> Iterator[tuple[str, str, float, float]]:
    ours = program("mdcforge")
    made = write_project(Path(), size, seed, per_file)
    catalog = Path("catalog")
    write_foundry_sources(Path("sources"), made)
    Path("schema.json").write_bytes(subprocess.check_output([ours, "schema"]))

    rebuild = [ours, "build", "--target", "json", "--target", "markdown"]
    run(rebuild)
    validate: Command = [program("check-jsonschema"), "--schemafile", "schema.json", *sorted(catalog.glob("*.yaml"))]
    tasks = [
        Task([[ours, "check", "--no-cache"]]),
        Task([rebuild], lambda: edit_one_entry(catalog)),
        Task([_fvtt("pack", "gear", "sources", "packed")], lambda: remove("packed")),
        Task([validate]),
    ]
    checking, rebuilding, packing, validating = in_turn(tasks, runs)
    yield "`check --no-cache`", "fvtt pack", checking, packing
    yield "`check --no-cache`", "check-jsonschema", checking, validating
    yield "`build` of json and markdown after one edit", "fvtt pack", rebuilding, packing

    module = [ours, "build", "--target", "foundry", "--out", "module"]
    run(module)
    packs = Path("module/foundry/benchmark/packs")
    names = sorted(pack.name for pack in packs.iterdir())
    for name in names:
        run(_fvtt("unpack", name, packs, f"documents/{name}"))
    tasks = [
        Task([module], lambda: remove("module", "cache")),
        Task([_fvtt("pack", name, f"documents/{name}", "packed") for name in names], lambda: remove("packed")),
    ]
    building, packing = in_turn(tasks, runs)
    yield "cold `build --target foundry`", "fvtt pack of those documents", building, packing


@click.command(help=__doc__)
@click.option("--size", "sizes", type=int, multiple=True, default=(100, 1_000, 10_000))
@click.option("--per-file", "layouts", type=int, multiple=True, default=(100, 1))
@click.option("--seed", default=1)
@click.option("--runs", default=5)
def main(sizes: tuple[int, ...], layouts: tuple[int, ...], seed: int, runs: int) -> None:
    for per_file in layouts:
        cells: dict[tuple[str, str], list[str]] = {}
        for size in sizes:
            with scratch_folder():
                for task, peer, ours, theirs in _rows(size, per_file, seed, runs):
                    cells.setdefault((task, peer), []).append(f"**{theirs / ours:.1f}x** ({ours:.2f} / {theirs:.2f})")
        print(f"\nEntries a file: {per_file}\n\n| Task | Peer | {' | '.join(f'{size:,}' for size in sizes)} |")
        print("|---|---|" + "--:|" * len(sizes))
        for names, row in cells.items():
            print(f"| {' | '.join([*names, *row])} |", flush=True)


if __name__ == "__main__":
    main()

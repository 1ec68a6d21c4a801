"""Times 100,000 entries against 10,000, and prints a Markdown table."""

from pathlib import Path

import click

from catalogs import write_project
from timing import Task, in_turn, program, remove, scratch_folder


@click.command(help=__doc__)
@click.option("--seed", default=1)
@click.option("--runs", default=3)
def main(seed: int, runs: int) -> None:
    print("| Seconds | 10,000 | 100,000 | Ratio |\n|---|--:|--:|--:|")
    with scratch_folder():
        for size in (10_000, 100_000):
            write_project(Path(str(size)), size, seed)
        for command in ("check --no-cache", "build --target json --target markdown", "build --target foundry"):
            tasks = [
                Task(
                    [[program("mdcforge"), *command.split(), "--catalog", f"{size}/catalog"]],
                    lambda: remove("dist", "cache"),
                )
                for size in ("10000", "100000")
            ]
            small, large = in_turn(tasks, runs)
            print(f"| cold `{command}` | {small:.2f} | {large:.2f} | {large / small:.1f} |", flush=True)


if __name__ == "__main__":
    main()

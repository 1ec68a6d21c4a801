"""Times each command and target that has no peer."""

import time
from collections.abc import Callable
from functools import partial

from entries import entries
from projects import Project
from script import Script, run_script
from serving import running
from sources import SOURCES, write_source
from timing import Effort, Task, medians, program, run

Row = Callable[[Project], str]

# `check --fix` makes each of these right again.
_SLIPS = {"    weight: ": "    wieght: ", "    payload: ": "    payload:"}


def _warm(*arguments: str) -> Row:
    """An argument such as `<weapon>` stands for the first entry of that kind."""

    def cell(project: Project) -> str:
        ids = {f"<{kind}>": project.first(kind) for kind in ("weapon", "loadout")}
        return project.seconds(project.warm(*(ids.get(each, each) for each in arguments)))

    return cell


def _cold(*arguments: str) -> Row:
    return lambda project: project.seconds(project.cold(*arguments))


def _starting(project: Project) -> str:
    return project.seconds(Task(project.folder, [project.command("init", "new")], lambda: project.remove("new")))


def _fixing(project: Project) -> str:
    def make_slips() -> None:
        for file in project.files:
            text = file.read_text(encoding="utf-8")
            for right, wrong in _SLIPS.items():
                text = text.replace(right, wrong, 1)
            file.write_text(text, encoding="utf-8")

    return project.seconds(project.warm("check", "--fix")._replace(before=make_slips))


def _renaming(project: Project) -> str:
    old = project.first("suit")
    project.run("rename", old, "renamed")
    task = Task(
        project.folder, [project.command("rename", old, "renamed")], lambda: project.run("rename", "renamed", old)
    )
    cell = project.seconds(task)
    task.before()
    return cell


def _comparing(project: Project) -> str:
    git = [program("git"), "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.org"]
    for arguments in (["init"], ["add", "catalog", "core"], ["-c", "gc.auto=0", "commit", "--message", "All"]):
        run([*git, *arguments], project.folder)
    project.change_a_word()
    return project.seconds(project.warm("diff", "HEAD"))


def _importing(kind: str, project: Project) -> str:
    source = write_source(kind, project.folder, project.made)
    return project.seconds(project.cold("import", source, "--catalog", project.empty_catalog()))


def _importing_a_few(project: Project) -> str:
    source = write_source("text", project.folder, entries(20, project.seed + 1))
    return project.seconds(project.warm("import", source))


def _importing_own_json(project: Project) -> str:
    project.run("build", "--target", "json", "--out", "own")
    return project.seconds(project.cold("import", "own/json", "--catalog", project.empty_catalog()))


def _to_the_first_page(is_cold: bool, project: Project) -> str:
    def one_round() -> list[float]:
        if is_cold:
            project.remove("cache")
        started = time.perf_counter()
        with running(project, "open", "--no-browser", "--port", "0") as server:
            server.page()
            return [time.perf_counter() - started]

    if not is_cold:
        one_round()
    return f"{medians(one_round, project.effort)[0]:.2f}"


def _from_a_save(arguments: list[str], ready: str, project: Project) -> str:
    with running(project, *arguments) as watcher:
        watcher.line_with(ready)
        return f"{medians(lambda: [watcher.seconds_from_a_save()], project.effort)[0]:.2f}"


_ROWS: dict[str, Row] = {
    "`--help`": _warm("--help"),
    "`init`": _starting,
    "`explain`": _warm("explain", "dominated"),
    "`schema`": _warm("schema"),
    "`list`": _warm("list"),
    "`show`": _warm("show", "<loadout>"),
    "`hit`": _warm("hit", "<loadout>", "<weapon>", "12md", "--rules", "overton"),
    "`odds --volley 8`": _warm("odds", "2D4x10 M.D.", "<loadout>", "--rules", "overton", "--volley", "8"),
    "`odds` of one weapon against every target": _warm("odds", "<weapon>", "--csv"),
    "`odds` of every weapon against one target": _warm("odds", "--table", "<loadout>", "--csv"),
    "`balance`": _warm("balance"),
    "`check --release`": _warm("check", "--release", "v1", "--repository", "example/benchmark"),
    "`check --fix` of two slips in each file": _fixing,
    "`rename`": _renaming,
    "`diff HEAD` of one edit": _comparing,
    "`import` of 20 entries into the catalog": _importing_a_few,
    **{f"`import` of {kind}": partial(_importing, kind) for kind in SOURCES},
    "`import` of the folder that `--target json` wrote": _importing_own_json,
    "Cold `build --target json`": _cold("build", "--target", "json"),
    "Cold `build --target markdown`": _cold("build", "--target", "markdown"),
    "Cold `build --target roll20`": _cold("build", "--target", "roll20"),
    "Cold `build`": _cold("build"),
    "`build --watch`, from a save": partial(_from_a_save, ["build", "--watch"], "Watching"),
    "Cold `open` or `serve`, to the first page": partial(_to_the_first_page, True),
    "`open` or `serve`, to the first page": partial(_to_the_first_page, False),
    "`open` or `serve`, from a save": partial(_from_a_save, ["serve", "--port", "0"], "Serving"),
}


def _work(script: Script) -> None:
    script.print_table("Seconds", _ROWS, script.projects)


if __name__ == "__main__":
    run_script(_work, __doc__, Effort(runs=5, seconds=2.5))

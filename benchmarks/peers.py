"""Times mdcforge beside headless Chromium, the Foundry CLI and Hugo, and sets each figure beside its target."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from memory import Peak, Watched, watched
from peer_tasks import Peers
from projects import Project
from script import Script, run_script
from serving import running
from timing import Effort, Task, in_turn

Targets = dict[int, float]

_BOOK = ("build", "--target", "pdf")
_SITE = ("build", "--target", "site")
# It takes about 3 MB for each.
_MOST_SHEETS_FOR_CHROMIUM = 3_000
_MOST_FOR_ONE_A_FILE = 4 / 3


def _verdict(target: str, is_met: bool) -> str:
    if is_met:
        return f"; meets {target}"
    return f"; **misses {target}**"


@dataclass
class Race:
    ours: Callable[[Project], Task]
    theirs: Callable[[Peers], Task]
    targets: Targets

    def __call__(self, peers: Peers) -> str:
        project = peers.project
        their_task = self.theirs(peers)
        ours, theirs = in_turn([self.ours(project), their_task], project.effort)
        cell = f"{theirs / ours:.2f}x ({ours:.2f} / {theirs:.2f})"
        if project.size in self.targets:
            target = self.targets[project.size]
            cell += _verdict(f"{target:g}x", theirs / ours >= target)
        return cell


@cache
def _watched_book(project: Project) -> Watched:
    return watched(project.cold(*_BOOK))


def _cold_book(peers: Peers) -> str:
    if peers.project.size > _MOST_SHEETS_FOR_CHROMIUM:
        return f"{_watched_book(peers.project).seconds:.2f} s, with no peer"
    return Race(lambda project: project.cold(*_BOOK), lambda peers: peers.printing, {1_000: 2})(peers)


def _book_again(ours: Callable[..., Task], peers: Peers) -> str:
    project = peers.project
    if project.size > _MOST_SHEETS_FOR_CHROMIUM:
        return f"{project.seconds(ours(project, *_BOOK))} s, with no peer"
    return Race(lambda project: ours(project, *_BOOK), lambda peers: peers.printing, {1_000: 8})(peers)


def _uncached_check(project: Project) -> Task:
    return project.warm("check", "--no-cache")


def _cached_check(project: Project) -> Task:
    return project.warm("check")


def _text_after_an_edit(project: Project) -> Task:
    return project.after_an_edit("build", "--target", "json", "--target", "markdown")


def _beside_packing(ours: Callable[[Project], Task], targets: Targets) -> Race:
    return Race(ours, lambda peers: peers.packing_entries, targets)


_RACES: dict[str, Callable[[Peers], str]] = {
    "Cold `build --target pdf`, beside Chromium": _cold_book,
    "The book after one edit, beside Chromium": partial(_book_again, Project.after_an_edit),
    "The book after a new entry, beside Chromium": partial(_book_again, Project.after_a_new_entry),
    "`check --no-cache`, beside fvtt pack": _beside_packing(_uncached_check, {1_000: 1.1, 10_000: 2}),
    "`check` from the cache, beside fvtt pack": _beside_packing(_cached_check, {1_000: 2, 10_000: 5}),
    "json and markdown after one edit, beside fvtt pack": _beside_packing(
        _text_after_an_edit, {1_000: 1.4, 10_000: 2.5}
    ),
    "Every default target after one edit, beside fvtt pack": _beside_packing(
        lambda project: project.after_an_edit("build"), {1_000: 1, 10_000: 1}
    ),
    "Every default target after a new entry, beside fvtt pack": _beside_packing(
        lambda project: project.after_a_new_entry("build"), {}
    ),
    "Cold `build --target foundry`, beside fvtt packing those documents": Race(
        lambda project: project.cold("build", "--target", "foundry"),
        lambda peers: peers.packing_documents,
        {1_000: 2, 10_000: 2.5},
    ),
    "Cold `build --target site`, beside Hugo": Race(
        lambda project: project.cold(*_SITE), lambda peers: peers.cold_hugo, {1_000: 1, 10_000: 4}
    ),
    "The site after one edit, beside Hugo": Race(
        lambda project: project.after_an_edit(*_SITE), lambda peers: peers.hugo_again, {1_000: 3, 10_000: 20}
    ),
}


def _megabytes(measure: Callable[[Project], float], targets: Targets, peers: Peers) -> str:
    size = peers.project.size
    megabytes = measure(peers.project)
    cell = f"{megabytes:,.0f}"
    if size in targets:
        cell += _verdict(f"{targets[size]:g}", megabytes < targets[size])
    return cell


def _chromium_megabytes(peers: Peers) -> str:
    if peers.project.size > _MOST_SHEETS_FOR_CHROMIUM:
        return "not run"
    return f"{watched(peers.printing).megabytes:,.0f}"


def _serving_megabytes(project: Project) -> float:
    project.remove("cache")
    with running(project, "serve", "--port", "0") as server, Peak() as peak:
        peak.follow(server.process.pid)
        for _ in range(3):
            for path in ("", "weapons.html", "data/weapons.js", "data/search.js", "chapters/suits.html"):
                server.page(path)
            server.seconds_from_a_save()
    return peak.megabytes


_MEMORY: dict[str, Callable[[Peers], str]] = {
    "Cold `build --target pdf`": partial(
        _megabytes, lambda project: _watched_book(project).megabytes, {1_000: 350, 10_000: 600}
    ),
    "Chromium printing the sheets": _chromium_megabytes,
    "Cold `build`": partial(_megabytes, lambda project: watched(project.cold("build")).megabytes, {10_000: 300}),
    "`build` after one edit": partial(
        _megabytes, lambda project: watched(project.after_an_edit("build")).megabytes, {10_000: 300}
    ),
    "`serve`, from cold and through three saves": partial(_megabytes, _serving_megabytes, {10_000: 300}),
}


def _one_a_file(task: Callable[[Project], Task], project: Project) -> str:
    apart, together = in_turn([task(project.one_a_file), task(project)], project.effort)
    verdict = _verdict(f"{_MOST_FOR_ONE_A_FILE:.2f}", apart / together <= _MOST_FOR_ONE_A_FILE)
    return f"{apart / together:.2f} ({apart:.2f} / {together:.2f}){verdict}"


_LAYOUTS = {
    "`check --no-cache`": partial(_one_a_file, _uncached_check),
    "`check` from the cache": partial(_one_a_file, _cached_check),
    "json and markdown after one edit": partial(_one_a_file, _text_after_an_edit),
}


def _work(script: Script) -> None:
    peers = [Peers(project) for project in script.projects]
    script.print_table("The peer's time over ours (our seconds / the peer's)", _RACES, peers)
    script.print_table("Peak memory in MB", _MEMORY, peers)
    script.print_table("One entry a file over 100 a file (seconds of each)", _LAYOUTS, script.projects)


if __name__ == "__main__":
    run_script(_work, __doc__, Effort(runs=7, seconds=20))

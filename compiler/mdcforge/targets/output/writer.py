"""Changing the output folder all at once or not at all.

New files are written in full to a staging folder, and only then renamed into place.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from mdcforge.support.cache import Cache
from mdcforge.support.errors import Failure
from mdcforge.support.file_errors import help_for
from mdcforge.support.folder_lock import locked
from mdcforge.support.progress import progress
from mdcforge.support.words import counted
from mdcforge.targets.output.content import Files
from mdcforge.targets.output.ledger import Ledger
from mdcforge.targets.output.plan import RECORD, Plan, record_of
from mdcforge.targets.output.staging import STAGING, Move, Staging

Targets = Iterable[tuple[str, Callable[[Ledger], Files]]]
"""Each has a name, and gives all of its files but those that it keeps through the ledger."""


def _what_failed(error: OSError, out: Path) -> str:
    """A target reads the catalog's pictures and fonts as its files are taken."""
    named = [Path(name) for name in (error.filename2, error.filename) if name and STAGING not in str(name)]
    path = next(iter(named), out)
    if path.is_relative_to(out) or out.is_relative_to(path):
        return f"cannot write {path}: {error.strerror}"
    return f"cannot read {path}: {error.strerror}"


def _advice(error: OSError) -> str:
    return f"{help_for(error, 'check the disk')}, and build again"


def _not_undone(cause: BaseException, stuck: list[str], out: Path) -> Failure:
    named = str(Path(stuck[0]))
    if len(stuck) > 1:
        named += f" and {counted(len(stuck) - 1, 'other')}"
    state = f"the output is partly old and partly new, since {named} could not be put back"
    if isinstance(cause, OSError):
        return Failure(_what_failed(cause, out), f"{state}; {_advice(cause)}")
    return Failure("the build was interrupted", f"{state}; build again")


def _make_way(plan: Plan, staging: Staging) -> None:
    for name in plan.to_remove:
        staging.set_aside(f"{plan.folder}/{name}")
    for old, new in plan.to_respell:
        staging.respell(f"{plan.folder}/{old}", f"{plan.folder}/{new}")


def _commit(plans: list[Plan], staging: Staging, out: Path) -> None:
    # The record names old and new files while they move, so a killed build leaves none that is not ours.
    before: list[Move] = []
    after: list[Move] = []
    for plan in plans:
        during = plan.wanted | set(plan.stale)
        if during != plan.recorded:
            before.append((staging.write(record_of(during)), f"{plan.folder}/{RECORD}"))
        if plan.stale:
            after.append((staging.write(record_of(plan.wanted)), f"{plan.folder}/{RECORD}"))
    try:
        for move in before:
            staging.put(*move, is_record=True)
        for plan in plans:
            _make_way(plan, staging)
        for move in (*staging.waiting, *after):
            staging.put(*move)
    except BaseException as cause:
        stuck = staging.undo()
        if stuck:
            raise _not_undone(cause, stuck, out) from None
        raise


def _remove_emptied_folders(plan: Plan) -> None:
    folders = {Path(name) for name in plan.stale if name.endswith("/")}
    for name in plan.stale:
        folders.update(Path(name).parents[:-1])
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            (plan.folder / folder).rmdir()


def write_targets(out: Path, targets: Targets, cache: Cache) -> list[Plan]:
    plans = []
    try:
        with locked(out):
            staging = Staging(out)
            try:
                for name, files in targets:
                    plan = Plan(out / name, cache)
                    plans.append(plan)
                    plan.compare(progress(files(plan.ledger), None, f"writing {name}"), staging.add)
                    plan.refuse_foreign_files()
                _commit(plans, staging, out)
            finally:
                staging.discard()
            for plan in plans:
                _remove_emptied_folders(plan)
                with suppress(OSError):
                    plan.remember_stamps()
    except OSError as error:
        raise Failure(_what_failed(error, out), f"the output is as it was; {_advice(error)}") from None
    return plans


def compare_targets(out: Path, targets: Targets) -> list[Plan]:
    """What a build would change. Every file is read, and nothing is written."""
    plans = []
    for name, files in targets:
        plan = Plan(out / name, Cache())
        plans.append(plan)
        plan.compare(files(plan.ledger), lambda *_: None)
    return plans

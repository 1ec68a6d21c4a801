import errno
import os
import signal
import stat

import pytest

from driver import files_in, linux_only
from mdcforge.support import held_files

RENAME = ("rename", "cell", "clip")


@pytest.fixture
def three_files(project):
    project.entries("gear:\n  cell: {name: Cell}\n")
    for name in ("a", "z"):
        project.write(f"catalog/{name}.yaml", f"loadouts:\n  {name}: {{name: {name}, carries: [cell]}}\n")
    return project


def on_call(monkeypatch, function, number, action):
    """Do something just before that call of a function of `os`, counting only those for a catalog's files."""
    real = getattr(os, function)
    calls = []

    def counting(*arguments, **options):
        if "cache" not in os.path.relpath(str(arguments[0])):
            calls.append(arguments)
            if len(calls) == number:
                action()
        return real(*arguments, **options)

    monkeypatch.setattr(os, function, counting)


def full_disk():
    raise OSError(errno.ENOSPC, "No space left on device")


def locked():
    raise PermissionError(errno.EACCES, "Access is denied")


@pytest.fixture(autouse=True)
def no_second_try(monkeypatch):
    """So that one refusal stands for a file that stays held."""
    monkeypatch.setattr(held_files, "_WAITS_IN_SECONDS", ())


@pytest.fixture(autouse=True)
def ctrl_c_is_heard():
    """A shell starts its background jobs with Ctrl-C ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize(
    ("function", "number", "action", "words"),
    [
        *[("fsync", number, full_disk, "No space left") for number in range(1, 7)],
        *[("replace", number, locked, "Access is denied") for number in range(1, 4)],
        *[("replace", number, lambda: signal.raise_signal(signal.SIGINT), "interrupted") for number in (1, 3)],
        ("fsync", 3, lambda: signal.raise_signal(signal.SIGTERM), "interrupted"),
    ],
)
@pytest.mark.parametrize("command", [RENAME, ("check", "--fix")])
def test_a_failure_at_any_step_leaves_all_as_it_was(three_files, monkeypatch, command, function, number, action, words):
    if command != RENAME:
        for name in ("a", "gear", "z"):
            three_files.replace(f"catalog/{name}.yaml", "name:", "nmae:")
    before = files_in(three_files.root)
    on_call(monkeypatch, function, number, action)
    result = three_files.run(*command, status=1)
    assert words in result.stderr
    assert "no file was changed" in result.stderr
    assert not result.stdout
    assert files_in(three_files.root) == before


@pytest.mark.parametrize(
    ("function", "name"), [("fsync", "z"), ("fsync", "supplement"), ("fsync", "new"), ("replace", "z")]
)
def test_a_file_that_is_saved_meanwhile_is_kept(three_files, monkeypatch, function, name):
    expected = files_in(three_files.root) | {f"catalog/{name}.yaml": b"# saved"}
    on_call(monkeypatch, function, 1, lambda: three_files.write(f"catalog/{name}.yaml", b"# saved"))
    assert f"{name}.yaml has changed since it was read" in three_files.run(*RENAME, status=1).stderr
    assert files_in(three_files.root) == expected


def test_a_file_that_is_saved_while_it_is_waited_for_is_kept(three_files, monkeypatch):
    expected = files_in(three_files.root) | {"catalog/a.yaml": b"# saved"}
    monkeypatch.setattr(held_files, "_WAITS_IN_SECONDS", (1,))
    monkeypatch.setattr(held_files, "sleep", lambda _: three_files.write("catalog/a.yaml", b"# saved"))
    on_call(monkeypatch, "replace", 1, locked)
    assert "a.yaml has changed since it was read" in three_files.run(*RENAME, status=1).stderr
    assert files_in(three_files.root) == expected


def test_the_old_text_is_kept_if_it_cannot_be_put_back(three_files, monkeypatch):
    before = three_files.read("catalog/a.yaml")
    on_call(monkeypatch, "replace", 2, locked)
    on_call(monkeypatch, "replace", 3, locked)
    result = three_files.run(*RENAME, status=1)
    [spare] = (three_files.root / "catalog").glob(".*")
    assert spare.read_text() == before
    assert f"{spare.name} to a.yaml" in result.stderr


def test_a_read_only_file_stops_it(three_files):
    (three_files.root / "catalog/z.yaml").chmod(0o444)
    before = files_in(three_files.root)
    assert "catalog/z.yaml is read-only" in three_files.run(*RENAME, status=1).stderr
    assert files_in(three_files.root) == before


@linux_only
def test_links_permissions_and_untouched_files_stay(three_files):
    catalog = three_files.root / "catalog"
    (catalog / "z.yaml").rename(catalog / "z.data")
    (catalog / "z.yaml").symlink_to("z.data")
    (catalog / "z.data").chmod(0o640)
    for name in ("supplement.yaml", "z.data"):
        os.utime(catalog / name, (1, 1))
    three_files.run(*RENAME)
    assert (catalog / "z.yaml").is_symlink()
    assert "[clip]" in (catalog / "z.data").read_text()
    assert stat.S_IMODE((catalog / "z.data").stat().st_mode) == 0o640
    assert (catalog / "z.data").stat().st_mtime > 1
    assert (catalog / "supplement.yaml").stat().st_mtime == 1
    assert not list(catalog.glob(".*"))

import os
import subprocess
import sys

import pytest

from driver import RIFLE, many_weapons
from mdcforge.support.cache import Cache
from mdcforge.support.errors import Failure
from mdcforge.targets.markup.templates import Templates
from mdcforge.targets.pdf.press.jobs import FindMissingLetters
from mdcforge.targets.pdf.press.press import Press
from mdcforge.targets.pdf.press.shift import Shift
from targets.pdf.overrides import redefine


def test_a_worker_that_dies_is_reported(monkeypatch):
    usual = Shift.start

    def start_and_die(shift, job):
        shift._process.kill()
        usual(shift, job)

    monkeypatch.setattr(Shift, "start", start_and_die)
    with Press(Templates(), {}, Cache()) as press, pytest.raises(Failure, match="Typst stopped"):
        press.run("letters", [FindMissingLetters(1, "光")], list[str])


def test_a_worker_is_relieved_once_it_has_done_its_share_and_all_end_with_the_press(monkeypatch):
    monkeypatch.setenv("MDCFORGE_JOBS", "1")
    shifts = []
    usual = Shift.start
    monkeypatch.setattr(Shift, "start", lambda shift, job: (shifts.append(shift), usual(shift, job)))
    jobs = [FindMissingLetters(80, letters) for letters in ("光", "é銃", "光", "—")]
    with Press(Templates(), {}, Cache()) as press:
        assert press.run("letters", jobs, list[str]) == [["光"], ["銃"], ["光"], []]
    first, second, third = shifts
    assert first is second is not third
    assert not any(shift._process.is_alive() or os.path.exists(shift.root) for shift in shifts)


@pytest.mark.parametrize("jobs", ["1", "4"])
def test_the_first_fault_of_a_template_is_located_however_many_work_at_once(project, monkeypatch, jobs):
    monkeypatch.setenv("MDCFORGE_JOBS", jobs)
    project.entries(many_weapons(150))
    line = redefine(project, "parts/entry.typ", "#let entry(given, ..rest) = panic(given.sheet.name)")
    told = project.build("pdf", status=1).stderr
    assert f"--> templates/pdf/parts/entry.typ:{line}:" in told
    assert told.splitlines()[0].endswith(("Gun 0", 'Gun 0"'))
    assert not (project.dist / "pdf").exists()


def test_a_fault_is_not_remembered(project):
    project.entries(RIFLE)
    broken = project.write("templates/pdf/style.typ", "#nonsense")
    project.build("pdf", status=1)
    broken.unlink()
    project.build("pdf")
    assert (project.dist / "pdf/book.pdf").exists()


def test_a_worker_starts_without_the_catalogs_declarations():
    press = "mdcforge.targets.pdf.press"
    code = f"import sys, {press}.shift, {press}.typesetter; print('mdcforge.catalog.declarations' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize(
    "name", ["style.typ", "parts/card.typ", "parts/words.typ", "parts/look.typ", "steps/stamps.typ"]
)
def test_a_typo_is_located_whichever_job_meets_it_first(starter, name):
    line = redefine(starter, name, "#let x = nope")
    assert f"--> templates/pdf/{name}:{line}:" in starter.build("pdf", status=1).stderr

"""The last good site, and what the latest build had to say."""

from secrets import token_hex

from click import unstyle
from msgspec import Struct
from msgspec.structs import replace

from mdcforge.compendium import Compendium
from mdcforge.diagnostics import Diagnostic, Rejected
from mdcforge.errors import Failure
from mdcforge.project import Project
from mdcforge.render.templates import Templates
from mdcforge.report.terminal import as_text, tally
from mdcforge.targets.site import SiteTarget

PLAY_PAGE = "play.html"
OWN_FOLDER = "_serve"

_MOST_SHOWN = 100


class State(Struct, frozen=True):
    """`site` changes with each good build and `attempt` with each build, so pages can tell what is new."""

    files: dict[str, bytes]
    compendium: Compendium | None = None
    site: str = ""
    attempt: str = ""
    failed: bool = False
    summary: str = ""
    report: str = ""


def _own_files(templates: Templates) -> dict[str, bytes]:
    names = [name for name in templates.under("serve") if not name.endswith(".j2")]
    return {f"{OWN_FOLDER}/{name.removeprefix('serve/')}": templates.copy(name) for name in names}


def first_state() -> State:
    return State(_own_files(Templates()))


def _report(diagnostics: list[Diagnostic]) -> str:
    return unstyle(as_text(sorted(diagnostics, key=lambda each: each.severity != "error")[:_MOST_SHOWN]))


def rebuilt(project: Project, last: State) -> State:
    attempt = token_hex(8)
    try:
        checked = project.check()
        compendium, templates = Compendium(checked.valid_catalog()), project.templates()
        site = SiteTarget(compendium, templates)
        files = {name: content for name, content in site.files(project.cache) if isinstance(content, bytes)}
        files |= {PLAY_PAGE: site.page("serve/play.html.j2"), **_own_files(templates)}
    except Rejected as rejected:
        summary, report = tally(rejected.diagnostics), _report(rejected.diagnostics)
    except Failure as failure:
        summary, report = "1 error", f"{failure.message}\n{failure.help}"
    except OSError as error:
        summary, report = "1 error", str(error)
    else:
        diagnostics = checked.diagnostics
        return State(files, compendium, attempt, attempt, False, tally(diagnostics), _report(diagnostics))
    kept = "; this is the last good build" if last.compendium else ""
    return replace(last, attempt=attempt, failed=True, summary=summary + kept, report=report)

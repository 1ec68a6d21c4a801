"""The last good site, and what the latest build had to say."""

from itertools import chain
from secrets import token_hex
from traceback import format_exc

from click import unstyle
from msgspec import Struct
from msgspec.structs import replace

from mdcforge.catalog.theme import Colors
from mdcforge.compendium.compendium import Compendium
from mdcforge.compendium.odds_left_out import odds_left_out
from mdcforge.project.preview.collecting import uncollected
from mdcforge.project.preview.site_files import SiteFiles
from mdcforge.project.project import Project
from mdcforge.support.diagnostics import Diagnostic, Rejected
from mdcforge.support.errors import Failure
from mdcforge.support.terminal import as_text, tally
from mdcforge.support.words import visible
from mdcforge.targets.markup.templates import Templates
from mdcforge.targets.site.target import SiteTarget
from mdcforge.targets.site.theme import theme_css

PLAY_PAGE = "play.html"
OWN_FOLDER = "_serve"
START_FILE = f"{OWN_FOLDER}/workshop/start.html"

_MOST_SHOWN = 100


class State(Struct, frozen=True):
    """`site` changes with each good build and `attempt` with each build, so pages can tell what is new."""

    files: SiteFiles
    compendium: Compendium | None = None
    site: str = ""
    attempt: str = ""
    failed: bool = False
    summary: str = ""
    report: str = ""


def _own_files(templates: Templates, colors: Colors) -> dict[str, bytes]:
    """The preview's own pages need no catalog, so that they work while it has errors."""
    files = {f"{OWN_FOLDER}/{name.removeprefix('serve/')}": templates.copy(name) for name in templates.under("serve")}
    files[f"{OWN_FOLDER}/theme.css"] = theme_css(colors, {}).encode() + templates.copy("site/styles/1-base.css")
    files[f"{OWN_FOLDER}/icon.svg"] = templates.copy("site/assets/icon.svg")
    return files


def _holding(own: dict[str, bytes]) -> SiteFiles:
    files = SiteFiles()
    files.fill(iter(own.items()))
    return files


def first_state() -> State:
    return State(_holding(_own_files(Templates(), {})))


def state_without_a_project() -> State:
    own = _own_files(Templates(), {})
    return State(_holding(own | {"index.html": own[START_FILE]}), attempt="none")


def _report(diagnostics: list[Diagnostic]) -> str:
    return unstyle(as_text(sorted(diagnostics, key=lambda each: each.severity != "error")[:_MOST_SHOWN]))


def _built(project: Project, last: State) -> State:
    checked = project.check()
    compendium = Compendium(checked.valid_catalog(), project.cache)
    left_out = odds_left_out(checked.catalog, compendium.grants)
    checked.diagnostics += checked.located(left_out, project.cache, "locating-odds")
    checked.valid_catalog()
    templates = project.templates()
    site = SiteTarget(compendium, templates)
    files = SiteFiles(last.files)
    own = _own_files(templates, compendium.settings.colors)
    files.fill(chain(site.changed_files(project.cache, files), own.items()))
    attempt = token_hex(8)
    return State(files, compendium, attempt, attempt, False, tally(checked.diagnostics), _report(checked.diagnostics))


def failed(last: State, summary: str, report: str) -> State:
    """The last good site, with what went wrong since."""
    if last.compendium:
        summary += "; the site is as it last built"
    return replace(last, attempt=token_hex(8), failed=True, summary=summary, report=visible(report))


def rebuilt(project: Project, last: State) -> State:
    try:
        with uncollected():
            return _built(project, last)
    except Rejected as rejected:
        return failed(last, tally(rejected.diagnostics), _report(rejected.diagnostics))
    except Failure as failure:
        return failed(last, "1 error", f"{failure.message}\n{failure.help}\n")
    except OSError as error:
        return failed(last, "1 error", f"{error}\n")
    except Exception:
        # The next save may well cure it, so the preview goes on.
        return failed(last, "1 error", format_exc())

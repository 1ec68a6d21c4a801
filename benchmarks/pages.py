"""Times the site and the preview's own pages in headless Chromium."""

from functools import partial
from random import Random

from playwright.sync_api import Browser, Page

from browser import Timings, cells_of, chromium, milliseconds, milliseconds_to_open, new_page
from projects import Project
from prose import WORDS
from script import Script, print_head, print_row, run_script
from serving import running
from sources import write_source
from table import at_the_table
from timing import Effort

_FOUND = "#results [role=option]"


def _keys(page: Page, box: str, text: str) -> list[float]:
    """The site deals with a key at once, and one may well change nothing."""
    field = page.locator(box).first
    taken = [milliseconds(page, partial(field.press, key), "input") for key in text]
    field.fill("")
    return taken


def _using_the_site(page: Page, site: str, chance: Random) -> Timings:
    word = chance.choice([word for word in WORDS if len(word) > 5])
    yield "Opening the chapter of suits", milliseconds_to_open(page, f"{site}/chapters/suits.html")
    yield "Opening the table of weapons", milliseconds_to_open(page, f"{site}/weapons.html")
    yield "A key in the filter", max(_keys(page, "#filter", word))
    yield "A key in a range", max(_keys(page, ".ranges input", "500"))
    yield "Sorting", milliseconds(page, page.locator("th[data-key=cost]").click, "click", "#listing")
    ticks = page.locator("#listing tbody input").all()[:4]
    yield "A tick to compare", max(milliseconds(page, tick.click, "click", "#comparison") for tick in ticks)
    searching = partial(page.locator("#search").fill, word)
    yield "The first search, which loads the index", milliseconds(page, searching, "focus", "#results", _FOUND)
    page.locator("#search").fill("")
    yield "A key in the search", max(_keys(page, "#search", word))
    misspelled = word[0] + word[2] + word[1] + word[3:]
    yield "A key in a misspelled search", max(_keys(page, "#search", misspelled))


def _the_site(browser: Browser, project: Project) -> Timings:
    project.run("build", "--target", "site")
    chance = Random(project.seed)
    for _ in range(project.effort.runs):
        with new_page(browser) as page:
            yield from _using_the_site(page, (project.folder / "dist/site").as_uri(), chance)


def _the_import_page(browser: Browser, project: Project) -> Timings:
    source = write_source("XLSX", project.folder, project.made)
    catalog = project.empty_catalog()
    with running(project, "serve", "--port", "0", "--catalog", str(catalog)) as server, new_page(browser) as page:
        page.goto(f"{server.address}import.html")
        page.wait_for_selector("main")
        choosing = partial(page.locator("[type=file]").set_input_files, source)
        yield "From choosing a workbook to its entries", milliseconds(page, choosing, "change", "#cards")
        yield (
            "Save, to the links to the new pages",
            milliseconds(page, page.locator("#save button").click, "click", "#saved"),
        )


def _the_build_page(browser: Browser, project: Project) -> Timings:
    project.remove("dist", "cache")
    with running(project, "serve", "--port", "0") as server, new_page(browser) as page:
        page.goto(f"{server.address}build.html")
        page.locator("[value=pdf]").uncheck()
        pressing = page.locator("form button").click
        yield "The first Build of the default targets", milliseconds(page, pressing, "click", "#result", "#products")
        for _ in range(3):
            server.seconds_from_a_save()
            yield "Build after one edit", milliseconds(page, pressing, "click", "#result", "#products")


_PAGES = {
    "The site": _the_site,
    "The Import page": _the_import_page,
    "The Build page": _the_build_page,
    "At the table": at_the_table,
}


def _work(script: Script) -> None:
    with chromium() as browser:
        for title, timings_of in _PAGES.items():
            if script.wants(title, ""):
                columns = [cells_of(timings_of(browser, project)) for project in script.projects]
                print_head(f"{title}: median ms (slowest)", script.headers)
                for name in columns[0]:
                    print_row(name, *(column[name] for column in columns))


if __name__ == "__main__":
    run_script(_work, __doc__, Effort(runs=5, seconds=0))

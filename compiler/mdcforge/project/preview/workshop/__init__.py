"""The pages that only the author may use. Their routes and files are all under `_serve/workshop/`."""

from functools import cached_property
from typing import TYPE_CHECKING

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from mdcforge.project.preview.site import Site
from mdcforge.project.preview.state import OWN_FOLDER, START_FILE
from mdcforge.project.preview.workshop.build_page import BuildPage
from mdcforge.project.preview.workshop.start_page import StartPage

if TYPE_CHECKING:
    from mdcforge.project.preview.workshop.import_page import ImportPage

_FOLDER = f"{OWN_FOLDER}/workshop"

PAGES = {"import.html": f"{_FOLDER}/import.html", "build.html": f"{_FOLDER}/build.html", "start.html": START_FILE}
"""The file that each page's address stands for."""
MENU = {"import.html": "Import", "build.html": "Build", "start.html": "Projects"}
"""The words of the link to each page."""


class _ImportPageOnDemand:
    """Loading the importers would add a third to the time that the preview takes to start."""

    def __init__(self, site: Site) -> None:
        self._site = site

    @cached_property
    def _page(self) -> "ImportPage":
        from mdcforge.project.preview.workshop.import_page import ImportPage

        return ImportPage(self._site)

    async def choices(self, request: Request) -> Response:
        return await self._page.choices(request)

    async def read(self, request: Request) -> Response:
        return await self._page.read(request)

    async def save(self, request: Request) -> Response:
        return await self._page.save(request)


def routes(site: Site) -> list[Route]:
    start = StartPage(site)
    importing = _ImportPageOnDemand(site)
    building = BuildPage(site)
    questions = {
        "place": start.place,
        "start": start.choices,
        "import": importing.choices,
        "build": building.choices,
        "build/status": building.status,
        "built/{name:path}": building.product,
    }
    changes = {
        "start/new": start.start,
        "start/open": start.open,
        "show-catalog": start.show_catalog,
        "import/read": importing.read,
        "import/save": importing.save,
        "build/start": building.start,
        "show-output": building.show_output,
    }
    return [
        *(Route(f"/{_FOLDER}/{path}", answer) for path, answer in questions.items()),
        *(Route(f"/{_FOLDER}/{path}", answer, methods=["POST"]) for path, answer in changes.items()),
    ]

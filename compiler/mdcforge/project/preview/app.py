"""The web application. Pages are looked up by their names, so no path can reach the disk."""

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from mdcforge.project.preview import table_routes, workshop
from mdcforge.project.preview.access import Gate, is_author
from mdcforge.project.preview.answers import HEADERS, as_json, bare_page, media_type, nothing_new, refusal_of
from mdcforge.project.preview.joining import Links
from mdcforge.project.preview.site import Site
from mdcforge.project.preview.state import OWN_FOLDER, PLAY_PAGE, State
from mdcforge.support.errors import Failure

_OWN_PAGES = {PLAY_PAGE: f"{OWN_FOLDER}/table/play.html", **workshop.PAGES}
_AUTHORS_PATHS = (f"/{OWN_FOLDER}/workshop/", table_routes.PUTTING_AWAY, *(f"/{page}" for page in workshop.PAGES))


def _page(state: State, html: bytes, status: int = 200) -> Response:
    script = f'<script src="/{OWN_FOLDER}/live.js" data-site="{state.site}"></script>'.encode()
    before, end, after = html.rpartition(b"</body>")
    if end:
        html = before + script + end + after
    else:
        html += script
    return Response(html, status, HEADERS, "text/html")


class _Pages:
    def __init__(self, site: Site) -> None:
        self._site = site

    async def file(self, request: Request) -> Response:
        state = self._site.state
        name = request.path_params["name"] or "index.html"
        name = _OWN_PAGES.get(name, name)
        if name in state.files:
            if media_type(name) == "text/html":
                return _page(state, state.files[name])
            return Response(state.files[name], 200, HEADERS, media_type(name))
        if state.compendium is None and name.endswith(".html"):
            return _page(state, bare_page(b"The site will appear once the catalog has no errors."))
        return _page(state, bare_page(b'There is no such page. <a href="/">Go to the front page.</a>'), 404)

    async def latest(self, request: Request) -> Response:
        state = self._site.state
        if request.query_params.get("seen") == state.attempt:
            return nothing_new()
        latest = {key: getattr(state, key) for key in ("site", "attempt", "failed", "summary")}
        menu = {PLAY_PAGE: "At the table"}
        # A report quotes the author's files.
        report = ""
        if is_author(request):
            menu |= workshop.MENU
            report = state.report
        return as_json({**latest, "menu": menu, "report": report})


def application(site: Site, links: Links) -> Starlette:
    pages = _Pages(site)
    routes = [
        Route(f"/{OWN_FOLDER}/state", pages.latest),
        *table_routes.routes(site, links),
        *workshop.routes(site),
        Route("/{name:path}", pages.file),
    ]
    gate = Middleware(Gate, links.keys, _AUTHORS_PATHS)
    return Starlette(routes=routes, middleware=[gate], exception_handlers={Failure: refusal_of})

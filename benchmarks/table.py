"""A fight on the page At the table, at a phone's size."""

import json
from random import Random
from urllib.request import Request

from playwright.sync_api import Browser, Page

from browser import Timings, milliseconds, new_page
from entries import ids_of
from projects import Project
from serving import open_directly, running

_ROUNDS = 15


def _crowd(entries: int) -> tuple[int, int]:
    """The combatants, and the hits that have gone before."""
    if entries < 1_000:
        return 6, 30
    if entries < 10_000:
        return 30, 500
    return 200, 2_000


def _ask(address: str, path: str, body: object) -> bytes:
    request = Request(f"{address}_serve/table/{path}", json.dumps(body).encode(), {"Content-Type": "application/json"})
    with open_directly(request) as answer:
        return bytes(answer.read())


def _fill(address: str, project: Project, chance: Random) -> None:
    path = "encounter?file=fight.json"
    loadouts = ids_of(project.made, "loadout")
    combatants, hits = _crowd(project.size)
    _ask(address, "encounters", {"name": "Fight", "rules": "overton"})
    for number in range(combatants):
        adding = {"do": "add", "entry": chance.choice(loadouts), "npc": number % 3 > 0, "level": "3"}
        cards = json.loads(_ask(address, path, adding))["view"]["combatants"]
    for _ in range(hits):
        _ask(address, path, {"do": "attack", "targets": [{"who": chance.choice(cards)["number"]}], "damage": ["2d6"]})


def _one_round(page: Page, chance: Random) -> Timings:
    target = page.locator(".card .primary").nth(chance.randrange(page.locator(".card").count()))
    yield "Hit, to its sheet", milliseconds(page, target.tap, "click", "body")
    best = page.locator("dialog button", has_text="Which is best").first
    yield "Which is best", milliseconds(page, best.tap, "click", ".weapons")
    page.locator("dialog [aria-label=Damage]").fill("4d6")
    apply = page.locator("dialog button", has_text="Apply")
    yield "Apply, to its result", milliseconds(page, apply.tap, "click", "#result")
    undo = page.locator("#result button", has_text="Undo")
    yield "Undo", milliseconds(page, undo.tap, "click", "#result")


def at_the_table(browser: Browser, project: Project) -> Timings:
    chance = Random(project.seed)
    with running(project, "serve", "--port", "0") as server, new_page(browser, is_a_phone=True) as page:
        _fill(server.address, project, chance)
        page.goto(f"{server.address}play.html")
        page.wait_for_selector(".card")
        for _ in range(_ROUNDS):
            yield from _one_round(page, chance)

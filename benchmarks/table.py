"""Times the page At the table in headless Chromium, from a tap to its result on the screen."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

import click
from playwright.sync_api import Locator, Page, sync_playwright

from catalogs import write_project
from timing import line_with, program, running, scratch_folder

# The entries of the catalog, the combatants, and the hits that have gone before.
_SIZES = ((100, 6, 30), (1_000, 30, 500), (10_000, 200, 2_000))
_TIMER = """(selector) => {
  window.took = new Promise((resolve) => addEventListener("click", (tap) => {
    const part = document.querySelector(selector);
    const drawn = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - tap.timeStamp)));
    new MutationObserver(drawn).observe(part, { childList: true, subtree: part !== document.body });
  }, { capture: true, once: true }));
}"""


def _ask(address: str, path: str, body: object = None) -> Any:
    request = Request(f"{address}_serve/table/{path}", headers={"Content-Type": "application/json"})
    if body:
        request.data = json.dumps(body).encode()
    with build_opener(ProxyHandler({})).open(request) as answer:
        return json.load(answer)


def _fill(address: str, loadouts: list[str], combatants: int, hits: int, chance: Random) -> None:
    path = "encounter?file=fight.json"
    _ask(address, "encounters", {"name": "Fight", "rules": "overton"})
    for number in range(combatants):
        adding = {"do": "add", "entry": chance.choice(loadouts), "npc": number % 3 > 0, "level": "3"}
        cards = _ask(address, path, adding)["view"]["combatants"]
    for _ in range(hits):
        _ask(address, path, {"do": "attack", "targets": [{"who": chance.choice(cards)["number"]}], "damage": ["2d6"]})


def _milliseconds(page: Page, button: Locator, changing: str) -> float:
    page.evaluate(_TIMER, changing)
    button.tap()
    return float(page.evaluate("window.took"))


def _one_round(page: Page, chance: Random) -> Iterator[tuple[str, float]]:
    target = page.locator(".card .primary").nth(chance.randrange(page.locator(".card").count()))
    yield "Hit, to its sheet", _milliseconds(page, target, "body")
    best = page.get_by_role("button", name="weapons is best").first
    yield "Which is best", _milliseconds(page, best, ".weapons")
    page.get_by_label("Damage", exact=True).fill("4d6")
    yield "Apply, to its result", _milliseconds(page, page.get_by_role("button", name="Apply"), "#result")
    yield "Undo", _milliseconds(page, page.locator("#result").get_by_role("button", name="Undo"), "#result")


def _cells(page: Page, size: tuple[int, int, int], seed: int, runs: int) -> dict[str, str]:
    made = write_project(Path(), size[0], seed)
    chance = Random(seed)
    times: dict[str, list[float]] = {}
    with running([program("mdcforge"), "serve", "--port", "0"]) as output:
        address = re.findall(r"http://\S+", line_with(output, "Serving"))[0]
        _fill(address, [each.id for each in made if each.section == "loadouts"], *size[1:], chance)
        page.goto(f"{address}play.html")
        page.wait_for_selector(".card")
        for _ in range(runs):
            for name, milliseconds in _one_round(page, chance):
                times.setdefault(name, []).append(milliseconds)
    return {name: f"{median(each):.0f} ({max(each):.0f})" for name, each in times.items()}


@click.command(help=__doc__)
@click.option("--seed", default=1)
@click.option("--runs", default=15)
def main(seed: int, runs: int) -> None:
    columns = []
    with sync_playwright() as playwright:
        arguments = ["--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=arguments)
        for size in _SIZES:
            with scratch_folder():
                page = browser.new_page(viewport={"width": 390, "height": 720}, has_touch=True, is_mobile=True)
                columns.append(_cells(page, size, seed, runs))
                page.close()
    headers = [f"{combatants} combatants, {hits:,} hits, {count:,} entries" for count, combatants, hits in _SIZES]
    print(f"| Milliseconds | {' | '.join(headers)} |\n|---|{'--:|' * len(headers)}")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(column[name] for column in columns)} |")


if __name__ == "__main__":
    main()

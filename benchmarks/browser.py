"""Timing a page in headless Chromium."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from peer_tasks import CHROMIUM_OPTIONS
from timing import program

Timings = Iterable[tuple[str, float]]

_PATIENCE_MILLISECONDS = 180_000
_TIMER = """([eventName, changing, awaited, patience]) => {
  window.took = new Promise((resolve, reject) => {
    setTimeout(reject, patience, new Error(`the page did not answer the ${eventName}`));
    addEventListener(eventName, (event) => {
      const finish = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - event.timeStamp)));
      if (!changing) return finish();
      const part = document.querySelector(changing);
      const observer = new MutationObserver(() => {
        if (awaited && !document.querySelector(awaited)) return;
        observer.disconnect();
        finish();
      });
      observer.observe(part, { childList: true, subtree: part !== document.body });
    }, { capture: true, once: true });
  });
}"""
_NEXT_FRAME = "new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))))"


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=CHROMIUM_OPTIONS)


def new_page(browser: Browser, is_a_phone: bool = False) -> Page:
    if is_a_phone:
        page = browser.new_page(viewport={"width": 390, "height": 720}, has_touch=True, is_mobile=True)
    else:
        page = browser.new_page(viewport={"width": 1400, "height": 900})
    page.set_default_timeout(_PATIENCE_MILLISECONDS)
    return page


def milliseconds(page: Page, act: Callable[[], object], event: str, changing: str = "", awaited: str = "") -> float:
    """By the page's clock, from the event to the first frame by which `changing` has changed and `awaited` is there."""
    page.evaluate(_TIMER, [event, changing, awaited, _PATIENCE_MILLISECONDS])
    act()
    return float(page.evaluate("window.took"))


def milliseconds_to_open(page: Page, address: str) -> float:
    page.goto(address)
    return float(page.evaluate(_NEXT_FRAME))


def cells_of(timings: Timings) -> dict[str, str]:
    """For each name, the median and then the slowest."""
    by_name = defaultdict(list)
    for name, taken in timings:
        by_name[name].append(taken)
    return {name: f"{median(each):,.0f} ({max(each):,.0f})" for name, each in by_name.items()}

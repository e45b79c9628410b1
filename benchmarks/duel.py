"""How long a duel's second throw takes to show on the other screen, in two Chromium browsers."""

import statistics
import tempfile
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from harness.browsers import chromium
from harness.servers import Server

ROUNDS = 100
STOPWATCH = """
addEventListener("submit", () => window.sentAt = Date.now());
document.addEventListener("page-shown", () => requestAnimationFrame(() => window.shownAt = Date.now()));
"""


def main() -> None:
    rng, delays = Random(1), []
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as driver:
        first, second = (driver.chromium.launch(executable_path=chromium()).new_page() for _ in "12")
        for page in (first, second):
            page.add_init_script(STOPWATCH)
        first.goto(f"{server.url}/duels")
        first.check("[value=first-to-2]")  # with nothing but ties, it never ends
        first.click("text=Get a duel link")
        second.goto(first.input_value("#link"))
        second.click("button:text('Join')")
        for round in range(1, ROUNDS + 1):
            first.click("[value=rock]")
            second.wait_for_timeout(rng.uniform(500, 1500))
            second.click("[value=rock]")
            first.wait_for_selector(f"#stage-{round}")
            first.wait_for_timeout(400)
            delays.append(first.evaluate("shownAt") - second.evaluate("sentAt"))
    print(f"median {statistics.median(delays):.0f} ms, p95 {statistics.quantiles(delays, n=20)[-1]:.0f} ms")


if __name__ == "__main__":
    main()

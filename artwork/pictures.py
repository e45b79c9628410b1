"""Renders the link preview and the home-screen icon from the site's own styles: python artwork/pictures.py"""

from pathlib import Path

from playwright.sync_api import sync_playwright

from harness.browsers import chromium

STATIC = Path(__file__).resolve().parents[1] / "static"
DISCS = "".join(
    f'<span class="disc {name}"><img src="{name}.svg"></span>' for name in ("rock", "paper", "scissors")
)
PREVIEW = f"""
<link rel="stylesheet" href="style.css">
<div class="stage" style="height: 630px; gap: 30px; border: 0; border-radius: 0">
  <div class="cast" style="height: 310px">{DISCS}</div>
  <p class="headline" style="font-size: 92px">Rock Paper Scissors</p>
  <p class="headline" style="font-size: 40px; color: inherit">Your throw.</p>
</div>"""
ICON = '<body style="margin: 0; background: #ffd043"><img src="icon.svg" width="180" style="display: block">'


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        for name, html, width, height in (("preview", PREVIEW, 1200, 630), ("icon", ICON, 180, 180)):
            page = browser.new_page(viewport={"width": width, "height": height})
            page.goto(f"{STATIC.as_uri()}/")
            page.set_content(f"<!doctype html>{html}")
            page.evaluate("document.fonts.ready")
            page.screenshot(path=STATIC / f"{name}.png")


if __name__ == "__main__":
    main()

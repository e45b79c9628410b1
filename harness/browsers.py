"""Real browsers: Chromium, and through Selenium, Firefox 99 (the floor) and WebKit (as in Safari)."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

# Where .ci/run puts it. Any newer Firefox on the PATH would prove nothing.
FIREFOX = Path(os.environ.get("FIREFOX_99", "/opt/firefox-99"), "bin")
# The shell is the same engine, without a browser window to build for each new person.
CHROMIUM = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


class NotInstalledError(Exception):
    pass


def chromium() -> str | None:
    """The program for Playwright to launch. Given None, it looks for its own download."""
    return next(filter(None, map(shutil.which, CHROMIUM)), None)


@contextmanager
def firefox_99() -> Iterator[WebDriver]:
    options = webdriver.FirefoxOptions()
    options.binary_location = _program(FIREFOX / "FirefoxApp" / "firefox")
    options.add_argument("-headless")
    # It refuses to run as root in a home that is another user's, as on GitHub.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        service = webdriver.FirefoxService(
            _program(FIREFOX / "geckodriver"), env={**os.environ, "HOME": home}
        )
        with webdriver.Firefox(options, service) as driver:
            yield driver


@contextmanager
def webkit() -> Iterator[WebDriver]:
    program = _program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    options.binary_location = _program(
        next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), "MiniBrowser")
    )
    with _screen() as display:
        service = webdriver.WebKitGTKService(program, env={**os.environ, "DISPLAY": display})
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def _screen() -> Iterator[str]:
    """WebKitGTK has no headless mode."""
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def _program(name: str | Path) -> str:
    found = shutil.which(str(name))
    if found is None:
        raise NotInstalledError(f"{name} is not installed")
    return found

"""Conditions to wait for, and clocks that a test moves by hand, so that no test waits for a time."""

from contextlib import contextmanager

from harness.servers import wait_until

FORMS = """import(document.querySelector("script[src$='forms.js']").src)"""
GUARDS = "document.getAnimations().filter((animation) => animation.effect.target.matches('.tap-guard'))"
# For a journey with many failures: the pauses after each are a tenth as long. Time limits stay as they are.
HURRY_RETRIES = """{
    const wait = window.setTimeout.bind(window);
    const isRetry = (task, ms) => task.name === "poll" || (task.name === "attempt" && ms < 5000);
    window.setTimeout = (task, ms, ...rest) => wait(task, isRetry(task, ms) ? ms / 10 : ms, ...rest);
}"""


def answered(page):
    """A form is on its way from the moment of the tap, so whatever was going to be played now has been."""
    wait_until(lambda: page.evaluate(f"{FORMS}.then((forms) => !forms.onItsWay)"), "the form's answer")


def unguarded(page):
    wait_until(lambda: page.evaluate(f"!{GUARDS}.length"), "the tap guard to lift")


def ready(page):
    """The page would take the next tap or key."""
    wait_until(lambda: page.evaluate(f"{FORMS}.then((forms) => forms.takesTaps())"), "the page to take taps")
    unguarded(page)


def stop_clock(page):
    """Returns a function that moves the scripts' clock on by some milliseconds."""
    page.evaluate("() => { window.time = performance.now(); performance.now = () => time }")
    return lambda milliseconds: page.evaluate(f"time += {milliseconds}")


@contextmanager
def stopped_guards(page):
    """Stops animations, on later pages too. Yields a function that moves the tap guards on."""
    session = page.context.new_cdp_session(page)
    session.send("Animation.enable")
    session.send("Animation.setPlaybackRate", {"playbackRate": 0})
    yield lambda milliseconds: page.evaluate(
        f"{GUARDS}.forEach((guard) => guard.currentTime += {milliseconds})"
    )
    session.send("Animation.setPlaybackRate", {"playbackRate": 1})


def rounds_played(page):
    return page.request.get("/stats.csv").text().count("\n") - 1

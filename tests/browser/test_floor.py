"""Scripts, styles and elements against MDN's data for Safari 15, Chrome 100 and Firefox 99."""

import shutil
import subprocess
from pathlib import Path

import pytest

from harness.servers import ROOT

CHECKER = Path(__file__).with_name("floor")
TOO_NEW = {
    ".css": [
        "a { height: 100svh }",
        "a { width: 5cqh }",
        "a:has(b) { top: 0 }",
        "a:focus-visible { top: 0 }",
        "a { rotate: 9deg }",
        "a { accent-color: red }",
        "a { overflow-wrap: anywhere }",
        "a { user-select: none }",
        'a { content: "x" / "" }',
        "a { color: color-mix(in srgb, red, blue) }",
        "a { & b { top: 0 } }",
        "@layer base;",
        "@media (scripting: none) { a { top: 0 } }",
        "@media (width > 9rem) { a { top: 0 } }",
    ],
    ".js": [
        "AbortSignal.timeout(1);",
        "new FormData(form, button);",
        "onsubmit = (event) => event.submitter;",
        "onsubmit = ({ submitter }) => 0;",
        "list.at(-1);",
        "structuredClone(list);",
        "Object.hasOwn(list, 0);",
        "form.requestSubmit();",
        "box.showModal();",
        "document.querySelector('a:has(b)');",
        "/(?<=a)b/;",
        "class Box { static {} }",
    ],
    ".html": ["<dialog></dialog>"],
}


def check(files):
    if not shutil.which("node") or not (CHECKER / "node_modules").is_dir():
        pytest.skip("The floor's checker is not installed: npm ci --prefix tests/browser/floor")
    return subprocess.run(["node", CHECKER / "check.js", *files], capture_output=True, text=True)


def test_nothing_that_is_served_is_newer_than_the_floor():
    served = [*ROOT.glob("static/**/*.js"), *ROOT.glob("static/**/*.css"), *ROOT.glob("templates/**/*.html")]
    result = check(served)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


def test_the_check_fails_on_each_kind_of_newer_feature(tmp_path):
    samples = {
        tmp_path / f"{number}{suffix}": source
        for suffix, sources in TOO_NEW.items()
        for number, source in enumerate(sources)
    }
    for file, source in samples.items():
        file.write_text(source)
    result = check(samples)
    assert result.returncode == 1
    assert [source for file, source in samples.items() if f"{file}:1:" not in result.stdout] == []

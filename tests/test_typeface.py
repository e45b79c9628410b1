"""A letter that the headline typeface lacks would be drawn in another, in the middle of its word."""

import string
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont

FILE = Path(__file__).parents[1] / "static" / "headline.woff2"
SPACES = " \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}"
NEEDED = {
    "en": string.ascii_lowercase + string.digits + ".,:;!?…·'\"‘’“”()/-–—+−%" + SPACES,
    "es": "áéíóúüñ¡¿«»ºª",
    "fr": "àâæçéèêëîïôœùûüÿ«»‑",
    "de": "äöüßẞ„“‚‘",
    "pt": "áàâãçéêíóòôõúºª",
}


@pytest.mark.parametrize("language", NEEDED)
def test_the_typeface_draws_all_that_a_language_needs_in_both_cases(language):
    with TTFont(FILE) as font:
        drawn = {
            chr(code) for code, name in font.getBestCmap().items() if font["glyf"][name].numberOfContours
        }
        blank = set(map(chr, font.getBestCmap())) - drawn
    assert blank == set(SPACES)
    assert set(NEEDED[language] + NEEDED[language].upper()) - drawn - blank == set()


def test_the_typeface_stays_small():
    assert FILE.stat().st_size < 6000

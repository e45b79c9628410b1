"""Builds static/headline.woff2, the site's own capitals, from the drawings in letters.py.

Run it after changing one: pip install skia-pathops && python -m artwork.typeface
"""

import unicodedata
from pathlib import Path
from typing import Any

import pathops
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path

from artwork.letters import ACCENTED, ACCENTS, FINE_STROKES, LOOK_ALIKES, STROKES

UNIT, MARKER, FINE_PEN, GAP, SLANT = 94, 156, 100, 58, 0.1


def draw(strokes: str, thickness: int) -> Any:
    outline = pathops.Path()
    lean = UNIT * SLANT
    parse_path(strokes, TransformPen(outline.getPen(), (UNIT, 0, -lean, -UNIT, 135, 6 * UNIT + MARKER / 2)))
    outline.stroke(thickness, pathops.LineCap.ROUND_CAP, pathops.LineJoin.ROUND_JOIN, 4)
    outline.convertConicsToQuads(4)
    outline.simplify(clockwise=True)
    pen = TTGlyphPen(None)
    outline.draw(Cu2QuPen(pen, 2))
    return pen.glyph()


def name(char: str) -> str:
    return f"uni{ord(char):04X}"


def draw_all() -> dict[str, tuple[Any, float]]:
    """Each glyph by its name, with its width on the grid."""
    drawn = {".notdef": (draw("", MARKER), 3.0)}
    for drawings, thickness in ((STROKES, MARKER), (FINE_STROKES, FINE_PEN)):
        drawn |= {
            name(char): (draw(strokes, thickness), width) for char, (width, strokes) in drawings.items()
        }
    drawn |= {name(accent): (draw(strokes, FINE_PEN), 0) for accent, strokes in ACCENTS.items()}
    for char in ACCENTED:
        letter, accent = list(unicodedata.normalize("NFD", char))
        width, _ = STROKES[letter]
        pen = TTGlyphPen(drawn)
        pen.addComponent(name(letter), (1, 0, 0, 1, 0, 0))
        pen.addComponent(name(accent), (1, 0, 0, 1, round(width * UNIT / 2), 0))
        drawn[name(char)] = pen.glyph(), width
    return drawn


def main() -> None:
    drawn = draw_all()
    characters = (*STROKES, *FINE_STROKES, *ACCENTED)
    shown_as = {case: char for char in characters for case in (char, char.lower())} | LOOK_ALIKES
    font = FontBuilder(1000, isTTF=True)
    font.setupGlyphOrder(list(drawn))
    font.setupCharacterMap({ord(char): name(drawing) for char, drawing in shown_as.items()})
    font.setupGlyf({key: glyph for key, (glyph, _) in drawn.items()})
    font.setupHorizontalMetrics(
        {key: (round(width * UNIT) + MARKER + GAP, glyph.xMin) for key, (glyph, width) in drawn.items()}
    )
    font.setupHorizontalHeader(ascent=910, descent=-190)
    font.setupNameTable({"familyName": "Headline", "styleName": "Regular"})
    font.setupOS2(sTypoAscender=910, sTypoDescender=-190, usWinAscent=920, usWinDescent=180, fsType=0)
    font.setupPost(keepGlyphNames=False)
    font.font.flavor = "woff2"
    font.save(Path(__file__).parents[1] / "static" / "headline.woff2")


if __name__ == "__main__":
    main()

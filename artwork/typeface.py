"""Draws static/headline.woff2, the site's own capitals: each letter is a fat marker stroke on a 4 by 6 grid.

Run it after changing a letter: pip install fonttools skia-pathops brotli && python artwork/typeface.py
"""

from pathlib import Path
from typing import Any

import pathops
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path

UNIT, MARKER, GAP, SLANT = 94, 156, 58, 0.1
BOWL = "M0 6V0H2A1.8 1.75 0 0 1 2 3.5H0"
RING = "M0 2.1A2.1 2.1 0 0 1 4.2 2.1V3.9A2.1 2.1 0 0 1 0 3.9Z"

# A character's width on the grid, and its strokes as an SVG path.
STROKES = {
    "A": (4.6, "M0 6L2 0H2.6L4.6 6M.7 4.5H3.9"),
    "B": (3.8, "M0 0H2A1.45 1.45 0 0 1 2 2.9H0M2 2.9H2.2A1.55 1.55 0 0 1 2.2 6H0V0"),
    "C": (3.7, "M3.7 .6Q3.1 0 2.1 0A2.1 2.1 0 0 0 0 2.1V3.9A2.1 2.1 0 0 0 2.1 6Q3.1 6 3.7 5.4"),
    "D": (4, "M0 0H1.6A2.4 2.4 0 0 1 4 2.4V3.6A2.4 2.4 0 0 1 1.6 6H0Z"),
    "E": (3.2, "M3.2 0H0V6H3.2M0 3H2.6"),
    "F": (3.1, "M3.1 0H0V6M0 3.2H2.5"),
    "G": (4.1, "M3.6 .5Q3 0 2.1 0A2.1 2.1 0 0 0 0 2.1V3.9A2.05 2.1 0 0 0 4.1 3.9V3.2H2.5"),
    "H": (3.9, "M0 0V6M3.9 0V6M0 3H3.9"),
    "I": (0.1, "M0 0V6"),
    "J": (3.2, "M1.4 0H3.2V4.3A1.6 1.7 0 0 1 0 4.5"),
    "K": (3.8, "M0 0V6M3.6 0L.9 3L3.8 6M0 3H.9"),
    "L": (2.9, "M0 0V6H3"),
    "M": (5.2, "M0 6V0H.3L2.6 4.2L4.9 0H5.2V6"),
    "N": (4, "M0 6V0H.2L3.8 6H4V0"),
    "O": (4.2, RING),
    "P": (3.6, BOWL),
    "Q": (4.4, RING + "M2.6 4.3L4.4 6.3"),
    "R": (3.8, BOWL + "M2 3.5L3.8 6"),
    "S": (3.6, "M3.3 .5C2.2 -.4 .1 -.1 .1 1.5C.1 3.3 3.6 2.6 3.6 4.5C3.6 6.2 1.1 6.4 0 5.3"),
    "T": (3.8, "M-.1 0H3.9M1.9 0V6"),
    "U": (4, "M0 0V4A2 2 0 0 0 4 4V0"),
    "V": (4.2, "M0 0L1.9 6H2.3L4.2 0"),
    "W": (6.4, "M0 0L1.4 6H1.6L3.2 1.2L4.8 6H5L6.4 0"),
    "X": (4, "M0 0L4 6M4 0L0 6"),
    "Y": (3.8, "M-.1 0L1.9 3.4L3.9 0M1.9 3.4V6"),
    "Z": (3.7, "M.1 0H3.6L0 6H3.7"),
    "0": (3.7, "M0 1.85A1.85 1.85 0 0 1 3.7 1.85V4.15A1.85 1.85 0 0 1 0 4.15Z"),
    "1": (1.9, "M0 1.1L1.7 0V6"),
    "2": (3.6, "M.1 .9C1 -.5 3.5 -.3 3.5 1.6C3.5 3.2 1 4.3 .1 6H3.6"),
    "3": (3.6, "M.2 0H3.3L1.5 2.4C4.2 2.4 4.2 6 1.7 6Q.7 6 0 5.4"),
    "4": (4.1, "M1.7 0L0 4.3H4.1M3.1 2.2V6"),
    "5": (3.6, "M3.3 0H.5L.3 2.6C4.3 1.6 4.5 6 1.7 6Q.7 6 0 5.4"),
    "6": (3.8, "M2.6 0Q0 1.8 0 4.2A1.9 1.8 0 0 0 3.8 4.2A1.9 1.8 0 0 0 0 4.2"),
    "7": (3.5, "M0 0H3.6L1.3 6"),
    "8": (
        3.8,
        "M1.9 2.8A1.6 1.4 0 0 1 1.9 0A1.6 1.4 0 0 1 1.9 2.8A1.9 1.6 0 0 0 1.9 6A1.9 1.6 0 0 0 1.9 2.8",
    ),
    "9": (3.8, "M1.2 6Q3.8 4.2 3.8 1.8A1.9 1.8 0 0 0 0 1.8A1.9 1.8 0 0 0 3.8 1.8"),
    "!": (0.2, "M.1 0V3.6M.1 5.9V6"),
    "?": (3.2, "M0 .7C1 -.5 3.2 -.2 3.2 1.4C3.2 2.7 1.5 2.6 1.5 3.7M1.5 5.9V6"),
    ".": (0, "M0 5.9V6"),
    ",": (0.2, "M.2 5.7L-.2 6.8"),
    ":": (0, "M0 1.9V2M0 5.9V6"),
    "’": (0.1, "M.2 0L-.1 1.3"),
    "-": (1.6, "M0 3.3H1.6"),
    "–": (2.2, "M0 3.1H2.2"),
    " ": (0.6, ""),
}


def draw(strokes: str) -> Any:
    outline = pathops.Path()
    lean = UNIT * SLANT
    parse_path(strokes, TransformPen(outline.getPen(), (UNIT, 0, -lean, -UNIT, 135, 6 * UNIT + MARKER / 2)))
    outline.stroke(MARKER, pathops.LineCap.ROUND_CAP, pathops.LineJoin.ROUND_JOIN, 4)
    outline.convertConicsToQuads(4)
    outline.simplify(clockwise=True)
    pen = TTGlyphPen(None)
    outline.draw(Cu2QuPen(pen, 2))
    return pen.glyph()


def main() -> None:
    names = {char: f"uni{ord(char):04X}" for char in STROKES}
    glyphs = {".notdef": draw("")} | {names[char]: draw(strokes) for char, (_, strokes) in STROKES.items()}
    advances = {names[char]: round(width * UNIT) + MARKER + GAP for char, (width, _) in STROKES.items()}
    font = FontBuilder(1000, isTTF=True)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(case): name for char, name in names.items() for case in (char, char.lower())})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(
        {name: (advances.get(name, 500), glyph.xMin) for name, glyph in glyphs.items()}
    )
    font.setupHorizontalHeader(ascent=910, descent=-190)
    font.setupNameTable({"familyName": "Headline", "styleName": "Regular"})
    font.setupOS2(sTypoAscender=910, sTypoDescender=-190, usWinAscent=910, usWinDescent=190, fsType=0)
    font.setupPost(keepGlyphNames=False)
    font.font.flavor = "woff2"
    font.save(Path(__file__).parents[1] / "static" / "headline.woff2")


if __name__ == "__main__":
    main()

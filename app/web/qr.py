"""QR codes for links."""

from functools import lru_cache

import segno
from markupsafe import Markup


@lru_cache(maxsize=64)  # a projector redraws its page every second
def qr_code(link: str) -> Markup:
    code = segno.make_qr(link[:1000], error="m")  # a Host header can be longer than any code holds
    return Markup(
        code.svg_inline(border=3, dark="#1d1740", light="#fff", omitsize=True, svgclass=None, lineclass=None)
    )

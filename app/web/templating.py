"""Jinja's set-up: its options, and the functions that templates may call."""

from flask import Flask, url_for
from jinja2 import StrictUndefined

from app.game.rules import CLASSIC
from app.web import charts, forms, fragments, language, qr
from app.web.bots import faces
from app.web.http import addresses, assets, once
from app.web.language import bot_rules, commentary, labels, typed
from app.web.language.catalogues import LANGUAGES


def init_app(app: Flask) -> None:
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    everywhere: dict[str, object] = {
        "_": language.gettext,
        "ngettext": language.ngettext,
        "pgettext": language.pgettext,
        "number": language.number,
        "signed": language.signed,
        "sentences": language.sentences,
        "language": language.language,
        "labels": labels,
        "commentary": commentary,
        "bot_rules": bot_rules,
        "face_of": faces.face_of,
        "classic": CLASSIC,
        "asset": assets.asset,
    }
    fragments.init_app(
        app, everywhere | {"url_for": url_for, "languages": LANGUAGES, "shortcut": typed.shortcut}
    )
    app.jinja_env.globals.update(
        everywhere,
        percent=language.percent,
        player_name=language.player_name,
        without_markup=language.without_markup,
        in_language=language.in_language,
        once=once.value,
        kept=forms.kept,
        asked_about=forms.asked_about,
        public_url=addresses.public_url,
    )
    app.jinja_env.filters.update(
        direction=language.direction, line_chart=charts.line_chart, qr_code=qr.qr_code, reach=addresses.reach
    )

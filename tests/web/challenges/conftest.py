from tests.web.bots.conftest import _short_practice

__all__ = ["_short_practice"]

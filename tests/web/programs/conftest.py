from tests.web.league.conftest import league, seconds_pass

__all__ = ["league", "seconds_pass"]

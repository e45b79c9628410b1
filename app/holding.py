"""What a server tells the site when it has threads to spare for held polls. Without it, none is held."""

from collections.abc import Callable
from typing import NamedTuple

ENVIRON_KEY = "rps.holding"


class Holding(NamedTuple):
    places: int  # how many polls this process can hold, and still answer everything else
    must_end: Callable[[], bool]  # this request's client has gone, or the server needs its thread back

"""Read by a plain `gunicorn wsgi:app`. The options and their reasons are shared with `rps serve`."""

import os

from app.config import read_settings
from app.server.options import gunicorn_options

globals().update(gunicorn_options(read_settings(os.environ)))

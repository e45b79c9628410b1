"""gunicorn's log and the site's, together on standard output.

There is no line per request: most requests are polls, and some addresses are private links.
"""

import logging
import sys

from gunicorn.config import Config
from gunicorn.glogging import Logger


class StdoutLogger(Logger):  # type: ignore[misc]
    def setup(self, cfg: Config) -> None:
        super().setup(cfg)
        if cfg.errorlog == "-":
            for handler in self.error_log.handlers:
                handler.setStream(sys.stdout)
        logging.basicConfig(handlers=self.error_log.handlers, force=True)

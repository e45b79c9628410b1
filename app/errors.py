class StartupError(SystemExit):
    """Something the operator must mend. As a SystemExit, it prints one line and no traceback."""

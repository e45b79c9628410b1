"""Measuring one thing beside another. A machine's speed drifts, so each ratio is taken within a pass."""

import statistics
import subprocess
from collections.abc import Sequence
from pathlib import Path

import click

from harness.servers import ROOT

against = click.option("--against", metavar="COMMIT", help="Measure this commit too, in turns, and compare.")


def export(commit: str, folder: Path) -> Path:
    """That commit's files, to be served with the packages installed here."""
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder


def ratio(tops: Sequence[float], bottoms: Sequence[float]) -> str:
    ratios = [top / bottom for top, bottom in zip(tops, bottoms, strict=True)]
    if len(ratios) == 1:
        return f"{ratios[0]:.2f}"
    low, median, high = statistics.quantiles(ratios, method="inclusive")
    return f"{median:.2f} (quartiles {low:.2f} to {high:.2f})"

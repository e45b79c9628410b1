"""A class that plays through `rps serve --online`, with a stand-in that refuses its 201st open request."""

import resource
import tempfile
from pathlib import Path

import click

from benchmarks.room import measure
from harness.tunnels import Online


@click.command(help=__doc__)
@click.option("--phones", "sizes", multiple=True, default=[60, 250], help="A run for each that is given.")
@click.option("--opponent", default="classmate", help="Any that the start form offers, such as random.")
@click.option("--rounds", default=20)
@click.option("--delay", default=25.0, help="The milliseconds that a request spends in the tunnel, each way.")
def main(sizes: tuple[int, ...], opponent: str, rounds: int, delay: float) -> None:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    start_fields = {"activity": "experiment", "opponent": opponent, "rounds": str(rounds)}
    runs = []
    for phones in sizes:
        with tempfile.TemporaryDirectory() as folder, Online(Path(folder), delay=delay / 1000) as site:
            figures = measure(site, phones, start_fields, site.public_port)
            counts = site.counts()
        assert figures["throws"] == phones * rounds, "Some phones did not finish"
        figures["requests let through"], figures["requests refused"] = counts["forwarded"], counts["refused"]
        figures["most requests in flight"] = counts["most_in_flight"]
        runs.append(figures)
    print(f"{start_fields}: every phone finished, and every throw has its row")
    print(f"{'phones':32}" + "".join(f"{phones:10}" for phones in sizes))
    for figure in runs[0]:
        print(f"{figure:32}" + "".join(f"{run[figure]:10.1f}" for run in runs))


if __name__ == "__main__":
    main()

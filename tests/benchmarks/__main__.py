"""Measures us and the peers in one run, and prints Markdown tables.

    python -m tests.benchmarks [PART ...] [--posting PATH]

Everything runs on one thread, except `sweeps` and `reading`, whose peer uses every core.
"""

import argparse
import os
import platform
import shutil
import warnings
from importlib import import_module, metadata

os.environ.update(dict.fromkeys(("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"))

# `commands` is first, since a child's peak memory is never reported as under its parent's.
PARTS = ("commands", "engine", "lopsided", "reading", "screen", "sweeps", "newcomers", "rooms")
VERSIONS = ("numpy", "pyarrow", "textual", "pandas", "river", "implicit", "cornac")


def figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--posting", default=shutil.which("posting"), help="posting's command")
    parser.add_argument("--otree", default=shutil.which("otree"), help="oTree's command")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    found = {each.name: each.version for each in metadata.distributions()}
    versions = ", ".join(f"{name} {found[name]}" for name in VERSIONS if name in found)
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, {versions}")
    peers = {"screen": [arguments.posting], "rooms": [arguments.otree]}
    for part in sorted(arguments.parts or PARTS, key=PARTS.index):
        run = import_module(f"tests.benchmarks.{part}").run
        print(f"\n| {part.title()} | Ours | Peer | Ours ÷ peer |\n| --- | --: | --: | --: |")
        for what, ours, peer, unit in run(*peers.get(part, ())):
            beside = f"{figure(peer)} | {ours / peer:.2f}" if peer else "| "
            print(f"| {what} | {figure(ours)} {unit} | {beside} |", flush=True)


if __name__ == "__main__":
    main()

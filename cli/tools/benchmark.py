"""Times gmkit against its yardsticks, as whole processes run in turn, and prints median ratios.

    python cli/tools/benchmark.py [--runs N] [GROUP]

GROUP picks one group of rows. It needs the `bench` extra, and Linux or macOS.
"""

import argparse
import compileall
import os
import platform
import statistics
import sys
import tempfile
from pathlib import Path

import gmkit
from benchmark_rows import GROUPS, Pair
from timers import Attacks

MEGABYTE = 10**6


def report(pair: Pair, runs: int) -> bool:
    if not pair.slow:
        pair.ours.measure()
    count = min(runs, 3) if pair.slow else runs
    timed = [(pair.ours.measure(), pair.theirs.measure()) for _ in range(count)]
    ratio = statistics.median(ours[0] / theirs[0] for ours, theirs in timed)
    ours_ms, theirs_ms = (
        1000 * statistics.median(run[side][0] for run in timed) for side in (0, 1)
    )
    peak, other_peak = (max(run[side][1] for run in timed) for side in (0, 1))
    holds = ratio <= pair.most
    figures = f"{ours_ms:,.0f} / {theirs_ms:,.0f} ms"
    if isinstance(pair.ours, Attacks):
        figures = f"{10**9 / ours_ms:,.0f} / {10**9 / theirs_ms:,.0f} attacks a second"
    memory = ""
    if pair.most_memory:
        holds &= peak <= min(pair.most_memory * other_peak, 150 * MEGABYTE)
        memory = f"  memory {peak / other_peak:.1f}x, {peak / MEGABYTE:.0f} MB"
    print(
        f"{pair.name:<46}{ratio:>6.3f}x  at most {pair.most:<5g}{'ok  ' if holds else 'OVER'}"
        f"  {figures}{memory}",
        flush=True,
    )
    return holds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("group", nargs="?", choices=GROUPS)
    parser.add_argument("--runs", type=int, default=21)
    args = parser.parse_args()
    # pip compiles what it installs; a checkout may not have been, and the yardsticks were.
    compileall.compile_dir(Path(gmkit.__file__).parent, quiet=1)
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    held = []
    with tempfile.TemporaryDirectory() as top:
        for group in [args.group] if args.group else GROUPS:
            held += [report(pair, args.runs) for pair in GROUPS[group](Path(top))]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())

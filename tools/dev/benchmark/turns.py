"""Times a tool's kernels with and without its adapter, in turns."""

import statistics
from collections.abc import Callable, Mapping

from report import summary, table

Times = dict[str, float]
"""Seconds for each side: "own", "again", which is the tool's own once more, and "nvvmify"."""


def take_turns(samplers: Mapping[str, Callable[[], float]], rounds: int) -> Times:
    """The median of each side's samples. The side that goes first changes each round."""
    sides = list(samplers)
    samples: dict[str, list[float]] = {side: [] for side in sides}
    for turn in range(rounds):
        for side in sides[turn % len(sides) :] + sides[: turn % len(sides)]:
            samples[side].append(samplers[side]())
    return {side: statistics.median(values) for side, values in samples.items()}


def tables(results: Mapping[str, Times]) -> str:
    ratios = {
        side: {name: times[side] / times["own"] for name, times in results.items()}
        for side in ("nvvmify", "again")
    }
    rows = [["what", "own, us", *ratios]]
    for name, times in results.items():
        cells = (f"{of_side[name]:.3f}" for of_side in ratios.values())
        rows.append([name, f"{times['own'] * 1e6:.1f}", *cells])
    totals = [["side", "count", "geometric mean", "median", "worst"]]
    totals += [[side, *summary(of_side)] for side, of_side in ratios.items()]
    return f"{table(rows)}\n\n{table(totals)}\n"

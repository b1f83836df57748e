#!/usr/bin/env python3
"""Draws the output of `kernels.py --json` as an SVG chart, on standard output."""

import argparse
import json
import math
from html import escape
from pathlib import Path

from report import KernelTimes

# The colours stay apart for colour-blind readers.
SERIES = {
    "clang": ("clang's own back end", "#e69f00"),
    "specialized": ("nvvmify, specialized", "#009e73"),
    "nvvmify": ("nvvmify", "#0072b2"),
}
ADAPT_SERIES = {"adapt": ("nvvmify with adapt", "#009e73")}
LEFT, RIGHT, TOP, ROW = 130, 720, 70, 17


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y + 4:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def line(x1: float, y1: float, x2: float, y2: float, colour: str) -> str:
    return f'<path d="M{x1:.0f} {y1:.0f}L{x2:.0f} {y2:.0f}" stroke="{colour}"/>'


def dot(x: float, y: float, colour: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.0f}" r="4.5" fill="{colour}" stroke="white"/>'


def draw(gpu: str, results: list[KernelTimes], series: dict[str, tuple[str, str]]) -> str:
    main_route = list(series)[-1]
    rows = [
        (result.kernel, {route: ratio for route in series if (ratio := result.ratio(route))})
        for result in results
        if result.ratio(main_route)
    ]
    rows.sort(key=lambda row: row[1][main_route])
    powers = [math.log2(ratio) for _, ratios in rows for ratio in ratios.values()]
    low, high = min(math.floor(min(powers)), -1), max(math.ceil(max(powers)), 1)
    bottom = TOP + ROW * len(rows)

    def place(power: float) -> float:
        return LEFT + (RIGHT - LEFT) * (power - low) / (high - low)

    parts = [text(LEFT, 16, f"Kernel time as a ratio to nvcc's, on an {gpu}. Left is faster.")]
    for index, (label, colour) in enumerate(reversed(series.values())):
        parts += [dot(LEFT + 5 + 180 * index, 40, colour), text(LEFT + 15 + 180 * index, 40, label)]
    for power in range(low, high + 1):
        parts.append(
            line(place(power), TOP - 10, place(power), bottom, "#ccc" if power else "#000")
        )
        parts.append(text(place(power), bottom + 12, f"{2.0**power:g}", "middle"))
    for index, (kernel, ratios) in enumerate(rows):
        y = TOP + ROW * index
        parts += [text(LEFT - 10, y, kernel, "end"), line(LEFT, y, RIGHT, y, "#eee")]
        parts += [dot(place(math.log2(r)), y, series[route][1]) for route, r in ratios.items()]
    size = f'width="{RIGHT + 30}" height="{bottom + 30}"'
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    )
    return "\n".join([head, f'<rect {size} fill="white"/>', *parts, "</svg>"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("times", type=Path)
    parser.add_argument("--adapt", action="store_true", help="draw the everyday kernels instead")
    options = parser.parse_args()
    record = json.loads(options.times.read_text())
    results = [KernelTimes(**kernel) for kernel in record["kernels"]]
    results = [result for result in results if (result.module == "everyday") == options.adapt]
    print(draw(record["gpu"], results, ADAPT_SERIES if options.adapt else SERIES))


if __name__ == "__main__":
    main()

"""The benchmarks' tables, in Markdown."""

import statistics
from dataclasses import dataclass

from routes import PEERS


@dataclass
class KernelTimes:
    module: str
    kernel: str
    seconds: dict[str, float]
    registers: dict[str, int]

    def peer(self, route: str) -> str:
        return PEERS.get(route, "nvcc" if "nvcc" in self.seconds else "llc")

    def ratio(self, route: str) -> float | None:
        peer = self.peer(route)
        if route == peer or route not in self.seconds or peer not in self.seconds:
            return None
        return self.seconds[route] / self.seconds[peer]


def table(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows = [rows[0], ["-" * width for width in widths], *rows[1:]]
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)


def summary(ratios: dict[str, float]) -> list[str]:
    """The cells for the count, geometric mean, median and worst of named ratios."""
    mean = statistics.geometric_mean(ratios.values())
    median = statistics.median(ratios.values())
    worst, name = max((ratio, name) for name, ratio in ratios.items())
    return [str(len(ratios)), f"{mean:.3f}", f"{median:.3f}", f"{worst:.3f} ({name})"]


def compared_routes(results: list[KernelTimes]) -> list[str]:
    found = {route for result in results for route in result.seconds if result.ratio(route)}
    return [route for route in PEERS if route in found] + sorted(found - set(PEERS))


def kernel_table(results: list[KernelTimes]) -> str:
    routes = compared_routes(results)
    rows = [["kernel", "reference, us", *routes]]
    for result in results:
        reference = next(iter(result.seconds.values()), None)
        row = [f"{result.module}/{result.kernel}", f"{reference * 1e6:.1f}" if reference else ""]
        rows.append(row + [f"{ratio:.3f}" if ratio else "" for ratio in map(result.ratio, routes)])
    return table(rows)


def summary_table(results: list[KernelTimes]) -> str:
    """IR from other front ends, and the everyday kernels, are summed up apart from the rest."""
    groups: dict[tuple[str, str], dict[str, float]] = {}
    for route in compared_routes(results):
        for result in results:
            if ratio := result.ratio(route):
                name = route if "nvcc" in result.seconds else f"{route}, other IR"
                name += ", everyday" if result.module == "everyday" else ""
                groups.setdefault((name, result.peer(route)), {})[result.kernel] = ratio
    rows = [["route", "against", "kernels", "geometric mean", "median", "worst"]]
    for (route, peer), ratios in groups.items():
        rows.append([route, peer, *summary(ratios)])
    return table(rows)

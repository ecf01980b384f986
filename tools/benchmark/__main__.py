"""Usage: python -m tools.benchmark [PART ...] [--fashion-mnist FOLDER] [--students N]"""

import argparse
from collections.abc import Callable

from tools.benchmark import checker, hub, images, kernel, latency, marks, site, solver, tables

parser = argparse.ArgumentParser(prog="python -m tools.benchmark")
parser.add_argument(
    "parts", nargs="*", help="any of: labs kernel solver tables checker marks site images hub"
)
parser.add_argument("--fashion-mnist", metavar="FOLDER", help="its files (default: download)")
parser.add_argument("--students", type=int, default=20, choices=range(1, 121), metavar="N")
arguments = parser.parse_args()

parts: dict[str, Callable[[], None]] = {
    "labs": latency.main,
    "kernel": kernel.main,
    "solver": solver.main,
    "tables": tables.main,
    "checker": checker.main,
    "marks": marks.main,
    "site": site.main,
    "images": lambda: images.main(arguments.fashion_mnist),
    "hub": lambda: hub.main(arguments.students),
}
if unknown := set(arguments.parts) - set(parts):
    parser.error(f"there is no part {min(unknown)!r}")
for name in arguments.parts or parts:
    print(f"\n== {name}")
    parts[name]()

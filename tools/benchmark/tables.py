"""Time and weigh load_table against pandas.read_csv on the same files, in the same run."""

import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from helpers.datasets import load_table

KINDS = ["numbers", "untidy", "whole numbers", "decimal commas", "gaps", "17 digits"]


def table(rows: int, kind: str) -> pd.DataFrame:
    """Twenty columns and a label. An untidy table has an ID, categories, gaps and a stand-in."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(rows, 20))).add_prefix("x")
    if kind != "17 digits":
        frame = frame.round(4)
    if kind == "whole numbers":
        frame = (100 * frame).astype(int)
    if kind == "gaps":
        frame = frame.mask(rng.random(frame.shape) < 0.1)
    if kind == "untidy":
        frame["x0"] = range(rows)
        for name in ["x1", "x2", "x3"]:
            frame[name] = rng.choice(["north", "south", "east"], rows)
        frame.loc[::10, ["x4", "x5"]] = np.nan
        frame.loc[::25, "x6"] = -999
    return frame.assign(kind=rng.choice(["cat", "car", "frog"], rows))


def seconds(read: Callable[[], object]) -> float:
    start = time.process_time()
    read()
    return time.process_time() - start


def megabytes(read: Callable[[], object]) -> float:
    tracemalloc.start()
    read()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def refuse(path: Path) -> None:
    with pytest.raises(ValueError, match="too large"):
        load_table(path, label="kind")


def main() -> None:
    print(f"{'21 columns':<29}{'load_table':>20}{'read_csv':>20}{'ratios':>14}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for rows, kind in [(20_000, "numbers"), (200_000, "numbers"), *product([100_000], KINDS)]:
            form = {"sep": ";", "decimal": ","} if kind == "decimal commas" else {}
            table(rows, kind).to_csv(path, index=False, na_rep="NA", **form)
            readers = partial(load_table, path, label="kind"), partial(pd.read_csv, path, **form)
            times = np.min([[seconds(read) for read in readers] for _ in range(5)], axis=0)
            peaks = [megabytes(read) for read in readers]
            print(f"{rows:>7,} rows, {kind:<15}", end="")
            for taken, peak in zip(times, peaks, strict=True):
                print(f"{taken:10.2f} s {peak:4.0f} MB", end="")
            print(f"{times[0] / times[1]:8.1f}{peaks[0] / peaks[1]:6.1f}")
        table(300_000, "whole numbers").to_csv(path, index=False)
        print(f"Refusing 300,000 rows takes {seconds(partial(refuse, path)):.2f} s.")

"""Time and weigh load_table against pandas.read_csv on the same files, in the same run."""

import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from helpers.datasets import load_table


def table(rows: int, untidy: bool) -> pd.DataFrame:
    """Twenty columns and a label. An untidy table has an ID, categories, gaps and a stand-in."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(rows, 20)).round(4)).add_prefix("x")
    if untidy:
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
    print(f"{'21 columns':<24}{'load_table':>20}{'read_csv':>20}{'ratios':>14}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        readers = partial(load_table, path, label="kind"), partial(pd.read_csv, path)
        for rows, untidy in [(20_000, False), (200_000, False), (100_000, False), (100_000, True)]:
            table(rows, untidy).to_csv(path, index=False, na_rep="NA")
            times = np.min([[seconds(read) for read in readers] for _ in range(5)], axis=0)
            peaks = [megabytes(read) for read in readers]
            print(f"{rows:>7,} rows, {'untidy' if untidy else 'numbers':<10}", end="")
            for taken, peak in zip(times, peaks, strict=True):
                print(f"{taken:10.2f} s {peak:4.0f} MB", end="")
            print(f"{times[0] / times[1]:8.1f}{peaks[0] / peaks[1]:6.1f}")
        path.write_bytes(path.read_bytes() * 3)
        print(f"Refusing 300,000 such rows takes {seconds(partial(refuse, path)):.2f} s.")

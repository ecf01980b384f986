"""Read the official files of Fashion-MNIST and CIFAR-10. Neither format can hold code."""

import gzip
import math
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from helpers.checks import Array
from helpers.locale import say

Part = tuple[Array, Array]  # images and labels, both as bytes

CIFAR_BATCHES = [*(f"data_batch_{k}.bin" for k in range(1, 6)), "test_batch.bin"]
CIFAR_RECORD = 1 + 3 * 32 * 32  # a label, then the red, green and blue planes


def read_fashion_mnist(folder: Path) -> tuple[Part, Part]:
    return _fashion_part(folder, "train"), _fashion_part(folder, "t10k")


def _fashion_part(folder: Path, part: str) -> Part:
    images = _read_idx(folder, f"{part}-images-idx3-ubyte", (28, 28))
    labels = _read_idx(folder, f"{part}-labels-idx1-ubyte", ())
    with _reading(f"{part}-labels-idx1-ubyte"):
        if len(labels) != len(images) or labels.max() > 9:
            raise ValueError(say("it should hold {count:,} labels from 0 to 9", count=len(images)))
    return images, labels


def _read_idx(folder: Path, name: str, item_shape: tuple[int, ...]) -> Array:
    """An IDX file is four bytes that give its type, its shape as big-endian ints, and the data."""
    # Some unpackers write train-images.idx3-ubyte, with a dot.
    path = _find(folder, name, f"{name}.gz", name.replace("-idx", ".idx"))
    if path is None:
        raise FileNotFoundError(
            say("{folder} holds neither {name}.gz nor {name}.", folder=folder, name=name)
        )
    ndim = 1 + len(item_shape)
    with _reading(path.name):
        data = path.read_bytes()
        if data.startswith(b"\x1f\x8b"):  # not by name: a browser may unpack it and keep the .gz
            data = gzip.decompress(data)
        shape = np.frombuffer(data, ">u4", count=ndim, offset=4).tolist()
        if data[:4] != bytes([0, 0, 8, ndim]) or tuple(shape[1:]) != item_shape:
            raise ValueError(say("it does not start as this file should"))
        values = np.frombuffer(data, np.uint8, offset=4 + 4 * ndim)
        if len(values) != math.prod(shape):
            raise ValueError(
                say(
                    "it holds {count:,} values instead of {expected:,}",
                    count=len(values),
                    expected=math.prod(shape),
                )
            )
    return values.reshape(shape)


def read_cifar_10(place: Path) -> tuple[Part, Part]:
    """Read the archive, or a folder that holds the archive or its contents."""
    archive = place if place.is_file() else _find(place, "cifar-10-binary.tar*")
    if unpacked := _find(place, CIFAR_BATCHES[0]):
        files = {path.name: path.read_bytes() for path in unpacked.parent.glob("*.bin")}
    else:
        files = _unpack(archive) if archive else {}
    if missing := [name for name in CIFAR_BATCHES if name not in files]:
        raise FileNotFoundError(
            say(
                "Found no {file} in {place}. CIFAR-10 is read from cifar-10-binary.tar.gz, packed "
                "or unpacked. The Python version will not do: loading a pickle can run code.",
                file=missing[0],
                place=place,
            )
        )
    *train, test = (_cifar_records(name, files.pop(name)) for name in CIFAR_BATCHES)
    return _cifar_part(np.concatenate(train)), _cifar_part(test)


def _unpack(archive: Path) -> dict[str, bytes]:
    """The batches in an archive. They go to memory, so nothing is ever written to disk."""
    files = {}
    with _reading(archive.name), tarfile.open(archive) as tar:
        for member in tar:
            name = Path(member.name).name
            if name in CIFAR_BATCHES and (file := tar.extractfile(member)):
                files[name] = file.read()
        if tar.fileobj:
            tar.fileobj.read(-1)  # gzip tests its checksum only on reaching the very end
    return files


def _cifar_records(name: str, data: bytes) -> Array:
    with _reading(name):
        if not data or len(data) % CIFAR_RECORD or max(data[::CIFAR_RECORD]) > 9:
            raise ValueError(say("it should hold whole images, each after a label from 0 to 9"))
    return np.frombuffer(data, np.uint8).reshape(-1, CIFAR_RECORD)


def _cifar_part(records: Array) -> Part:
    return records[:, 1:].reshape(-1, 3, 32, 32).transpose(0, 2, 3, 1), records[:, 0]


def _find(folder: Path, *patterns: str) -> Path | None:
    """The first such file in the folder, or up to two levels down, where unpackers put it."""
    for depth in range(3):
        for pattern in patterns:
            for path in sorted(folder.glob("*/" * depth + pattern)):
                if path.is_file():
                    return path
    return None


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, EOFError, gzip.BadGzipFile, zlib.error, tarfile.TarError) as error:
        raise ValueError(
            say("{name} is cut off or damaged: {error}. Download it again.", name=name, error=error)
        ) from None

"""Fetch a data set's official files into the reader's cache, once."""

import logging
import os
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from pathlib import Path

from helpers.locale import say

CACHE_VARIABLE = "MARGINS_CACHE"


@dataclass(frozen=True)
class Source:
    url: str  # of the folder, with its final slash
    sha256: dict[str, str]  # by file name


SOURCES = {
    # Plain http is what Zalando offers; the checksums guard the content.
    "fashion-mnist": Source(
        "http://fashion-mnist.s3-website.eu-central-1.amazonaws.com/",
        {
            "train-images-idx3-ubyte.gz": (
                "3aede38d61863908ad78613f6a32ed271626dd12800ba2636569512369268a84"
            ),
            "train-labels-idx1-ubyte.gz": (
                "a04f17134ac03560a47e3764e11b92fc97de4d1bfaf8ba1a3aa29af54cc90845"
            ),
            "t10k-images-idx3-ubyte.gz": (
                "346e55b948d973a97e58d2351dde16a484bd415d4595297633bb08f03db6a073"
            ),
            "t10k-labels-idx1-ubyte.gz": (
                "67da17c76eaffca5446c3361aaab5c3cd6d1c2608764d35dfb1850b086bf8dd5"
            ),
        },
    ),
    "cifar-10": Source(
        "https://www.cs.toronto.edu/~kriz/",
        {
            "cifar-10-binary.tar.gz": (
                "c4a38c50a1bc5f3a1c5537f2155ab9d68f9f25eb1ed8d9ddda3db29a59bca1dd"
            ),
        },
    ),
}


class DownloadError(OSError):
    """A file could not be fetched whole."""


def download(name: str) -> Path:
    """Return the folder that holds the checked files of this data set."""
    import pooch  # here, so that lessons with nothing to download start quickly

    source = SOURCES[name]
    cache = Path(os.environ.get(CACHE_VARIABLE) or pooch.os_cache("losses-and-margins"))
    folder = cache.expanduser() / name
    pooch.get_logger().setLevel(logging.WARNING)  # the progress bar says enough
    for file, sha256 in source.sha256.items():
        url, resume = source.url + file, partial(_resume, folder / f"{file}.part")
        try:
            # pooch gives a download its real name only once the checksum matches.
            pooch.retrieve(url, f"sha256:{sha256}", fname=file, path=folder, downloader=resume)
        except (OSError, ValueError) as error:
            cause = say("it arrived incomplete or damaged") if type(error) is ValueError else error
            raise DownloadError(
                say(
                    "Could not download {file}: {cause}.\nCheck the connection and the free disk "
                    "space, and run this again: it goes on from where it was cut off. Or save "
                    '{urls} in a folder and call load_images("{name}", folder="that folder"). '
                    'load_images("fashion-small") needs no download.',
                    file=file,
                    cause=cause,
                    urls=", ".join(source.url + f for f in source.sha256),
                    name=name,
                )
            ) from None
    return folder


def _resume(part: Path, url: str, whole: str, _: object) -> None:
    """Fetch what `part` lacks, and hand it to pooch, whose own downloader always starts afresh."""
    import requests
    from tqdm import tqdm

    start = part.stat().st_size if part.exists() else 0
    headers = {"Range": f"bytes={start}-", "Accept-Encoding": "identity"}
    with requests.get(url, headers=headers, stream=True, timeout=60) as reply:
        if reply.status_code != HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:  # it lacks nothing
            reply.raise_for_status()
            if reply.status_code != HTTPStatus.PARTIAL_CONTENT:
                start = 0
            total = start + int(reply.headers.get("Content-Length", 0))
            bar = tqdm(initial=start, total=total, unit="B", unit_scale=True, ncols=79)
            with bar, part.open("ab" if start else "wb") as file:
                for chunk in reply.iter_content(1024):
                    bar.update(file.write(chunk))
    part.replace(whole)

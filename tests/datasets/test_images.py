import gzip
import hashlib
import io
import struct
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from sklearn.datasets import load_digits

from helpers.datasets import DownloadError, as_images, downloads, load_images
from helpers.datasets.images import FASHION_SMALL

with np.load(FASHION_SMALL) as bundled:
    CLOTHES, LABELS = bundled["test_images"], bundled["test_labels"]
GREY = CLOTHES[np.unique(LABELS, return_index=True)[1]]  # one of each class, in order
COLOUR = np.random.default_rng(1).integers(0, 256, (12, 32, 32, 3), dtype=np.uint8)
ARCHIVE = "cifar-10-binary.tar.gz"


def idx(values):
    values = np.asarray(values, dtype=np.uint8)
    return struct.pack(f">4B{values.ndim}I", 0, 0, 8, values.ndim, *values.shape) + values.tobytes()


def record(k):
    return bytes([k % 10]) + b"".join(COLOUR[k, :, :, colour].tobytes() for colour in range(3))


def tar_gz(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


FASHION = {
    "train-images-idx3-ubyte": idx(GREY[:7]),
    "train-labels-idx1-ubyte": idx(range(7)),
    "t10k-images-idx3-ubyte": idx(GREY[7:]),
    "t10k-labels-idx1-ubyte": idx(range(7, 10)),
}
FASHION_GZ = {f"{name}.gz": gzip.compress(data) for name, data in FASHION.items()}
CIFAR = {
    f"cifar-10-batches-bin/{name}.bin": record(2 * k) + record(2 * k + 1)
    for k, name in enumerate([*(f"data_batch_{k}" for k in range(1, 6)), "test_batch"])
}
CIFAR_GZ = {ARCHIVE: tar_gz(CIFAR)}


def save(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def assert_holds(parts, pictures):
    for part in parts:
        assert part.X.dtype == np.float32 and part.X.flags.c_contiguous
    X = np.concatenate([part.X for part in parts])
    np.testing.assert_allclose(as_images(X), pictures / 255, atol=1e-7)
    assert np.concatenate([part.y for part in parts]).tolist() == [k % 10 for k in range(len(X))]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """No test can reach the real hosts or the reader's cache."""
    monkeypatch.setattr(downloads, "SOURCES", {})
    monkeypatch.setenv("MARGINS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return tmp_path / "cache"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        fault, data = self.server.fault, (FASHION_GZ | CIFAR_GZ)[self.path[1:]]
        self.server.requests.append(self.path)
        if fault == "hangs up":
            return
        start = 0 if fault == "cannot resume" else int(self.headers["Range"][len("bytes=") : -1])
        self.server.sent = len(data := data[start:])
        success = 416 if not data else 206 if start else 200
        self.send_response(404 if fault == "not found" else success)
        if fault != "cut off unannounced":
            self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        if fault.startswith("cut off"):
            data = data[: len(data) // 2]
        self.wfile.write(data[::-1] if fault == "corrupt" else data)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(cache):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.fault, server.requests = "", []
        for name, files in [("fashion-mnist", FASHION_GZ), ("cifar-10", CIFAR_GZ)]:
            sums = {file: hashlib.sha256(data).hexdigest() for file, data in files.items()}
            url = f"http://127.0.0.1:{server.server_port}/"
            downloads.SOURCES[name] = downloads.Source(url, sums)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_the_bundled_subset_is_balanced_and_scaled():
    train, test = load_images()
    assert train.X.shape == (6000, 784) and test.X.shape == (1000, 784)
    assert np.bincount(train.y).tolist() == [600] * 10
    assert np.bincount(test.y).tolist() == [100] * 10
    assert train.X.dtype == np.float32 and (train.X.min(), train.X.max()) == (0, 1)
    assert train.class_names[train.y[0]] == "Ankle boot"
    assert train.feature_names[14 * 28 + 7] == "pixel 14,7"


@pytest.mark.parametrize(
    "files",
    [
        FASHION,
        FASHION_GZ,
        {f"FashionMNIST/raw/{name}": data for name, data in FASHION_GZ.items()},
        {f"{name}/{name.replace('-idx', '.idx')}": data for name, data in FASHION.items()},
        {f"{name}.gz": data for name, data in FASHION.items()},
    ],
    ids=["unpacked", "gz", "two levels down", "a folder each", "unpacked but named gz"],
)
def test_fashion_mnist_from_a_folder(tmp_path, files):
    assert_holds(load_images("fashion-mnist", folder=str(save(tmp_path, files))), GREY)


def digits():
    """Real handwriting, enlarged from 8 × 8 and framed as MNIST's is."""
    small = load_digits()
    large = np.kron(small.images * 15, np.ones((3, 3)))
    return np.pad(large, [(0, 0), (2, 2), (2, 2)]), small.target


def idx_files(part, images, labels):
    return {f"{part}-images-idx3-ubyte": idx(images), f"{part}-labels-idx1-ubyte": idx(labels)}


@pytest.mark.parametrize("parts", [["train", "t10k"], ["train"], ["t10k"]], ids="+".join)
@pytest.mark.parametrize(
    "impostor",
    [digits(), (CLOTHES, digits()[1][: len(CLOTHES)]), (CLOTHES.transpose(0, 2, 1), LABELS)],
    ids=["digits", "clothes with the digits' labels", "transposed"],
)
def test_another_set_under_the_same_file_names_is_refused(tmp_path, parts, impostor):
    save(tmp_path, FASHION)
    for part in parts:
        save(tmp_path, idx_files(part, *impostor))
    with pytest.raises(ValueError, match="not Fashion-MNIST.*MNIST digits"):
        load_images("fashion-mnist", folder=tmp_path)


def test_fashion_mnist_is_recognised_in_any_order(tmp_path):
    rows = np.argsort(LABELS).repeat(5)
    save(tmp_path, FASHION | idx_files("train", CLOTHES[rows], LABELS[rows]))
    train, _ = load_images("fashion-mnist", folder=tmp_path)
    assert np.array_equal(train.y, LABELS[rows])


@pytest.mark.parametrize(
    ("files", "inside"),
    [(CIFAR_GZ, ""), (CIFAR_GZ, ARCHIVE), (CIFAR, ""), (CIFAR, "cifar-10-batches-bin")],
)
def test_cifar_from_a_folder(tmp_path, files, inside):
    train, test = load_images("cifar-10", folder=save(tmp_path, files) / inside)
    assert_holds((train, test), COLOUR)
    green = train.with_features("pixel 3,5 green").X[:, 0]
    np.testing.assert_allclose(green, COLOUR[:10, 3, 5, 1] / 255, atol=1e-7)
    assert train.class_names[6] == "frog"


@pytest.mark.parametrize(
    ("name", "files", "damage"),
    [
        ("fashion-mnist", FASHION, lambda data: data[:-1]),
        ("fashion-mnist", FASHION, lambda data: b""),
        ("fashion-mnist", FASHION_GZ, lambda data: data[:-20]),
        ("fashion-mnist", FASHION_GZ, lambda data: b"<html>Please sign in to the network</html>"),
        ("cifar-10", CIFAR, lambda data: data[:-1]),
        ("cifar-10", CIFAR_GZ, lambda data: data[:20_000]),
        ("cifar-10", CIFAR_GZ, lambda data: data[:-8] + bytes(8)),
    ],
)
def test_a_damaged_file_is_named(tmp_path, name, files, damage):
    first = next(iter(files))
    save(tmp_path, files | {first: damage(files[first])})
    with pytest.raises(ValueError, match=f"{first.split('/')[-1]} is cut off or damaged"):
        load_images(name, folder=tmp_path)


def test_labels_must_match_the_images(tmp_path):
    save(tmp_path, FASHION | {"train-labels-idx1-ubyte": idx(range(6))})
    with pytest.raises(ValueError, match="should hold 7 labels"):
        load_images("fashion-mnist", folder=tmp_path)


def test_wrong_requests_are_explained(tmp_path):
    save(tmp_path, {"cifar-10-batches-py/data_batch_1": b"a pickle"})
    with pytest.raises(FileNotFoundError, match="Python version"):
        load_images("cifar-10", folder=tmp_path)
    with pytest.raises(FileNotFoundError, match="train-images-idx3-ubyte.gz"):
        load_images("fashion-mnist", folder=tmp_path)
    with pytest.raises(FileNotFoundError, match="no folder"):
        load_images("fashion-mnist", folder=tmp_path / "absent")
    with pytest.raises(ValueError, match="folder goes with"):
        load_images(folder=tmp_path)
    with pytest.raises(ValueError, match="cifar-10"):
        load_images("mnist")
    with pytest.raises(ValueError, match=r"\(3, 785\)"):
        as_images(np.zeros((3, 785)))


@pytest.mark.parametrize(("name", "pictures"), [("fashion-mnist", GREY), ("cifar-10", COLOUR)])
def test_a_download_shows_progress_and_happens_once(server, capsys, name, pictures):
    assert_holds(load_images(name), pictures)
    assert "100%" in capsys.readouterr().err
    server.requests.clear()
    assert_holds(load_images(name), pictures)
    assert server.requests == []


@pytest.mark.parametrize(
    "fault", ["cut off", "cut off unannounced", "corrupt", "not found", "hangs up"]
)
def test_a_failed_download_is_never_used_and_says_what_to_do(server, cache, fault):
    server.fault = fault
    with pytest.raises(DownloadError, match=f"(?s){ARCHIVE}.*again.*folder="):
        load_images("cifar-10")
    left = [path.name for path in cache.rglob("*") if path.is_file()]
    assert left == [f"{ARCHIVE}.part"] * (fault == "cut off")
    server.fault = ""
    assert_holds(load_images("cifar-10"), COLOUR)


@pytest.mark.parametrize(("fault", "share"), [("", 0.5), ("cannot resume", 1)])
def test_a_download_goes_on_from_where_it_was_cut_off(server, fault, share):
    server.fault = "cut off"
    with pytest.raises(DownloadError):
        load_images("cifar-10")
    server.fault = fault
    assert_holds(load_images("cifar-10"), COLOUR)
    assert server.sent / len(CIFAR_GZ[ARCHIVE]) == pytest.approx(share, abs=0.05)


def test_a_part_that_lacks_nothing_is_used_and_a_damaged_one_is_dropped(server, cache):
    save(cache / "cifar-10", {f"{ARCHIVE}.part": b"damaged"})
    with pytest.raises(DownloadError, match="damaged"):
        load_images("cifar-10")
    assert list((cache / "cifar-10").iterdir()) == []
    save(cache / "cifar-10", {f"{ARCHIVE}.part": CIFAR_GZ[ARCHIVE]})
    assert_holds(load_images("cifar-10"), COLOUR)
    assert server.sent == 0


def test_a_file_damaged_in_the_cache_is_fetched_again(server, cache):
    save(cache / "cifar-10", {ARCHIVE: b"damaged"})
    assert_holds(load_images("cifar-10"), COLOUR)

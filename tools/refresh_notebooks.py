"""Re-execute the notebooks and store them in their committed form.

Usage: python -m tools.refresh_notebooks [NOTEBOOK ...]

An English notebook brings its Korean twin along, which is first generated from the catalogues.
"""

import sys
import time
from pathlib import Path

import nbformat
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient

from helpers import course
from helpers.course import notebooks
from helpers.server.save_hook import drop_widget_views
from tools.translation import KOREAN, edition

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def execute(path: Path) -> nbformat.NotebookNode:
    """Run a notebook from top to bottom with this Python, whatever other kernels are installed."""
    client = NotebookClient(
        nbformat.read(path, as_version=4),
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    )
    client.km = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    return client.execute()


def refresh(path: Path) -> None:
    start = time.perf_counter()
    notebook = drop_widget_views(execute(path)) | {"metadata": METADATA}
    nbformat.write(nbformat.from_dict(notebook), path)
    print(f"{path}: {time.perf_counter() - start:.1f} s")


def main() -> None:
    for path in [Path(name) for name in sys.argv[1:]] or course.lessons():
        if path.parent.name != KOREAN:
            refresh(path)
        if original := course.find_lesson(path.name):
            twin = original.parent / KOREAN / original.name
            twin.write_bytes(notebooks.write(edition.lesson(original)))
            refresh(twin)


if __name__ == "__main__":
    main()

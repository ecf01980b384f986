"""Have nbgrader run one student's code, in a kernel that sees nothing else and cannot run away."""

import logging
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import psutil
import zmq
from jupyter_client.manager import AsyncKernelManager
from nbformat import NotebookNode, v4
from nbgrader.preprocessors import Execute

from helpers.course import PACKAGE
from helpers.locale import phrase, say

MEMORY, DISK, OUTPUT = 2_000_000_000, 500_000_000, 5_000_000  # bytes; the last is for each cell
PROCESSES, FILES = 30, 5000
PATIENCE = 10  # A whole notebook may take this many times as long as a cell.
MOST_STOPS = 10
STOPPED = phrase("It was stopped: it took too much time or memory, or it ended Python.")
NOT_RUN = phrase(
    "It was not run, since the cells before it took too long, or too many were stopped."
)
# Importing the debugger would take a third of the time that a kernel needs to start.
KERNEL = """import sys; sys.modules["debugpy"] = None
import ipykernel.kernelapp; ipykernel.kernelapp.launch_new_instance()"""
LIBRARIES = [path for path in sys.path if path.endswith("-packages")]
QUIET = logging.Logger("quiet", logging.CRITICAL)


def problem() -> str:
    """Why there is no sandbox on this computer, if there is none."""
    if not (shutil.which("bwrap") and shutil.which("prlimit")):
        return say("bubblewrap is not installed")
    with tempfile.TemporaryDirectory() as home:
        trial = [*_walls(Path(home)), sys.executable, "-c", "import helpers.exercises, ipykernel"]
        done = subprocess.run(trial, env=_environment(Path(home)), capture_output=True)
    why = done.stderr.decode(errors="replace").strip() or say("it failed")
    return why if done.returncode else ""


def run(
    sources: list[str], files: Mapping[str, bytes], seconds: int, is_sandboxed: bool
) -> list[list[dict]]:
    """The outputs of each cell. One that has to be stopped is left out of a fresh start.

    The first cell is ours. If that fails, the fault is not the student's, and an OSError says so.
    """
    stopped: set[int] = set()
    deadline = time.monotonic() + PATIENCE * seconds
    while True:
        cells = [v4.new_code_cell("" if k in stopped else text) for k, text in enumerate(sources)]
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            home = Path(scratch).resolve()
            (home / "work").mkdir()
            for name, content in files.items():
                (home / "work" / name).parent.mkdir(parents=True, exist_ok=True)
                (home / "work" / name).write_bytes(content)
            reached = _Runner(home, is_sandboxed, seconds).finish(cells, deadline)
        if reached == 0 or cells[0].outputs:
            raise OSError(say("Python did not start for it. {error}", error=cells[0].outputs or ""))
        stopped |= {reached}
        if reached == len(cells) or len(stopped) == MOST_STOPS or time.monotonic() > deadline:
            return [
                _error(STOPPED)
                if k in stopped
                else _error(NOT_RUN)
                if k > reached
                else cell.outputs
                for k, cell in enumerate(cells)
            ]


class _Kernel(AsyncKernelManager):
    walls: list[str]

    def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
        options = ["-f", self.connection_file, "--HistoryManager.enabled=False"]
        return [*self.walls, sys.executable, "-P", "-c", KERNEL, *options]

    def client(self, **settings: Any) -> Any:
        client = super().client(**settings)
        client.context.setsockopt(zmq.MAXMSGSIZE, 10 * OUTPUT)
        client.context.setsockopt(zmq.RCVHWM, 50)
        return client


class _Runner(Execute):
    def __init__(self, home: Path, is_sandboxed: bool, seconds: int) -> None:
        super().__init__(timeout=seconds, iopub_timeout=seconds, startup_timeout=120, log=QUIET)
        # A cell can ignore an interruption, so the whole kernel goes.
        self.interrupt_on_timeout, self.shutdown_kernel = False, "immediate"
        self.home, self.printed = home, 0
        self.km: Any = _Kernel(connection_file=str(home / "kernel.json"), log=QUIET)
        self.km.walls = _walls(home) if is_sandboxed else []
        if is_sandboxed:  # It has no network, not even this computer's.
            self.km.transport, self.km.ip = "ipc", str(home / "socket")

    def finish(self, cells: list[NotebookNode], deadline: float) -> int:
        """Run the cells, and say how many ended."""
        self.nb, reached, done = v4.new_notebook(cells=cells), 0, threading.Event()
        self.reset_execution_trackers()
        silent = dict.fromkeys(["stdout", "stderr"], subprocess.DEVNULL)
        place = {"cwd": self.home / "work", "env": _environment(self.home, not self.km.walls)}
        # Whatever a kernel sends or fails to send, it must cost no more than its own marks.
        with suppress(Exception), self.setup_kernel(cleanup_kc=True, **place, **silent):
            kernel = psutil.Process(self.km.provisioner.pid)
            threading.Thread(target=self._watch, args=[kernel, done], daemon=True).start()
            for cell in cells:
                self.printed = 0
                self.preprocess_cell(cell, {}, reached)
                reached += 1
                if time.monotonic() > deadline:
                    break
        done.set()
        return reached

    def process_message(self, msg: dict, cell: NotebookNode, cell_index: int) -> Any:
        self.printed += len(str(msg["content"])) + 1000
        is_wanted = self.printed < OUTPUT and not msg["msg_type"].startswith("comm")
        if is_wanted or msg["msg_type"] == "status":
            return super().process_message(msg, cell, cell_index)

    def _watch(self, kernel: psutil.Process, done: threading.Event) -> None:
        while not done.wait(0.25):
            with suppress(psutil.Error, OSError):  # Processes and files come and go.
                family = [kernel, *kernel.children(recursive=True)]
                sizes = [path.lstat().st_size for path in islice(self.home.rglob("*"), FILES)]
                is_over = len(family) > PROCESSES or len(sizes) == FILES or sum(sizes) > DISK
                if is_over or sum(each.memory_info().rss for each in family) > MEMORY:
                    for process in family:
                        process.kill()


def _walls(home: Path) -> list[str]:
    """The command that shows a program only Python, the course's package and its own folder."""
    python = getattr(sys, "_base_executable", sys.executable)  # It may be reached through a link.
    pythons = [sys.prefix, sys.base_prefix, str(Path(python).parent.parent)]
    parts = ["bin", "lib", "lib64", "pyvenv.cfg", "share/zoneinfo", "share/fonts"]
    shown = [Path(top, part) for top in ["/", "/usr", *pythons] for part in parts]
    shown += map(Path, [str(PACKAGE), *LIBRARIES, "/etc/ld.so.cache", "/etc/alternatives"])
    return [
        *("prlimit", f"--data={MEMORY}", f"--fsize={DISK}", "--core=0"),
        *("bwrap", "--unshare-all", "--cap-drop", "ALL", "--new-session", "--die-with-parent"),
        *(word for path in map(str, sorted(set(shown))) for word in ("--ro-bind-try", path, path)),
        *("--proc", "/proc", "--dev", "/dev", "--bind", str(home), str(home)),
        *("--remount-ro", "/dev", "--remount-ro", "/", "--unsetenv", "JPY_PARENT_PID"),
    ]


def _environment(home: Path, inherits: bool = False) -> dict[str, str]:
    return (dict(os.environ) if inherits else {"PATH": os.environ["PATH"]}) | {
        **dict.fromkeys(["HOME", "TMPDIR", "IPYTHONDIR"], str(home)),
        **dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "PYTHONUTF8"], "1"),
        "PYTHONPATH": os.pathsep.join([str(PACKAGE.parent), *LIBRARIES]),
        "NBGRADER_EXECUTION": "autograde",
    }


def _error(message: str) -> list[dict]:
    return [v4.new_output("error", ename="Stopped", evalue=message, traceback=[message])]

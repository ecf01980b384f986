"""Run docs/jupyterhub_config.py for real, on loopback, for the class tests and the benchmark.

It needs root on Linux, as any hub with Unix accounts does. The accounts exist only in the hub's own
mount namespace, and its process namespace ends every server and kernel with it.
"""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import nbformat
import psutil
import requests
import websocket

from tests.support.kernels import PATIENCE, Kernel, OverWebsocket

ROOT = Path(__file__).parents[2]
CONFIG = ROOT / "docs" / "jupyterhub_config.py"
PAGE = CONFIG.with_name("jupyterhub.md").read_text(encoding="utf-8")
SYSTEM_PYTHON = "/usr/bin/python3"  # Students cannot run one that is kept in root's home.
NEEDS = "root on Linux, with `uv`, `npm`, `nginx`, `openssl`, `unshare` and `useradd`"
POSSIBLE = sys.platform == "linux" and os.geteuid() == 0
POSSIBLE &= all(map(shutil.which, [*re.findall("`(.+?)`", NEEDS), SYSTEM_PYTHON]))
NAVIGATE = {"Sec-Fetch-Mode": "navigate"}

FREE_PORTS = """
c.JupyterHub.bind_url = "http://127.0.0.1:{}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{}"
"""
NGINX = """
user root;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path bodies;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        {location}
    }}
}}
"""
# Its arguments are the hub's command, the folder for homes, and then the students.
BOOT = """
hub=$1 homes=$2; shift 2
mkdir layer && mount -t tmpfs tmpfs layer && mkdir -m 755 layer/etc layer/work
mount -t overlay overlay -o "lowerdir=/etc,upperdir=$PWD/layer/etc,workdir=$PWD/layer/work" /etc
groupadd --force students
for name; do useradd --no-log-init --create-home --base-dir "$homes" --groups students "$name"; done
useradd --no-log-init --create-home --base-dir "$homes" outsider
chpasswd <passwords
openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem \\
    -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1
nginx -p "$PWD" -c nginx.conf -e stderr
exec "$hub" --config jupyterhub_config.py
"""


class Student:
    """Does over HTTP what a student's browser does."""

    def __init__(self, hub: str, name: str, password: str, home: Path, certificate: str) -> None:
        self.hub, self.name, self.password, self.home = hub, name, password, home
        self.url, self.folder = f"{hub}/user/{name}", home / "my-lessons"
        self.progress: list[tuple[float, dict[str, Any]]] = []  # when each event of a login came
        self.session = requests.Session()
        self.session.trust_env, self.session.verify = False, certificate

    def log_in(self) -> str:
        """Fill in the login form, watch the progress page, and return the address it leads to."""
        self.session.cookies.clear()
        self.get(f"{self.hub}/hub/login")
        form = {"username": self.name, "password": self.password}
        form["_xsrf"] = self._cookies("/hub/")["_xsrf"]
        page = self.session.post(f"{self.hub}/hub/login", form, headers=NAVIGATE, timeout=PATIENCE)
        page.raise_for_status()
        self.progress = []
        if source := re.search(r'new EventSource\("(.+?)"\)', page.text):
            with self.session.get(
                urljoin(page.url, source[1]), stream=True, timeout=PATIENCE
            ) as events:
                events.raise_for_status()
                for line in filter(None, events.iter_lines()):
                    self.progress.append(
                        (time.monotonic(), json.loads(line.removeprefix(b"data:")))
                    )
            page = self.get(page.url)  # The page reloads once, at the last event.
            page.raise_for_status()
        return page.url

    def stop_server(self) -> None:
        self.get(f"{self.hub}/hub/home")
        headers = {"X-XSRFToken": self._cookies("/hub/")["_xsrf"]}
        address = f"{self.hub}/hub/api/users/{self.name}/server"
        stop = partial(self.session.delete, address, headers=headers, timeout=PATIENCE)
        wait_for(lambda: stop().status_code == 204)

    def get(self, url: str) -> requests.Response:
        return self.session.get(url, headers=NAVIGATE, timeout=PATIENCE)

    def api(self, method: str, path: str, /, **body: Any) -> Any:
        headers = {"X-XSRFToken": self._cookies()["_xsrf"]}
        reply = self.session.request(
            method, f"{self.url}/api/{path}", json=body or None, headers=headers, timeout=PATIENCE
        )
        reply.raise_for_status()
        return reply.json() if reply.content else None

    def read(self, name: str) -> nbformat.NotebookNode:
        return nbformat.from_dict(self.api("GET", f"contents/{name}")["content"])

    def save(self, name: str, notebook: nbformat.NotebookNode) -> None:
        self.api("PUT", f"contents/{name}", type="notebook", content=notebook)

    @contextmanager
    def kernel(self, name: str) -> Iterator[Kernel]:
        """The kernel of this notebook, which is shut down afterwards."""
        session = self.api("POST", "sessions", path=name, name=name, type="notebook")
        line = self.connect(f"api/kernels/{session['kernel']['id']}/channels")
        try:
            yield Kernel(OverWebsocket(line))
        finally:
            line.close()
            self.api("DELETE", f"sessions/{session['id']}")

    def connect(self, path: str) -> websocket.WebSocket:
        return websocket.create_connection(
            f"ws{self.url.removeprefix('http')}/{path}",
            PATIENCE,
            cookie="; ".join(map("=".join, self._cookies().items())),
            sslopt={"ca_certs": self.session.verify},
            skip_utf8_validation=True,
        )

    def _cookies(self, path: str = "") -> dict[str, Any]:
        """Those of the student's own server, or of another path."""
        return self.session.cookies.get_dict(path=path or f"/user/{self.name}/")


@dataclass
class Hub:
    url: str
    students: list[Student]
    outsider: Student  # has an account on the machine, but is not in the class
    process: psutil.Process
    log: Path

    def processes(self, student: Student | None = None) -> list[psutil.Process]:
        """A student's server and kernels, or else the hub, its proxies and its culler."""
        owner = student.home.stat().st_uid if student else 0
        ours = {each.pid for each in self.process.children(recursive=True)}
        running = psutil.process_iter(["uids"])  # this passes over one that has just ended
        return [each for each in running if each.pid in ours and each.info["uids"].real == owner]

    def administer(self, *command: str) -> None:
        """Run a command where the hub's accounts exist."""
        [inside] = self.process.children()
        subprocess.run(
            ["nsenter", f"--target={inside.pid}", "--mount", "--pid", *command], check=True
        )


@contextmanager
def installed(*also: str) -> Iterator[Path]:
    """The course with its `hub` extra, in an environment that every account can read."""
    if not POSSIBLE:
        raise RuntimeError(f"A hub needs {NEEDS}.")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["uv", "venv", "--quiet", "--python", SYSTEM_PYTHON, folder], check=True)
        install = ["uv", "pip", "install", "--quiet", "--python", folder, "--compile-bytecode"]
        fresh = ["--refresh-package", "losses-and-margins"]
        subprocess.run([*install, *fresh, f"{ROOT}[hub]", *also], check=True)
        proxy = re.findall("npm install .*", PAGE)[0].replace("/opt/margins", folder)
        subprocess.run([*proxy.split(), "--silent"], check=True)
        Path(folder).chmod(0o755)
        yield Path(folder)


@contextmanager
def serve(environment: Path, names: Sequence[str], config: str = "") -> Iterator[Hub]:
    """Start a hub for these students. Only its ports differ from the documented `config`."""
    public, *ports = free_ports(4)
    url, passwords = f"https://127.0.0.1:{public}", {}
    for name in [*names, "outsider"]:
        passwords[name] = secrets.token_hex()
    with tempfile.TemporaryDirectory() as state, tempfile.TemporaryDirectory() as homes:
        Path(homes).chmod(0o755)
        config = (config or CONFIG.read_text(encoding="utf-8")) + FREE_PORTS.format(*ports)
        Path(state, CONFIG.name).write_text(config, encoding="utf-8")
        location = re.findall("(?s)```nginx(.+?)```", PAGE)[0].replace("8000", str(ports[0]))
        Path(state, "nginx.conf").write_text(NGINX.format(port=public, location=location), "utf-8")
        Path(state, "passwords").write_text("".join(f"{k}:{v}\n" for k, v in passwords.items()))
        apart = ["unshare", "--mount", "--pid", "--mount-proc", "--fork", "--kill-child"]
        boot = ["sh", "-ec", BOOT, "boot", str(environment / "bin/jupyterhub"), homes, *names]
        node = Path(shutil.which("node") or "").parent
        bare = {
            "PATH": f"{node}:/usr/sbin:/usr/bin:/sbin:/bin",
            "LANG": "C.UTF-8",
        }  # as under systemd
        log = Path(state, "log")
        with log.open("wb") as output:
            process = psutil.Popen(apart + boot, cwd=state, env=bare, stdout=output, stderr=output)
        try:
            wait_for(lambda: process.poll() is not None or b"is now running" in log.read_bytes())
            if process.poll() is not None:
                raise RuntimeError("The hub did not start.")
            *students, outsider = (
                Student(url, name, password, Path(homes, name), f"{state}/certificate.pem")
                for name, password in passwords.items()
            )
            yield Hub(url, students, outsider, process, log)
        except Exception as error:
            error.add_note(f"The hub's log ends:\n{log.read_text(errors='replace')[-5000:]}")
            raise
        finally:
            if process.poll() is None:
                for first in process.children():
                    first.kill()  # and with it, everything in its namespace
                process.wait(PATIENCE)


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [probe.getsockname()[1] for probe in probes]


def wait_for(happened: Callable[[], object], pause: float = 0.2) -> None:
    deadline = time.monotonic() + PATIENCE
    while not happened():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Nothing happened in {PATIENCE} s.")
        time.sleep(pause)

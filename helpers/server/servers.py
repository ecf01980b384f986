"""Start JupyterLab or Voilà on the reader's folder.

Each runs inside the `margins` process, so whatever ends the command ends the server too.
"""

import mimetypes
import os
import sysconfig
import threading
import warnings
import webbrowser
from pathlib import Path

from jupyter_server.serverapp import ServerApp
from jupyterlab.labapp import LabApp
from tornado.httputil import url_concat
from voila.app import Voila

from helpers.locale import ENGLISH, for_script, language, say
from helpers.server.no_delay import send_at_once
from helpers.server.token_guard import guard_files
from helpers.workspace import FIRST_LESSON, NOTICE

JUPYTER = Path(__file__).parent / "jupyter"
CLASSROOM = "classroom.ipynb"
LOOPBACK = "127.0.0.1"
SYNONYMS = {"notebook-dir": "root_dir", "y": "answer_yes"}
SYNONYMS |= {"debug": "log_level", "log-level": "log_level"}


class LessonServer(ServerApp):
    def init_webapp(self) -> None:
        self.static_custom_path.append(str(JUPYTER))  # after the reader's own custom.css
        super().init_webapp()

    def start_app(self) -> None:
        # A terminal would open where `margins` was started, and `margins update` look there.
        if terminals := self.web_app.settings.get("terminal_manager"):
            terminals.term_settings["cwd"] = self.root_dir
            if "shell_command" not in self.terminado_settings:
                del terminals.shell_command[1:]  # A login shell may take `margins` off the PATH.
        super().start_app()
        # With its log turned down, Jupyter gives its address only if it made the token itself.
        if not (self.identity_provider.token and self.identity_provider.token_generated):
            print(say("JupyterLab is at {url}", url=self.display_url))


class Projector(Voila):
    def start(self) -> None:
        words = {"say": say, "language": language(), "words": for_script("deck")}
        self.config.VoilaConfiguration.resources = words  # for the template
        super().start()

    def listen(self) -> None:
        # Windows' registry may call these plain text, which a browser refuses to run or apply.
        mimetypes.add_type("text/javascript", ".js")
        mimetypes.add_type("text/css", ".css")
        guard_files(self.app)
        send_at_once(self.app)
        super().listen()

    def launch_browser(self) -> None:
        """Voilà's own version leaves out the token, and so opens a login page."""
        url = url_concat(self.connection_url, {"token": self.identity_provider.token})
        try:
            browser = webbrowser.get(self.browser or None)
        except webbrowser.Error:
            self.log.warning(say("No web browser was found. Open the address above in one."))
        else:
            threading.Thread(target=browser.open, args=[url], daemon=True).start()


def switches(presenting: bool) -> set[str]:
    """The names of the server's options that take no value, such as `no-browser`."""
    app = Projector if presenting else LabApp
    return {"help-all", *map(str, app.flags)} - set(app.aliases)


def study(folder: Path, options: list[str]) -> None:
    first = NOTICE if (folder / NOTICE).exists() else FIRST_LESSON
    defaults = {
        "ServerApp.ip": LOOPBACK,
        "ServerApp.root_dir": str(folder),
        "ServerApp.answer_yes": "True",  # One Ctrl-C is enough.
        "Application.log_level": "WARN",  # or sixty lines would bury what we have just said
        "LabApp.default_url": f"/lab/tree/{first}",
    }
    if language() != ENGLISH:  # Jupyter strips a notebook of any style that it brings itself.
        defaults["LabApp.custom_css"] = "True"
    LabApp.serverapp_class = LessonServer
    warnings.filterwarnings("ignore", category=DeprecationWarning)  # Voilà turns them on.
    _prepare_kernels()
    # So that its terminals have `margins`, even if this environment was never activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    LabApp.launch_instance(with_defaults(options, defaults))


def present(folder: Path, options: list[str]) -> None:
    defaults = {
        "Voila.ip": LOOPBACK,
        "Voila.auto_token": "True",
        "VoilaConfiguration.template": "deck",
        # A bad or endless cell costs its own slide, which names the error.
        "VoilaExecutor.allow_errors": "True",
        "VoilaExecutor.timeout": "60",
        "VoilaExecutor.interrupt_on_timeout": "True",
        "VoilaConfiguration.show_tracebacks": "True",
        # A page that was left, even while it loaded, does not always end its kernel.
        "MappingKernelManager.cull_idle_timeout": "60",
        "MappingKernelManager.cull_interval": "10",
    }
    _prepare_kernels()
    Projector.launch_instance([str(folder / CLASSROOM), *with_defaults(options, defaults)])


def with_defaults(options: list[str], defaults: dict[str, str]) -> list[str]:
    """Add our settings to the reader's, except where that would set one thing twice."""
    given = {_setting(option) for option in options if option.startswith("-")}
    ours = [f"--{name}={value}" for name, value in defaults.items() if _setting(name) not in given]
    return ours + options


def _setting(option: str) -> str:
    """`--ip` and `--ServerApp.ip=::1` both name the setting `ip`."""
    name = option.lstrip("-").partition("=")[0].rpartition(".")[2]
    return SYNONYMS.get(name, name)


def _prepare_kernels() -> None:
    # The reader may have registered another Python, without the course, as "python3".
    # Our kernel.json asks for plain "python", which to Jupyter means the one it runs in.
    folders = [str(JUPYTER), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, folders))
    # BLAS's threads wait for each other, so one busy core would make training many times slower.
    for library in ("OPENBLAS", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")

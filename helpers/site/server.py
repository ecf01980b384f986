"""Serve a built site to this computer alone."""

from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from helpers.locale import say
from helpers.site import SiteError


class Handler(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript"}  # Windows' registry may say text/plain
    server: "Server"

    def handle(self) -> None:
        with suppress(ConnectionError):  # the reader left for another page
            super().handle()

    def end_headers(self) -> None:
        # As on GitHub Pages, but a page is always fresh. Scripts change their names.
        self.send_header("Cache-Control", "max-age=600" if "/_static/" in self.path else "no-cache")
        super().end_headers()

    def log_request(self, code: Any = "-", size: Any = "-") -> None:
        if code == 200:
            self.server.sent.append(Path(self.translate_path(self.path)))

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    def __init__(self, folder: Path, port: int = 0, handler: type[Handler] = Handler) -> None:
        try:
            super().__init__(("127.0.0.1", port), partial(handler, directory=str(folder)))
        except (OSError, OverflowError) as error:
            raise SiteError(
                say("Port {port} cannot be used ({error}). Give another.", port=port, error=error)
            ) from None
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.sent: list[Path] = []  # every file that went out, in order

"""Send a kernel's messages to the page at once.

A lab's answer is a few small messages in a row. TCP would hold back the later ones until the first
is acknowledged, which takes 40 ms in a quick exchange, such as a drag or Play.
"""

from typing import Any


def send_at_once(app: Any) -> None:
    usual: Any = app.settings["kernel_websocket_connection_class"]

    class PromptConnection(usual):
        def connect(self) -> Any:
            self.websocket_handler.set_nodelay(True)
            return super().connect()

    app.settings["kernel_websocket_connection_class"] = PromptConnection


# Jupyter looks for the next two names. jupyter/losses-and-margins.json sends it here.


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    send_at_once(server.web_app)

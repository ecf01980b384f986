"""Ask for the token on Voilà's file routes, which would serve the reader's pictures to anyone.

Installing Voilà adds those routes to every Jupyter server in the environment, so this file is a
server extension too.
"""

from functools import cache
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from tornado import web


def guard_files(app: Any) -> None:
    """Swap the handler as each request arrives, since Voilà may add its routes after we load."""
    delegate = app.get_handler_delegate

    def guarded_delegate(request: Any, handler: type, *args: Any, **kwargs: Any) -> Any:
        return delegate(request, _guarded(handler), *args, **kwargs)

    app.get_handler_delegate = guarded_delegate


@cache
def _guarded(handler: type) -> type:
    if handler.__module__.startswith("voila.") and issubclass(handler, web.StaticFileHandler):
        # JupyterHandler knows who is asking. A static handler's HEAD goes through its `get`.
        return type(
            handler.__name__, (JupyterHandler, handler), {"get": web.authenticated(handler.get)}
        )
    return handler


# Jupyter looks for the next two names. jupyter/losses-and-margins.json sends it here.


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    guard_files(server.web_app)

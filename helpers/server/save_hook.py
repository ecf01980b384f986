"""A Jupyter server extension that saves each lab as its still picture.

A lab displays a live widget, a picture and some text together. The widget dies with its kernel,
yet JupyterLab would still prefer it to the PNG tomorrow, and show "model not found".

Every Jupyter server in this environment imports this file, so it imports nothing heavy.
"""

from copy import deepcopy
from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
LAB_BUNDLE = {WIDGET_VIEW, "image/png", "text/html", "text/plain"}


def drop_widget_views(notebook: dict[str, Any]) -> dict[str, Any]:
    """Return a copy of the notebook in which each lab is only its picture and its text."""
    notebook = deepcopy(notebook)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            # ipympl shows the same four, but its HTML is not a bare picture.
            if set(data) == LAB_BUNDLE and "".join(data["text/html"]).startswith("<img alt="):
                del data[WIDGET_VIEW]
    return notebook


def before_save(model: dict[str, Any], **_: Any) -> None:
    """Change what goes to the disk. The labs in the open page stay alive."""
    if model.get("type") == "notebook" and model.get("content"):
        model["content"] = drop_widget_views(model["content"])


# Jupyter looks for the next two names. jupyter/losses-and-margins.json sends it here.


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(before_save)

"""A cell's stored outputs, as Markdown."""

import base64
import io
import re
from html import escape
from pathlib import Path
from typing import Any

from PIL import Image

from helpers.locale import say
from helpers.site import words
from helpers.site.markup import raw
from helpers.site.packages import fingerprint

SCENE = "application/vnd.margins.scene+json"  # a figure, as helpers/plots/recording.py gives it
PICTURES = {"image/png": "png", "image/jpeg": "jpg", "image/gif": "gif", "image/svg+xml": "svg"}


def shown(output: Any, figures: Path) -> str:
    """Pictures are written to the folder `figures`, so that the text need not wait for them."""
    data = output.get("data", {})
    for kind in PICTURES.keys() & data.keys():
        about = output.get("metadata", {}).get(kind, {})
        alt = about.get("alt") or data.get("text/plain", say(words.FIGURE))
        name, size = save_picture(kind, data[kind], figures), ""
        if kind != "image/svg+xml":
            width, height = Image.open(io.BytesIO((figures / name).read_bytes())).size
            wanted = int(about.get("width", width))
            size = f'width="{wanted}" height="{round(height * wanted / width)}"'
        tag = f'<img src="figures/{name}" alt="{escape(alt)}" {size} loading="lazy">'
        return raw(f'<a class="still" href="figures/{name}">{tag}</a>')
    if "text/markdown" in data:
        return data["text/markdown"]
    if "text/html" in data:
        return raw(f'<div class="report" tabindex="0">{data["text/html"]}</div>')
    text = output.get("text") or data.get("text/plain") or "\n".join(output.get("traceback", []))
    text = re.sub(r"\x1b\[[\d;]*m", "", text).rstrip()
    return raw(f'<pre class="printed" tabindex="0">{escape(text)}</pre>') if text else ""


def save_picture(kind: str, stored: str, figures: Path) -> str:
    content = stored.encode() if stored.lstrip().startswith("<") else base64.b64decode(stored)
    name = f"{fingerprint(content)}.{PICTURES[kind]}"
    figures.mkdir(parents=True, exist_ok=True)
    (figures / name).write_bytes(content)
    return name

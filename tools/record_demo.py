"""Record the README's animation from the real labs in JupyterLab.

Usage: python -m tools.record_demo
"""

import io
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Locator, expect

from helpers import labs
from tests.support import browser

TARGET = Path(__file__).parent.parent / "docs" / "labs.gif"
frames: list[Image.Image] = []


def shoot(lab: Locator, times: int = 1) -> None:
    lab.page.wait_for_timeout(200)
    expect(lab.get_by_role("alert")).to_be_empty()
    frames.extend([Image.open(io.BytesIO(lab.screenshot())).convert("RGB")] * times)


def drag_through(lab: Locator, *stops: tuple[float, float], steps: int = 9) -> None:
    browser.drag(lab.page, stops[0], stops[0])
    for start, end in zip(stops, stops[1:], strict=False):
        for x, y in np.linspace(start, end, steps + 1)[1:]:
            lab.page.mouse.move(x, y)
            shoot(lab)
    lab.page.mouse.up()
    shoot(lab, times=5)


def slide(lab: Locator, label: str, *offsets: float) -> None:
    x, y = browser.handle(lab, label)
    drag_through(lab, *[(x + offset, y) for offset in (0, *offsets)])


def main() -> None:
    with browser.serve() as server, browser.chromium() as chromium:
        page = browser.new_page(chromium)
        server.run(page, "from helpers.labs import *", "sgd_lab()", "street_lab()", "kernel_lab()")
        lab = browser.find_lab(page, 0)
        shoot(lab, times=6)
        slide(lab, "step size", -50, 0, 40)
        lab, panel = browser.find_lab(page, 1), labs.street_lab().scene.panels[0]
        route = [(1, 1.3), (-0.8, 1.6), (1.4, -0.9), (2.2, 1.2)]
        drag_through(lab, *[browser.place(lab, panel, *stop) for stop in route], steps=7)
        slide(browser.find_lab(page, 2), "γ", -100, 70)

    size = max(frame.width for frame in frames), max(frame.height for frame in frames)
    pages = [Image.new("RGB", size, "white") for _ in frames]
    for sheet, frame in zip(pages, frames, strict=True):
        sheet.paste(frame, (0, (size[1] - frame.height) // 2))
    first, *rest = (sheet.quantize(64, Image.Quantize.FASTOCTREE) for sheet in pages)
    first.save(TARGET, save_all=True, append_images=rest, duration=140, loop=0)
    print(f"{TARGET.name}: {TARGET.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()

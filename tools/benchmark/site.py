"""The website: what it downloads, and how soon it answers on a slow line with an empty cache."""

import os
import tempfile
import threading
import time
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser

from helpers.site.build import build
from helpers.site.server import Handler, Server
from tests.support import browser, reader

STARTS_TIMED = 3
BYTES_A_SECOND = 10e6 / 8
LIVE = '.lab[data-live="true"]'
STOPWATCH = f"""new MutationObserver(() => {{
    document.querySelector('.margins-lab[data-veiled="true"] .margins-reveal')?.click();
    if (document.querySelector('[data-veiled="false"]')) window.answeredAt ??= performance.now();
    if (document.querySelector('{LIVE}')) window.liveAt ??= performance.now();
}}).observe(document, {{subtree: true, attributeFilter: ['data-live', 'data-veiled']}})"""


class Slow(Handler):
    """All its connections share one line. A browser's own throttle does not reach a worker."""

    line, free_at = threading.Lock(), 0.0

    def copyfile(self, source: Any, outputfile: Any) -> None:
        while chunk := source.read(16_384):
            with self.line:
                Slow.free_at = due = (
                    max(Slow.free_at, time.monotonic() - 0.02) + len(chunk) / BYTES_A_SECOND
                )
            time.sleep(max(0, due - time.monotonic()))
            outputfile.write(chunk)


def downloads(chromium: Browser, server: Server, url: str, profile: Path) -> tuple[int, list[Path]]:
    """The bytes until a first lab is live, from a server that compresses nothing, and what the
    next lesson fetches again."""
    # With a profile on disk, as a reader has. A private window's cache is too small for Python.
    launch = chromium.browser_type.launch_persistent_context
    with launch(profile, executable_path=browser.CHROMIUM) as context:
        page, sent = context.new_page(), []
        for lesson in ("05_sgd", "06_margin_geometry"):
            server.sent.clear()
            page.goto(f"{url}{lesson}.html")
            page.locator(LIVE).first.wait_for(timeout=1000 * browser.PATIENCE)
            sent.append(list(server.sent))
    return sum(path.stat().st_size for path in sent[0]), [p for p in sent[1] if p in sent[0]]


def start(chromium: Browser, url: str) -> list[float]:
    """Seconds until a button of lesson 05's first lab has answered, and until that lab is live."""
    with browser.new_page(chromium) as page:
        page.add_init_script(STOPWATCH)
        page.goto(f"{url}05_sgd.html")
        page.locator(LIVE).first.wait_for()
        return page.evaluate("[answeredAt / 1000, liveAt / 1000]")


def move(chromium: Browser, url: str) -> float:
    """Milliseconds from a step of the main lab's first slider to its new numbers."""
    with browser.new_page(chromium) as page:
        page.goto(f"{url}00_start_here.html")
        return median(
            reader.live_lab(page, "sgd_lab").evaluate("""async lab => {
                const [slider, times] = [lab.querySelector('[type=range]'), []];
                for (let k = 0; k < 30; k++) {
                    const began = performance.now();
                    await new Promise(resolve => {
                        new MutationObserver(resolve)
                            .observe(lab.querySelector('.margins-numbers'), {childList: true});
                        slider.value = 5 + k % 15;
                        slider.dispatchEvent(new Event('input', {bubbles: true}));
                    });
                    times.push(performance.now() - began);
                }
                return times;
            }""")
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(os.environ.get("SITE") or Path(scratch, "site"))
        if not site.exists():
            build(site)
        with Server(site, handler=Slow) as server, browser.chromium() as chromium:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            for name, folder in [("English", ""), ("Korean", "ko/")]:
                size, twice = downloads(chromium, server, server.url + folder, Path(scratch, name))
                print(f"{name}: {size / 1e6:.2f} MB until the first lab; {len(twice)} files again")
            starts = [start(chromium, server.url) for _ in range(STARTS_TIMED)]
            answered, live = map(median, zip(*starts, strict=True))
            print(f"At 10 Mbit/s, presets answer in {answered:.1f} s, and Python in {live:.1f} s")
            print(f"A move takes {move(chromium, server.url):.0f} ms")
            server.shutdown()

"""From a control's move to new pixels, in real JupyterLab."""

from collections.abc import Callable
from functools import partial
from statistics import median

from playwright.sync_api import Locator, Page

from helpers import labs
from tests.support import browser

ROUNDS, MOVES, WARM_UP = 4, 16, 4  # the warm-up also outlasts the main lab's memory of old runs
SETUP = """
from dataclasses import replace
import ipywidgets, matplotlib.pyplot as plt
from helpers import plots
from helpers.datasets import load_images
from helpers.labs import *
from helpers.labs import sgd
from helpers.labs.shell import ladder
from helpers.losses import svm_loss
plots.use_style()
images = load_images()[0]
images = replace(images, X=images.X - images.X.mean(axis=0)).split(1 / 6)
"""
# The main lab's own training and picture, on a fresh pyplot figure each time.
USUAL = """
@ipywidgets.interact(step_size=ipywidgets.SelectionSlider(options=ladder(0.01, 10)))
def usual(step_size):
    data = sgd.DATA["streaks"]
    run, curve, _ = sgd.run_sgd(step_size, 0.001, 32, svm_loss, data, decay=False)
    figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.9), layout="constrained")
    left.plot(run.losses, label="one batch")
    left.plot(curve, label="all data")
    plots.log_axis(left, "y", 0.03, 100)
    left.set(xlabel="step", title="Loss, with the penalty")
    plots.plane_around(right, data, "Decision regions")
    plots.regions(right, run.W, run.b)
    plots.points(right, data.X, data.y)
    plots.key(figure, *plots.class_key(data))
    plt.show()
"""
FLOOR = """
slider, label = ipywidgets.IntSlider(), ipywidgets.Label("0").add_class("answer")
slider.observe(lambda change: label.set_trait("value", str(change.new)), "value")
ipywidgets.HBox([slider, label])
"""
STARTS = {
    "sgd_lab": "step_size=0.01",
    "difference_lab": "h=1e-7",
    "bug_lab": "lam=0.001",
    "path_lab": "step_size=0.1",
    "lift_lab": "lift=0.5",
    "momentum_lab": "step_size=0.01",
    "network_lab": "units=6",
    "graph_lab": "w=-4",
    "image_lab": "*images, step_size=0.01",
}
# The labs in which a point is dragged, and which point.
DRAGGED = {"compare_lab": -1, "kernel_lab": 30}
DRAGGED |= dict.fromkeys(["street_lab", "soft_margin_lab", "classics_lab"], 6)

# Resolves, after the next input, with the time until Python's answer is drawn and its frame begins.
STOPWATCH = """root => {
    const answer = () => root.querySelector('.margins-call, .answer')?.textContent
        ?? root.querySelector('img')?.src;
    const before = answer();
    let start;
    for (const kind of ['keydown', 'pointermove'])
        addEventListener(kind, () => start ??= performance.now(), {capture: true, once: true});
    window.stopwatch = new Promise((resolve, reject) => {
        setTimeout(reject, 20000, new Error(`The move had no effect on ${before}`));
        new MutationObserver(async (_, observer) => {
            if (!answer() || answer() === before) return;
            observer.disconnect();
            await root.querySelector('img')?.decode();
            requestAnimationFrame(() => resolve(performance.now() - start));
        }).observe(root, {subtree: true, childList: true, attributes: true, characterData: true});
    });
}"""
# Notes when the pointer last moved, and when each answer arrives.
RECORDER = """root => {
    window.pictures = [];
    addEventListener('mousemove', () => window.lastMove = performance.now(), {capture: true});
    window.recorder?.disconnect();
    window.recorder = new MutationObserver(() => pictures.push(performance.now()));
    recorder.observe(root.querySelector('.margins-call'), {childList: true});
}"""


def timed(cell: Locator, move: Callable[[], None]) -> float:
    cell.evaluate(STOPWATCH)
    move()
    milliseconds = cell.page.evaluate("window.stopwatch")
    cell.page.wait_for_timeout(60)
    return float(milliseconds)


def slide(cell: Locator, forwards: bool) -> list[float]:
    cell.locator(".noUi-handle, [type=range]").first.focus()
    press = partial(cell.page.keyboard.press, "ArrowRight" if forwards else "ArrowLeft")
    return [timed(cell, press) for _ in range(MOVES)]


def drag(cell: Locator, name: str, forwards: bool) -> list[float]:
    lab, mouse = getattr(labs, name)(), cell.page.mouse
    x, y = browser.place(cell, lab.scene.panels[0], *lab.settings["points"][DRAGGED[name]][:2])
    first, *rest = [y + 2 * k for k in range(MOVES + 1)][:: 1 if forwards else -1]
    mouse.move(x, first)
    mouse.down()
    times = [timed(cell, partial(mouse.move, x, y)) for y in rest]
    mouse.up()
    return times


def after_a_fast_drag(page: Page, cell: Locator) -> str:
    cell.evaluate(RECORDER)
    x, y = browser.handle(cell, "step size")
    browser.drag(page, (x, y), (x + 60, y), steps=20)
    page.mouse.up()
    page.wait_for_timeout(3000)
    value = cell.locator(".margins-control b").first.inner_text()
    matches = f"step_size={float(value)}," in str(cell.locator(".margins-call").text_content())
    during, after = page.evaluate("[0, 1].map(k => pictures.filter(t => t > lastMove == k).length)")
    return f"{during} pictures during it and {after} after; the last matches the slider: {matches}"


def frames_a_second(page: Page, cell: Locator) -> float:
    cell.evaluate(RECORDER)
    cell.get_by_role("button", name="Play").click()
    page.wait_for_timeout(3000)
    return float(page.evaluate("1000 * (pictures.length - 1) / (pictures.at(-1) - pictures[0])"))


def measure(page: Page, server: browser.Server) -> None:
    cells = {"the usual recipe": USUAL, "empty round trip": FLOOR}
    names = sorted(labs.__all__, key=lambda name: name != "sgd_lab")
    cells |= {name: f"{name}({STARTS.get(name, '')})" for name in names}
    server.run(page, SETUP, *cells.values())
    outputs = {name: page.locator(".jp-CodeCell").nth(k + 1) for k, name in enumerate(cells)}
    times: dict[str, list[float]] = {name: [] for name in cells}
    for turn in range(ROUNDS):  # in turns, so that all meet the same load
        for name, cell in outputs.items():
            cell.evaluate("cell => cell.scrollIntoView({block: 'center'})")
            page.wait_for_timeout(700)
            forwards = turn % 2 == 0
            moves = drag(cell, name, forwards) if name in DRAGGED else slide(cell, forwards)
            times[name] += moves[WARM_UP:]

    main_lab, floor = median(times["sgd_lab"]), median(times["empty round trip"])
    for name, moves in times.items():
        taken = median(moves)
        ratios = f"{taken / main_lab:6.2f} × the main lab{taken / floor:6.2f} × the empty trip"
        print(f"{name:<20}{taken:5.0f} ms{ratios}")
    for name in ("sgd_lab", "image_lab"):
        outputs[name].evaluate("cell => cell.scrollIntoView({block: 'center'})")
        page.wait_for_timeout(700)
        print(f"A fast drag in {name}: {after_a_fast_drag(page, outputs[name])}")
    print(f"Play in sgd_lab: {frames_a_second(page, outputs['sgd_lab']):.0f} frames a second")


def main() -> None:
    with browser.serve() as server, browser.chromium() as chromium:
        measure(browser.new_page(chromium), server)

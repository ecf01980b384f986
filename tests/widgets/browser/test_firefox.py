"""A second browser engine: one drag and one slider."""

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from helpers import labs
from tests.support.browser import KERNEL_IS_IDLE, PATIENCE

pytestmark = pytest.mark.slow


def test_a_point_and_a_slider_follow_the_mouse(firefox, server):
    def until(script, *arguments):
        wait = WebDriverWait(firefox, PATIENCE, poll_frequency=0.1)
        return wait.until(lambda _: firefox.execute_script(f"return {script}", *arguments), script)

    def find_lab(index):
        lab = until(f"document.querySelectorAll('.margins-lab')[{index}]")
        until("arguments[0].querySelector('.margins-picture svg')", lab)
        firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", lab)
        return lab

    street = "from helpers.labs import *\nstreet_lab(points=[(0, -1, 0), (0, 1, 1)])"
    firefox.get(server.address(server.write(street, "sgd_lab()")))
    until(KERNEL_IS_IDLE)
    firefox.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")

    lab = find_lab(0)
    lower, upper = lab.find_elements(By.CSS_SELECTOR, "g > g > path[style*='fill:var(--m-class']")
    gap = round(lower.rect["y"] - upper.rect["y"])  # 2 units, so the margin will double
    ActionChains(firefox).drag_and_drop_by_offset(upper, 0, -gap).perform()
    until("Math.abs(arguments[0].querySelector('.margins-numbers b').innerText - 2) < 0.1", lab)

    lab = find_lab(1)
    slider = lab.find_element(By.CSS_SELECTOR, "[aria-label='step size']")
    ActionChains(firefox).drag_and_drop_by_offset(slider, -slider.rect["width"], 0).perform()
    loss = labs.sgd_lab(step_size=1e-4).readout.numbers["loss"]
    until("arguments[0].textContent.includes(arguments[1])", lab, f"loss {loss}")
    firefox.execute_script("return jupyterapp.commands.execute('notebook:shutdown-kernel')")

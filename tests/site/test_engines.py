"""A lab and an exercise in Firefox, and in WebKit, which stands in for an iPad."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from helpers import labs
from tests.support import browser


@contextmanager
def webkit():
    """Debian's WebKit has no headless mode, so it gets a screen that nobody sees."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = Service(shutil.which("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.mark.parametrize(
    ("engine", "programs"),
    [(browser.firefox, ["geckodriver"]), (webkit, ["WebKitWebDriver", "Xvfb"])],
    ids=["firefox", "webkit"],
)
def test_a_lab_and_an_exercise(engine, programs, need, url):
    need(*programs)
    with engine() as driver:

        def find(selector, words=""):
            def found(_):
                elements = driver.find_elements(By.CSS_SELECTOR, selector)
                return next((e for e in elements if words in e.get_property("textContent")), None)

            element = WebDriverWait(driver, browser.PATIENCE).until(found, f"{selector} {words}")
            centre = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"
            driver.execute_script(centre, element)
            return element

        driver.get(f"{url}05_sgd.html")
        find('#sgd_lab[data-live="true"] .margins-reveal').click()
        find('#sgd_lab [data-veiled="false"] button', "Crawl").click()
        find("#sgd_lab .margins-sentence", labs.sgd_lab(step_size=0.003).readout.sentence)
        assert find("#sgd_lab .margins-picture").get_property("clientHeight") > 200

        find("#sgd_step .cm-line", "...").click()
        line = "return W - step_size * objective(W, X, y, lam)[1]"
        ActionChains(driver).send_keys(Keys.END, 3 * Keys.BACKSPACE, line).perform()
        find("#sgd_step .primary").click()
        assert find("#sgd_step .outputs > *").text.startswith("✓ sgd_step: correct.")

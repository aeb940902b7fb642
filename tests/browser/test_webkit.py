"""Many guests have iPhones, whose browsers are all WebKit."""

import contextlib
import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.options import Options
from selenium.webdriver.webkitgtk.service import Service

pytestmark = [
    pytest.mark.webkit,
    # Selenium's own WebKitGTK class passes the argument that it warns of.
    pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning"),
]


@contextlib.contextmanager
def display():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "900x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@pytest.fixture
def webkit():
    program = shutil.which("WebKitWebDriver")
    assert program, "WebKitWebDriver is not installed: run `make test-webkit`"
    with display() as number:
        service = Service(program, env=os.environ | {"DISPLAY": number})
        with webdriver.WebKitGTK(options=Options(), service=service) as driver:
            driver.set_window_size(430, 900)
            yield driver


def test_a_guest_plays_a_match_in_webkit(webkit, server, challenge):
    def find(path):
        return WebDriverWait(webkit, 30).until(lambda _: webkit.find_element(By.XPATH, path))

    def tap(name):
        is_named = f"normalize-space()='{name}' or @aria-label='{name}'"
        find(f"//button[{is_named}][not(@aria-disabled)]").click()

    def sees(words):
        find(f"//p[contains(., '{words}')]")

    code, ana = challenge()
    webkit.get(f"{server.url}/r/{code}")
    sees("Ana has picked")
    tap("Paper")
    sees("Paper covers rock")
    tap("Rock")
    sees("Your pick is sealed")
    webkit.refresh()
    sees("Your pick is sealed")
    ana.pick("scissors", round=2)
    sees("You win!")
    drawn = "return [...document.querySelectorAll('.duel .limb use')].map((n) => n.getBBox().width)"
    assert [width > 100 for width in webkit.execute_script(drawn)] == [True, True]
    tap("Details")
    tap("Seals match")
    sees("Matches the seal")

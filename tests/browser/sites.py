"""A server whose pages a test can change or build, and the wait for a device to keep them."""

import re
import shutil
import sys
from importlib.resources import files

from tests.support.processes import Server, wait_until

IS_KEPT = """async ([site, folder]) => {
  const names = await caches.keys();
  const isServed = navigator.serviceWorker.controller && (await caches.match(site));
  return !!isServed && names.length === 1 && names[0].endsWith(folder);
}"""


class Site(Server):
    """It serves a copy of web/, which a test may change."""

    def __init__(self, folder, prepare=None):
        super().__init__(folder)
        self.web = shutil.copytree(files("roshambo.web"), self.folder / "web")
        if prepare:
            prepare(self.web)
        lines = (
            "import pathlib; from roshambo.server import cli; from roshambo.server.routes import "
            f"assets; assets.files = lambda _: pathlib.Path({str(self.web)!r}); cli.main()"
        )
        self.command[:1] = sys.executable, "-c", lines


def folder_of(html):
    return re.search(r"static/\w+/[\w-]+/(?=art/icon)", html)[0]


def wait_until_kept(phone, url):
    wanted = [f"{url}/", folder_of(phone.page.content())]
    wait_until(lambda: phone.page.evaluate(IS_KEPT, wanted), "the app to be kept")

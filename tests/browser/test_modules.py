import re
import shutil
import subprocess
from pathlib import Path

import pytest

UNITS = Path(__file__).with_name("units")
SCRIPTS = Path(__file__).parents[2] / "web/js"


@pytest.mark.parametrize("suite", sorted(path.name for path in UNITS.glob("*.test.js")))
def test_the_modules_that_need_no_page_pass_their_suite_in_node(suite):
    node = shutil.which("node")
    assert node, "node is not installed: run `make test`"
    run = subprocess.run([node, "--test", UNITS / suite], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


def test_no_module_holds_words_for_people():
    comments = re.compile(r"/\*.*?\*/|//[^\n]*|new Error\(.*?\)", re.DOTALL)
    words = re.compile(r"""["`]([A-Z][a-z]+\b[^"`]*)""")
    found = {
        path.name: phrases
        for path in SCRIPTS.rglob("*.js")
        if (phrases := words.findall(comments.sub("", path.read_text())))
    }
    assert found == {"row.js": ["Process"], "sheet.js": ["Enter"]}, "only the names of keys"

"""Installed outside the checkout, the package is whole."""

import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.support.players import throw
from tests.support.processes import Server

ROOT = Path(__file__).parents[2]
UV = Path(sys.executable).with_name("uv")


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository with the working tree's files, so that what is tested need not be committed."""
    copy = tmp_path_factory.mktemp("source")
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    run("git", "init", "-q", cwd=copy)
    run("git", "add", "-A", cwd=copy)
    run("git", "-c", "user.name=test", "-c", "user.email=test", "commit", "-qm", "All", cwd=copy)
    return copy


@pytest.mark.parametrize("way", ["wheel", "git"])
@pytest.mark.sweep
def test_an_installed_server_serves_a_match_with_its_pages(
    way, source, tmp_path, start, redis, connect
):
    package = f"git+{source.as_uri()}"
    if way == "wheel":
        run(UV, "build", "-q", "--wheel", "--out-dir", tmp_path, cwd=source)
        [package] = tmp_path.glob("*.whl")
    venv = tmp_path / "venv"
    run(UV, "venv", "-q", "--python", sys.executable, venv, cwd=tmp_path)
    run(
        UV,
        "pip",
        "install",
        "-q",
        "-p",
        venv,
        "-c",
        ROOT / "constraints.txt",
        package,
        cwd=tmp_path,
    )

    [installed] = venv.glob("lib/*/site-packages/roshambo")
    for name in run("git", "ls-files", "core", "server", "client", "web", cwd=source).splitlines():
        assert (installed / name).is_file(), f"{name} is missing from the package"

    server = start(Server, program=venv / "bin/roshambo", redis=redis.url if way == "git" else None)
    code = server.new_room(best_of=1)
    assert throw((connect(server, code), "rock"), (connect(server, code), "paper"))["winner"] == 1
    assert connect(server, server.new_room(mode="computer", level="expert")).pick("rock")["last"]
    assets = re.findall(r'"\.\.(/static/[^"#]+\.\w+)', server.get(f"/r/{code}").text)
    assert {server.get(asset).status_code for asset in assets} == {200}


def test_the_changelog_begins_with_this_release():
    """pip upgrades only to a new version, so each release needs one."""
    releases = re.findall(r"^## (.+)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)
    assert releases[0] == version("roshambo")
    assert len(set(releases)) == len(releases)

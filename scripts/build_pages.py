"""`make pages`: bundle each page into web/built/. With --check, fail if that would change it."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from roshambo.server.routes.assets import BUILT, STAMP, digest_of_sources, read_folder

ROOT = Path(__file__).resolve().parents[1]
WEB = ROOT / "web"

_STYLE = re.compile(r'<link rel="stylesheet" href="\$\{assets\}/([^"]+)">')
_SCRIPT = re.compile(r'<script type="module" src="\$\{scripts\}/([^"]+)"></script>')
_OPTIONS = (
    *("--bundle", "--minify", "--charset=utf8", "--log-level=warning", "--entry-names=page"),
    "--target=chrome87,safari15",
    # The server makes these, in each language.
    "--external:./words/*",
)


def esbuild(web: Path, source: str, *options: str) -> None:
    command = str(ROOT / "node_modules/.bin/esbuild"), *_OPTIONS, *options
    subprocess.run(command, input=source.encode(), cwd=web, check=True)


def build_page(web: Path, name: str) -> None:
    """Pages share no chunks: split among them all, a first load would take twice the requests."""
    html = (web / f"{name}.html").read_text().replace("${head}", (web / "head.html").read_text())
    # This is as deep as js/ui/, so addresses relative to a module stay right.
    folder, report = f"{BUILT}{name}", web / "report.json"
    styles = "".join(f'@import "./{path}";' for path in _STYLE.findall(html))
    esbuild(web, styles, f"--outdir={folder}", "--loader=css")
    scripts = "".join(f'import "./{path}";' for path in _SCRIPT.findall(html))
    splitting = "--format=esm", "--splitting", f"--metafile={report}"
    esbuild(web, scripts, f"--outdir={folder}", *splitting)

    outputs, modules = json.loads(report.read_text())["outputs"], [f"{folder}/page.js"]
    for module in modules:
        for each in outputs.get(module, {}).get("imports", ()):
            path = each["path"].removeprefix("../../")
            if each["kind"] == "import-statement" and path not in modules:
                modules.append(path)
    tags = (
        f'<link rel="stylesheet" href="${{assets}}/{folder}/page.css">',
        f'<script type="module" src="${{scripts}}/{modules[0]}"></script>',
        *(f'<link rel="modulepreload" href="${{scripts}}/{path}">' for path in modules[1:]),
    )
    html = _SCRIPT.sub("", _STYLE.sub("", html)).replace("${preloads}", "\n".join(tags))
    (web / f"{folder}.html").write_text(re.sub(r"\n\s+", "\n", html))


def build(web: Path) -> None:
    shutil.rmtree(web / BUILT, ignore_errors=True)
    for page in web.glob("*.html"):
        if page.stem != "head":
            build_page(web, page.stem)
    (web / "report.json").unlink()
    (web / STAMP).write_bytes(digest_of_sources(read_folder(web)))


def main() -> None:
    if "--check" not in sys.argv:
        build(WEB)
        return
    with tempfile.TemporaryDirectory() as folder:
        build(copy := shutil.copytree(WEB, Path(folder) / "web"))
        if read_folder(copy) != read_folder(WEB):
            sys.exit("web/built/ is out of date: run `make pages`, and commit it.")


if __name__ == "__main__":
    main()

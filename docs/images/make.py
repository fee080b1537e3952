"""Make the pictures of this folder from real runs on examples/articles. It needs Chromium on PATH.

PYTHONPATH=tests python docs/images/make.py
"""

import io
import os
import subprocess
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser
from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.text import Text

from reports.browsing import chromium

HERE = Path(__file__).parent
SUMMARIZE = "masc-dsl summarize examples/articles --words 100"
COLUMNS = 96
ZOOM = 1.5
# Black, red, green, yellow, blue, magenta, cyan and white.
COLOURS = ["14171b", "f08a76", "7fcf9a", "e5c07b", "7cb3ee", "d19ae0", "62c0d0", "e4e6e8"]
TERMINAL = """<body style="margin: 0; background: {background}; color: {foreground}">
<pre style="display: inline-block; margin: 0; padding: 18px 22px; font: 13px/1.45 'DejaVu Sans Mono', monospace"
>{code}</pre>"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        report = Path(folder) / "report.html"
        traced = subprocess.run(
            [*SUMMARIZE.split(), "--trace", "--report", report],
            cwd=HERE.parents[1],
            env=os.environ | {"FORCE_COLOR": "1", "TERM": "xterm-256color", "COLUMNS": str(COLUMNS)},
            capture_output=True,
            encoding="utf-8",
            check=True,
        )
        save(trace_picture(browser, traced.stderr), "trace.png")
        save(report_picture(browser, report), "report.png")


def trace_picture(browser: Browser, trace: str) -> bytes:
    """The heading, and the first two sentences, without what was left out of the documents."""
    console = Console(record=True, file=io.StringIO(), width=COLUMNS)
    console.print(Text.assemble(("$ ", "cyan"), f"{SUMMARIZE} --trace"))
    blocks = [block for block in trace.split("\n\n") if "Left out of" not in block]
    console.print(Text.from_ansi("\n\n".join(blocks[:3])))
    palette = [tuple(bytes.fromhex(colour)) for colour in COLOURS]
    theme = TerminalTheme(palette[0], palette[-1], palette)
    page = browser.new_page(device_scale_factor=ZOOM)
    page.set_content(console.export_html(theme=theme, code_format=TERMINAL, inline_styles=True))
    return page.locator("pre").screenshot()


def report_picture(browser: Browser, report: Path) -> bytes:
    """Opened at the sentence that most rules changed."""
    page = browser.new_page(viewport={"width": 1240, "height": 1800}, device_scale_factor=ZOOM)
    page.goto(report.as_uri())
    max(page.locator(".entry").all(), key=lambda entry: entry.locator(".tag").count()).click()
    bottom = page.locator(".browser").evaluate("list => list.getBoundingClientRect().bottom")
    return page.screenshot(clip={"x": 0, "y": 0, "width": 1240, "height": bottom + 18})


def save(picture: bytes, name: str) -> None:
    Image.open(io.BytesIO(picture)).convert("RGB").quantize(
        128, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE
    ).save(HERE / name, optimize=True)


if __name__ == "__main__":
    main()

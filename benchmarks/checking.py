"""Time `check --static` beside `import spacy`, a save beside a cold `check`, and `rewrite`.

python benchmarks/checking.py [TREEBANK]
"""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from masc_dsl.rules.shipped import SHIPPED

MASC = str(Path(sys.executable).with_name("masc-dsl"))
TIDY = """\
rewrite traces
  match -NONE-=trace
  prune trace
rewrite function-tags
  match /^[A-Z]+[-=]/=phrase < __
  relabel phrase /[-=].*$//
"""


def seconds(*command):
    start = time.perf_counter()
    subprocess.run(command, capture_output=True)
    return time.perf_counter() - start


def edits(text):
    """A comment that moves every line, a changed pattern, and a test whose sentence is new."""
    for number in range(1, 4):
        yield "# moved\n" * number + text
        yield text.replace("  deps ", "  deps " + " " * number, 1)
        yield f'{text}\ntrim new\n  match PRN=x\n  delete x\n  test "It rained for {number + 1} days." -> unchanged\n'


def saves_in_watch(path, text):
    with subprocess.Popen([MASC, "check", "--watch", path], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as watch:
        rounds = (line for line in watch.stderr if line.startswith(b"Watching"))
        next(rounds)
        for edited in edits(text):
            time.sleep(0.3)
            (draft := path.with_suffix(".draft")).write_text(edited, "utf-8")  # so that a save is one event
            start = time.perf_counter()
            draft.replace(path)
            next(rounds)
            yield time.perf_counter() - start
        watch.terminate()


async def saves_in_editor(path, text):
    client, published, times, uri = LanguageClient("benchmark", "1"), asyncio.Queue(), [], path.as_uri()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: published.put_nowait(params))
    await client.start_io(MASC, "lsp")
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    client.initialized(types.InitializedParams())
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "trim", 0, text)))
    for _ in "static", "tests":
        await published.get()
    for version, edited in enumerate(edits(text), 1):
        start, document = time.perf_counter(), types.VersionedTextDocumentIdentifier(version, uri)
        change = types.TextDocumentContentChangeWholeDocument(edited)
        client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        client.text_document_did_save(types.DidSaveTextDocumentParams(types.TextDocumentIdentifier(uri)))
        for _ in "change", "save", "tests":
            await published.get()
        times.append(time.perf_counter() - start)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return times


def main(folder):
    os.environ["MASC_CACHE"] = str(folder / "cache")
    pairs = [(seconds(MASC, "check", "--static"), seconds(sys.executable, "-c", "import spacy")) for _ in range(5)]
    static, spacy = map(median, zip(*pairs, strict=True))
    print(f"check --static {static:.2f} s, import spacy {spacy:.2f} s: {static / spacy:.2f}")

    path = Path(shutil.copy(SHIPPED / "prose.trim", folder))
    text, cold = path.read_text("utf-8"), seconds(MASC, "check", "--no-cache", path)
    print(f"cold check of prose.trim {cold:.2f} s")
    for name, times in ("--watch", list(saves_in_watch(path, text))), ("lsp", asyncio.run(saves_in_editor(path, text))):
        print(f"a save in {name}: median {median(times):.3f} s ({median(times) / cold:.3f}), worst {max(times):.3f} s")

    (rules := folder / "tidy.trim").write_text(TIDY)
    for treebank in sys.argv[1:]:
        print(f"rewrite of {Path(treebank).name}: {seconds(MASC, 'rewrite', rules, treebank):.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))

"""One session of a real client with the real server, over standard input and output."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient

RULES = """\
use "lists.trim"

trim adverb
  deps   {} >advmod {lemma:%manner}=adverb
  delete adverb
  test   "😀 It sank quickly." -> "😀 It sank."
"""


class Editor:
    def __init__(self, folder):
        self.client, self.folder, self.version = LanguageClient("test", "1"), folder, 0
        self.document = types.TextDocumentIdentifier((folder / "mine.trim").as_uri())
        self.published = published = asyncio.Queue()
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: published.put_nowait(params))

    async def faults(self):
        return list((await self.published.get()).diagnostics)

    async def type(self, text):
        self.version += 1
        document = types.VersionedTextDocumentIdentifier(self.version, self.document.uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        return await self.faults()

    async def save(self):
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(self.document))
        await self.faults()
        return await self.faults()

    async def offers(self, text):
        await self.type(text)
        lines = text.split("\n")
        at = types.CompletionParams(self.document, types.Position(len(lines) - 1, len(lines[-1])))
        return {item.label for item in await self.client.text_document_completion_async(at)}

    async def hover(self, line, column):
        at = types.HoverParams(self.document, types.Position(line, column))
        return (await self.client.text_document_hover_async(at)).contents.value

    async def definition(self, line, column):
        at = types.DefinitionParams(self.document, types.Position(line, column))
        found = await self.client.text_document_definition_async(at)
        return found.uri.rpartition("/")[2], found.range.start.line, found.range.start.character


async def session(editor):
    client = editor.client
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    client.initialized(types.InitializedParams())
    opened = types.TextDocumentItem(editor.document.uri, "trim", 0, RULES)
    client.text_document_did_open(types.DidOpenTextDocumentParams(opened))
    assert await editor.faults() == await editor.faults() == []

    assert "governor" in await editor.hover(3, 12)
    assert "dictionary form" in await editor.hover(3, 23)
    assert "quickly slowly" in await editor.hover(3, 29)
    assert "Remove the phrases" in await editor.hover(4, 3)
    assert await editor.definition(3, 29) == ("lists.trim", 1, 6)
    assert await editor.definition(4, 10) == ("mine.trim", 3, 36)
    assert await editor.definition(0, 7) == ("lists.trim", 0, 0)

    (fault,) = await editor.type(RULES.replace("->", "=>"))
    assert (fault.code, fault.range.start) == ("syntax", types.Position(5, 31))  # the emoji counts twice
    assert await editor.type(RULES.replace("It sank.", "It.")) == []
    (fault,) = await editor.save()
    assert fault.code == "test-output" and "It sank." in fault.message
    for typed in range(0, len(RULES), 7):
        await editor.type(RULES[:typed])

    await editor.type(RULES.replace("deps   ", "deps "))
    options = types.FormattingOptions(2, True)
    (edit,) = await client.text_document_formatting_async(types.DocumentFormattingParams(editor.document, options))
    assert edit.new_text == RULES

    head = RULES.partition("  deps")[0]
    assert {"trim", "guard"} <= await editor.offers("tr")
    assert {"match", "delete"} <= await editor.offers(head + "  ")
    assert {"SBAR", "NN"} <= await editor.offers(head + "  match @NP < @")
    assert "advmod" in await editor.offers(head + "  deps {} >ad")
    assert "lemma" in await editor.offers(head + "  deps {le")
    assert "DATE" in await editor.offers(head + "  deps {ent:")
    assert await editor.offers(head + "  deps {lemma:%") == {"manner"}
    assert await editor.offers(head + "  match NP=whole < PP=part\n  delete ") == {"whole", "part"}
    assert await editor.offers(RULES + "strategy s = ") == {"adverb"}

    (editor.folder / "lists.trim").write_text("words manner\n")
    (fault,) = await editor.type(RULES)
    assert fault.range.start.line == 0 and "lists.trim:1" in fault.message
    await client.shutdown_async(None)


def test_an_editing_session(tmp_path):
    (tmp_path / "lists.trim").write_text("# Lists\nwords manner = quickly slowly\n")

    async def run():
        editor = Editor(tmp_path)
        await editor.client.start_io(str(Path(sys.executable).with_name("masc-dsl")), "lsp")
        try:
            await asyncio.wait_for(session(editor), 120)
        finally:
            editor.client.exit(None)
            await editor.client.stop()

    asyncio.run(run())


@pytest.mark.parametrize(("requests", "status"), [(["initialize", "shutdown"], 0), (["initialize"], 1)])
def test_the_exit_status_is_the_protocols(requests, status):
    parameters = {"initialize": {"params": {"capabilities": {}}}, "shutdown": {}}
    messages = [{"id": name, "method": name} | parameters[name] for name in requests] + [{"method": "exit"}]
    bodies = [json.dumps({"jsonrpc": "2.0"} | message) for message in messages]
    session = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies).encode()
    command = [Path(sys.executable).with_name("masc-dsl"), "lsp"]
    done = subprocess.run(command, input=session, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (status, b"")

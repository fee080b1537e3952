"""The language server: static diagnostics as the author types, and the tests on each save."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from masc_dsl.errors import Diagnostic, MascError, Place, RuleError
from masc_dsl.rules.loading import Reading
from masc_dsl.rules.syntax.formatting import formatted
from masc_engine.authoring.assistance import Cursor
from masc_engine.authoring.checking import Checker, check_statically

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}


class RuleServer(LanguageServer):
    def __init__(self, checker: Checker) -> None:
        super().__init__("masc-dsl", version("masc-dsl"), types.TextDocumentSyncKind.Full)
        self.checker = checker
        self.readings: dict[str, Reading] = {}
        self.tester = ThreadPoolExecutor(max_workers=1)  # typing goes on while tests run, one batch at a time
        self.was_shut_down = False

    def serve(self) -> int:
        """Until the editor leaves. The protocol wants the exit status to be 0 after `shutdown`, and otherwise 1."""
        # pygls closes its output on `exit`, and the process still needs its own.
        with open(sys.stdout.fileno(), "wb", closefd=False) as output:
            self.start_io(stdout=output)
        self.tester.shutdown(cancel_futures=True)
        return 0 if self.was_shut_down else 1

    def refresh(self, uri: str) -> list[str]:
        """Read a document again, and the open documents that use it. Gives their URIs."""
        documents = self.workspace.text_documents
        unsaved = {Path(document.path).resolve(): document.source for document in documents.values()}
        changed = Path(self.workspace.get_text_document(uri).path).resolve()
        users = [
            other
            for other, reading in self.readings.items()
            if other != uri and any(Path(file.name).resolve() == changed for file in reading.files)
        ]
        for each in uri, *users:
            document = self.workspace.get_text_document(each)
            self.readings[each] = check_statically(document.source, Path(document.path), unsaved)
            self.publish(each, self.readings[each])
        return [uri, *users]

    async def test(self, uri: str) -> None:
        if not (reading := self.readings.get(uri)):
            return
        try:
            verdict = await asyncio.wrap_future(self.tester.submit(self.checker.test, reading))
        except MascError as error:
            self.window_show_message(types.ShowMessageParams(types.MessageType.Error, f"Tests cannot run: {error}"))
            return
        if self.readings.get(uri) is reading:
            self.publish(uri, verdict.reading)

    def publish(self, uri: str, reading: Reading) -> None:
        document = self.workspace.get_text_document(uri)
        diagnostics = [
            types.Diagnostic(
                self.range_of(fault.place, reading),
                fault.message,
                _SEVERITIES[fault.severity],
                fault.code,
                source="masc-dsl",
            )
            for fault in (_in_own_file(diagnostic, reading) for diagnostic in reading.diagnostics)
        ]
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, document.version))

    def range_of(self, place: Place, reading: Reading) -> types.Range:
        line, units = reading.line_at(place) if place.length else "", self.workspace.position_codec.client_num_units
        start, end = units(line[: place.column - 1]), units(line[: place.column - 1 + place.length])
        return types.Range(types.Position(place.line - 1, start), types.Position(place.line - 1, end))

    def cursor(self, uri: str, position: types.Position) -> Cursor:
        if uri not in self.readings:
            self.refresh(uri)
        reading = self.readings[uri]
        lines = [f"{line}\n" for line in reading.files[-1].lines]
        at = self.workspace.position_codec.position_from_client_units(lines, position)
        return Cursor(reading, at.line + 1, at.character + 1)


def _in_own_file(fault: Diagnostic, reading: Reading) -> Diagnostic:
    """A fault in a file that this one uses is shown on a `use` line."""
    file = reading.files[-1]
    if fault.place.file == file.name:
        return fault
    named = [use for use in file.uses if Path(use.target.text).stem == Path(fault.place.file).stem]
    return replace(fault, place=(named or file.uses)[0].target.place, message=str(fault))


def build_server(checker: Checker) -> RuleServer:
    server = RuleServer(checker)

    @server.feature(types.INITIALIZED)
    def started(_: types.InitializedParams) -> None:
        server.tester.submit(checker.warm_up)

    @server.feature(types.SHUTDOWN)
    def shut_down(_: None) -> None:
        server.was_shut_down = True

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    async def opened(params: types.DidOpenTextDocumentParams) -> None:
        server.refresh(params.text_document.uri)
        await server.test(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        server.refresh(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    async def saved(params: types.DidSaveTextDocumentParams) -> None:
        for uri in server.refresh(params.text_document.uri):
            await server.test(uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        server.readings.pop(params.text_document.uri, None)
        server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(params.text_document.uri, []))

    @server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=list("%@<>{:=")))
    def complete(params: types.CompletionParams) -> list[types.CompletionItem]:
        completions = server.cursor(params.text_document.uri, params.position).completions()
        return [types.CompletionItem(word, detail=detail) for word, detail in sorted(completions.items())]

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        text = server.cursor(params.text_document.uri, params.position).help()
        return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text)) if text else None

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def definition(params: types.DefinitionParams) -> types.Location | None:
        cursor = server.cursor(params.text_document.uri, params.position)
        place = cursor.definition()
        if place is None:
            return None
        return types.Location(Path(place.file).absolute().as_uri(), server.range_of(place, cursor.reading))

    @server.feature(types.TEXT_DOCUMENT_FORMATTING)
    def reformat(params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
        document = server.workspace.get_text_document(params.text_document.uri)
        try:
            text = formatted(document.source)
        except RuleError:  # its faults are on the screen already
            return None
        return [types.TextEdit(types.Range(types.Position(0, 0), types.Position(len(document.lines), 0)), text)]

    return server

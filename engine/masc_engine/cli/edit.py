"""`masc-dsl edit`."""

from dataclasses import asdict

from masc_dsl.errors import MascError
from masc_engine.cli.options import Column, Input, Output, Parsing, Running
from masc_engine.cli.output import Row, run
from masc_engine.copyediting.differences import diff_lines
from masc_engine.copyediting.editing import EditedDocument, Editing
from masc_engine.corpus.formats.verbatim import Encoding
from masc_engine.corpus.originals import Original, read_originals


def edit(
    rules: str,
    /,
    *inputs: Input,
    diff: bool = False,
    column: Column = None,
    parsing: Parsing = Parsing(),
    running: Running = Running(),
    output: Output = Output(),
) -> int:
    """Make every trim that the guards allow, and give the document back with all else as it was.

    Example:

        masc-dsl edit plain notice.md --diff

    Parameters
    ----------
    rules
        A .trim file, or a shipped rule set such as `plain` or `science`.
    diff
        Show the changes, as a unified diff, in place of the document.
    """
    if diff and output.format == "jsonl":
        raise MascError("give --diff or --format jsonl, not both; JSON Lines lists the edits already")
    job = Editing.load(rules, parsing.chosen())
    is_line_open = False  # the last document had no line end, which the next must not run on from

    def render(original: Original, edited: EditedDocument) -> list[Row]:
        nonlocal is_line_open
        if output.format == "jsonl":
            return [Row({"id": original.id, "text": edited.text, "edits": list(map(asdict, edited.edits))}, "")]
        if diff:
            changes = "".join(diff_lines(original.path or original.id, original.text, edited))
            in_bytes = original.encoding and not original.encoding.mark  # `patch` needs the file's own
            return [_row(original.id, changes, original.encoding if in_bytes else None)] if changes else []
        rows = [Row({}, "", b"\n")] if is_line_open else []
        is_line_open = original.encoding is not None and not edited.text.endswith(("\n", "\r"))
        return [*rows, _row(original.id, edited.text, original.encoding)]

    return run(job, read_originals(inputs, column), render, output, running, batch=8 if (running.jobs or 1) > 1 else 64)


def _row(name: str, text: str, encoding: Encoding | None) -> Row:
    try:
        return Row({}, text.removesuffix("\n"), encoding.encode(text) if encoding else None)
    except UnicodeEncodeError as error:
        written = error.object[error.start]
        raise MascError(f"{name}: its encoding has no {written!r}, which a rule writes; save it as UTF-8") from None

"""The `masc-dsl` command. A sub-command's module is imported only when it runs."""

import atexit
import gc
import io
import logging
import os
import sys
from dataclasses import replace
from inspect import BoundArguments
from pathlib import Path

from cyclopts import App, CycloptsError, Parameter

from masc_dsl.errors import MascError
from masc_engine.cli.invocation import Invocation, with_wildcards_expanded
from masc_engine.cli.options import Destination, Running
from masc_engine.cli.terminal import NoticeHandler
from masc_engine.parsing.startup import own_process

COMMANDS: dict[str, tuple[str, str]] = {
    # name: (module and function in masc_engine.cli, help)
    "summarize": ("summarize:summarize", "Summarize documents."),
    "compress": ("compress:compress", "Shorten sentences."),
    "edit": ("edit:edit", "Apply rules to a document, and give it back."),
    "headline": ("headline:headline", "Write a headline for each document."),
    "themes": ("themes:themes", "Group the passages in which documents say the same."),
    "fuse": ("fuse:fuse", "Write one sentence for what several share."),
    "check": ("check:check", "Find faults in rule files, and run their tests."),
    "fmt": ("fmt:fmt", "Give rule files one layout."),
    "stats": ("stats:stats", "Show what each rule does to a corpus."),
    "diff": ("diff:diff", "Show what an edit of the rules changed."),
    "suggest": ("suggest:suggest", "Write rules from sentences and their compressions."),
    "rewrite": ("rewrite:rewrite", "Change trees with `rewrite` rules."),
    "lsp": ("lsp:lsp", "Serve an editor, by the Language Server Protocol."),
    "explain": ("explain:explain", "Show why a rule matched a sentence, or why not."),
    "grep": ("grep:grep", "Search treebanks or text with a pattern."),
    "parse": ("parse:parse", "Show the trees of sentences."),
    "cache": ("cache:cache", "Show or clear the parse cache."),
    "train": ("train:train", "Refit a learned part."),
    "evaluate": ("evaluate:evaluate", "Score summaries with ROUGE."),
    "tune": ("tune:tune", "Fit the weights of the MASC method."),
}

log = logging.getLogger("masc")


def build_app() -> App:
    app = App(
        name="masc-dsl",
        help="Write rules that trim sentences, and summarize documents with them.",
        version=_version,
        default_parameter=Parameter(negative=()),
        print_error=False,
        exit_on_error=False,
    )
    add_commands(app, COMMANDS)
    app.register_install_completion_command(help="Install completion for your shell.")
    return app


def add_commands(app: App, table: dict[str, tuple[str, str]]) -> None:
    for position, (name, (function, summary)) in enumerate(table.items()):
        # The summary lists a command without importing it, but would hide the docstring of the one that is named.
        listing = None if name in sys.argv else summary
        app.command(f"masc_engine.cli.{function}", name=name, help=listing, sort_key=position)


def _version() -> str:
    from importlib.metadata import version

    return f"masc-dsl {version('masc-dsl')}"


def main() -> int:
    # The matrices are small, so threads cost more than they save; --jobs is the way to use more cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Start-up makes many objects and little garbage, and at exit there is no point in collecting any.
    gc.set_threshold(100_000)
    atexit.register(_skip_last_collection)
    own_process()
    log.addHandler(NoticeHandler())
    log.propagate = False
    sys.stdin = sys.stdin or Path(os.devnull).open()  # noqa: SIM115  # a daemon may have closed it
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = _run_command()
        sys.stdout.flush()
    except CycloptsError as error:
        log.error("%s See --help.", " ".join(str(error).split()))
        return 2
    except MascError as error:
        log.error("%s", error)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        if isinstance(error, BrokenPipeError):
            return 141
        log.error("%s: %s", error.filename or "output", error.strerror or error)
        return 2
    return status


def _skip_last_collection() -> None:
    if "torch" not in sys.modules:  # whose extensions would report their objects as leaked
        gc.freeze()


def _run_command() -> int:
    command, bound, _ = build_app().parse_args()
    bound.arguments.update({name: with_wildcards_expanded(name, value) for name, value in bound.arguments.items()})
    invocation = Invocation.of(command.__name__, bound.arguments)
    if invocation.outputs():
        from masc_engine.cli.overwriting import refuse_to_overwrite  # which brings the readers, and so NumPy

        refuse_to_overwrite(invocation, sys.argv[1:])
    for name, value in bound.arguments.items():
        if isinstance(value, Destination):
            bound.arguments[name] = replace(value, invocation=invocation)
    if not (bound.arguments.get("inputs") and invocation.reads_only_files()):
        _default_to_one_job(bound)
    return int(command(*bound.args, **bound.kwargs) or 0)


def _default_to_one_job(bound: BoundArguments) -> None:
    """Workers read ahead, which would hold back a result that the other end of a pipe may be waiting for."""
    bound.apply_defaults()
    for name, value in bound.arguments.items():
        if isinstance(value, Running):
            bound.arguments[name] = replace(value, jobs=value.jobs or 1)
        elif name == "jobs":
            bound.arguments[name] = value or 1

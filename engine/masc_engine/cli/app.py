"""The `masc-dsl` command. A sub-command's module is imported only when it runs."""

import logging
import sys
from importlib.metadata import version

from cyclopts import App, CycloptsError, Parameter

from masc_dsl.errors import MascError

COMMANDS: dict[str, tuple[str, str]] = {
    # name: (module and function in masc_engine.cli, help)
    "evaluate": ("evaluate:evaluate", "Score summaries with ROUGE."),
}

log = logging.getLogger("masc")


def build_app() -> App:
    app = App(
        name="masc-dsl",
        help="Write rules that trim sentences, and summarize documents with them.",
        version=lambda: f"masc-dsl {version('masc-dsl')}",
        default_parameter=Parameter(negative=()),
        result_action="return_value",
        print_error=False,
        exit_on_error=False,
    )
    for position, (name, (function, summary)) in enumerate(COMMANDS.items()):
        app.command(f"masc_engine.cli.{function}", name=name, help=summary, sort_key=position)
    return app


def main() -> int:
    log.addHandler(logging.StreamHandler(sys.stderr))
    log.propagate = False
    try:
        return build_app()() or 0
    except (CycloptsError, MascError) as error:
        log.error("%s", error)
        return 2

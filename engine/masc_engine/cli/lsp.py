"""`masc-dsl lsp`."""

from masc_engine.authoring.checking import Checker
from masc_engine.authoring.server import build_server
from masc_engine.cli.options import Parsing


def lsp(*, parsing: Parsing = Parsing()) -> int:
    """Serve an editor over standard input and output, by the Language Server Protocol.

    For example:

        masc-dsl lsp
    """
    return build_server(Checker(parsing.chosen(notices=False))).serve()

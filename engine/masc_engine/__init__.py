"""A multi-document summarizer that runs on .trim rules.

The public names are listed in `__init__.pyi`. Each is imported when it is first used.
"""

import lazy_loader

from masc_engine.display import Displayable

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _notebook_html(result: object) -> str:
    from masc_engine.reports.pages import notebook_html  # Jinja is slow to import

    return notebook_html(result)


Displayable.render_html = _notebook_html

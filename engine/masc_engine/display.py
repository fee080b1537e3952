"""How a result shows itself in a notebook without importing the views.

Results are plain data, and `reports` lies above them. The package's `__init__`, which lies above both, joins the two.
"""

from collections.abc import Callable
from typing import ClassVar


class Displayable:
    __slots__ = ()
    render_html: ClassVar[Callable[[object], str]]

    def _repr_html_(self) -> str:
        return Displayable.render_html(self)

"""Fill the templates. Each kind of result has one, named after its class, which serves reports and notebooks alike."""

import re
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from masc_dsl.phrasing import counted
from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.spelling import printable
from masc_engine.reports import documents, figures, legend
from masc_engine.reports.stretches import divided, origins, stretches, words_given

MAX_SENTENCES = 500  # in one report; with their trees they take about 8 MB
MAX_CHANGES = 100  # of one rule
_TEMPLATES = Path(__file__).with_name("templates")


@dataclass(slots=True)
class ReportItems:
    """The first of a run's summaries, compressions or fusions, each with its id."""

    shown: list[tuple[str, Any]] = field(default_factory=list)
    total: int = 0
    _sentences: int = 0

    def add(self, name: str, result: Any) -> None:
        self.total += 1
        if self._sentences < MAX_SENTENCES:
            self.shown.append((name, result))
            self._sentences += max(1, len(getattr(result, "sentences", ())))


def report_html(result: object, rules: Iterable[RuleSet] = ()) -> str:
    """A whole page for a summary, compression, fusion, statistics or diff. `rules` explain their cuts."""
    script = (_TEMPLATES / "page.js").read_text("utf-8")
    digest = b64encode(sha256(script.encode()).digest()).decode()
    return _render(result, "page.html", rules, script=Markup(script), digest=digest, version=version("masc-dsl"))


def notebook_html(result: object) -> str:
    """The same with no script, in the notebook's own colours."""
    return _render(result, "notebook.html", ())


def _render(result: object, layout: str, rules: Iterable[RuleSet], **more: object) -> str:
    results = result if isinstance(result, ReportItems) else ReportItems([("", result)], 1)
    _, first = results.shown[0]
    template = _environment().get_template(_template_name(first))
    explanations = {rule.name: rule.explanation for each in rules for rule in each.rules if rule.kind != "guard"}
    return template.render(layout=layout, results=results, explanations=explanations, **more)


def _template_name(result: object) -> str:
    """A `RuleDiff` is drawn by rule_diff.html."""
    return re.sub(r"\B(?=[A-Z])", "_", type(result).__name__).lower() + ".html"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {each.__name__: each for each in (counted, divided, origins, stretches, words_given)}
    environment.globals |= {"documents": documents, "figures": figures, "legend": legend, "MAX_CHANGES": MAX_CHANGES}
    return environment

"""The rule files that come with the program."""

import os
import re
from importlib import resources
from pathlib import Path

SHIPPED = Path(str(resources.files("masc_rules")))
_FOLDER = str(SHIPPED)


def shipped_sets() -> dict[str, Path]:
    return {path.stem: path for path in sorted(SHIPPED.glob("*.trim"))}


def is_shipped(file: str) -> bool:
    return file.rpartition(os.sep)[0] == _FOLDER


def defines(text: str, name: str, keywords: str) -> bool:
    """Whether a file offers others a definition of the name, with one of these keywords, which `|` parts."""
    return bool(re.search(rf"^(?:override\s+)?(?:{keywords})\s+{re.escape(name)}(?![\w-])", text, re.MULTILINE))


def shipped_home(name: str, keywords: str) -> str | None:
    """The smallest shipped set that defines the name."""
    texts = {stem: path.read_text("utf-8") for stem, path in shipped_sets().items()}
    homes = [stem for stem, text in texts.items() if defines(text, name, keywords)]
    return min(homes, key=lambda stem: texts[stem].count("\nuse "), default=None)

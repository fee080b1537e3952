"""Where the program keeps what it can make again."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    """It may not exist yet."""
    return Path(os.environ.get("MASC_CACHE") or user_cache_path("masc-dsl"))

"""Where the program keeps what it can make again."""

import os
from pathlib import Path

from platformdirs import user_cache_path

DEFAULT_MEGABYTES = 1000


def cache_folder() -> Path:
    """It may not exist yet."""
    return Path(os.environ.get("MASC_CACHE") or user_cache_path("masc-dsl"))


def cache_limit() -> int:
    """In bytes, for parses and columns together."""
    megabytes = os.environ.get("MASC_CACHE_MB", "")
    return (int(megabytes) if megabytes.isdecimal() else DEFAULT_MEGABYTES) * 1_000_000

"""Notices that would otherwise be repeated for every batch."""

import logging
from functools import cache


@cache
def notice_once(message: str) -> None:
    logging.getLogger("masc").warning("%s", message)

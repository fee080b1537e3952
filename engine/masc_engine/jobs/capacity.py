"""How many workers this machine has room for, where the user has not said."""

import sys

_SAMPLE_SECONDS = 0.1


def free_workers() -> int:
    """One for each core that is idle now and that this process may use, as far as the free memory goes."""
    if "torch" in sys.modules:  # its parsers spread over the cores by themselves, and do not survive a fork
        return 1
    import joblib
    import psutil

    idle = sum(100 - busy for busy in psutil.cpu_percent(_SAMPLE_SECONDS, percpu=True)) / 100
    fitting = psutil.virtual_memory().available // psutil.Process().memory_info().rss
    return max(1, int(min(round(idle), joblib.cpu_count(), fitting)))

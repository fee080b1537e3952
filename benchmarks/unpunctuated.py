"""Peak memory of each command on 2 MB of text without a full stop.

Name the shapes to try, or none for all: line wrapped word paragraphs short_lines. The last two are parsed, which
takes minutes. Commands may be named too. Each run may map 4 GB, so that a fault cannot fill the machine.
"""

import os
import random
import resource
import subprocess
import sys
import tempfile
import textwrap
from itertools import islice
from pathlib import Path

from masc_engine.corpus.rows import LONGEST_WITHOUT_STOPS

SIZE = 2_000_000
ADDRESS_SPACE = 4 << 30
WORDS = ["and", "then", "the", "crew", "of", "a", "boat", "went", "out", "to", "fix", "old", "wall", "it", "was", "wet"]
COMMANDS = [
    ["summarize"],
    ["summarize", "--method", "fusion"],
    ["compress"],
    ["headline"],
    ["themes"],
    ["fuse"],
    ["grep", "NP"],
    ["parse"],
    ["stats", "prose"],
    ["diff", "prose", "brief"],
]


def line():
    return " ".join(random.Random(0).choices(WORDS, k=SIZE // 3))[:SIZE]


def wrapped():
    return textwrap.fill(line(), 72)


def word():
    return "the crew of the boat " * 50 + "a" * SIZE


def paragraphs():
    """Each is just short enough to be taken as a sentence."""
    return "\n\n".join(each.capitalize() for each in textwrap.wrap(line(), LONGEST_WITHOUT_STOPS - 10))


def short_lines():
    words = iter(line().split())
    lengths = random.Random(0).choices(range(5, 25), k=SIZE // 40)
    return "\n".join(" ".join(islice(words, length)) for length in lengths)


SHAPES = (line, wrapped, word, paragraphs, short_lines)


def limit_memory():
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))


def measure(command, file):
    arguments = [Path(sys.executable).parent / "masc-dsl", *command, file.name]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(arguments, cwd=file.parent, text=True, preexec_fn=limit_memory, **pipes) as process:
        notices = process.stderr.read().splitlines()
        _, status, usage = os.wait4(process.pid, 0)
    print(
        f"  {' '.join(command):26}{usage.ru_maxrss / 1024:5.0f} MB {usage.ru_utime + usage.ru_stime:5.1f} s of CPU,"
        f" status {os.waitstatus_to_exitcode(status)}, {len(notices)} line(s): {' | '.join(notices)[:220]}",
        flush=True,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for shape in [each for each in SHAPES if each.__name__ in sys.argv] or SHAPES:
            print(shape.__name__)
            text = Path(folder, "text.txt")
            text.write_text(shape(), encoding="utf-8")
            for command in [each for each in COMMANDS if each[0] in sys.argv] or COMMANDS:
                measure(command, text)

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_parse_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MASC_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def folder():
    """The corpus folder that an environment variable names; the test is skipped without it."""

    def find(variable):
        if variable not in os.environ:
            pytest.skip(f"{variable} does not name a folder of test data")
        return Path(os.environ[variable])

    return find


@pytest.fixture(scope="session")
def cli():
    """Run the installed command."""

    def run(*arguments, stdin=None, cwd=None, env=None):
        return subprocess.run(
            [Path(sys.executable).with_name("masc-dsl"), *map(str, arguments)],
            input=stdin or "",
            cwd=cwd,
            env=os.environ | (env or {}),
            capture_output=True,
            encoding="utf-8",
        )

    return run

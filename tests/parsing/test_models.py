import hashlib
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec

import pytest

from masc_dsl.trees.tree import Word
from masc_engine.parsing import models
from masc_engine.parsing.models import CondaPackage, ModelError
from masc_engine.parsing.parser import BACKENDS, Parser
from masc_engine.parsing.projection import projected_tree
from masc_engine.parsing.spacy_backend import SpacyBackend

MODEL = CondaPackage("en_tiny", "0", 0, "")


def stored_frame(data):
    """A Zstandard frame of one block, not compressed."""
    return b"\x28\xb5\x2f\xfd\xa0" + len(data).to_bytes(4, "little") + (len(data) << 3 | 1).to_bytes(3, "little") + data


def conda_package(files):
    packed, package = io.BytesIO(), io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    with zipfile.ZipFile(package, "w") as archive:
        archive.writestr("metadata.json", json.dumps({"conda_pkg_format_version": 2}))
        archive.writestr("pkg-tiny.tar.zst", stored_frame(packed.getvalue()))
    return package.getvalue()


PACKAGE = conda_package({f"site-packages/en_tiny/{MODEL.release}/config.cfg": b"[nlp]"})
KNOWN = replace(MODEL, size=len(PACKAGE), sha256=hashlib.sha256(PACKAGE).hexdigest())


class Channel(BaseHTTPRequestHandler):
    """The first part of the path says how the download goes."""

    def do_GET(self):
        how = self.path.split("/")[1]
        self.send_response(404 if how == "missing" else 200)
        self.send_header("Content-Length", str(len(PACKAGE)))
        self.end_headers()
        altered, half = PACKAGE.replace(b"[nlp]", b"[bad]"), PACKAGE[: len(PACKAGE) // 2]
        self.wfile.write({"altered": altered, "dropped": half, "stalled": half}.get(how, PACKAGE))
        if how == "stalled":
            self.wfile.flush()
            self.server.stalled.set()
            self.rfile.read()

    def log_message(self, *_):
        pass


@pytest.fixture
def channel(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Channel) as server:
        server.address, server.stalled = f"http://127.0.0.1:{server.server_port}", threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_a_model_is_fetched_and_unpacked(channel, tmp_path):
    models.fetch(KNOWN, f"{channel.address}/whole/", tmp_path / KNOWN.release)
    assert [path.name for path in tmp_path.rglob("*")] == [KNOWN.release, "config.cfg"]


@pytest.mark.parametrize(("how", "cause"), [("altered", "SHA-256"), ("dropped", "network"), ("missing", "404")])
def test_a_failed_download_gives_one_line_and_leaves_nothing(channel, tmp_path, how, cause):
    with pytest.raises(ModelError, match=cause) as raised:
        models.fetch(KNOWN, f"{channel.address}/{how}/", tmp_path / KNOWN.release)
    assert "\n" not in str(raised.value) and "MASC_MODELS" in str(raised.value)
    assert not list(tmp_path.iterdir())


def test_a_download_that_stalls_is_given_up(channel, tmp_path):
    script = (
        "from masc_engine.parsing import models; from masc_engine.parsing.models import *; models.PATIENCE = 0.2; "
        f"fetch({KNOWN!r}, '{channel.address}/stalled/', Path(r'{tmp_path / KNOWN.release}'))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert "ModelError" in done.stderr and "nothing came for 0.2 seconds" in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_killed_download_is_not_taken_for_a_model(channel, tmp_path):
    folder = tmp_path / KNOWN.release
    script = (
        f"from masc_engine.parsing.models import *; fetch({KNOWN!r}, '{channel.address}/stalled/', Path(r'{folder}'))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.DEVNULL) as process:
        stalled = channel.stalled.wait(60)
        process.kill()
    assert stalled and not folder.exists()
    models.fetch(KNOWN, f"{channel.address}/whole/", folder)
    assert (folder / "config.cfg").read_text() == "[nlp]"


def test_a_download_removes_abandoned_ones_but_none_that_may_be_under_way(channel, tmp_path):
    for name in ".partial-dead", ".partial-slow", "mine":
        (tmp_path / name).mkdir()
        (tmp_path / name / "model.conda").touch()
        os.utime(tmp_path / name, (0, 0))
    for name in ".partial-dead", "mine":
        os.utime(tmp_path / name / "model.conda", (0, 0))
    models.fetch(KNOWN, f"{channel.address}/whole/", tmp_path / KNOWN.release)
    assert {path.name for path in tmp_path.iterdir()} == {".partial-slow", "mine", KNOWN.release}


def test_an_unknown_parser_is_answered_with_the_choices(cli):
    done = cli("parse", "-s", "The dam held.", "--parser", "lrage")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("lrage: no such parser; give sm, md, trf, ") and "benepar" in done.stderr


@pytest.mark.parametrize(("name", "module"), [("benepar", "benepar"), ("trf", "spacy_curated_transformers")])
def test_a_missing_extra_is_answered_with_its_command(name, module):
    if find_spec(module):
        pytest.skip(f"the extra {name} is installed")
    with pytest.raises(ModelError, match=rf'pip install "\.\[{name}\]"'):
        Parser(name, cache=False).parse(["The dam held."])


def test_a_pipeline_in_a_folder_of_the_user_is_run_whole(tmp_path):
    expected = Parser(cache=False).parse(["The mice weren't running."])
    shutil.copytree(SpacyBackend.published("sm").folder, tmp_path / "mine")
    assert Parser(str(tmp_path / "mine"), cache=False).parse(["The mice weren't running."]) == expected


def test_a_parser_is_one_entry_in_the_table(monkeypatch):
    class RightBranching:
        signature = "right-branching"

        def parse(self, requests, entities):
            return [projected_tree(request.text, list(self.words(request.text))) for request in requests]

        def words(self, text):
            for at, found in enumerate(re.finditer(r"\S+", text)):
                yield Word(found[0], *found.span(), tag="NN", head=at - 1, dep="appos" if at else "ROOT")

    monkeypatch.setitem(BACKENDS, "right", {"right": RightBranching()}.get)
    [tree] = Parser("right", cache=False).parse(["THE DAM HELD"])
    assert [(word.text, word.head) for word in tree.words] == [("The", -1), ("dam", 0), ("held", 1)]
    assert tree.text == "THE DAM HELD"


def test_a_damaged_pipeline_is_named(tmp_path):
    (tmp_path / "config.cfg").write_text("[nlp")
    with pytest.raises(ModelError, match=f"{tmp_path.name}: this model cannot be loaded"):
        Parser(str(tmp_path), cache=False).parse(["The dam held."])

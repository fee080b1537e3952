"""The recorded results of Tregex and Semgrex, as `conformance.py` among the shared tools compares them."""

import json
import runpy

import pytest

from masc_dsl import compile_pattern, read_treebank


@pytest.fixture(scope="module")
def forests(folder):
    data = folder("MASC_DATA")
    return {"tregex": read_treebank(data / "sample1000.ptb"), "semgrex": read_treebank(data / "en_ewt-ud-dev.conllu")}


@pytest.mark.parametrize("tool", ["tregex", "semgrex"])
def test_the_recorded_cases_hold(tool, forests, folder):
    judge = runpy.run_path(folder("MASC_TOOLS") / "conformance.py")
    judge["ROOTS_ONLY"].discard("optional-first-only")  # even the candidate that `?` takes is the same
    cases = list(map(json.loads, (folder("MASC_CONFORMANCE") / f"{tool}.jsonl").read_text("utf-8").splitlines()))
    faults = {case["pattern"]: judge["fault"](case, tool, forests) for case in cases}
    assert len(faults) > 50
    assert {pattern: fault for pattern, fault in faults.items() if fault} == {}


def test_upos_finds_what_cpos_finds(forests):
    upos, cpos = (compile_pattern(text, "deps").count(forests["semgrex"]) for text in ("{upos:NOUN}", "{cpos:NOUN}"))
    assert upos == cpos == 4210

import json
import os
import pickle
import shutil
import signal
import subprocess
from itertools import count, islice

import cloudpickle
import psutil
import pytest

from masc_dsl.errors import InputError, MascError
from masc_engine import Cluster, Document, Settings, Summarizer
from masc_engine.cli.invocation import Invocation
from masc_engine.cli.overwriting import refuse_to_overwrite
from masc_engine.jobs.batches import attempt
from masc_engine.jobs.dispatch import dispatch
from masc_engine.summary import METHODS


def halve(numbers):
    if 3 in numbers:
        raise InputError("3 is odd")
    return [10 // number for number in numbers]


def test_one_bad_item_is_named_and_the_rest_are_done(unbroken):
    assert unbroken.returncode == 1
    assert [json.loads(row)["id"] for row in unbroken.stdout.splitlines()] == [0, 1, *range(3, 400)]
    [message] = unbroken.stderr.splitlines()
    assert "corpus.jsonl:3:" in message


def test_a_fault_or_a_bug_spoils_only_its_own_item_in_a_batch(monkeypatch):
    monkeypatch.delenv("MASC_DEBUG", raising=False)
    ten, fault, five, bug = attempt(halve, [1, 3, 2, 0])
    assert (ten, five, str(fault)) == (10, 5, "3 is odd")
    assert "internal error (ZeroDivisionError" in str(bug)


@pytest.mark.parametrize("jobs", [1, 2])
def test_input_is_read_only_a_little_ahead_of_the_output(jobs):
    numbers = count(4)
    done = dispatch(tuple, ([number] for number in numbers), list, jobs)
    assert [batch for batch, _ in islice(done, 20)] == [[number] for number in range(4, 24)]
    done.close()
    assert next(numbers) <= 24 + 4 * jobs


def test_two_jobs_give_what_one_gives(cli, job, unbroken):
    done = cli(*job, "--jobs", 2)
    assert (done.returncode, done.stdout, done.stderr) == (1, unbroken.stdout, unbroken.stderr)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_can_be_sent_to_a_worker(method):
    summarizer = Summarizer(Settings(method))
    cluster = Cluster("c", (Document("d", "The flood, which came at night, closed six roads in the lower town."),))
    sent = cloudpickle.loads(cloudpickle.dumps(summarizer))
    assert pickle.loads(pickle.dumps(sent.summarize(cluster))).fields() == summarizer.summarize(cluster).fields()


def test_resume_after_kills_gives_the_output_of_an_unbroken_run(
    cli, job, unbroken, start, wait_until, rows_in, tmp_path
):
    output = tmp_path / "out.jsonl"
    output.write_text("An earlier result.")
    for rows, jobs in [(5, 1), (60, 2)]:
        run = start("masc-dsl", *job, "-o", output, "--resume", "--jobs", jobs)
        wait_until(lambda rows=rows: rows_in(output) >= rows)
        workers = psutil.Process(run.pid).children()
        run.kill()
        run.wait()
        assert output.read_text() == "An earlier result."
        wait_until(lambda workers=workers: all(map(has_ended, workers)))
    with (tmp_path / "out.jsonl.partial").open("a") as partial:
        partial.write('{"id": 61, "summ')

    other = cli(*job, "-o", output, "--resume", "--words", 5)
    assert (other.returncode, "other inputs or flags" in other.stderr) == (2, True)

    done = cli(*job, "-o", output, "--resume")
    assert (done.returncode, "of which 1 failed" in done.stderr) == (1, True)
    assert output.read_text() == unbroken.stdout
    assert list(tmp_path.iterdir()) == [output]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_ctrl_c_ends_quietly_and_a_second_run_is_kept_off_the_file(cli, job, start, wait_until, rows_in, tmp_path):
    output = tmp_path / "out.jsonl"
    run = start("masc-dsl", *job, "-o", output, "--jobs", 2, start_new_session=True, preexec_fn=heed_ctrl_c)
    wait_until(lambda: rows_in(output) >= 5)
    run.send_signal(signal.SIGSTOP)
    second = cli(*job, "-o", output, "--resume")
    assert (second.returncode, "another run is writing it" in second.stderr) == (2, True)
    os.killpg(run.pid, signal.SIGINT)
    run.send_signal(signal.SIGCONT)
    assert (run.wait(), len(run.stderr.readlines())) == (130, 1)
    assert not output.exists() and rows_in(output) >= 5


def heed_ctrl_c():
    """A shell starts background jobs, such as these tests may be, with the signal ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_rows_are_streamed_and_a_closed_pipe_ends_quietly(corpus, start):
    first, second, *_ = corpus.read_text().splitlines(keepends=True)
    run = start("masc-dsl", "summarize", "--method", "lead", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    print(first, end="", file=run.stdin, flush=True)
    assert run.stdout.readline() == "The flood, which came at night, closed 0 roads.\n"
    run.stdout.close()
    print(second, end="", file=run.stdin, flush=True)
    assert (run.wait(), run.stderr.read()) == (141, "")


def test_a_run_in_which_nothing_succeeds_leaves_the_earlier_output(cli, tmp_path):
    output = tmp_path / "out.txt"
    output.write_text("An earlier result.")
    assert cli("summarize", "--method", "lead", "-o", output, stdin='{"broken').returncode == 2
    assert {file.read_text() for file in tmp_path.iterdir()} == {"An earlier result."}


def test_output_never_replaces_the_file_behind_standard_input(corpus, start, tmp_path):
    copy = tmp_path / shutil.copy(corpus, tmp_path)
    with copy.open() as given:
        run = start("masc-dsl", "summarize", "-o", copy, stdin=given)
    assert (run.wait(), "would be destroyed" in run.stderr.read()) == (2, True)
    assert copy.read_text() == corpus.read_text()


@pytest.mark.parametrize(
    ("given", "output"),
    [("in/a.txt", "in/a.txt"), ("in", "in/a.txt"), ("in", "link"), ("b.partial", "b"), ("in", "used.trim")],
)
def test_output_never_replaces_an_input(tmp_path, given, output):
    (tmp_path / "in").mkdir()
    for name in ("in/a.txt", "b.partial", "used.trim"):
        (tmp_path / name).touch()
    (tmp_path / "link").symlink_to("in/a.txt")
    with pytest.raises(MascError, match="would be destroyed"):
        refuse_to_overwrite(Invocation.of("summarize", {"inputs": [tmp_path / given], "output": tmp_path / output}))


def test_resume_notices_a_change_in_a_file_that_the_rules_use(tmp_path):
    (tmp_path / "mine.trim").write_text('use "words.trim"\n')
    invocation = Invocation.of("compress", {"rules": str(tmp_path / "mine.trim")})
    (tmp_path / "words.trim").write_text("words colours = red\n")
    before = invocation.digest()
    assert invocation.digest() == before
    (tmp_path / "words.trim").write_text("words colours = tan\n")
    assert invocation.digest() != before

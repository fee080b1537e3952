import json


def rows(*given):
    return "".join((each if isinstance(each, str) else json.dumps(each)) + "\n" for each in given)


def test_fuse_gives_a_row_for_each_group_and_names_a_bad_line(cli, tmp_path):
    groups = tmp_path / "groups.jsonl"
    groups.write_text(
        rows(
            {"id": "a", "sentences": ["The [bold] ship sank on Monday.", "The [bold] ship sank."]},
            '{"id": "broken"',
            {"id": 7, "sentences": ["The river flooded the village.", "An opera opened in Milan."]},
        )
    )
    done = cli("fuse", groups, "--format", "jsonl", "--trace")
    assert done.returncode == 1
    assert [(row["id"], row["text"]) for row in map(json.loads, done.stdout.splitlines())] == [
        ("a", "The [bold] ship sank."),
        (7, ""),
    ]
    assert "groups.jsonl:2" in done.stderr
    assert "s2: The [bold] ship sank." in done.stderr


def test_pairs_keep_their_order_across_groups(cli, tmp_path):
    arrest, passive = "Police arrested the driver of the bus.", "The bus driver was arrested by police."
    pairs = tmp_path / "pairs.jsonl"
    pairs.write_text(
        rows(
            {"id": "1", "a": arrest, "b": passive, "group": "x"},
            {"id": "2", "a": "Wheat prices fell.", "b": "The opera opened.", "group": "y"},
            {"id": "3", "a": arrest, "b": "Rain closed the road.", "group": "x"},
        )
    )
    done = cli("themes", "--pairs", pairs, "--format", "jsonl")
    judged = [(row["id"], row["similar"]) for row in map(json.loads, done.stdout.splitlines())]
    assert (done.returncode, judged) == (0, [("1", True), ("2", False), ("3", False)])


def test_the_trace_of_a_summary_shows_rules_sources_and_differences(cli, tmp_path):
    (tmp_path / "a.txt").write_text("Students occupied the library. The dean called the police.")
    (tmp_path / "b.txt").write_text("The library was occupied by students. The dean did not call the police.")
    done = cli("summarize", tmp_path, "--method", "fusion", "--trace", env={"COLUMNS": "200"})
    assert done.returncode == 0
    assert "occupied" in done.stdout
    assert "police" not in done.stdout
    for shown in "theme", "‹passive-agent›", "words", "The dean did not call the police” (b.txt)":
        assert shown in done.stderr

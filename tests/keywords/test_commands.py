import json

import pytest

REEF = "Coral Reefs\nHydrophone arrays record coral reefs."
BUOY = "Sonar Buoys\nWe moor hydrophone arrays."


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_goes_on_past_a_bad_file(run, write, make_pdf):
    scan, reef = make_pdf("scan.pdf", [[]], scanned=True), write("reef.txt", REEF)
    result = run("keywords", scan, reef, "--each", "--json", "--top", 1)
    assert [(found["file"], found["keywords"]) for found in records(result)] == [(str(reef), ["coral reefs"])]
    assert result.stderr.startswith(f"Error: {scan}: a scanned")
    assert result.exit_code == 1


def test_a_folder_gives_one_profile_and_a_copy_counts_once(run, write, tmp_path):
    for name, text in {"reef.txt": REEF, "copy.txt": REEF, "buoy.md": BUOY}.items():
        write(f"papers/{name}", text)
    result = run("keywords", tmp_path / "papers", "--top", 1)
    assert (result.exit_code, result.stdout.split()) == (
        0,
        ["Papers:", "2", "1", "1", "hydrophone", "arrays"],
    )


def test_against_a_person_s_own_keywords(run, write):
    own = write("own.txt", "reef、sonar\r\n".encode("cp932"))
    [found] = records(
        run("keywords", write("a.txt", REEF), "--method=tf", "--top=2", "--against", own, "--json")
    )
    assert (found["keywords"], found["precision"], found["coverage"]) == (["coral", "reefs"], 0.5, 0.5)


@pytest.mark.parametrize(("options", "first"), [([], "coral reefs"), (["--single-words"], "coral")])
def test_the_paper_s_method(run, write, options, first):
    path = write("a.txt", "Coral reefs\n" + "Coral reefs. " * 19)
    [found] = records(run("keywords", path, "--method=paper", "--alpha=1", "--json", *options))
    assert (found["keywords"][0], found["weights"][0]) == (first, 0.5)


@pytest.mark.parametrize(
    "options", [["--alpha=0.3"], ["--top=0"], ["--fields=x"], ["--method=paper", "--alpha=2"]]
)
def test_options_that_make_no_sense(run, write, options):
    assert run("keywords", write("a.txt", REEF), *options).exit_code == 2


def test_a_group_from_start_to_end(run, write):
    reef, buoy = write("reef.txt", REEF), write("buoy.txt", BUOY)
    assert run("group", "add", "山田", reef, reef).stdout == "山田: 1 added, 1 already there\n"
    result = run("group", "add", "Jo", write("bad.pdf", "x"), buoy)
    assert (result.exit_code, result.stdout) == (1, "Jo: 1 added, 0 already there\n")
    assert [found["member"] for found in records(run("group", "profiles", "--json"))] == ["山田", "Jo"]
    assert run("group", "who", "coral", "reef").stdout == "山田 (score 1.00, papers: 1)\n  Coral Reefs\n"
    assert "Sonar Buoys\n      from Jo; on hydrophone arrays" in run("group", "recommend", "山田").stdout
    [paper] = records(run("group", "papers", "Jo", "--json"))
    assert run("group", "remove", "Jo", paper["id"]).exit_code == 0
    assert run("group", "recommend", "山田", "--json").stdout == ""
    assert run("group", "leave", "Jo").exit_code == 1  # Not confirmed.
    assert run("group", "leave", "Jo", "--yes").exit_code == 0
    assert run("group", "papers", "Jo").stderr == "Error: Jo is not a member\n"

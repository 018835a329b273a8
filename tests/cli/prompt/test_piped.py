import json
import subprocess
import sys
from pathlib import Path

from ledger import Ledger

START = "encounter X rules=holds\nadd Ana hp=24\n"


def ana(run):
    return json.loads(run("show", "--json").stdout)["creatures"]["Ana"]


def test_piped_lines_are_answered_with_no_prompt(run):
    result = run("play", input=START + "\n# a comment\ndamage ana 4")
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.endswith("2. Damage to Ana.\n   Ana loses 4 HP, and has 20 left.\n")


def test_a_refused_line_goes_to_standard_error_and_the_rest_are_kept(run):
    result = run("play", input=START + "damag ana 1\ndamage ana 4\n")
    assert result.exit_code == 3
    assert result.stderr.startswith("standard input:3: ")
    assert ana(run)["hp"] == 20


def test_a_line_that_is_not_text_is_refused_alone(run):
    result = run("play", input=START.encode() + b"note \x81\ndamage ana 4\n")
    assert "standard input:3: That line has bytes that are not text" in result.stderr
    assert ana(run)["hp"] == 20


def test_quit_leaves_unless_a_creature_has_that_name(run):
    result = run("play", input=START + "add Exit\nexit\ndamage ana 4\nQUIT\ndamage ana 4\n")
    assert "What does Exit do?" in result.stderr
    assert ana(run)["hp"] == 20


def test_with_no_lines_and_no_encounter_it_says_how_to_start(run):
    result = run("play", input="")
    assert (result.exit_code, list(Path().iterdir())) == (0, [])
    assert "Start one with a line such as: encounter" in result.stdout


def test_a_file_that_is_no_ledger_is_reported_once(run):
    Path("campaign.db").write_text("Dear diary, " * 20)
    result = run("play", input=START)
    assert (result.exit_code, result.stderr.count("not a Grapple Ledger file")) == (1, 1)


def test_each_line_is_saved_and_answered_before_the_next_arrives(tmp_path):
    command = [sys.executable, "-m", "ledger", "-f", tmp_path / "live.db", "play"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as process:
        process.stdin.write("encounter Live rules=holds\n")
        assert process.stdout.readline().startswith("Encounter 1: Live")
        with Ledger(tmp_path / "live.db") as book:
            assert book.state()["encounter"] == "Live"
    assert process.returncode == 0

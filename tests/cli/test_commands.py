import json
from pathlib import Path

import pytest

from ledger.cli.lines import joined

BRIDGE = """\
encounter "The bridge" rules=holds seed=7
add Ana str=16 hp=24
add Bo str=12 dex=14 hp=11

order ana bo   # Ana is quicker
@grab ana grapple bo 10 vs 11
next ana
ana choke bo 14 vs 8
next ana rolled=3
"""


@pytest.fixture
def bridge(run):
    assert run("run", "-", input=BRIDGE).exit_code == 0
    return run


def loaded(result):
    return json.loads(result.stdout)


def test_do_prints_one_result_as_json(bridge):
    result = loaded(bridge("do", "overrule grab vs bonus=+2", "--json"))
    state = result.pop("state")
    assert result == {
        "line": 1, "ok": True, "error": None, "rule": None,
        "step": 4, "outcome": "failure", "margin": -2, "ft": None, "changed": [4, 6], "refunds": [],
        "news": [{"kind": "seized", "creature": "Bo", "about": "Ana", "was": [4], "now": []}],
    }  # fmt: skip
    assert state == loaded(bridge("show", "--json"))
    assert (state["conflicts"], state["creatures"]["Bo"]["hp"], state["grips"]) == ([6], 11, [])


def test_a_refusal_exits_1_names_its_rule_and_leaves_the_file_as_it_was(bridge):
    before = Path("campaign.db").read_bytes()
    result = bridge("do", "bo escape", "--json")
    assert result.exit_code == 1
    assert (loaded(result)["ok"], loaded(result)["rule"], loaded(result)["step"]) == (False, "core.turn", None)
    assert "It is Ana's turn" in result.stderr
    assert Path("campaign.db").read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        (["ana grapple bo"], "ana grapple bo"),
        (["encounter", "The bridge", "rules=holds"], 'encounter "The bridge" rules=holds'),
        (["add", "Wyrm", "from=red dragon"], 'add Wyrm from="red dragon"'),
        (["note", "x = y, they say"], 'note "x = y, they say"'),
        (["note", 'He said "run" twice'], 'note “He said "run" twice”'),
        (["add", '"Sister Maren"', "hp=9"], 'add "Sister Maren" hp=9'),
        (["odds", "ana grapple bo"], "odds ana grapple bo"),
        (["overrule", "4", "vs bonus=+2"], "overrule 4 vs bonus=+2"),
        (["overrule", "4", "with=long sword"], 'overrule 4 with="long sword"'),
        (["dispute", "4", "because", "Bo was greased"], "dispute 4 because Bo was greased"),
        (["dispute", "4", "because Bo was greased"], "dispute 4 because Bo was greased"),
    ],
)
def test_the_quotes_that_a_shell_removed_are_put_back(arguments, line):
    assert joined(arguments) == line


def test_the_shortcuts_are_lines(bridge):
    assert "in dispute" in bridge("dispute", "grab", "because", "grease").stdout
    assert loaded(bridge("uphold", "grab", "--json"))["state"]["disputes"] == []
    assert loaded(bridge("overrule", "grab", "bonus=-2", "--json"))["changed"] == [4, 6]
    assert loaded(bridge("undo", "--json"))["state"]["conflicts"] == []
    assert loaded(bridge("redo", "--json"))["state"]["conflicts"] == [6]
    assert loaded(bridge("rewind", "grab", "--json"))["state"]["round"] == 1
    assert loaded(bridge("odds", "grapple", "bo", "--json"))["odds"]["success"] == "229/400"
    assert "Step 3." in bridge("why", "last").stdout


def test_run_prints_a_result_for_each_line_with_its_physical_number(run):
    results = [json.loads(line) for line in run("run", "-", "--json", "--no-state", input=BRIDGE).stdout.splitlines()]
    assert [each["line"] for each in results] == [1, 2, 3, 5, 6, 7, 8, 9]
    assert not any("state" in each for each in results)


def test_a_script_with_a_bad_line_names_it_and_leaves_the_ledger_as_it_was(bridge):
    Path("more.enc").write_text("damage bo 1\nencounter Other rules=levels\n\nadd Cy strr=3\n")
    before = Path("campaign.db").read_bytes()
    result = bridge("run", "more.enc")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("more.enc:4: strr=3 is not understood. Did you mean str?")
    assert Path("campaign.db").read_bytes() == before


def test_a_bad_script_makes_no_ledger(run):
    assert run("run", "-", input=BRIDGE + "nonsense\n").exit_code == 1
    assert run("run", "-", "--keep-going", input="add Ana\n").exit_code == 1
    assert list(Path().iterdir()) == []


def test_keep_going_keeps_the_rest(bridge):
    result = bridge("run", "-", "--keep-going", input="damage bo 1\nbo escape\ndamage bo 2\n")
    assert result.exit_code == 3
    assert "standard input:2:" in result.stderr
    assert loaded(bridge("show", "--json"))["creatures"]["Bo"]["hp"] == 5


def test_show_can_look_back(bridge):
    then = loaded(bridge("show", "--at", "grab", "--json"))
    assert (then["round"], then["creatures"]["Bo"]["conditions"]) == (1, ["grappled"])
    assert bridge("do", "show", "--at", "grab").stdout == bridge("show", "--at", "4").stdout


def test_the_log_has_the_steps_in_force_and_on_request_the_rest(bridge):
    bridge("undo")
    bridge("overrule", "grab", "vs", "20")
    assert loaded(bridge("log", "--json"))[3] == {
        "step": 4, "label": "grab", "outcome": "failure", "margin": -9, "ft": None,
        "rulings": [{"kind": "overrule", "reason": None}],
    }  # fmt: skip
    gone = [(each["step"], each["status"]) for each in loaded(bridge("log", "--all", "--json"))[6:]]
    assert gone == [(4, "superseded"), (6, "superseded"), (7, "undone")]


def test_history_numbers_the_operations_that_restore_takes(bridge):
    bridge("undo")
    *_, undone, undo = bridge("history").stdout.splitlines()
    assert undone.startswith("8 ") and undone.endswith("step 7, undone  next ana rolled=3")
    assert undo.startswith("9 ")
    assert loaded(bridge("do", "restore 8", "--json"))["state"]["creatures"]["Bo"]["hp"] == 8


def test_a_ruling_on_an_old_fight_leaves_the_current_one_in_place(bridge):
    assert "The bridge 2" in bridge("do", "encounter", "The bridge", "rules=levels").stdout
    assert bridge("-e", "1", "void", "grab").exit_code == 2
    assert bridge("-e", "the bridge", "do", "void", "grab").exit_code == 0
    assert [line[0] for line in bridge("encounters").stdout.splitlines()] == [" ", "*"]
    assert loaded(bridge("do", "use 1", "--json"))["state"]["conflicts"] == [6]
    assert loaded(bridge("show", "--json"))["encounter"] == "The bridge"


def test_replay_tells_every_step_and_pauses_until_the_input_ends(bridge):
    told = bridge("replay").stdout
    assert "4. @grab Ana grapples Bo: success on a tie." in told and "HP 8/11" in told
    assert bridge("replay", "--pause", input="\n\n").stdout == told


@pytest.mark.parametrize("command", ["show", "log", "history", "encounters", "replay", "export", "regress", "why"])
def test_reading_a_ledger_that_is_not_there_says_so_and_makes_none(run, command):
    result = run(command)
    assert result.exit_code == 1
    assert "campaign.db" in result.stderr
    assert list(Path().iterdir()) == []


def test_the_environment_names_the_file_and_the_flag_beats_it(run, monkeypatch):
    monkeypatch.setenv("GRAPPLE_LEDGER", "env.db")
    run("do", "encounter A rules=holds")
    run("-f", "flag.db", "do", "encounter B rules=holds")
    assert sorted(path.name for path in Path().iterdir()) == ["env.db", "flag.db"]


def test_test_reports_every_script_and_touches_no_ledger(run):
    Path("good.enc").write_text(BRIDGE + "expect bo hp=8\n")
    Path("bad.enc").write_text(BRIDGE + "expect bo hp=9\n")
    result = run("test", ".", "missing.enc")
    assert result.exit_code == 1
    assert "bad.enc:10: Expected Bo to have hp=9, but found hp=8." in result.stderr
    assert result.stdout.endswith("1 passed, 2 failed.\n")
    assert not Path("campaign.db").exists()


def test_a_line_typed_as_a_command_is_pointed_to_do(run):
    result = run("ana", "grapple", "bo")
    assert result.exit_code == 2
    assert "ledger do ana grapple bo" in result.stderr


@pytest.mark.parametrize("rules", ["levels", "holds", "srd51", "srd52"])
def test_the_starter_house_rules_file_loads_and_changes_nothing(run, rules):
    Path("ours.toml").write_text(run("rules", rules, "--toml").stdout)
    assert run("do", "encounter A rules=ours.toml").stdout == f"Encounter 1: A, under Our table ({rules}).\n"
    assert run("rules", "ours.toml").stdout.splitlines()[1:] == run("rules", rules).stdout.splitlines()[1:]
    assert rules in run("rules").stdout


def test_an_empty_script_says_so(run):
    assert "no lines to play" in run("run", "-", input="# Nothing yet.\n").stderr


def test_no_summary_in_the_help_is_cut_short(run):
    assert not [line for line in run("--help").stdout.splitlines()[1:] if line.endswith("...")]

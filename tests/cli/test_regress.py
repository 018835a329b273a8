import json
from pathlib import Path

import pytest

from ledger.lab import regress
from ledger.rulesets.holds import conditions

CELLAR = """\
encounter Cellar rules=holds seed=1 {options}
add Ana dex=16 hp=14
add Bo str=16
bo grapple ana 15 vs 6
{between}
ana escape 11 vs 11 {ruling}
bo choke ana 18 vs 2
"""
PIT = """\
encounter Pit rules=levels seed=1
add Ana
add Ogre size=large
impose ana ogre
ana raise ogre 12,15 vs 4,9
"""


def cellar(options="", between="note calm", ruling=""):
    return CELLAR.format(options=options, between=between, ruling=ruling)


def reports(run, *flags):
    result = run("regress", "--json", *flags)
    found = json.loads(result.stdout)
    assert result.exit_code == any(each["first"] for each in found)
    return [(each["encounter"], each["first"], each["changed"]) for each in found]


def test_with_no_flags_nothing_differs(run):
    run("run", "-", input=cellar() + PIT)
    assert reports(run) == [("Cellar", None, []), ("Pit", None, [])]
    assert run("regress").stdout.endswith("No difference in 2 fights.\n")


def test_the_report_has_the_step_the_rule_the_conflicts_and_the_ending(run, snapshot):
    run("run", "-", input=cellar() + PIT)
    before = Path("campaign.db").read_bytes()
    assert run("regress", "--set", "escape_tie=escaper").stdout == snapshot
    assert reports(run, "--set", "escape_tie=escaper") == [("Cellar", 5, [5, 6]), ("Pit", None, [])]
    assert Path("campaign.db").read_bytes() == before


@pytest.mark.parametrize(
    ("script", "first"),
    [
        (cellar(options="escape_tie=grappler"), 5),
        (cellar(between="houserule escape_tie=grappler"), 5),
        (cellar(ruling="escape_tie=grappler"), None),
    ],
)
def test_set_beats_the_encounter_and_houserule_lines_but_not_a_ruling_on_one_step(run, script, first):
    run("run", "-", input=script)
    assert reports(run, "--set", "escape_tie=escaper")[0][1] == first


def test_only_the_option_that_did_it_is_blamed(run):
    run("run", "-", input=cellar())
    told = run("regress", "--set", "tie=defender", "--set", "escape_tie=escaper").stdout
    assert "[holds.escape], through escape_tie=escaper." in told


def test_a_verb_that_the_other_ruleset_lacks_is_a_conflict(run):
    run("run", "-", input=PIT)
    assert reports(run, "--rules", "holds")[0][2] == [4]
    assert "The holds rules have no raise." in run("regress", "--rules", "holds").stdout


def test_dice_that_had_to_be_rolled_anew_are_listed(run):
    run("run", "-", input=PIT.replace("seed=1", "seed=1 size_applies_to=actor").replace("4,9", "4"))
    assert "for Ogre's second d20 at step 4" in run("regress", "--set", "size_applies_to=both").stdout


def test_with_no_flags_it_finds_what_newer_code_changes(run, monkeypatch):
    run("run", "-", input=cellar())
    monkeypatch.setattr(conditions, "take_hold", lambda *_: None)
    assert reports(run) == [("Cellar", 3, [5, 6])]
    assert "[holds.grapple]" in run("regress").stdout


def test_one_encounter_can_be_picked(run):
    run("run", "-", input=cellar() + PIT)
    assert [each["encounter"] for each in json.loads(run("-e", "cellar", "regress", "--json").stdout)] == ["Cellar"]


def test_a_broken_script_is_named_and_the_others_go_on(run):
    Path("a.enc").write_text("encounter A rules=holds\nadd\n")
    Path("b.enc").write_text(cellar())
    result = run("regress", ".")
    assert result.exit_code == 1
    assert "a.enc:2:" in result.stderr
    assert result.stdout.endswith("No difference in 1 fight. 1 could not be re-run.\n")


@pytest.mark.parametrize(
    ("setting", "cause"),
    [("escape_ty=escaper", "Did you mean escape_tie?"), ("escape_tie=me", "escaper"), ("tie", "OPTION=VALUE")],
)
def test_a_bad_setting_is_refused(run, setting, cause):
    run("run", "-", input=cellar())
    result = run("regress", "--set", setting)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


@pytest.mark.parametrize("paths", [[], ["."]])
def test_a_pool_of_processes_gives_the_same_report(run, monkeypatch, paths):
    for number in range(6):
        Path(f"{number:02}.enc").write_text(PIT if number % 3 else cellar())
        run("run", f"{number:02}.enc")
    alone = run("regress", "--set", "escape_tie=escaper", *paths).stdout
    monkeypatch.setattr(regress, "POOL_EVENTS", 0)
    monkeypatch.setattr(regress, "POOL_SCRIPT_BYTES", 0)
    monkeypatch.setattr("ledger.lab.workers.cores", lambda: 2)
    assert run("regress", "--set", "escape_tie=escaper", *paths).stdout == alone
    assert "2 fights of 6 would differ" in alone

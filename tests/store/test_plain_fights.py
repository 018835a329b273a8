"""Formats 1 and 2 had fights with no criticals, dying or stock of spells. They play on under today's rules."""

import json
import shutil

import pytest

from tests.store.test_formats import SAMPLES, ok


@pytest.fixture
def ledger(run):
    shutil.copy(SAMPLES / "format-2-plain.db", "campaign.db")
    return lambda *command: ok(run(*command))


def creature(ledger, number, name):
    return json.loads(ledger("-e", number, "show", "--json"))["creatures"][name]


def test_it_stands_as_it_was_played_and_a_new_step_follows_todays_rules(ledger):
    assert creature(ledger, 1, "Ogre")["hp"] == 52  # No critical, and no fireball.
    assert creature(ledger, 1, "Ogre")["speed"] == creature(ledger, 4, "Gus")["speed"] == 0
    ledger("-e", 1, "do", "wiz cast fireball ogre force rolled=1,1,1,1,1,1,1,1")
    assert creature(ledger, 1, "Ogre")["hp"] == 44


def test_a_ruling_reports_what_todays_rules_change_as_drift(ledger):
    drift, own = ledger("-e", 1, "overrule", "2", "hp=10").split("Your ruling then gives:")
    assert "now: a critical hit" in drift and "Ana is dying" in drift
    assert "Wiz: HP 9 to 10" in own and "now: " not in own
    assert creature(ledger, 1, "Ogre")["hp"] < 52
    ledger("-e", 1, "undo")
    assert creature(ledger, 1, "Ogre")["hp"] == 52


def test_regress_lists_it_beforehand(ledger, run):
    result = run("regress")
    assert result.exit_code == 1 and "No option (srd51): differs from step 7" in result.stdout
    assert "0 new conflicts" in run("-e", 2, "regress").stdout


def test_a_house_files_powers_and_a_houserule_steps_other_options_still_hold(ledger):
    assert "loses 2 HP" in ledger("-e", 3, "do", "di zap ed vs 1 force rolled=2")
    assert "conflict" not in ledger("-e", 2, "overrule", "1", "hp=31").lower()
    assert "tie=defender" in ledger("-e", 2, "log")


@pytest.mark.parametrize(("sample", "number"), [*(("2-plain", number) for number in (1, 2, 3, 4)), ("1", 3)])
def test_it_can_be_explained_exported_as_a_script_and_moved_whole(run, sample, number):
    shutil.copy(SAMPLES / f"format-{sample}.db", "campaign.db")
    assert "core.combat" not in ok(run("-e", number, "why", "4"))
    ok(run("-f", "script.db", "run", "-", input=ok(run("-e", number, "export"))))
    ok(run("-f", "new.db", "import", "-", input=ok(run("-e", number, "export", "--format", "jsonl"))))
    assert ok(run("-f", "new.db", "log", "--all")) == ok(run("-e", number, "log", "--all"))

"""A stored fight outlives a change to the rules' code."""

import pytest

from ledger import Ledger
from ledger.engine import hit_points
from ledger.rulesets.holds import Holds
from tests.trust.ledgers import play

FIGHT = (
    "encounter Old rules=holds seed=7",
    "add Ana hp=30",
    "add Bo hp=30",
    "add Cy hp=30",
    "ana grapple bo 15 vs 5",
    "ana throw bo 15 vs 5 rolled=3",
    "cy grapple ana 10 vs 9",
)
READINGS = (["show", "--json"], ["log", "--all"], ["replay"], ["history"], ["recap", "--gm"], ["export"], ["verify"])


@pytest.fixture
def next_release(run, monkeypatch):
    """Call it, and a throw hurts twice as much."""
    play("campaign.db", *FIGHT)
    land = hit_points.land

    def twice(play, target, portions, *rest, **named):
        return land(play, target, [*portions, *portions], *rest, **named)

    def install():
        monkeypatch.setattr(hit_points, "land", twice)
        monkeypatch.setattr(Holds, "revision", Holds.revision + 1)

    return install


def test_the_fight_reads_the_same_under_new_code(run, next_release):
    before = [run(*command).stdout for command in READINGS]
    next_release()
    assert [run(*command).stdout for command in READINGS] == before and all(before)
    assert run("regress").exit_code == 1


def test_a_later_ruling_reports_the_drift_apart_from_its_own_effect(run, next_release):
    next_release()
    with Ledger("campaign.db") as book:
        result = book.do("overrule 3 str=6")
        drift, own = result.text.split("Your ruling then gives:")
        assert "code has changed" in drift and "Step 5" in drift and "Step 6" not in drift
        assert "Step 6" in own and "Step 5" not in own and result.changed == [6]
        assert result.state["creatures"]["Bo"]["hp"] == 24
        assert "newer rules also changed step 5" in run("history").stdout
        assert book.do("undo").state["creatures"]["Bo"]["hp"] == 27


def test_the_same_ruling_under_unchanged_code_reports_no_drift(run, next_release):
    said = run("overrule", "3", "str=6").stdout
    assert "Step 6" in said and "code has changed" not in said and "Step 5" not in said


def test_a_ruling_leaves_the_steps_before_it_as_the_old_code_decided_them(next_release):
    next_release()
    with Ledger("campaign.db") as book:
        result = book.do("overrule 6 bonus=-2")
    assert result.state["creatures"]["Bo"]["hp"] == 27 and "code has changed" not in result.text

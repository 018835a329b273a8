"""What a recap tells, and what it counts."""

import json
from datetime import UTC, date, datetime, timedelta

import pytest

from ledger.base import dates
from ledger.base.refusal import Refusal

START = ("encounter Bridge rules=holds seed=1", "add Ana str=16 hp=24 pc", "add Bo dex=14 hp=30", "order ana bo")


@pytest.fixture
def told(run):
    def after(*lines, start=START):
        played = run("run", "-", input="\n".join([*start, *lines]))
        assert played.exit_code == 0, played.output
        return json.loads(run("recap", "--format", "json").stdout)["encounters"][0]

    return after


def figures(account, name):
    return next(row for row in account["figures"] if row["name"] == name)


def story(account):
    return " ".join(chapter["text"] for chapter in account["story"])


def test_the_figures_count_only_the_current_timeline_and_credit_a_choke_to_the_choker(told):
    account = told(
        "grapple bo 2 vs 19", "undo", "grapple bo 15 vs 5", "next", "escape 3 vs 11", "next",
        "choke bo 12 vs 4", "next ana rolled=3", "damage bo 2", "next", "escape 20 vs 2",
    )  # fmt: skip
    assert figures(account, "Ana") == {
        "name": "Ana", "maneuvers_tried": 2, "maneuvers_won": 2, "escapes_tried": 0, "escapes_won": 0,
        "rounds_in_control": 3, "rounds_held": 0, "damage_dealt": 3, "damage_taken": 0, "d20s": 4, "d20_average": 10.0,
        "healing_given": 0, "healing_received": 0,
    }  # fmt: skip
    assert figures(account, "Bo") == {
        "name": "Bo", "maneuvers_tried": 0, "maneuvers_won": 0, "escapes_tried": 2, "escapes_won": 1,
        "rounds_in_control": 0, "rounds_held": 3, "damage_dealt": 0, "damage_taken": 5, "d20s": 4, "d20_average": 8.0,
        "healing_given": 0, "healing_received": 0,
    }  # fmt: skip


def test_a_fall_is_credited_to_whoever_caused_it(told):
    account = told("set bo flies altitude=20", "impose ana bo", "pin bo 15 vs 2 rolled=4,5")
    assert figures(account, "Ana")["damage_dealt"] == figures(account, "Bo")["damage_taken"] == 9


def test_the_least_likely_success_has_its_exact_odds(told):
    account = told("grapple bo 15 vs 5", "next", "escape 20 vs 2 bonus=+5")
    # Bo has +2 against +8, and must be higher: 13 + 12 + ... + 1 pairs of faces.
    assert [(each["step"], each["odds"]) for each in account["moments"] if each["odds"]] == [(6, "91/400")]


def test_three_failed_escapes_are_told_once(told):
    account = told("grapple bo 15 vs 5", "next ana", *["next bo", "escape 2 vs 19"] * 3)
    assert story(account).count("three times") == 1 and len(account["story"]) <= 2


def test_what_was_undone_or_overruled_is_not_told_as_if_it_happened(told):
    account = told('note "A gull screams."', "undo", "grapple bo 10 vs 11", "next ana", "choke bo 14 vs 8", "void 5")
    assert "gull" not in json.dumps(account)
    assert "chok" not in story(account) + account["opening"]


def test_each_dispute_has_its_objection_decision_and_reason(told):
    account = told(
        "@grab grapple bo 10 vs 11", "next", "@slip escape 3 vs 9", "next", "@pin pin bo 9 vs 9",
        "dispute slip because he is small", "uphold slip because not that small", "dispute pin because of the mud",
        "dispute grab because of the grease", "overrule grab vs bonus=+2 because grease is worth 2",
    )  # fmt: skip
    rulings = {each["step"]: (each["objections"], each["decision"], each["reason"]) for each in account["rulings"]}
    assert rulings == {
        4: (["of the grease"], "overruled", "grease is worth 2"),
        6: (["he is small"], "upheld", "not that small"),
        8: (["of the mud"], "open", None),
    }


def test_dice_are_told_on_request(told, run):
    told("grapple bo 17 vs 5")
    assert "17 +3" not in run("recap", "--gm").stdout
    assert "17 +3" in run("recap", "--gm", "--dice").stdout


@pytest.mark.parametrize("form", ["md", "text"])
def test_an_empty_encounter_is_told_in_a_line_or_two(told, run, form):
    told(start=(START[0], "reveal"))
    text = run("recap", "--format", form).stdout
    assert "Bridge" in text and len(text) < 100


def test_since_leaves_out_earlier_fights(told, run):
    told("grapple bo 17 vs 5")

    def since(days):
        moment = (datetime.now(UTC) + timedelta(days)).isoformat()
        return [
            each["encounter"]
            for each in json.loads(run("recap", "--since", moment, "--format", "json").stdout)["encounters"]
        ]

    assert (since(-1), since(1)) == (["Bridge"], [])


FRIDAY = date(2026, 3, 20)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("today", "2026-03-20 00:00"),
        ("Yesterday 7pm", "2026-03-19 19:00"),
        ("tuesday", "2026-03-17 00:00"),
        ("2 weeks ago", "2026-03-06 00:00"),
        ("3 March", "2026-03-03 00:00"),
        ("March 3rd, 2025", "2025-03-03 00:00"),
        ("25 Dec", "2025-12-25 00:00"),
        ("2026-03-04", "2026-03-04 00:00"),
        ("13/2/2026", "2026-02-13 00:00"),
        ("2/13/2026", "2026-02-13 00:00"),
        ("3.3.2026", "2026-03-03 00:00"),
    ],
)
def test_dates_are_read_as_people_write_them(typed, meant):
    assert f"{dates.moment(typed, FRIDAY):%Y-%m-%d %H:%M}" == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("2/3/2026", "3 February 2026 .* or 2 March 2026"), ("31 February", "not a date"), ("soon", "not a date")],
)
def test_a_date_with_two_readings_or_none_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        dates.moment(typed, FRIDAY)

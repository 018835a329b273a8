"""A house maneuver is known wherever a built-in one is, and is copied into the encounter."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger import Ledger, simulate
from ledger.base.text import composed
from ledger.cli.prompt.scene import SessionScene
from ledger.house import tables
from ledger.language import tokens
from ledger.language.completion import complete
from ledger.session import house_rules
from tests.house.tuesday import CAST, RULES
from tests.scale import either
from tests.trust.ledgers import events_in, forged

FIGHT = ("encounter Pit rules=house.toml seed=1", *CAST, "impose ana bo", "@up ana slam 10 vs 9 rolled=4")


@pytest.fixture
def played(run):
    def play(rules=RULES):
        Path("house.toml").write_text(f'base = "holds"\n{rules}', "utf-8")
        Path("pit.enc").write_text("\n".join(FIGHT), "utf-8")
        assert run("run", "pit.enc").exit_code == 0

    return play


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("help", "slam"),
        ("help slam", "Hoist a held foe"),
        ("help house.slam", "On a win by 5"),
        ("can ana", "slam"),
        ("can ana", "Bear hug"),
        ("odds ana slam", "66.0%"),
        ("why last", "house.slam"),
        ("overrule last 1", "Ana is prone"),
    ],
)
def test_questions_and_rulings_know_it(under, question, answer):
    assert answer in under(RULES, *FIGHT[-2:]).do(question).text


def test_completion_offers_it(under):
    scene = SessionScene(under(RULES, "impose ana bo")._session)
    assert [each.text for each in complete("ana sla", scene)[1]] == ["slam"]
    assert "Bear hug" in complete("ana act bea", scene)[1][0].text


def test_the_recap_tells_it_in_the_houses_words_and_the_rules_list_it(run, played):
    played()
    assert "slammed Bo into the dirt" in run("recap").output
    assert "Hoist a held foe" in run("rules", "house.toml").output
    Path("again.toml").write_text(run("rules", "house.toml", "--toml").output, "utf-8")
    assert house_rules.load("again.toml").text == house_rules.load("house.toml").text


def test_the_example_in_a_new_file_works_once_it_is_uncommented(run):
    start, mark, example = run("rules", "srd51", "--toml").output.partition("# [maneuvers")
    Path("new.toml").write_text(start + (mark + example).replace("# ", ""), "utf-8")
    assert list(house_rules.load("new.toml").text.maneuvers) == ["headbutt"]


@pytest.mark.parametrize("more", [0, 150], ids=["short", "longer than a line"])
def test_both_exports_carry_it_and_need_no_file(run, played, more):
    played(RULES + "".join(f'[maneuvers.move{each}]\nabout = "{"word " * 20}"\n' for each in range(more)))
    Path("house.toml").unlink()
    run("export", "-o", "out.enc")
    run("export", "--format", "jsonl", "-o", "out.jsonl")
    assert run("-f", "script.db", "run", "out.enc").exit_code == 0
    run("-f", "script.db", "export", "--format", "jsonl", "-o", "again.jsonl")
    assert run("-f", "history.db", "import", "out.jsonl").exit_code == 0
    assert run("-f", "again.db", "import", "again.jsonl").exit_code == 0
    for copy in ("script.db", "history.db", "again.db"):
        assert run("-f", copy, "show", "--json").output == run("show", "--json").output
        assert run("-f", copy, "do", "encounter", "Next").exit_code == 0
        assert "Hoist" in run("-f", copy, "do", "help", "slam").output


def test_an_edited_file_changes_no_history_until_regress_tries_it(run, played):
    played()
    Path("house.toml").write_text('base = "holds"' + RULES.replace("1d6+str", "1d6+9"), "utf-8")
    assert run("regress").exit_code == 0
    (report,) = json.loads(run("regress", "--rules", "house.toml", "--json").output)
    assert (report["first"], report["rules"]) == (4, ["house.slam"])
    assert json.loads(run("regress", "--rules", "holds", "--json").output)[0]["conflicts"] == [4]


def test_the_plugin_lays_a_files_maneuvers_over_a_script(played):
    played()
    Path("pit.enc").write_text("\n".join(FIGHT).replace("house.toml", "holds"), "utf-8")
    command = [sys.executable, "-m", "pytest", "-q", "pit.enc", "--snapshot-update", "--house-rules", "house.toml"]
    assert subprocess.run(command, capture_output=True).returncode == 0
    assert "Ana slams Bo" in Path("__snapshots__/pit/transcript.txt").read_text("utf-8")


def test_simulate_tries_a_new_maneuver_against_the_fight_without_it(under, book):
    under()
    for line in ("encounter Plain rules=holds", *CAST):
        book.do(line)
    found = simulate(
        book, runs=either(4, 20), rules="house.toml", tactics={"ana": "slam,grapple,attack", "bo": "bear hug:1"}
    )
    assert [set(each["verbs"]) & {"slam", "Bear hug"} for each in found.variants] == [set(), {"slam", "Bear hug"}]
    with Ledger(":memory:") as again:
        assert all(again.do(line).ok for line in found.script(1).splitlines())


def test_a_file_that_was_sent_starts_an_encounter_with_no_file(book):
    house = house_rules.read(
        f'base = "holds"\n[options]\nchoke_damage = "1d4 + str"{RULES}'.encode("utf-16"), "Ours.toml"
    )
    assert "under Ours (holds)" in book.do(f"encounter Pit {house_rules.inline(house)}").text
    assert "Hoist" in book.do("help slam").text


@given(st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from("\"'“”\\#{}=")))
def test_any_text_comes_back_from_an_encounter_line(text):
    house = house_rules.HouseRules("holds", {}, "Ours", tables.read({"maneuvers": {"kick": {"about": composed(text)}}}))
    word = tokens.split(tokens.cleaned(house_rules.inline(house))).tokens[-1]
    assert house_rules.with_word(house._replace(text=None), word.pair[1].text) == house


def test_its_text_stays_text_in_every_output(run, played):
    nasty = r"<script>x</script> {actor.__class__} {0} {{7*7}} \u001b[2J [a](b) @everyone"
    played(RULES.replace("Hoist", nasty).replace("into the dirt", nasty) + '"<b>\\u001b[2J" = "damage=1"')
    run("do", "ana", "act", '"<b>\x1b[2J"', "bo")
    outputs = [run(*each.split()).output for each in ("do help slam", "do why up", "rules house.toml", "export", "log")]
    page, markdown = (run("recap", "--format", form).output for form in ("html", "md"))
    tactics = ("--tactics", "ana=slam,<b>\x1b[2J", "--runs", 3)
    outputs += [page, markdown, run("simulate", *tactics).output, report := run("simulate", *tactics, "-o", "-").output]
    assert not any("\x1b" in each or "<class" in each for each in outputs)
    assert "{actor.__class__} {0} {{7*7}}" in outputs[0]
    assert not any(tag in each for tag in ("<script>x", "<b>") for each in (page, markdown, report))
    assert "&lt;script&gt;x" in page
    assert "&lt;b&gt;" in report


@pytest.mark.parametrize("maneuvers", [{"attack": {}}, {"slam": {"win": "nonsense"}}, {"slam": {"needs": 3}}])
def test_an_import_with_house_rules_that_no_file_could_give_is_refused(run, played, maneuvers):
    played()
    events = events_in(run("export", "--format", "jsonl").output)
    events[0]["data"]["setup"]["house_rules"]["maneuvers"] |= maneuvers
    Path("forged.jsonl").write_text(forged(events), "utf-8")
    assert "forged.jsonl, line 2" in run("-f", "other.db", "import", "forged.jsonl").output

"""Laws of what is stored, read back, exported and told, over random fights."""

import tempfile
from fractions import Fraction
from pathlib import Path
from unittest import mock

from click.testing import CliRunner

from ledger.cli import cli
from ledger.engine.play import Play
from ledger.engine.tray import Tray
from ledger.session.session import Session
from tests.laws.exports import assert_both_exports_come_back
from tests.laws.fights import playing, rows, story


def test_stored_rows_never_change_and_a_refusal_adds_none(lines):
    with Session(":memory:") as session:
        before = None
        for line, answer in playing(session, lines):
            after = rows(session)
            if before:
                assert after[: len(before)] == before
                assert (after == before) == (answer.refusal is not None or line.startswith("preview")), line
            before = after


def test_the_state_read_back_from_the_file_equals_the_live_one(lines):
    with tempfile.TemporaryDirectory() as folder, Session(path := Path(folder, "campaign.db")) as live:
        for count, (line, answer) in enumerate(playing(live, lines)):
            if count % 8 == 0 or line == lines[-1]:
                with Session(path) as reader:
                    assert reader.standing() == answer.standing, line
                    assert story(reader) == story(live)
                    timeline = reader.fight().timeline
                    assert timeline.state_at(len(timeline), checkpoints=False) == answer.standing.state


def test_both_exports_come_back_to_the_same_fight(lines, run):
    with Session("campaign.db") as session:
        session.writing(lambda: list(playing(session, lines)))
    assert_both_exports_come_back(run)


def test_every_answer_and_every_question_can_be_told(lines):
    with Session(":memory:") as session:
        for line, answer in playing(session, lines):
            assert answer.tell().strip(), line
        fight = session.fight()
        names = [f"“{each.name}”" for each in fight.standing().state.creatures.values()]
        questions = ["show", "log", "log --all", "history", *(f"{ask} {n}" for ask in ("can", "show") for n in names)]
        questions += [f"{ask} {frame.step.number}" for frame in fight.frames for ask in ("why", "show --at")]
        marks = {line.split()[1] for line in lines if line.startswith("bookmark")}
        questions += [f"compare {one} {other}" for one in marks for other in ("", *marks - {one})]
        stored = rows(session)
        for question in questions:
            assert session.do(question).tell().strip(), question
        assert rows(session) == stored


def test_the_odds_of_an_action_add_up_to_one_and_allow_for_what_then_happens(lines):
    with Session(":memory:") as session:
        foretold = 0
        for line in lines:
            odds = session.attempt(f"odds {line}").json(state=False).get("odds")
            answer = session.attempt(line)
            if odds and not answer.refusal:
                assert sum(map(Fraction, odds.values())) == 1, line
                assert answer.json(state=False)["outcome"] in odds, line
                foretold += 1
        assert foretold


def test_replay_is_the_same_with_the_rules_and_the_dice_taken_away(lines):
    def read(path):
        commands = (["replay"], ["show"], ["show", "--json"], ["log", "--all"], ["log", "--json"], ["history"])
        results = [CliRunner().invoke(cli, ["-f", path, *each], catch_exceptions=False) for each in commands]
        assert [result.exit_code for result in results] == [0] * len(commands)
        return [result.output for result in results]

    broken = mock.Mock(side_effect=AssertionError("replay ran a rule, or rolled a die"))
    with tempfile.TemporaryDirectory() as folder, Session(path := str(Path(folder, "campaign.db"))) as session:
        session.writing(lambda: list(playing(session, lines)))
        with_rules = read(path)
        session.store.writing(lambda: session.store.query("DROP TABLE checkpoints"))
        with (
            mock.patch.object(Play, "__init__", broken),
            mock.patch.object(Tray, "__init__", broken),
        ):
            assert read(path) == with_rules

"""A command notices damage in what it reads, `verify` names where it starts, and `export` gets the rest out."""

import json
import re
from pathlib import Path

import pytest

from ledger.session.session import Session
from ledger.store import journal, schema
from ledger.store.connection import Connection
from tests.scale import scaled
from tests.trust import flips
from tests.trust.ledgers import BRAWL, assert_refused, events_in, forged, play, seq_of, sql, tamper

PAGE = 4096


def history(run, *place):
    result = run(*place, "export", "--format", "jsonl")
    assert result.exit_code == 0, result.stderr
    return result.stdout


def complaint(run):
    result = run("verify")
    assert (result.exit_code, result.stdout) == (1, "")
    return result.stderr


def test_a_sound_ledger_verifies(campaign, run):
    ((events,),) = sql(campaign, "SELECT count(*) FROM events")
    result = run("verify")
    assert result.exit_code == 0 and f"3 encounters, {events} events" in result.stdout


@pytest.mark.parametrize(
    "change",
    [
        """data = replace(data, '"face":10', '"face":20')""",
        "data = CAST(x'7bff7d' AS TEXT)",
        "type = 'hurt'",
        "step = NULL",
        "op = 6",
        "at = '1999-01-01T00:00:00Z'",
        "hash = ''",
    ],
)
def test_verify_names_the_event_whose_column_was_changed(campaign, run, change):
    seq = seq_of(campaign, 2, "die")
    tamper(campaign, f"UPDATE events SET {change} WHERE seq = ?", seq)
    said = complaint(run)
    assert re.search(r"Event (\d+)", said)[1] == str(seq)
    assert "3 (Third)" in said and "2 (Second)" not in said


@pytest.mark.parametrize("kind", ["op.encounter", "die"])
def test_a_row_that_is_moved_to_another_encounter_is_noticed_and_salvaged(campaign, run, kind):
    whole = history(run, "-e", "2")
    tamper(campaign, "UPDATE events SET encounter = 1 WHERE seq = ?", seq_of(campaign, 2, kind))
    assert_refused(run, "-e", "2", "show", saying="is damaged")
    assert "is damaged" in complaint(run) and history(run, "-e", "2") == whole


def test_verify_names_a_deleted_event(campaign, run):
    seq = seq_of(campaign, 2, "die")
    tamper(campaign, "DELETE FROM events WHERE seq = ?", seq)
    assert f"Event {seq} is missing" in complaint(run)


def test_verify_sees_a_whole_encounter_gone(campaign, run):
    tamper(campaign, "DELETE FROM events WHERE encounter = 1")
    assert "Event 1 is missing" in complaint(run)


@pytest.mark.parametrize("rows", [1, 2])
def test_verify_sees_an_operation_that_lacks_its_end(campaign, run, rows):
    play(campaign, "note end")
    tamper(campaign, "DELETE FROM events WHERE seq > (SELECT max(seq) FROM events) - ?", rows)
    assert "is not followed by" in complaint(run)


@pytest.mark.parametrize("name", schema.TRIGGERS)
def test_verify_misses_a_trigger_and_is_not_fooled_by_one_of_the_same_name(campaign, run, name):
    sql(campaign, f"DROP TRIGGER {name}")
    assert f"{name} is missing" in complaint(run)
    sql(campaign, f"CREATE TRIGGER {name} BEFORE DELETE ON events BEGIN SELECT 1; END")
    assert f"{name} has been changed" in complaint(run)


def test_a_gm_may_add_indexes_views_and_tables_but_not_a_trigger_that_swallows_events(campaign, run):
    sql(campaign, "CREATE INDEX mine ON events (at)")
    sql(campaign, "CREATE TABLE loot (item)")
    assert run("verify").exit_code == 0
    sql(campaign, "CREATE TRIGGER quiet BEFORE INSERT ON events BEGIN SELECT RAISE(IGNORE); END")
    assert "quiet was added" in complaint(run)


def test_an_edited_checkpoint_is_reported_but_never_believed(campaign, run):
    shown = run("show", "--json").stdout
    sql(campaign, """UPDATE checkpoints SET state = replace(state, '"hp":900', '"hp":1')""")
    assert run("show", "--json").stdout == shown
    assert "drop-table campaign.db checkpoints" in complaint(run)
    sql(campaign, "DROP TABLE checkpoints")
    assert run("verify").exit_code == 0 and run("show", "--json").stdout == shown


def test_a_well_sealed_checkpoint_is_still_compared_with_a_full_fold(campaign, run):
    ((op,),) = sql(campaign, "SELECT op FROM checkpoints WHERE encounter = 3 AND length = 32")
    with Session(campaign) as session:
        timeline = session.fight().timeline
        session.writing(lambda: timeline.journal.keep_checkpoint(op, 32, timeline.state_at(31)))
    assert "encounter 3, 32 steps in, differs" in complaint(run)


def test_checkpoints_of_other_code_are_passed_over_and_made_again(campaign, run, monkeypatch):
    monkeypatch.setattr(journal, "FOLD_VERSION", 99)
    assert run("verify").exit_code == run("do", "next").exit_code == run("verify").exit_code == 0
    assert sql(campaign, "SELECT DISTINCT fold FROM checkpoints WHERE encounter = 3") == [(99,)]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET data = 'x' WHERE encounter = 3 AND op = 1",
        "UPDATE events SET data = 'x' WHERE encounter = 3 AND type = 'die'",
        "UPDATE events SET data = 'x' WHERE encounter = 0",
        "DELETE FROM events WHERE encounter = 3",
    ],
)
def test_the_other_encounters_export_when_the_current_one_or_the_campaign_is_damaged(campaign, run, damage):
    whole, script = history(run, "-e", "second"), run("-e", "1", "export").stdout
    tamper(campaign, damage)
    assert "1 (First) and 2 (Second)" in complaint(run).replace(", 2 (", " and 2 (")
    assert history(run, "-e", "second") == whole and run("-e", "1", "export").stdout == script


def test_however_the_file_is_cut_an_export_is_whole_or_says_that_it_is_not(campaign, run):
    whole, data = [history(run, "-e", number) for number in (1, 2, 3)], campaign.read_bytes()
    second = max(found.start() for found in re.finditer(json.loads(whole[1].split("\n")[0])["hash"].encode(), data))
    for size in (len(data) - 100, second + 2 * PAGE + 100, second - 2 * PAGE):
        campaign.write_bytes(data[:size])
        results = [run("-e", number, "export", "--format", "jsonl") for number in (1, 2, 3)]
        assert [each.stdout for each in results if each.exit_code == 0] in (whole[:count] for count in range(4))
        if size > second + 2 * PAGE:
            assert [each.exit_code for each in results[:2]] == [0, 0]
            assert "is damaged" in results[0].stderr and "2 (Second)" in complaint(run)
        assert campaign.read_bytes() == data[:size]


def test_encounters_on_both_sides_of_a_lost_page_export(campaign, run):
    whole, data = [history(run, "-e", number) for number in (1, 3)], bytearray(campaign.read_bytes())
    ((middle,),) = sql(campaign, "SELECT hash FROM events WHERE encounter = 2 AND op = 20 AND step IS NULL")
    page = data.rindex(middle.encode()) // PAGE * PAGE
    data[page : page + PAGE] = bytes(PAGE)
    campaign.write_bytes(data)
    assert "1 (First) and 3 (Third)" in complaint(run)
    assert [history(run, "-e", number) for number in (1, 3)] == whole
    assert run("-e", "2", "export").exit_code == 1


def test_a_damaged_header_is_called_damage_and_loses_no_encounter(campaign, run):
    whole, data = history(run), campaign.read_bytes()
    for place in (3, 17, 70):  # In SQLite's mark, the size of a page, and our own mark.
        campaign.write_bytes(data[:place] + b"?" + data[place + 1 :])
        assert_refused(run, "show", saying="is damaged")
        assert history(run) == whole


def test_losing_an_index_loses_no_encounter(campaign, run):
    whole, data = history(run), bytearray(campaign.read_bytes())
    for (root,) in sql(campaign, "SELECT rootpage FROM sqlite_master WHERE type = 'index'"):
        data[(root - 1) * PAGE : root * PAGE] = bytes(PAGE)
    campaign.write_bytes(data)
    assert "1 (First), 2 (Second) and 3 (Third)" in complaint(run)
    assert history(run) == whole


def test_a_flipped_bit_gives_the_right_answer_or_the_damage_message(run):
    tally, faults = flips.flip_often(flips.make_ledger(), scaled(16))
    assert faults == [] and tally["right"] and tally["damaged"]


def _without_last_cell(path, name):
    """As when a page's count of its cells is one short: its last entry is gone, and SQLite sees nothing wrong."""
    data = bytearray(path.read_bytes())
    ((page,),) = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", name)
    while data[start := (page - 1) * PAGE] in (2, 5):  # An inner page, whose header names its rightmost child.
        page = int.from_bytes(data[start + 8 : start + 12])
    data[start + 3 : start + 5] = (int.from_bytes(data[start + 3 : start + 5]) - 1).to_bytes(2)
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("name", "last_line", "command"),
    [
        ("events", "undo", ["show"]),
        ("events_by_encounter", "undo", ["show"]),
        ("events_by_encounter", "next", ["do", "next"]),
        ("events_of_operations", "undo", ["show"]),
        ("events_of_steps", "next", ["show"]),
        ("events_of_campaign", "use 1", ["show"]),
        ("events_that_start", "next", ["encounters"]),
        ("events_with_labels", "@late next", ["do", "@late next"]),
    ],
)
def test_a_row_that_vanishes_from_the_table_or_from_an_index_is_missed(campaign, run, name, last_line, command):
    _without_last_cell(play(campaign, last_line), name)
    assert_refused(run, *command, saying="is damaged")


def test_damage_to_one_encounter_stops_play_in_that_one_alone(campaign, run):
    tamper(campaign, "UPDATE events SET data = replace(data, '900', '800') WHERE encounter = 2 AND type = 'joined'")
    for _ in range(2):
        assert_refused(run, "-e", "2", "do", "next", saying="is damaged")
        assert run("do", "next").exit_code == 0


def test_a_line_reads_as_many_rows_late_in_a_fight_as_early(campaign, monkeypatch):
    def rows_read():
        counts, execute = [], Connection.execute
        with monkeypatch.context() as patched:
            patched.setattr(Connection, "execute", lambda *call: counts.append(len(rows := execute(*call))) or rows)
            play(campaign, "next")
        return sum(counts)

    early = rows_read()
    play(campaign, *["next"] * (4 * 16 - 1))
    assert rows_read() == early


AFTERWARDS = ("@hit damage bo 1d6", "add Cy hp=30", "damage cy 7", "dispute hit", "overrule hit 4", "next", "undo")


@pytest.fixture
def fight(run):
    """It gives how the fight stands. Its operations are numbered as its lines are."""
    play("campaign.db", "encounter Long rules=holds seed=7", *BRAWL, *AFTERWARDS, "damage cy 1d6", "bookmark late")
    return lambda *which: json.loads(run(*which, "show", "--json").stdout)


def salvage(run):
    """What a partial export says. It must import, into new.db, and play as a script."""
    refused = run("export", "-o", "part.jsonl")
    assert refused.exit_code == 1 and "--partial" in refused.stderr and not Path("part.jsonl").exists()
    result = run("export", "--partial", "-o", "part.jsonl")
    assert result.exit_code == run("-f", "new.db", "import", "part.jsonl").exit_code == 0
    assert run("-f", "new.db", "verify").exit_code == 0
    assert run("-f", "script.db", "run", "-", input=run("export", "--partial").stdout).exit_code == 0
    return result.stderr


def test_salvage_puts_a_flipped_bit_right(run, fight):
    whole, file = history(run), Path("campaign.db")
    file.write_bytes(file.read_bytes().replace(b'"hp":23', b'"hp":33'))
    assert_refused(run, "show", saying="is damaged")
    assert "put right" in salvage(run) and history(run, "-f", "new.db") == whole


@pytest.mark.parametrize(
    ("damage", "saying"),
    [
        ("UPDATE events SET data = 'x' WHERE op = 13 AND type = 'joined'", "Played again"),
        ("UPDATE events SET data = 'x' WHERE op = 16 AND type = 'declared'", "Played again"),
        ("DELETE FROM events WHERE op = 5 AND type = 'die'", "Played again"),
        ("UPDATE events SET hash = 'x' WHERE op = 14 AND step IS NULL", "was kept"),
        ("DELETE FROM events WHERE op = 11", "Lost: operation 11."),
    ],
)
def test_salvage_keeps_the_steps_and_rulings_after_the_damage(run, fight, damage, saying):
    before = fight()
    tamper("campaign.db", damage)
    assert saying in salvage(run)
    assert fight("-f", "new.db") == before and "late" in run("-f", "new.db", "do", "history").stdout


def test_turns_that_rested_on_a_lost_order_are_named_as_lost_too(run, fight):
    tamper("campaign.db", "DELETE FROM events WHERE op = 4")
    assert "Lost: operation 4, operation 6 (next ana)" in salvage(run)


def test_a_step_that_is_lost_is_named_and_the_later_ones_keep_their_numbers_and_dice(run, fight):
    before, last = fight(), run("log").stdout.splitlines()[-2:]
    tamper("campaign.db", "DELETE FROM events WHERE op = 6")
    assert "Lost: operation 6" in salvage(run)
    log = run("-f", "new.db", "log").stdout
    assert "This step was lost" in log and log.splitlines()[-2:] == last
    assert fight("-f", "new.db")["creatures"]["Cy"] == before["creatures"]["Cy"]


def test_the_chain_does_not_expose_someone_who_computes_the_hashes_again(campaign, run):
    """The limit that the docs state. Only a hash kept elsewhere shows it."""
    honest = history(run)
    events = events_in(honest)
    next(each for each in events if each["type"] == "op.dispute")["data"]["reason"] = "of nothing"
    assert run("-f", "new.db", "import", "-", input=forged(events)).exit_code == 0
    assert run("-f", "new.db", "verify").exit_code == 0
    assert history(run, "-f", "new.db").split("\n")[0] != honest.split("\n")[0]

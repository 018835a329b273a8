"""Crashes, and several processes at once."""

import sqlite3
import threading
from contextlib import closing

from ledger import Ledger, Refusal
from ledger.lab import scripts
from ledger.session.session import Session
from ledger.store import connection
from ledger.store.backup import backed_up
from ledger.store.verify import verified
from tests.scale import scaled
from tests.trust.kills import kill_often
from tests.trust.ledgers import play, sql
from tests.trust.processes import FORK, started


def together(work, count):
    gate = FORK.Barrier(count)

    def worker(number):
        gate.wait()
        work(number)

    workers = [started(worker, number) for number in range(count)]
    for each in workers:
        each.join()
    return [each.exitcode for each in workers]


def test_what_was_acknowledged_survives_a_kill_and_nothing_half_written_shows(tmp_path):
    assert kill_often(tmp_path, scaled(10))["transactions acknowledged"]


def test_a_kill_after_pages_reached_the_file_is_rolled_back_by_the_next_reader(campaign, run):
    before, (ours, theirs) = campaign.read_bytes(), FORK.Pipe()

    def write_and_hang():
        with Session(campaign) as session:
            session.store.query("PRAGMA cache_size = 1")
            session.writing(lambda: ([session.do("roll 200d6") for _ in range(5)], theirs.send(1), theirs.recv()))

    writer = started(write_and_hang)
    ours.recv()
    writer.kill()
    writer.join()
    assert campaign.read_bytes() != before
    assert run("show").exit_code == 0
    assert campaign.read_bytes() == before


def test_every_writer_lands_and_decides_on_the_latest_state(tmp_path):
    path = play(tmp_path / "campaign.db", "encounter Melee rules=holds", "add Bo hp=1000")

    def hit(_):
        with Ledger(path) as book:
            for _ in range(5):
                book.do("damage bo 1")

    assert together(hit, 6) == [0] * 6
    left = sql(path, "SELECT json_extract(data, '$.hp') FROM events WHERE type = 'hurt' ORDER BY seq")
    assert left == [(hp,) for hp in range(999, 969, -1)]
    assert verified(str(path)).sound


def test_of_several_who_take_the_same_grip_at_once_only_one_does(tmp_path):
    path = play(tmp_path / "campaign.db", "encounter Race rules=holds", "add Ana", "add Bo")

    def grab(_):
        with Ledger(path) as book:
            try:
                book.do("ana grapple bo 20 vs 1")
            except Refusal as refusal:
                raise SystemExit(3 if "already holds" in refusal.message else 1) from None

    assert sorted(together(grab, 4)) == [0, 3, 3, 3]


def test_several_processes_can_create_the_same_ledger_at_once(tmp_path):
    path = tmp_path / "campaign.db"
    assert together(lambda number: play(path, "encounter Melee rules=holds", f"add Orc{number}"), 6) == [0] * 6
    report = verified(str(path))
    assert report.sound and sorted(report.whole.values()) == ["Melee", *(f"Melee {n}" for n in range(2, 7))]


def test_a_reader_stopped_half_way_holds_no_lock(campaign, monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE", 0)
    with Session(campaign) as reader:
        fight = reader.fight()
        frames, rows = fight.each_frame(), reader.store.rows(3)
        count = reader.store.count(3)
        next(frames), next(rows)
        play(campaign, "next")
        assert (1 + len(list(frames)), 1 + len(list(rows))) == (len(fight.timeline), count)


def test_verify_and_backup_leave_a_writer_room_as_they_go(campaign, monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE", 0)

    def writing_meanwhile(items, *_):
        for number, item in enumerate(items):
            if number % 400 == 0:
                play(campaign, "next")
            yield item

    assert verified(str(campaign), writing_meanwhile).sound
    assert "Backed up" in backed_up(str(campaign), "copy.db", writing_meanwhile).message


def test_a_writer_waits_for_another_program_that_is_reading(campaign):
    with closing(sqlite3.connect(campaign, check_same_thread=False)) as other:
        cursor = other.execute("SELECT * FROM events")
        next(cursor)
        threading.Timer(0.3, cursor.close).start()
        play(campaign, 'note "after the wait"')
    assert sql(campaign, "SELECT count(*) FROM operations WHERE line LIKE 'note%'") == [(1,)]


def test_a_lock_that_is_never_given_up_is_reported_and_nothing_is_written(campaign, run, monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE", 0.05)
    with closing(sqlite3.connect(campaign)) as other:
        count, cursor = other.execute("SELECT count(*) FROM events").fetchall(), other.execute("SELECT * FROM events")
        result = run("do", "next")
        cursor.close()
    assert result.exit_code == 1 and "locked" in result.stderr
    assert sql(campaign, "SELECT count(*) FROM events") == count


def test_a_backup_taken_during_play_ends_between_two_transactions(campaign):
    script, playing = scripts.parsed("note a\nnext\nnote b", "lap"), FORK.Event()

    def keep_playing():
        with Session(campaign) as session:
            while scripts.run(session, script):
                playing.set()

    writer = started(keep_playing)
    try:
        playing.wait()
        for _ in range(2):
            backed_up(str(campaign), "copy.db")
            assert sql("copy.db", "SELECT line FROM operations WHERE encounter = 3 ORDER BY op")[-1] == ("note b",)
    finally:
        writer.kill()
        writer.join()

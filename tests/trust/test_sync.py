"""A sync tool may put another copy in the place of a ledger that is open."""

import json
import os
import shutil
from pathlib import Path

import pytest

from ledger import Ledger, Refusal
from ledger.session.session import Session
from ledger.store.verify import verified
from tests.trust.ledgers import play


def _overwritten_unseen(source, target):
    """In place, and with the time put back, so that nothing about the file shows it."""
    before = os.stat(target)
    shutil.copyfile(source, target)
    os.utime(target, ns=(before.st_atime_ns, before.st_mtime_ns))


each_way = pytest.mark.parametrize("sync", [shutil.move, shutil.copyfile, _overwritten_unseen])


def hp(book):
    return {name: each["hp"] for name, each in book.state()["creatures"].items()}


@each_way
def test_a_copy_that_only_has_more_is_played_on(campaign, sync):
    with Ledger(campaign) as book:
        book.do("set ana hp=50")
        sync(play(shutil.copy(campaign, "laptop.db"), "damage ana 1"), campaign)
        assert hp(book)["Ana"] == 49
        book.do("damage ana 2")
    with Ledger(campaign) as book:
        assert hp(book)["Ana"] == 47


@pytest.mark.parametrize(
    ("sync", "elsewhere", "looks"),
    [
        (shutil.move, [], True),
        (shutil.move, ["set ana hp=7"], False),
        (shutil.copyfile, ["set ana hp=7", "next", "next"], True),
        (shutil.copyfile, [], False),
        (_overwritten_unseen, ["set ana hp=7"], True),
        (_overwritten_unseen, ["set ana hp=7", "next", "next"], False),
    ],
)
def test_a_copy_that_went_another_way_is_shown_and_the_first_line_is_refused(campaign, run, sync, elsewhere, looks):
    other = play(shutil.copy(campaign, "laptop.db"), *elsewhere)
    truth, synced = json.loads(run("-f", other, "show", "--json").stdout), Path(other).read_bytes()
    with Ledger(campaign) as book:
        book.do("set ana hp=8")
        sync(other, campaign)
        assert not looks or book.state() == truth
        with pytest.raises(Refusal, match="replaced while it was open"):
            book.do("set bo hp=3")
        assert campaign.read_bytes() == synced and book.state() == truth
        book.do("set bo hp=3")
        assert hp(book) == {"Ana": truth["creatures"]["Ana"]["hp"], "Bo": 3}
    assert verified(str(campaign)).sound


def test_the_head_differs_between_copies_with_as_many_operations(campaign):
    other = play(shutil.copy(campaign, "laptop.db"), "set ana hp=7")
    with Session(campaign) as session:
        session.do("set ana hp=8")
        head = session.head()
        _overwritten_unseen(other, campaign)
        assert session.head() != head


def test_it_follows_its_encounter_to_another_number_or_else_turns_to_the_current_one(campaign, run):
    run("-e", "first", "export", "-o", "first.jsonl")
    run("-f", play("laptop.db", "encounter Other rules=levels"), "import", "first.jsonl")
    with Ledger(campaign, "first") as first, Ledger(campaign, "second") as second:
        assert hp(first) == hp(second)
        shutil.move("laptop.db", campaign)
        assert (first.state()["encounter"], second.state()["encounter"]) == ("First", "Other")


@pytest.mark.parametrize(
    ("spoil", "saying"),
    [(os.remove, "moved or removed"), (lambda path: os.truncate(path, 0), "moved or removed"),
     (lambda path: os.truncate(path, 9000), "damaged"), (lambda path: path.write_text("notes\n" * 999), "is not a")],
)  # fmt: skip
def test_while_the_file_is_away_nothing_is_shown_or_started_and_afterwards_play_goes_on(campaign, spoil, saying):
    whole = campaign.read_bytes()
    with Ledger(campaign) as book:
        before = book.state()
        spoil(campaign)
        for attempt in (book.state, lambda: book.do("encounter New rules=holds")):
            with pytest.raises(Refusal, match=saying):
                attempt()
        campaign.write_bytes(whole)
        assert book.state() == before and book.do("next").ok


def test_a_program_that_changes_its_folder_keeps_its_ledger(campaign, tmp_path):
    with Ledger("campaign.db") as book:
        (tmp_path / "inner").mkdir()
        os.chdir("inner")
        assert book.do("next").ok and os.listdir() == []


def test_the_encounter_last_touched_is_the_one_that_anyone_played_in_or_turned_to(campaign, run):
    with Session(campaign) as watcher:
        for command, number in ((["-e", "1", "do", "next"], 1), (["do", "use 2"], 2), (["bestiary", "load", "-"], 2)):
            run(*command, input="Name,AC,HP\nCy,12,7\n")
            assert watcher.encounters.campaign.last_touched() == number

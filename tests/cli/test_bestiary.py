import json
from pathlib import Path

import pytest

from tests.bestiary.samples import FILES, TEXT_2014

PARTY = "Name,Size,AC,HP,Str,Dex\nAna,Medium,16,24,16,12\nSister Maren,Small,13,18,8,16\n"


@pytest.fixture
def load(run):
    def call(**files):
        for name, text in files.items():
            Path(name).write_text(text, encoding="utf-8")
        return run("bestiary", "load", *files)

    return call


@pytest.fixture
def do(run):
    def call(*lines):
        for line in lines:
            result = run("do", line)
            assert result.exit_code == 0, result.stderr
        return result.stdout

    return call


def listing(run, *words):
    return json.loads(run("bestiary", "list", *words, "--json").stdout)


def names(run, *words):
    return [entry["name"] for entry in listing(run, *words)]


def creatures(run, *flags):
    return json.loads(run(*flags, "show", "--json").stdout)["creatures"]


@pytest.mark.parametrize("kind", FILES)
def test_every_format_is_listed_with_the_promised_keys(run, load, kind):
    assert load(monster=FILES[kind]).exit_code == 0
    assert listing(run) == [
        {"name": "Bog Wrestler", "size": "large", "str": 18, "dex": 13, "athletics": 7, "acrobatics": 1}
        | {"hp": 76, "ac": 14, "speed": 25, "swims": True, "flies": False, "ungrappleable": True}
    ]


def test_a_load_says_what_was_read_and_what_was_assumed(load):
    told = load(party=PARTY).stdout
    assert told.startswith("party (sheet): 2 creatures, new.\n  New: Ana and Sister Maren.\n")
    assert "Assumed for Ana and Sister Maren: Con, Int, Wis and Cha 10;" in told


def test_a_pasted_block_is_echoed_with_its_stats(run):
    told = run("bestiary", "load", "-", input=TEXT_2014.encode()).stdout
    assert "standard input (text): 1 creature, new.\n  New: Bog Wrestler. Large, Str 18" in told


def test_a_bad_file_and_a_bad_record_stop_nothing_else(run, load):
    result = load(junk="Dear diary", party=PARTY + "Bo,Medium,12,#REF!,10,10\n", monster=TEXT_2014)
    assert result.exit_code == 1
    assert "junk holds no stat blocks in a known format" in result.stderr
    assert 'party, line 4: Bo was not loaded: HP is "#REF!"' in result.stderr
    assert names(run) == ["Ana", "Bog Wrestler", "Sister Maren"]


@pytest.mark.parametrize("arguments", [("load", "missing.json"), ("load", "."), ("list",), ("show", "ogre")])
def test_no_ledger_is_created_when_nothing_loads(run, arguments):
    assert run("bestiary", *arguments).exit_code == (arguments != ("list",))
    assert list(Path().iterdir()) == []


def test_a_file_whose_every_record_is_bad_creates_no_ledger(load):
    assert load(party="Name,AC,HP\nBo,high,7\n").exit_code == 1
    assert not Path("campaign.db").exists()


def test_loading_again_changes_not_a_byte_even_when_the_files_disagree(load):
    files = {"old": PARTY, "new": PARTY.replace("16,24", "16,30")}
    assert "Passed over, since a later file has the same name: Ana." in load(**files).stdout
    before = Path("campaign.db").read_bytes()
    assert "new (sheet): 2 creatures, unchanged." in load(**files).stdout
    assert Path("campaign.db").read_bytes() == before


def test_a_changed_entry_supersedes_the_old_one_and_alters_no_past_fight(run, load, do):
    load(party=PARTY)
    do("encounter One rules=holds", "add Ana from=ana", "add Bo", "ana grapple bo 10 vs 12")
    told = load(party=PARTY.replace("16,24,16", "16,30,6")).stdout
    assert "Ana supersedes the one from party. Changed: HP 24 to 30, Str 16 to 6" in told
    assert [entry["hp"] for entry in listing(run, "ana")] == [30]
    do("overrule 2 hp=5", "overrule 1 ac=19")
    past = creatures(run)
    assert (past["Ana"]["str"], past["Ana"]["hp"], past["Bo"]["conditions"]) == (16, 24, ["grappled"])


def test_filling_a_gap_in_the_file_clears_the_assumption(run, load):
    load(party=PARTY.replace("Medium", ""))
    assert "size medium" in run("bestiary", "show", "ana").stdout
    load(party=PARTY)
    assert "size medium" not in run("bestiary", "show", "ana").stdout


def test_two_records_of_one_name_both_stay_reachable(run, load, do):
    load(party=PARTY + "Ana,Large,10,50,20,8\n")
    do("encounter One rules=holds", "add A from=ana", "add B from=ana2")
    assert [each["hp"] for each in creatures(run).values()] == [24, 50]


def test_list_searches_names_and_then_sources(run, load):
    load(party=PARTY, banana=TEXT_2014)
    assert names(run, "ANA") == ["Ana"]
    assert names(run, "sister", "mar") == ["Sister Maren"]
    assert names(run, "party") == ["Ana", "Sister Maren"]
    assert names(run, "dragon") == []
    assert "Did you mean Bog Wrestler?" in run("bestiary", "list", "bog wrester").stdout


def test_the_list_marks_entries_with_assumptions(run, load):
    load(party=PARTY, monster=TEXT_2014)
    rows = run("bestiary", "list").stdout.splitlines()
    assert rows[1].split() == ["Ana*", "medium", "24", "16", "+3", "+1", "30"]
    assert rows[2].startswith("Bog Wrestler  ")


def test_show_finds_a_name_as_a_line_does_and_gives_the_weapons(run, load):
    load(monster=TEXT_2014)
    shown = run("bestiary", "show", "wrest").stdout
    assert "Sling  +4 to hit  1d4+1  other, ranged" in shown
    assert "From monster." in shown


def test_a_miss_suggests_the_nearest_and_a_tie_lists_the_candidates(run, load, do):
    load(party=PARTY + "Anaconda,Huge,12,60,19,14\n")
    do("encounter One rules=holds")
    for asked in (["bestiary", "show", "{}"], ["do", "add X from={}"]):
        miss, tie = (run(*(word.format(typed) for word in asked)) for typed in ("anakonda", "an"))
        assert (miss.exit_code, tie.exit_code) == (1, 1)
        assert "Did you mean Anaconda?" in miss.stderr
        assert "Ana or Anaconda" in tie.stderr


def test_from_copies_the_stats_and_weapons_and_echoes_them(load, do):
    load(monster=TEXT_2014)
    told = do("encounter One rules=holds", "add Bo hp=20", "add Brute from=bog")
    assert "Large, Str 18, Dex 13, Athletics +7" in told
    assert "Assumed" not in told
    assert "Bo loses 7 HP" in do("brute attack bo with=slam 15 rolled=1,2")


def test_from_flags_what_was_assumed(load, do):
    load(party=PARTY)
    assert "Assumed: Con, Int, Wis and Cha 10" in do("encounter One rules=holds", "add Maren from=maren")


def test_stats_on_the_line_override_each_of_the_copies(run, load, do):
    load(monster=TEXT_2014)
    do("encounter One rules=holds", "add Thug from=bog count=3 str=20 hp=90 size=huge")
    found = {name: (each["hp"], each["size"], each["athletics"], each["ac"]) for name, each in creatures(run).items()}
    assert found == {f"Thug {number}": (90, "huge", 8, 14) for number in (1, 2, 3)}


def test_from_brings_a_creature_back_rested_as_it_last_stood(run, do):
    do("encounter One rules=holds", "add Ana str=12 hp=20")
    do("encounter Two rules=levels", "add Ana from=ana", "add Horse", "set ana str=18 prone mount=horse")
    do("weapon ana axe damage=1d12", "tag ana cursed", "damage ana 15", "remove ana")
    told = do("encounter Three rules=holds", "add Ana from=ana")
    ana = creatures(run)["Ana"]
    assert (ana["str"], ana["hp"], ana["conditions"], ana["tags"], ana["mount"]) == (18, 20, [], [], None)
    assert "axe 1d12" in told
    assert "as last seen in Two" in told


def test_an_old_friend_is_not_hidden_by_a_longer_name_in_the_bestiary(run, load, do):
    load(snakes="Name,AC,HP\nAnaconda,12,60\nBo,10,99\n")
    do("encounter One rules=holds", "add Ana hp=24", "add Bo hp=11")
    do("encounter Two rules=holds", "add Ana from=ana", "add Bo from=bo")
    assert [each["hp"] for each in creatures(run).values()] == [24, 99]


def test_a_file_name_cannot_drive_the_terminal(run, load):
    assert "\x1b" not in load(**{"a\x1b[2J": PARTY}).stdout + run("bestiary", "show", "ana").stdout


def test_every_shared_file_loads_in_one_command(run, shared):
    folder = shared / "data" / "statblocks"
    result = run("bestiary", "load", *(path for path in folder.glob("*/*") if path.parent.name != "licences"))
    assert (result.exit_code, result.stderr) == (0, "")
    assert [(entry["size"], entry["str"]) for entry in listing(run, "ogre") if entry["name"] == "Ogre"] == [
        ("large", 19)
    ]

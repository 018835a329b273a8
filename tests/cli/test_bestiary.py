import json
import shutil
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
    assert result.exit_code == 3
    assert "junk holds no stat blocks in a known format" in result.stderr
    assert 'party, line 4: Bo was not loaded: HP is "#REF!"' in result.stderr
    assert names(run) == ["Ana", "Bog Wrestler", "Sister Maren"]


@pytest.mark.parametrize("arguments", [("load", "missing.json"), ("load", "."), ("list",), ("show", "ogress")])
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
    assert [entry["hp"] for entry in listing(run, "ana", "--own")] == [30]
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
    assert names(run, "ANA") == ["Ana", "Cult Fanatic"]
    assert names(run, "sister", "mar") == ["Sister Maren"]
    assert names(run, "party") == ["Ana", "Sister Maren"]
    assert names(run, "dragon", "--own") == []
    assert "Did you mean Bog Wrestler?" in run("bestiary", "list", "bog wrester").stdout


def test_the_list_marks_entries_with_assumptions(run, load):
    load(party=PARTY, monster=TEXT_2014)
    rows = run("bestiary", "list").stdout.splitlines()
    assert rows[1].split() == ["Ana*", "-", "medium", "-", "24", "16", "+3", "+1", "30"]
    assert rows[2].startswith("Bog Wrestler  ")


def test_show_finds_a_name_as_a_line_does_and_gives_the_weapons(run, load):
    load(monster=TEXT_2014)
    shown = run("bestiary", "show", "wrest").stdout
    assert 'weapon "Bog Wrestler" "Sling" hit=+4 damage=1d4+1 kind=other ranged type=bludgeoning' in shown
    assert "Slick (trait, not automated): Mud coats the wrestler." in shown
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
    told = load(**{"a\x1b]0;title\x07": PARTY}).stdout + run("bestiary", "show", "ana").stdout
    assert "title" in told and "\x1b" not in told


START = "encounter One rules=srd51"


def test_a_load_counts_what_is_not_automated(load):
    told = load(monster=TEXT_2014.replace("grapple ends.", "grapple ends. It hums.") + "Sink. It sinks.").stdout
    assert "Actions: 3 automated, 1 automated in part, 1 not automated. Also not automated: 1 trait." in told


def test_a_name_alone_brings_the_monster_with_its_grab(run, load, do):
    load(monster=TEXT_2014)
    assert "Not automated, or only in part: Slick." in do(START, "add Ana hp=50", "add Bog Wrestler")
    do("bog attack ana with=slam 15 rolled=1,2", "expect ana hp=43 grappled restrained")
    do("damage bog 10 cold", "expect bog hp=71", "bog belch ana vs 20 rolled=2,2,2", "expect ana hp=40")


@pytest.mark.parametrize(("line", "hp"), [("add Ana count=1 secret", 24), ("add Ana str=12", None), ("add An", None)])
def test_only_a_whole_name_with_no_stats_is_copied(run, load, do, line, hp):
    load(party=PARTY)
    do(START, line)
    assert [each["hp"] for each in creatures(run).values()] == [hp]


def test_a_ruling_on_an_add_copies_nothing_by_its_name(run, load, do):
    load(party=PARTY)
    do(START, "add Bo hp=9", 'overrule 1 "Ana"')
    assert (creatures(run)["Ana"]["hp"], creatures(run)["Ana"]["ac"]) == (9, 10)


def test_a_name_with_no_stats_is_told_of_the_entries_that_have_that_word(do):
    assert "entries" not in do("encounter One rules=srd52", "add Bo")
    assert "There are entries for Goblin Boss, Goblin Minion and Goblin Warrior." in do("add Goblin")


def test_the_librarys_monsters_are_listed_and_shown_with_no_file(run, do):
    assert len(names(run)) == 317
    assert names(run, "ooze", "--edition", "2024") == ["Gray Ooze"]
    assert "Zombie" in names(run, "undead")
    assert "The 2024 library has" in run("bestiary", "show", "troll limb").stderr
    do("encounter One rules=srd52")
    shown = run("bestiary", "show", "troll").stdout
    assert "HP 94" in shown and "Loathsome Limbs" in shown and "From the library of 2024." in shown


def test_a_correction_to_the_librarys_monster_holds_in_both_editions_until_it_is_forgotten(run, do):
    for line in ("set troll hp=70", "weapon troll claw hit=+9", "power lich fireball dc=11"):
        assert run("bestiary", "correct", *line.split()).exit_code == 0
    assert "Claw +9" in do("encounter One rules=srd51", "add Troll") and creatures(run)["Troll"]["hp"] == 70
    assert "Claw" not in do("encounter Two rules=srd52", "add Troll") and creatures(run)["Troll"]["hp"] == 70
    assert "DC 11" in do("add Lich", "lich cast fireball troll")
    run("bestiary", "correct", "--forget", "troll")
    assert "HP 94" in do("add Second from=troll")


def test_the_gms_own_entry_beats_the_librarys_and_takes_none_of_its_corrections(run, load, do):
    run("bestiary", "correct", "set", "troll", "hp=70")
    assert "New: Troll" in load(monster=TEXT_2014.replace("Bog Wrestler", "Troll")).stdout
    assert "HP 76" in do(START, "add Troll")
    assert names(run) == ["Troll"] and len(names(run, "--all")) == 317


def test_a_character_does_not_come_back_as_the_monster_of_its_name(run, load, do):
    load(birds="Name,Size,AC,HP,Str\nRaven,Tiny,12,1,2\n")
    do("encounter One rules=holds", "add Raven hp=30 pc", "encounter Two", "add Raven from=raven@bestiary")
    assert "@bestiary" in do("encounter Three", "add Raven from=raven")
    do("add Bird from=raven@2", "add Twin from=Raven@1")
    assert [each["hp"] for each in creatures(run).values()] == [30, 1, 30]
    assert "There is no encounter 9" in run("do", "add X from=raven@9").stderr
    assert "Encounter 1 has no crow" in run("do", "add X from=crow@1").stderr


def test_a_character_who_levelled_up_comes_from_its_sheet(run, load, do):
    load(party=PARTY)
    do("encounter One rules=holds", "add Ana from=ana pc")
    load(party=PARTY.replace("16,24,16", "16,33,18"))
    do("encounter Two", "add Ana from=ana pc")
    assert creatures(run)["Ana"]["hp"] == 33


def test_corrections_survive_loading_the_file_again_until_they_are_forgotten(run, load, do):
    load(monster=TEXT_2014)
    for line in ("weapon bog wrestler slam grab=11 gives=none", "weapon bog sling off", "power bog bel dc=9"):
        assert run("bestiary", "correct", *line.split()).exit_code == 0
    run("bestiary", "correct", "set bog hp=90")
    assert "1 creature, unchanged" in load(monster=TEXT_2014).stdout
    assert "Your corrections still stand" in load(monster=TEXT_2014.replace("+7 to hit", "+8 to hit")).stdout
    shown = run("bestiary", "show", "bog").stdout
    assert '"Slam" hit=+8 damage=2d6+4 kind=natural type=bludgeoning grab=11 upto=medium\n' in shown
    assert ("dc=9 half" in shown, '"Sling"' in shown, "HP 90/90" in shown) == (True, False, True)
    assert run("verify").exit_code == 0
    run("bestiary", "correct", "--forget", "bog")
    assert listing(run)[0]["hp"] == 76


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("weapon bog slam half", "half needs save="),
        ("weapon bog axe off", "no weapon called axe"),
        ("weapon bog slam", "Give the words to change"),
        ("set bog stunned", "belongs to a fight"),
        ("set bog hp=0", "at least 1"),
        ("set newt hp=3", "library has newt"),
        ("tag bog wet", "set, weapon or power"),
        ("--forget bog", "has no corrections"),
    ],
)
def test_a_correction_that_makes_no_sense_writes_nothing(run, load, line, said):
    load(monster=TEXT_2014)
    before = Path("campaign.db").read_bytes()
    assert said in run("bestiary", "correct", *line.split()).stderr
    assert Path("campaign.db").read_bytes() == before


def test_an_entry_of_the_first_release_opens_and_says_how_to_get_the_rest(run):
    shutil.copy(Path(__file__).parents[1] / "store/samples/format-1.db", "campaign.db")
    shown = run("bestiary", "show", names(run)[0]).stdout
    assert "without grabs, powers or defences. Loading" in shown

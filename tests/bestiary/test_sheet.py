import csv
import io

import pytest

from tests.bestiary.samples import SHEET, TEXT_2024, WRESTLER, only, problem, reading

ROWS = list(csv.reader(io.StringIO(SHEET)))


def written(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        written(ROWS, ";"),
        written(ROWS, "\t"),
        "sep=;\n" + written(ROWS, ";"),
        written([["Marsh monsters, by name"], [], ["", "Defence", "", "Scores"], *ROWS]),
        written([["", *row, "", ""] for row in ROWS] + [[""] * 19]),
        written([row[::-1] for row in ROWS]),
        written([ROWS[0], [], ROWS[0], ROWS[1], ["Total", "", "14"]]),
        written([["", *ROWS[0][1:]], ROWS[1]]),
        written(zip(*ROWS, strict=True)),
        SHEET.replace('"grappled, prone"', "“grappled, prone”"),
        "\n".join(f"| {' | '.join(row)} |".replace("\n", " ") for row in [ROWS[0], [":-:"] * 16, ROWS[1]]),
    ],
    ids=range(11),
)
def test_a_sheet_reads_the_same_in_any_layout(text):
    assert only(text).sheet == WRESTLER


def test_other_peoples_headers_and_cells():
    entry = only(
        "creature_name;SIZE;ac;hp_number;Speed (ft.);speed.swim;Strength;dex score;skills.athletics;str_save;"
        "Immunities;Challenge Rating;Notes\n"
        'Eel;L;14.0;"1,076";25;NA;18 (+4);13;+7;−1;"Poison; Grappled";0,25;bites\n'
    )
    stats = entry.sheet.stats()
    assert [stats[name] for name in ("size", "ac", "hp", "speed", "athletics", "str-save")] == [
        *("large", 14, 1076, 25, 7, -1)
    ]
    assert entry.sheet.flags == ("ungrappleable",)
    assert entry.assumed == ("Con, Int, Wis and Cha 10", "cannot fly")


def test_whatever_the_sheet_lacks_is_flagged():
    result = reading("name,ac,hp,lair\nRat,NA,2d4,sewer\n")
    assert result.entries[0].sheet.hp == 5
    assert set(result.entries[0].assumed) == {
        *("Str, Dex, Con, Int, Wis and Cha 10", "proficiency bonus +2", "size medium", "no trained skills"),
        *("no trained saves", "AC 10 + Dex", "HP is the average of the hit dice", "can be grappled"),
        *("speed 30", "cannot swim", "cannot fly"),
    }
    assert result.notes == ["Columns not used: lair."]


def test_an_empty_walking_speed_is_none_but_a_list_of_other_ways_says_nothing_of_it():
    assert only("name,ac,hp,speed_walk,speed_fly\nGust,15,90,,90 ft.\n").sheet.speed == 0
    entry = only('name,ac,hp,speed\nDrake,15,90,"fly, swim"\n')
    assert (entry.sheet.speed, entry.sheet.flags, "speed 30" in entry.assumed) == (
        30,
        ("swims", "flies"),
        True,
    )


def test_skills_and_saves_named_without_figures_add_the_proficiency_bonus():
    entry = only('name,str,dex,cr,Sav. Throws,Skills\nApe,16,14,9,"STR, DEX","Stealth, Athletics"\n')
    assert [entry.sheet.bonus(name) for name in ("athletics", "str-save", "dex-save", "acrobatics")] == [
        7,
        7,
        6,
        2,
    ]
    assert "skills listed with no figure add the proficiency bonus" in entry.assumed


def test_a_column_of_modifiers_is_not_taken_for_scores():
    entries = reading("name,str,dex\nApe,3,2\nRat,-4,0\n").entries
    assert [(e.sheet.score("str"), e.sheet.score("dex")) for e in entries] == [(16, 14), (2, 10)]
    assert "even ability scores (only modifiers are given)" in entries[0].assumed


def test_a_challenge_that_a_spreadsheet_made_a_date_is_flagged():
    assert any('"4-Jan"' in phrase for phrase in only("name,ac,cr\nRat,10,4-Jan\n").assumed)


def test_a_whole_stat_block_in_a_cell_gives_what_the_columns_lack():
    rows = [["name", "ac", "hp", "full_text"], ["Bog Wrestler", "14", "76", TEXT_2024]]
    assert only(written(rows)).sheet == WRESTLER


@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        ("Attack 1 name,Attack 1 bonus,Attack 1 damage", "Bite,+4,1d6+2 piercing"),
        ("Weapon,To Hit,Damage", "Bite,4,5 (1d6 + 2)"),
        ("Attacks", "Bite +4 (1d6+2)"),
        ("Actions", '''"[{'name': 'Bite', 'desc': 'Melee Attack Roll: +4. Hit: 5 (1d6 + 2) damage.'}]"'''),
    ],
)
def test_weapons_in_columns(headers, cells):
    (weapon,) = only(f"name,ac,hp,{headers}\nRat,10,1,{cells}\n").sheet.weapons
    assert (weapon.name, weapon.hit, weapon.dice) == ("Bite", 4, "1d6+2")


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("Ogre,11,#REF!,19", 'line 3: Ogre was not loaded: HP is "#REF!"'),
        ("Ogre,11,59,19.5", 'Str is "19.5"'),
        ("Ogre, young,11,59,19", "more cells than the header"),
        ('"Ogre,11,59,19', "quotation mark is never closed"),
        (",11,59,19", "name is missing"),
        ("Giants,,,", "no stats"),
    ],
)
def test_a_bad_row_costs_only_itself(row, said):
    text = f'Name,AC,HP,Str\nRat,10,1,2\n{row}\nBat,12,1,2\n"Cat, wild",12,2,3\n'
    assert said in problem(text)
    assert [entry.sheet.name for entry in reading(text).entries] == ["Rat", "Bat", "Cat, wild"]


def test_two_columns_of_one_name_must_agree():
    assert "two columns are called" in problem("Name,AC,HP,HP\nRat,10,1,4\n")


def test_attacks_with_damage_and_no_names_are_all_kept():
    entry = only("Name,AC,HP,Attack 1 damage,Attack 2 Damage,Attack 3 Damage\nCrow,12,13,1d4+2,1d6+2,N/A\n")
    assert [(each.name, each.dice) for each in entry.sheet.weapons] == [("Attack", "1d4+2"), ("Attack 2", "1d6+2")]
    assert "Attack hits with the Str modifier" in entry.assumed


def test_skills_that_a_script_dumped_as_json_are_read():
    entry = only('name,ac,hp,skills_json\nCrow,12,13,"{""Athletics"":""+6"",""Stealth"":""+2""}"\n')
    assert entry.sheet.bonus("athletics") == 6

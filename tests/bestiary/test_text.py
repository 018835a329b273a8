import pytest

from tests.bestiary.samples import PROSE, RESISTS, TABLE_2014, TEXT_2014, TEXT_2024, WRESTLER, only, problem, reading

CELLS = [
    ("STR", 18, "+4", "+7"), ("DEX", 13, "+1", "+1"), ("CON", 16, "+3", "+3"),
    ("INT", 6, "-2", "-2"), ("WIS", 11, "+0", "+0"), ("CHA", 7, "-2", "-2"),
]  # fmt: skip
HOMEBREWERY = f"""# Marsh folk
They live in the reeds.
\\page
{{{{monster,frame,wide
## Bog Wrestler
*Large giant, neutral*
___
**Armor Class** :: 14 (natural armor)
**Hit Points**  :: 76(9d10 + 27)
**Speed**       :: 25ft., swim 30ft.
___
|  STR  |  DEX  |  CON  |  INT  |  WIS  |  CHA  |
|:-----:|:-----:|:-----:|:-----:|:-----:|:-----:|
|18 (+4)|13 (+1)|16 (+3)|6 (--2)|11 (+0)|7 (&minus;2)|
___
> - **Saving Throws** Str +7
> - **Skills** [Athletics](/skills#athletics) +7, Stealth +4
> - **Damage Resistances** {RESISTS}
> - **Damage Immunities** poison, prone
> - **Condition Immunities** [[conditions|grappled]]
> - **Challenge** 5 (1,800 XP) {{{{bonus **Proficiency Bonus** +3}}}}
:
### Actions
{PROSE.replace("Slam. Melee Weapon Attack:", "***Slam.*** _Melee Weapon Attack:_")}
}}}}
"""


def each(form, between="\n"):
    return between.join(form.format(*cell) for cell in CELLS)


@pytest.mark.parametrize(
    "table",
    [
        each("{}\n{} ({})"),
        each("{}\n{}\n({})"),
        each("**{}** {} ({})", " | "),
        each("{}: {}", ", "),
        each("{}") + "\n" + each("{1} ({2})"),
        each("{}", " ") + "\n" + each("{1}", " ") + "\n" + each("({2})", " "),
        "Mod\tSave\n" + each("{}\t{}\t{}\t{}"),
        each("{}\n{}\n{}\n{}"),
        each("|{}|{}|{}|{}|").replace("STR", "S TR").replace("WIS", "W is"),
        f"|Stat|{each('{}', '|')}|\n|Score|{each('{1}', '|')}|\n|Mod|{each('{2}', '|')}|\n|Save|{each('{3}', '|')}|",
        "STR DEX CON\n18 (+4) 13 (+1) 16 (+3)\nINT WIS CHA\n6 (-2) 11 (+0) 7 (-2)",
        TABLE_2014 + "\n312",
        "STRDEXCONINTWISCHA\n" + each("{1}({2})", ""),
        each("{}\n{} ({})").replace("INT", "Languages Giant\nINT"),
    ],
    ids=range(14),
)
def test_the_ability_table_in_any_shape(table):
    entry = only(TEXT_2014.replace(TABLE_2014, table))
    assert (entry.sheet, entry.assumed) == (WRESTLER, ())


@pytest.mark.parametrize(
    "text",
    [
        HOMEBREWERY,
        TEXT_2014.replace("\n", " "),
        TEXT_2014.replace("Class ", "Class\n").replace("Points ", "Points\n").replace("Speed ", "Speed:\n"),
        TEXT_2014.replace("Wrestler\n", "Wrestler\nLegacy\n", 1),
        TEXT_2014.replace("giant, neutral", "mudling, neutral"),
        TEXT_2014.replace("Large giant, neutral", "Size: Large"),
        TEXT_2014.replace("Large giant", "Large swarm of Tiny beasts"),
        TEXT_2014.replace("Bog Wrestler", "## Bog Wrestler\nIt waits in the reeds for a worthy foe.\n"),
        TEXT_2014.replace("Actions\n", ""),
        TEXT_2014.replace("Saving Throws Str +7", "Saves: Str 7, Dex 1"),
        TEXT_2014.replace("Throws ", "Throws\n").replace("Skills ", "Skills\n").replace("ties ", "ties\n"),
        TEXT_2014.replace("Bog Wrestler", '---\ntitle: "Bog Wrestler"\ntags: [giant]\n---'),
        TEXT_2014.replace("Skills Athletics +7, Stealth +4", "Languages Giant\nStealth +4, Athletics +7"),
        "".join(f"<p>{line}</p>" for line in TEXT_2014.splitlines()),
        "| Name | AC | HP |\n|--|--|--|\n| Bog Wrestler | 14 | 76 |\n\n" + TEXT_2014,
    ],
    ids=range(15),
)
def test_a_block_as_pages_and_pdfs_give_it(text):
    kind = "giant" if "Large giant" in text else "beast" if "beasts" in text else None
    assert only(text).sheet == WRESTLER.with_stats({"type": kind})


@pytest.mark.parametrize("name", ["Speed Demon", "Huge Giant Crab", "Skills Trainer", "AC-130", "Strength Eater"])
def test_a_name_may_start_like_a_field(name):
    entries = reading(TEXT_2024 + TEXT_2014.replace("Bog Wrestler", name)).entries
    assert [(entry.sheet.name, entry.sheet.size) for entry in entries] == [
        ("Bog Wrestler", "large"),
        (name, "large"),
    ]


def test_many_blocks_keep_their_own_fields():
    plain = "Newt\nTiny beast\nAC 10\nHP 1\nSpeed 5 ft.\n" + each("{} 10", " ") + "\n"
    first, newt, last = reading(TEXT_2024 + plain + HOMEBREWERY).entries
    assert (first.sheet, last.sheet.stats()) == (WRESTLER, WRESTLER.stats())
    assert (newt.sheet.name, newt.sheet.flags, newt.sheet.weapons, newt.sheet.training) == (
        "Newt",
        (),
        (),
        {},
    )


def test_a_block_typed_in_haste():
    scores = each("{} {}", ", ")
    sheet = only(f"Eel: Large beast; AC 11; HP 9; Speed 5 ft.; {scores}; Athletics +6\nBite +6 (2d8+4)").sheet
    assert (sheet.name, sheet.hp, sheet.score("cha"), sheet.bonus("athletics")) == ("Eel", 9, 7, 6)
    assert [(held.name, held.hit, held.dice) for held in sheet.weapons] == [("Bite", 6, "2d8+4")]


def test_letters_in_numbers_are_mended_and_flagged():
    scanned = TEXT_2014.replace("Class 14", "Class l4").replace("9d10", "9dl0")
    entry = only(scanned.replace("13 (+1)", "1 3 (+l)").replace("11 (+0)", "ll (+O)"))
    assert (entry.sheet, len(entry.assumed)) == (WRESTLER, 2)


def test_a_score_that_its_modifier_contradicts_is_flagged():
    assert only(TEXT_2014.replace("18 (+4)", "13 (+4)")).assumed == (
        "Strength 13, though its modifier is printed as +4",
    )


def test_a_block_of_modifiers_alone():
    entry = only(TEXT_2014.replace(TABLE_2014, each("{}", " ") + "\n" + each("{2}", " ")))
    assert (entry.sheet.score("dex"), entry.sheet.score("cha"), len(entry.assumed)) == (12, 6, 1)


def test_grappling_in_a_trait_is_not_immunity():
    text = TEXT_2014.replace("grappled, prone\nSenses passive Perception 10\nChallenge 5 (1,800 XP)", "prone")
    assert not only(text.replace("Mud coats", "A grappled foe fears")).sheet.has("ungrappleable")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("Class 14", "Class tough", 'Armor Class is "tough'),
        ("Points 76", "Points lots", 'Hit Points is "lots'),
        ("Points 76", "Points 7 6", 'Hit Points is "7 6'),
        ("Speed 25 ft., swim 30 ft.", "Speed quick", 'Speed is "quick"'),
        ("Large giant", "Colossal giant", "Colossal"),
        ("Athletics +7", "Athletics +?", 'athletics in Skills is "+?"'),
        ("13 (+1) ", "", "number 5, not 6"),
        ("16 (+3)", "?? (+3)", "ability scores"),
        (TABLE_2014, "", "ability scores (Strength to Charisma) are missing"),
        ("Class 14 (natural armor)", "Class 14, touch 10, flat-footed 13", "another game system"),
    ],
)
def test_a_damaged_block_is_named_and_its_neighbours_load(old, new, said):
    text = TEXT_2024 + TEXT_2014.replace(old, new).replace("Bog Wrestler", "Broken") + TEXT_2024
    assert problem(text).startswith("file, line 35: Broken was not loaded")
    assert said in problem(text)
    assert [entry.sheet.stats() for entry in reading(text).entries] == [WRESTLER.stats()] * 2


def test_a_block_whose_head_was_lost_is_not_merged_into_the_one_before():
    text = TEXT_2014 + TABLE_2014 + "\nActions\nBite. Melee Attack Roll: +9. Hit: 1 damage."
    assert "no size, AC or HP" in problem(text)
    assert reading(text).entries[0].sheet == WRESTLER


def test_an_alias_between_the_name_and_the_size_is_not_the_name():
    assert only(TEXT_2014.replace("Bog Wrestler\n", "# Bog Wrestler\n- Alias: Lutteur\n")).sheet == WRESTLER


def test_a_stray_figure_above_a_block_is_not_taken_for_its_name():
    assert "the name is missing" in problem(TEXT_2014.replace("Bog Wrestler\n", "Initiative\n-1\n"))


def test_the_rules_of_a_drawn_table_are_passed_over():
    names, scores = TABLE_2014.split("\n")
    drawn = f"+-----+-----+\n| {names} |\n+=====+=====+\n| {scores} |\n+-----+-----+"
    assert only(TEXT_2014.replace(TABLE_2014, drawn)).sheet == WRESTLER


def test_extra_dice_inside_the_brackets_are_part_of_the_damage():
    entry = only(TEXT_2014.replace("11 (2d6 + 4)", "15 (2d6 + 4 plus 1d8)"))
    assert (entry.sheet.weapons[0].dice, entry.assumed) == ("2d6+1d8+4", ())

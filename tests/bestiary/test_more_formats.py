import io
import json
import re
import zipfile

import attrs
import pytest

from ledger.base.refusal import Refusal
from ledger.bestiary import markup
from ledger.session import bestiary
from tests.bestiary import samples
from tests.bestiary.samples import BLOCK, FIVETOOLS, NOTE, SHEET, WRESTLER, only, problem, reading


def uploaded(**files):
    sent = {name: data if isinstance(data, bytes) else json.dumps(data).encode() for name, data in files.items()}
    readings, problems = bestiary.read_uploads(sent)
    return [entry for each in readings.values() for entry in each.entries], problems


def fenced(block):
    return f"```statblock\n{block}\n```\n"


@pytest.mark.parametrize(
    "text",
    [
        BLOCK,
        f"---\nstatblock: true\n{BLOCK}---\nLore.\n",
        f"---\nstatblock: true\n{BLOCK}---\n{fenced(BLOCK)}",
        "> [!note]\n" + "".join(f"> {line}\n" for line in fenced(BLOCK).splitlines()),
        fenced(BLOCK) + fenced("monster: Bog Wrestler"),
        fenced(BLOCK.replace("(2d6 + 4)", "(2d6\\\n    \\ + 4)")),
        fenced(BLOCK.replace("- name: Sling\n  desc: ", "- - Sling\n  - ")),
        fenced(re.sub(r'- name: Sling\n  desc: "(.*)"', r"- [Sling, \1]", BLOCK)),
        fenced(BLOCK.replace("DC 15", "{@dc 15}")),
        samples.FOUNDRY_YAML,
    ],
)
def test_yaml_wherever_it_stands(text):
    assert only(text).sheet == WRESTLER


@pytest.mark.parametrize("ticks", ["`", ""], ids=["as written", "without backticks"])
@pytest.mark.parametrize("text", [NOTE, samples.TEXT_2014], ids=["block", "prose"])
@pytest.mark.parametrize(
    ("to_hit", "amount"),
    [
        (r"`dice:1d20\1|noform|text(\1)` to hit", r"`dice:\2|noform|noparens|avg|text(\1)` (`\2`)"),
        (r"`dice: d20\1` (\1 to hit)", r"`dice: \2|avg` (`\2`)"),
        (r"`dice: d20\1` (\1) to hit", r"\1 (`dice: \2` (`\2`))"),
        (r"`dice: 1d20\1|nodice` to hit", r"`dice+: \2|avg`"),
    ],
)
def test_dice_roller_codes_read_as_the_figures_that_they_show(text, to_hit, amount, ticks):
    text = re.sub(r"(\+\d) to hit", to_hit.replace("`", ticks), text)
    text = re.sub(r"(?<!Points )\b(\d+) \((\d+d[\d +]+)\)", amount.replace("`", ticks), text)
    entry = only(text)
    assert (entry.sheet, entry.assumed) == (WRESTLER, only(NOTE).assumed)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("`dice: 9d10 + 27|text(76)` (9d10 + 27)", "76 (9d10+27)"),
        (r"`dice: 1d6+2\|avg` cold", "1d6+2 cold"),
        ("roll `dice: d20+4` for it", "roll d20+4 for it"),
        ("`dice: 2d6` (1d8)", "2d6 (1d8)"),
        ("Hit dice: 4d8 (4d8)", "Hit dice: 4d8 (4d8)"),
        ("its dice: 2d6 (7)", "its dice: 2d6 (7)"),
    ],
)
def test_only_a_dice_roller_code_is_rewritten(written, shown):
    assert markup.dice_codes_as_printed(written) == shown


@pytest.mark.parametrize("picture", ["![[Tokens/bog wrestler.PNG#token]]", "![[bog.webp|200]]", "![](bog.png#token)"])
def test_a_picture_under_a_notes_title_is_not_its_name(picture):
    block = samples.TEXT_2014.replace("Bog Wrestler\n", f"title: Bog Wrestler\n{picture}\n")
    assert only(f"# In the bog\n\n```ad-statblock\n{block}```\n^statblock\n").sheet == WRESTLER


def test_a_notes_icons_and_marks_are_no_part_of_its_stat_block():
    marked = samples.TEXT_2014.replace("Armor Class", "> [!info|no-t right]\n> :FasShield: Armor Class")
    entry = only(f"{marked}^statblock\n\n## Environment\n\nswamp, coast\n")
    assert entry == only(samples.TEXT_2014)


def test_a_block_may_build_on_another():
    boss = "name: Boss\nextends: Bog Wrestler\nhp: 99\nactions-:\n- name: Sling"
    first, _ = reading(fenced(boss) + NOTE).entries
    assert (first.sheet.name, first.sheet.hp, first.sheet.weapons) == ("Boss", 99, WRESTLER.weapons[:1])
    assert "builds on Bog Wrestler, which is not in the files" in problem(fenced(boss))


@pytest.mark.parametrize(
    ("block", "said"),
    [
        ("name: Rat\nhp: 3\nac: [12\nsize: Tiny", "Rat was not loaded: line 5: this is not valid YAML"),
        ("name: Rat\nhp: 3\nstats: [1, 2, 3]", "not the six ability scores"),
        ("name: Rat\nhp: 3\nabilityMods: [1, 2, 3, 0, 0, 0]", "another game system"),
        ("name: Rat\nextends: Rat2\n```\n```statblock\nname: Rat2\nextends: Rat", "in a circle"),
        ("name: Rat\nhp: !!python/object/apply:os.getcwd []\nac: {}\nstats: x", 'stats is "x"'),
    ],
)
def test_a_block_that_cannot_be_read_says_why(block, said):
    assert said in reading(fenced(block)).problems[0]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (samples.ALIAS_BOMB, "YAML aliases"),
        (fenced(samples.ALIAS_BOMB), "YAML aliases"),
        ("name: Rat\nstats: " + "{a: " * 100_000, "100 levels"),
        ("name: Rat\nstats:\n" + "- " * 200 + "1", "100 levels"),
        ("name: Rat\nhit_dice: 1d4\nstats: &a [*a]", "line 3: this is not valid YAML"),
        (samples.ENTITY_BOMB, "XML entities"),
        ('<!DOCTYPE c [<!ENTITY a SYSTEM "missing.txt">]><compendium>&a;</compendium>', "XML entities"),
        ("<compendium>" + "<a>" * 100_000, "100 levels"),
        ("<compendium>\n<monster></compendium>", "line 2: this is not valid XML"),
        (samples.COMPENDIUM % "", "no <monster>"),
        (fenced("monster: Goblin"), "kept elsewhere"),
    ],
    ids=lambda value: value[:20],
)
def test_yaml_and_xml_past_a_limit_are_refused(content, said):
    with pytest.raises(Refusal, match=f"^file.*{said}"):
        reading(content)


def test_xml_as_a_hand_leaves_it():
    monster = samples.MONSTER.replace("Bog Wrestler", "Bog&nbsp;& Mire").replace(">Belch<", ">Belch (Bonus Action)<")
    sheet = only("\n" + samples.COMPENDIUM % monster).sheet
    assert (sheet.name, sheet.powers[0].other_words["cost"]) == ("Bog & Mire", "bonus")


def test_a_vault_gives_its_creatures_and_passes_over_its_other_notes(tmp_path):
    notes = {
        "Monsters/Wrestler.md": NOTE,
        "Monsters/Boss.md": fenced("name: Boss\nmonster: Bog Wrestler\nhp: 99"),
        "Night 3.md": "# Night 3\n" + fenced("monster: Bog Wrestler"),
        "Initiative.md": "| Name | AC | HP |\n|-|-|-|\n| Bog Wrestler | 1 | 1 |\n",
        "Drawing.md": '{"unclosed": ',
        "Empty.md": "",
        ".trash/Old.md": NOTE.replace("Bog", "Old"),
        "Map.png": "",
    }
    for name, text in notes.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    readings, problems = bestiary.read([str(tmp_path)])
    (vault,) = readings.values()
    assert [(each.sheet.name, each.source) for each in vault.entries] == [
        ("Boss", "Boss.md"),
        ("Bog Wrestler", "Wrestler.md"),
    ]
    assert (problems, vault.notes) == ([], ["Passed over 4 other files."])
    assert bestiary.read([str(tmp_path / name) for name in ("Night 3.md", "Empty.md", "Monsters/Wrestler.md")])[1] == []
    (tmp_path / "Bad.md").write_text(fenced("name: Rat\nhp: lots"))
    assert "Bad.md, line 2: Rat was not loaded" in bestiary.read([str(tmp_path)])[1][0]


def copy(**more):
    return {"name": "Boss", "source": "Mine", "_copy": {"name": "Bog Wrestler", "source": "Swamp", **more}}


def test_a_5etools_copy_is_resolved_from_any_file_of_the_load():
    changes = {"*": {"mode": "replaceTxt", "replace": "the wrestler", "with": "Boss"}}
    changes["action"] = {"mode": "removeArr", "names": "Sling"}
    (boss, _), problems = uploaded(mine={"monster": [copy(_mod=changes) | {"hp": {"special": "99"}}]}, base=FIVETOOLS)
    assert (boss.sheet, problems) == (
        attrs.evolve(WRESTLER, name="Boss", hp=99, maxhp=99, weapons=WRESTLER.weapons[:1]),
        [],
    )


@pytest.mark.parametrize(
    ("record", "said"),
    [
        (copy(name="Newt"), "builds on Newt (Swamp), which is not in the files"),
        (copy(_templates=[{"name": "Skeleton"}]), "template"),
        (copy(_mod={"_": {"mode": "scalarAddHit", "scalar": 1}}), "scalarAddHit"),
        (copy(_mod={"*": {"mode": "replaceTxt", "replace": "2d6", "with": "3d6"}}), "replaceTxt"),
    ],
)
def test_a_5etools_copy_that_changes_figures_is_named_as_not_read(record, said):
    assert said in problem({"monster": [FIVETOOLS, record]})


def test_5etools_lists_the_smaller_size_first():
    assert only(FIVETOOLS | {"size": ["S", "M"]}).sheet.size == "medium"


def test_a_workbook_has_the_columns_of_a_csv():
    (entry,), problems = uploaded(book=samples.workbook("Loot,Gold\nRope,1\n", f"My monsters\n\n{SHEET}Bo,,,x\n"))
    assert (entry.sheet, entry.assumed) == (WRESTLER, ())
    assert problems == ['book, Sheet2 row 5: Bo was not loaded: Armor Class is "x", which is not a whole number.']


def zipped(content):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", content)
    return saved.getvalue()


def test_a_workbook_that_cannot_be_read_says_why(monkeypatch):
    monkeypatch.setattr("ledger.base.limits.FILE_BYTES", 2_000_000)
    _, problems = uploaded(a=samples.workbook("Loot\n"), b=samples.workbook(SHEET)[:-99], c=zipped(" " * 3_000_000))
    said = ("a has no sheet of creatures", "b is a damaged workbook", "c, unpacked, is too large")
    assert [problem[: len(start)] for problem, start in zip(problems, said, strict=True)] == list(said)


def test_open5e_keeps_lists_as_strings_in_its_first_fixtures():
    packed = ("actions", "speed", "skills")
    fields = {
        f"{k}_json" if k in packed else k: json.dumps(v) if k in packed else v for k, v in samples.OPEN5E_1.items()
    }
    assert only([{"model": "api.monster", "pk": "bog", "fields": fields}]).sheet == WRESTLER


def test_open5e_keeps_actions_in_another_file_in_its_second_fixtures():
    fields = {f"ability_score_{name}": score for name, score in samples.LONG.items()}
    fields |= {"name": "Bog Wrestler", "size": "large", "armor_class": 14, "hit_points": 76, "walk": 25.0, "swim": 30.0}
    fields |= {"challenge_rating_decimal": "5.000", "saving_throw_strength": 7, "skill_bonus_athletics": 7}
    fields |= {"skill_bonus_stealth": 4, "damage_resistances_display": samples.RESISTS, "fly": None}
    fields |= {"type": "giant", "damage_immunities": ["poison"], "condition_immunities": ["grappled", "prone"]}
    creatures = [{"model": "api_v2.creature", "pk": "bog", "fields": fields}]
    actions = [
        {"model": "api_v2.creatureaction", "pk": name, "fields": {"parent": "bog", "name": name, "desc": text}}
        for name, text in samples.ACTIONS.items()
    ]
    (entry,), problems = uploaded(creatures=creatures, actions=actions)
    assert (entry.sheet, entry.assumed, problems) == (WRESTLER, (), [])
    # Some books have a flag in place of the words.
    fields |= {"damage_resistances_display": "", "nonmagical_attack_resistance": True}
    fields["damage_resistances"] = ["bludgeoning", "cold", "piercing", "slashing"]
    assert only(creatures).sheet.defences("resist") == WRESTLER.defences("resist")
    assert "CreatureAction.json" in only(creatures).assumed[0]
    assert "Load it with the file" in uploaded(actions=actions)[1][0]


@pytest.mark.parametrize(("special", "hp"), [("30 + 10 for each level above 3", 30), ("half its maker's", None)])
def test_a_summoned_creature_has_the_least_hp_that_it_can(special, hp):
    entry = only(FIVETOOLS | {"hp": {"special": special}})
    assert entry.sheet.hp == hp
    assert any("HP" in phrase for phrase in entry.assumed)


@pytest.mark.parametrize("minus", ["âˆ’", "â€“", "‚àí", "ΓêÆ", "Ã¢Ë†â€™", "&minus;", "?", "\ufffd"])
def test_a_minus_sign_that_an_encoding_garbled(minus):
    assert only(samples.TEXT_2024.replace("−", minus)).sheet == WRESTLER
    sheet = only(f'Name,AC,HP,Dex,Save_Throws\nRat,9,3,7 ({minus}2),"Str {minus}3, Con +2"\n').sheet
    assert (sheet.bonus("dex"), sheet.bonus("str-save"), sheet.bonus("con-save")) == (-2, -3, 2)


@pytest.mark.parametrize(
    "name",
    [
        "**Bog_Rat**",
        "<b>Bog_Rat</b>",
        '<a href="x">Bog&#95;Rat</a>',
        "[Bog_Rat](http://x.example/a)",
        "[[Bog_Rat]]",
        "## _Bog_Rat_",
    ],
)
def test_markup_is_taken_off_a_sheets_names(name):
    assert only(f"Name\tAC\tHP\n{name}\t9\t3\n").sheet.name == "Bog_Rat"


def test_a_word_that_a_pdf_split_is_closed_up():
    assert only(samples.TEXT_2014.replace("grappled (", "grap pled (").replace("throw", "th row")).sheet == WRESTLER

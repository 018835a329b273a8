import pytest

from ledger.bestiary.foundry.formulas import Unworkable, evaluate
from tests.bestiary.samples import FOUNDRY, WRESTLER, changed, item, only, problem, reading, weapon

MONK = item(
    "Monk",
    "class",
    levels=5,
    hd={"denomination": "d8"},
    advancement=[
        {"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 2, "4": "avg", "5": "avg"}},
        {"type": "ScaleValue", "title": "Swift Feet", "configuration": {"scale": {"2": {"value": 10}}}},
        {"type": "ScaleValue", "configuration": {"identifier": "die", "scale": {"5": {"number": None, "faces": 8}}}},
    ],
)
ELF = item("Elf", "race", movement={"walk": 35, "swim": 0, "units": "ft"})


def hero(*items, **changes):
    """Str 18, Dex 13, Con 16, Wis 11, at level 5."""
    bare = {"ac": {"calc": "default"}, "hp": {"value": 9, "max": None}, "movement": {"walk": None}}
    actor = changed(FOUNDRY, {"type": "character", "system.attributes": bare, "items": [MONK, ELF, *items]})
    return changed(actor, {f"system.{path.replace('_', '.')}": value for path, value in changes.items()})


def effect(key, mode, value, **more):
    return {
        "name": "Charm",
        "transfer": True,
        "changes": [{"key": key, "mode": mode, "value": value}],
        **more,
    }


def armor(kind, value, dex=None, equipped=True):
    return item(kind, "equipment", type={"value": kind}, armor={"value": value, "dex": dex}, equipped=equipped)


def test_a_characters_totals_are_worked_out():
    entry = only(hero(item("Extra Attack", "feat")))
    sheet = entry.sheet
    assert (sheet.hp, sheet.ac, sheet.pace, sheet.pb, sheet.attacks) == (25 + 5 * 3, 11, 35, 3, 2)
    assert (sheet.bonus("athletics"), sheet.has("pc"), entry.assumed) == (7, True, ())


@pytest.mark.parametrize(
    ("ac", "items", "total"),
    [
        ({"calc": "default"}, [armor("light", 12)], 16),
        ({"calc": "default"}, [armor("medium", 14, 2), armor("shield", 2)], 18),
        ({"calc": "default"}, [armor("heavy", 18)], 18),
        ({"calc": "default", "flat": 3}, [armor("heavy", 18, equipped=False)], 14),
        ({"calc": "flat", "flat": 12}, [armor("shield", 2)], 12),
        ({"calc": "natural", "flat": 12}, [armor("shield", 2)], 14),
        ({"calc": "unarmoredBarb"}, [armor("shield", 2)], 19),
        ({"calc": "mage"}, [], 17),
        ({"calc": "custom", "formula": "12 + min(@abilities.con.mod, 2)"}, [], 14),
        ({"value": 16}, [], 16),
        ({"calcs": ["unarmored", "armored", "unarmoredBarb"]}, [], 17),
        ({"calcs": ["unarmored", "armored", "unarmoredBarb"]}, [armor("light", 11)], 15),
        ({"calcs": ["unarmored"], "formulas": [{"formula": "20", "armored": True}]}, [], 14),
        ({"calcs": ["unarmored"], "override": 9}, [], 9),
    ],
)
def test_armor_class_at_dex_18(ac, items, total):
    assert only(hero(*items, attributes_ac=ac, abilities_dex_value=18)).sheet.ac == total


@pytest.mark.parametrize(("multiplier", "bonus"), [(0, 4), (0.5, 5), (1, 7), (2, 10)])
def test_a_skills_value_is_a_multiplier(multiplier, bonus):
    assert only(hero(skills_ath_value=multiplier)).sheet.bonus("athletics") == bonus


def test_bonuses_and_flags_reach_skills_saves_and_hit_points():
    actor = hero(bonuses_abilities_save="+1", attributes_hp_bonuses={"level": "2", "overall": "@prof"})
    sheet = only(changed(actor, {"flags.dnd5e.jackOfAllTrades": True})).sheet
    assert (sheet.bonus("acrobatics"), sheet.bonus("dex-save"), sheet.hp) == (2, 2, 53)


def test_the_paths_of_dnd5e_6():
    change = {"key": "system.attributes.movement.speeds.walk", "type": "add", "value": 5}
    boots = item("Boots", "feat", [{"transfer": True, "system": {"changes": [change]}}])
    actor = hero(boots, attributes_movement={"speeds": {"walk": "20", "fly": "@attributes.movement.speeds.walk"}})
    sheet = only(changed(actor, {"system.skills.ath.roll.bonus": "2"})).sheet
    assert (sheet.pace, sheet.has("flies"), sheet.bonus("athletics")) == (25, True, 9)


@pytest.mark.parametrize(
    ("more", "gear", "strength"),
    [
        ({}, {"equipped": True}, 21),
        ({}, {"equipped": False}, 18),
        ({}, {"equipped": True, "attunement": "required", "attuned": False}, 18),
        ({}, {"equipped": True, "attunement": 2}, 21),
        ({"disabled": True}, {"equipped": True}, 18),
        ({"transfer": False}, {"equipped": True}, 18),
    ],
)
def test_an_effect_counts_only_while_its_item_is_at_work(more, gear, strength):
    belt = item("Belt", "equipment", [effect("system.abilities.str.value", 4, "21", **more)], **gear)
    assert only(hero(belt)).sheet.score("str") == strength


def test_an_effect_copied_onto_the_actor_counts_once():
    swift = effect("data.attributes.movement.walk", 2, "@scale.monk.swift-feet")
    actor = hero(item("Feet", "feat", [swift])) | {"effects": [swift | {"origin": "Actor.a.Item.Feet"}]}
    assert only(actor).sheet.pace == 45


@pytest.mark.parametrize(
    ("change", "flag"),
    [
        (effect("system.attributes.ac.bonus", 2, "5", duration={"rounds": 1}), "Charm has worn off"),
        (effect("system.bonuses.abilities.save", 2, "+1d4"), 'no bonus of "+1d4" to saves'),
        (effect("system.abilities.str.value", 2, "@flags.moon"), "Charm changes nothing"),
    ],
)
def test_an_effect_that_is_left_out_is_flagged(change, flag):
    entry = only(FOUNDRY | {"effects": [change]})
    assert entry.sheet == WRESTLER
    assert flag in entry.assumed[0]


def test_metres_become_feet():
    assert only(hero(attributes_movement={"walk": 7.5, "units": "m"})).sheet.pace == 25


def test_the_oldest_actors_keep_everything_under_data():
    bite = {
        "actionType": "mwak",
        "ability": "",
        "proficient": True,
        "attackBonus": 1,
        "weaponType": "natural",
    }
    bite["damage"] = {"parts": [["1d6 + @mod", "piercing"], ["1d4[fire]", "fire"]]}
    old = {"name": "Old", "type": "npc", "items": [{"name": "Bite", "type": "weapon", "data": bite}]}
    attributes = {
        "ac": {"value": 13},
        "hp": {"max": 9},
        "speed": {"value": "20 ft.", "special": "fly 40 ft."},
    }
    sheet = only(old | {"data": FOUNDRY["system"] | {"attributes": attributes}}).sheet
    assert (sheet.ac, sheet.speed, sheet.has("flies")) == (13, 20, True)
    assert (sheet.weapons[0].hit, sheet.weapons[0].dice) == (8, "1d6+4 [piercing]+1d4 [fire]")


@pytest.mark.parametrize(
    ("held", "expected"),
    [
        (weapon("Thorn", 1, 6, "simpleM", properties=["fin", "lgt"]), ("light", 8, "1d6+5")),
        (weapon("Maul", 2, 6, "martialM"), ("other", 4, "2d6+4")),
        (weapon("Mace", 1, 6, "simpleM", magicalBonus=2), ("other", 9, "1d6+6")),
        (weapon("Mace", 1, 6, "simpleM", {"flat": True, "bonus": "3"}), ("other", 3, "1d6+4")),
        (weapon("Tusk", 1, 6, "natural", {"ability": "con"}), ("natural", 6, "1d6+3")),
    ],
)
def test_weapons_of_a_character_with_dex_20_and_simple_training(held, expected):
    (found,) = only(hero(held, abilities_dex_value=20, traits_weaponProf={"value": ["sim"]})).sheet.weapons
    assert (found.kind, found.hit, found.dice) == expected


@pytest.mark.parametrize(
    "other",
    [
        {"_stats.systemId": "pf2e"},
        {"flags.exportSource.system": "sw5e"},
        {"system.abilities.str": {"mod": 4}},
        {"system.attributes.bab": {"total": 3}},
        {"system": {"characteristics": {"siz": 50}}},
    ],
)
def test_another_games_actor_is_named_as_such(other):
    assert "another game system" in problem(changed(FOUNDRY, other))


def test_a_pack_passes_over_folders_and_names_what_is_no_creature():
    result = reading([{"_id": "f", "name": "Giants", "sorting": "a"}, FOUNDRY, FOUNDRY | {"type": "vehicle"}])
    assert (len(result.entries), len(result.problems)) == (1, 1)
    assert 'type is "vehicle"' in result.problems[0]


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("1d6 + @mod", "1d6-2"),
        ("floor(7 / 2) - (1d4 - @mod)", "-1d4+1"),
        ("(1 + 1) * 3", "6"),
        ("", "0"),
        ("2d6min3 + 1", "2d6min3+1"),
        ("(ceil(5 / 2))d6 + 1", "3d6+1"),
        ("2d6r<3", "2d6ro<=2"),
        ("1d6r1", "1d6ro1"),
        ("1d8rr1", "1d8rr1"),
        ("1d6x", "1d6!"),
    ],
)
def test_formulas(formula, result):
    assert str(evaluate(formula, lambda _: -2)) == result


@pytest.mark.parametrize("formula", ["2 * 1d6", "1d6cs>3", "9**9**9", "1/0", "open(1)", "(" * 300, "1e9", "max()"])
def test_a_formula_is_arithmetic_and_nothing_else(formula):
    with pytest.raises(Unworkable):
        evaluate(formula, lambda _: 0)


@pytest.mark.parametrize(
    ("formula", "damage"),
    [("1@scale.monk.die + @mod", "1d8+4"), ("@scale.monk.die", "1d8+4"), ("2d(@scale.monk.die.faces)", "2d8+4")],
)
def test_a_class_gives_its_die_to_a_formula(formula, damage):
    fist = changed(
        weapon("Fist", 0, 0, "natural"), {"system.damage.base.custom": {"enabled": True, "formula": formula}}
    )
    assert only(hero(fist)).sheet.weapons[0].dice == damage


@pytest.mark.parametrize(("rules", "acrobatics", "warned"), [("2014", 3, False), ("2024", 1, True)])
def test_remarkable_athlete_adds_a_bonus_only_under_the_2014_rules(rules, acrobatics, warned):
    feat = item(
        "Remarkable Athlete", "feat", [effect("flags.dnd5e.remarkableAthlete", 5, "true")], source={"rules": rules}
    )
    entry = only(hero(feat))
    assert (entry.sheet.bonus("acrobatics"), entry.sheet.bonus("insight")) == (acrobatics, 0)
    assert any("Remarkable Athlete" in phrase for phrase in entry.assumed) == warned


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("It makes three [[/item Slam]] attacks.", 3),
        ("It makes three [[/item Slam]].", 3),
        ("It makes two [[/item .Slam]]{Slam} attacks and one [[/item .Sling]].", 3),
        ("The [[lookup @name]]{monster} makes [[ceil(@prof / 2)]] [[/item Slam]] attacks.", 2),
    ],
)
def test_a_multiattack_that_links_to_its_weapons(text, count):
    actor = FOUNDRY | {"items": [item("Multiattack", "feat", description={"value": text}), *FOUNDRY["items"][1:]]}
    assert only(actor).sheet.attacks == count


def test_a_figure_that_cannot_be_looked_up_is_not_guessed():
    entry = only(FOUNDRY | {"items": [changed(FOUNDRY["items"][3], {"system.activities.b.save.dc": {}})]})
    assert entry.sheet.powers == ()
    assert "must make a (see Foundry) saving throw, taking 10 (3d6) acid damage" in entry.passages[0].left


def test_a_save_with_no_text_is_read_from_its_fields():
    actor = FOUNDRY | {"items": [changed(FOUNDRY["items"][3], {"system.description.value": ""})]}
    assert only(actor).sheet.powers == WRESTLER.powers[:1]


def test_a_saves_damage_among_an_old_items_parts_is_not_dealt_twice():
    text = "Melee Weapon Attack: +7 to hit. Hit: 7 (1d6 + 4) piercing damage, and the target must succeed on a DC 11"
    text += " Constitution saving throw or take 7 (2d6) poison damage."
    parts = {"parts": [["1d6 + @mod", "piercing"], ["2d6", "poison"]]}
    sting = item("Sting", "weapon", actionType="mwak", damage=parts, description={"value": text})
    (found,) = only(FOUNDRY | {"items": [sting]}).sheet.weapons
    assert (found.dice, found.other_words["extra"]) == ("1d6+4", "2d6 [poison]")


def left(entry):
    return {each.name: each.left for each in entry.passages if each.left}


def spell(name, level, activity=None, **system):
    activities = {"a": activity or {"type": "utility"}}
    return item(name, "spell", level=level, activation={"type": "action"}, activities=activities, **system)


def caster(*items, **changes):
    """A level 5 wizard with Int 16."""
    actor = hero(*items, attributes_spellcasting="int", abilities_int_value=16, **changes)
    return changed(actor, {"items": [MONK | {"name": "Wizard"}, *actor["items"][1:]]})


def test_a_bonus_to_spell_attacks():
    bonus = {"msak": {"attack": "+2"}, "rsak": {"attack": "+2"}}
    assert only(caster(spell("Fire Bolt", 0), bonuses=bonus)).sheet.spell_hit == 3 + 3 + 2


@pytest.mark.parametrize(
    ("bonus", "damage"),
    [
        ("1d8[radiant]", "1d6+4 [bludgeoning]+1d8 [radiant]"),
        ("+1 + (@prof)d4[Fire] + 1[lucky]", "1d6+6 [bludgeoning]+3d4 [fire]"),
    ],
)
def test_a_label_gives_its_type_to_one_term(bonus, damage):
    actor = hero(weapon("Mace", 1, 6, "simpleM"), bonuses_mwak_damage=bonus)
    assert only(actor).sheet.weapons[0].dice == damage


def test_evasion_comes_with_the_feature():
    assert [only(hero(*held)).sheet.has("evasion") for held in ([], [item("Evasion", "feat")])] == [False, True]


def test_what_is_spent_stays_spent():
    focus = item("Ki", "feat", uses={"value": 2, "max": "@classes.monk.levels", "per": "sr"})
    luck = item("Odd Luck", "feat", uses={"spent": 1, "max": "@prof", "recovery": [{"period": "lr"}]})
    potions = [item("Potion of Healing", "consumable", quantity=n, uses={"max": 1}, properties=["mgc"]) for n in (1, 2)]
    pools = only(hero(focus, luck, *potions)).sheet.pools
    assert [(each.name, each.left, each.max, each.per) for each in pools if each.name != "hit-dice"] == [
        ("ki", 2, 5, "short"),
        ("Odd Luck", 2, 3, "long"),
        ("Potion of Healing", 3, 3, "never"),
    ]
    pools = only(caster(spells={"spell1": {"value": 1}, "spell3": {"value": 3, "override": 4}})).sheet.pools
    assert [(each.left, each.max) for each in pools[:3]] == [(1, 4), (3, 3), (3, 4)]


def test_a_spell_is_the_librarys_or_else_as_its_fields_have_it():
    part = {"number": 2, "denomination": 8, "types": ["cold"], "scaling": {"mode": "whole", "number": 1}}
    save = {"type": "save", "save": {"ability": ["con"], "dc": {"calculation": "spellcasting"}}}
    save["damage"] = {"onSave": "half", "parts": [part]}
    ready = {"method": "spell", "prepared": 1}
    spells = [spell("Rime Lash", 1, save, ability="con", **ready), spell("Fireball", 3, **ready)]
    entry = only(caster(*spells, spell("Sleep", 1, method="spell", prepared=0), abilities_con_value=18))
    assert entry.sheet.power("Rime Lash").words == {
        **{"save": "con", "damage": "2d8", "type": "cold", "higher": "1d8", "half": True, "level": 1, "dc": 15}
    }
    assert (entry.sheet.power("Fireball").dice, entry.sheet.power("Sleep")) == ("8d6", None)
    assert "Rime Lash" in left(entry)


def test_all_that_is_not_applied_is_named():
    boots = item("Odd Boots", "equipment", [effect("system.attributes.init.bonus", 2, "2")], equipped=True)
    nerve = item("Iron Nerve", "feat", [effect("system.abilities.wis.save.roll.mode", 2, "1")])
    entry = only(hero(boots, nerve, item("Odd Trick", "feat"), item("Spellcasting", "feat"), attributes_exhaustion=2))
    assert left(entry).keys() == {"Odd Boots", "Odd Trick", "Exhaustion", "Wounds"}
    assert entry.sheet.changes("wis-saves") == ["adv"]
    paths = ("system.attributes.init.bonus", "system.attributes.concentration.limit")
    monster = only(FOUNDRY | {"effects": [effect(path, 2, "2") for path in paths]})
    assert monster.assumed == ("Charm does nothing to attributes.concentration.limit",)
    assert monster.sheet.bonus("initiative") == 3


@pytest.mark.parametrize(
    ("levels", "slots", "classes"),
    [
        ([("Fighter", 7, "third")], [4, 2], "fighter:7"),
        ([("Fighter", 7, "third"), ("Wizard", 3, "full")], [4, 3, 2], "fighter:7,wizard:3"),
        ([("Artificer", 5, "artificer")], [4, 2], None),
    ],
)
def test_the_slots_of_casters_that_the_library_lacks(levels, slots, classes):
    held = [item(name, "class", levels=level, spellcasting={"progression": way}) for name, level, way in levels]
    sheet = only(changed(hero(), {"items": held})).sheet
    assert [each.max for each in sheet.pools if each.name.startswith("slot")] == slots
    assert (sheet.classes, sheet.character_level) == (classes, sum(level for _, level, _ in levels))


def test_a_monsters_weapon_keeps_its_dice_for_two_hands():
    parts = {"parts": [["1d8 + @mod", "slashing"], ["1d6", "fire"]], "versatile": "1d10 + @mod"}
    items = [
        weapon("Staff", 1, 6, "simpleM", properties=["ver"]),
        item("Old Sword", "weapon", actionType="mwak", damage=parts),
        weapon("Mace", 1, 6, "simpleM"),
    ]
    found = [each.words.get("versatile") for each in only(changed(FOUNDRY, {"items": items})).sheet.weapons]
    assert found == ["1d8+4", "1d10+4 [slashing]+1d6 [fire]", None]

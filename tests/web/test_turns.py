"""Playing a turn in a real Chromium."""

from playwright.sync_api import expect


def hit_points(state):
    return {name: each["hp"] for name, each in state["creatures"].items()}


def test_an_attack_is_three_clicks_and_two_numbers_and_its_damage_is_as_called(cellar, gm, terminal):
    hands = gm().press("Longsword").creature("Goblin 2").fill({"Ana's d20": 14, "Damage": 9}).confirm()
    assert (hands.used["clicks"], hands.used["boxes"]) == (3, 2)
    assert hit_points(terminal())["Goblin 2"] == 21


def test_due_saves_come_into_view_and_dying_shows_its_count(cellar, gm, terminal):
    terminal("damage elric 18")
    hands = gm().top("Next turn")
    assert hands.focused() == "Elric: death save"
    hands.key("Enter", "4", "Enter")
    expect(hands.page.locator("#roster")).to_contain_text("0 passed, 1 failed")
    assert terminal()["due"] == []


def test_an_offer_is_a_button_in_the_tables_words(gm, terminal):
    terminal("encounter Mat rules=levels seed=1", "add Ana hp=9", "add Bo", "order ana bo", "ana trip bo 8 vs 12")
    hands = gm()
    expect(hands.stage).not_to_contain_text("aoo", ignore_case=True)
    hands.press("Bo: Opportunity attack").fill({"Bo's d20": 17, "Damage": 2}).confirm()
    assert hit_points(terminal())["Ana"] == 7
    expect(hands.creature("Ana").stage.get_by_role("button", name="Fall")).to_have_count(0)


def test_a_creature_is_healed_given_conditions_and_shows_what_ends_its_effects(cellar, gm, terminal):
    terminal("damage ana 9", "next", "elric cast bless ana")
    hands = gm().creature("Ana").press("Poisoned")
    effect = hands.stage.locator(".item").filter(has_text="Blessed")
    expect(effect).to_contain_text("Elric")
    expect(effect).to_contain_text("concentrat")
    hands.press("End Blessed").fill({"Amount": 5}).confirm("Heal")
    ana = terminal()["creatures"]["Ana"]
    assert (ana["hp"], ana["conditions"], ana["effects"]) == (20, ["poisoned"], [])


def test_a_sheet_and_a_weapon_are_edited_as_they_stand_and_things_can_be_removed(cellar, gm, terminal):
    terminal("tag ana muddy")
    hands = gm().creature("Ana").press("Edit the sheet")
    assert [hands.box(each).input_value() for each in ("Athletics", "Acrobatics")] == ["+3", "+2"]
    hands.fill({"Str": 18}).confirm().creature("Ana").press("Edit longsword").fill({"Damage": "1d10+4"}).confirm()
    expect(hands.button("Longsword")).to_contain_text("+5 1d10+4")
    expect(hands.stage).to_contain_text("Athletics +4")
    hands.creature("Ana").press("Remove longsword", "Remove muddy", "Close")
    expect(hands.stage).not_to_contain_text("Longsword")
    assert terminal()["creatures"]["Ana"]["tags"] == []


def test_typed_initiative_survives_the_roll_and_the_arrows(gm, terminal):
    terminal("encounter Road rules=srd51 seed=1", "add Ana", "add Bo", "add Cy")
    hands = gm().top("Start round 1").fill({"Ana's initiative": -5, "Bo's initiative": 30}).confirm()
    order = hands.page.locator("#roster .name b")
    expect(order).to_have_text(["Bo", "Cy", "Ana"])
    hands.press("Order", within="#roster").fill({"Cy's initiative": 30}).press("Move Cy up")
    assert [hands.box(f"{each}'s initiative").input_value() for each in ("Ana", "Bo", "Cy")] == ["-5", "30", "30"]
    hands.confirm()
    expect(order).to_have_text(["Cy", "Bo", "Ana"])


def test_out_of_turn_the_form_offers_the_ways_to_allow_it(cellar, gm, terminal):
    hands = gm().creature("Goblin 1").press("Act out of turn", "Scimitar").creature("Ana")
    hands.fill({"Goblin 1's d20": 19, "Damage": 5}).press("Do it as a reaction").confirm()
    assert hit_points(terminal())["Ana"] == 19


def test_under_table_dice_a_blank_is_rolled_only_when_asked(gm, terminal):
    terminal("encounter Pit rules=holds dice=table seed=1", "add Ana", "add Bo hp=50")
    hands = gm().top("Start round 1").fill({"Ana's initiative": 25}).confirm("Roll the blanks")
    hands.creature("Bo").fill({"Amount": "2d6"}).key("Enter").fill({"Dice, one by one": "4 2"}).confirm()
    hands.press("Grapple", "Ana's advantage").fill({"Ana's d20": 20}).press("Confirm")
    expect(hands.stage.get_by_role("alert").or_(hands.stage.get_by_role("status"))).not_to_have_count(0)
    assert terminal()["grips"] == []
    hands.confirm("Roll the blanks")
    terminal("impose ana bo choke", "next")
    expect(hands.page.locator("#when")).to_contain_text("Bo")
    hands.top("Next turn").confirm("Roll the blanks")
    state = terminal()
    assert state["turn"] == "Ana" and state["creatures"]["Bo"]["hp"] < 44


def test_a_spell_is_found_and_its_darts_are_aimed_and_a_pip_is_tapped(cellar, gm, terminal):
    terminal("set elric class=wizard:3", "next")
    hands = gm().press("Cast a spell").fill({"Name": "missile"}).press("Magic Missile", "Level 2")
    hands.creature("Goblin 1", "Goblin 2").fill({f"Damage {each}": each for each in (1, 2, 3, 4)}).confirm()
    hands.press("Spend one of Level 1 slots")
    state = terminal()
    assert [hit_points(state)[f"Goblin {each}"] for each in (1, 2)] == [22, 28]
    assert [state["creatures"]["Elric"]["pools"][f"slot{each}"]["left"] for each in (1, 2)] == [3, 1]

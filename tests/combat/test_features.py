"""Class features, feats, species' traits and potions. Each number is worked by hand from the SRD."""

from tests.combat.scene import proves, under
from tests.rulesets.table import IN_TURNS

in_2014, in_2024, in_both = under("srd51"), under("srd52"), under("srd51", "srd52")
TOUGH = "set bo,cy hp=200"


def by_edition(given, old, new):
    return old if given.ruleset == "srd51" else new


def hero(words, *more):
    return (f"set ana pc {words}", TOUGH, *more)


@in_both
def test_a_champions_19_is_a_critical_and_hits_any_armor(given):
    fight = given(*hero("class=fighter:3 subclass=champion str=16", "weapon ana longsword", "set bo ac=30"))
    fight.when("ana attack bo with=longsword 19 rolled=4,4").then("success", "bo hp=189")
    fight.when("ana attack bo with=longsword 18").then("failure")
    fight.says("odds ana attack bo with=longsword", "critical   10.0%")
    fight.when("set ana level=15", "ana attack bo with=longsword 18 rolled=1,1").then("bo hp=184")


@in_2014
def test_brutal_critical_and_savage_attacks_each_add_a_die(given):
    fight = given(*hero("class=barbarian:13 str=16", "weapon ana greatsword", 'power ana "Savage Attacks"'))
    fight.when("ana attack bo with=greatsword 20 rolled=1,1,1,1,6,6,5").then("bo hp=176")  # 4 +3, 12, 5
    fight.when("ana attack bo with=greatsword 19 rolled=1,1").then("bo hp=171")


@in_2024
def test_savage_attacker_keeps_the_higher_roll_once_a_turn(given):
    fight = given(*hero("class=fighter:5 str=13", "weapon ana maul", 'power ana "Savage Attacker"', IN_TURNS))
    fight.when("ana attack bo with=maul 10 rolled=6,1,4,4").then("bo hp=191")
    fight.when("ana attack bo with=maul 10 rolled=1,1").then("bo hp=188")


@in_both
def test_rage_adds_to_strength_attacks_and_ends_after_an_idle_turn(given):
    fight = given(*hero("class=barbarian:9 str=16 dex=16", "weapon ana maul", "weapon ana longbow", IN_TURNS))
    fight.when("ana rage", "ana attack bo with=maul 10 rolled=1,1").then("bo hp=192")  # 2 +3 +3
    fight.when("ana attack bo with=longbow 10 rolled=1").then("bo hp=188")
    fight.when("next ana").then("ana effects=raging").when("next").then("ana effects=none")


@in_both
def test_a_wound_keeps_up_a_rage_only_in_2014(given):
    effects = by_edition(given, "raging", "none")
    fight = given(*hero("class=barbarian:1", IN_TURNS)).when("ana rage", "ana attack bo 1", "next", "bo attack ana 15")
    fight.when("next ana", "next").then(f"ana effects={effects}")


@in_2024
def test_a_bonus_action_extends_a_rage_and_a_persistent_one_needs_nothing(given):
    fight = given(*hero("class=barbarian:1", IN_TURNS)).when("ana rage", "next ana", 'ana "extend rage"', "next")
    fight.then("ana effects=raging", "pool ana rage left=1")
    given(*hero("class=barbarian:15", IN_TURNS)).when("ana rage", "next ana", "next").then("ana effects=raging")


@in_both
def test_relentless_rage_is_harder_each_time(given):
    hp = by_edition(given, 1, 22)
    fight = given(*hero("class=barbarian:11 hp=30", "ana rage"))
    fight.when("bo attack ana 15 for=35 type=fire vs 6").then(f"ana hp={hp}")  # 6 +4 against 10
    fight.when("bo attack ana 15 for=25 type=fire vs 10").then("ana dying")  # 14 against 15


@in_2014
def test_a_berserker_is_fearless_and_ends_its_frenzy_exhausted(given):
    fight = given(*hero("class=barbarian:7 subclass=berserker surprised", IN_TURNS)).when("ana rage using=frenzy")
    fight.when("set ana frightened", "ana attack bo 10").then("ana frightened=no")
    fight.when("effect ana raging off").then("ana exhaustion=1")


@in_2024
def test_a_brutal_strike_gives_up_advantage(given):
    fight = given(*hero("class=barbarian:9 subclass=berserker str=16", "weapon ana maul", IN_TURNS, "ana rage"))
    fight.when("ana attack bo with=maul using=hamstring 10 rolled=1,1,10,2,2,2")  # 2 +3, a d10, Rage 3, Frenzy 3d6
    fight.then("bo hp=176 speed=15").when("ana attack bo with=maul 1,10 rolled=1,1").then("bo hp=168")


@in_both
def test_what_features_do_to_the_d20(given):
    fight = given("set ana class=rogue:11 stealth=+4", "set bo class=barbarian:18 str=20", "power cy Lucky")
    fight.when("ana check stealth dc=14 2").then("success margin=0").when("ana check arcana dc=14 2").then("failure")
    fight.when("bo check athletics dc=20 2").then("success margin=0")
    fight.when("cy save con dc=10 1 rolled=12").then("success margin=2")
    fight.says("odds cy save con dc=11", "21/40")
    fight.when("set ana level=18", "di attack ana adv 9").then("failure margin=-1")


@in_both
def test_jack_of_all_trades(given):
    bare = by_edition(given, 1, 0)
    fight = given("set ana class=bard:5 arcana=+3").when("ana check arcana dc=10 10").then("success margin=3")
    fight.when("ana check stealth dc=10 10").then("success margin=1")
    fight.when("ana check str dc=10 10").then(f"success margin={bare}")


@in_2014
def test_a_song_of_rest_and_cutting_words(given):
    fight = given(*hero("class=bard:5 subclass=lore cha=16", "set bo pc class=fighter:1 hp=100"))
    fight.when("cy attack bo 15 for=10").after('ana "cutting words (damage)" bo rolled=7').then("bo hp=97")
    fight.when("rest short hit-dice=1 rolled=1,1,5,4").then("bo hp=106", 'pool ana "bardic inspiration" left=3')


@proves("core.amend", under=("srd51",))
def test_a_life_cleric_heals_more_and_is_healed(given):
    fight = given(*hero("class=cleric:6 subclass=life wis=16 hp=1", "set bo hp=10"))
    fight.when('ana cast "cure wounds" bo level=2 rolled=1,1').then("bo hp=19", "ana hp=5")  # 2 +3 +4
    fight.when('ana cast "cure wounds" bo heal=5').then("bo hp=24", "ana hp=8")
    fight.when("set ana level=17", 'ana cast "cure wounds" bo').then("bo hp=38")  # 8 +3 +3
    fight.when("set cy hp=90", 'ana "preserve life" cy,bo').then("cy hp=100", "bo hp=100")


@in_2014
def test_turning_destroys_the_weak_and_ends_with_damage(given):
    fight = given(*hero("class=cleric:5", "set bo type=undead cr=1/2", "set cy type=undead cr=1"))
    fight.when('ana "turn undead" bo,cy vs bo fails vs cy fails').then("bo dead", "cy effects=turned")
    fight.when("damage cy 1").then("cy effects=none", 'pool ana "channel divinity" left=0')


@in_2024
def test_searing_does_not_end_the_turning_and_divine_strike_needs_no_word(given):
    fight = given(*hero("class=cleric:14 wis=14", 'power ana "Divine Strike" choice=necrotic', IN_TURNS))
    fight.when('ana "turn undead" bo vs fails rolled=3,4').then("bo hp=193 frightened")
    fight.when("set cy resist=necrotic", "ana attack cy 10 free rolled=4,4").then("cy hp=192")  # 4, and half of 8
    fight.when("ana attack cy 10 free").then("cy hp=188")


@in_both
def test_an_aura_of_protection_is_for_those_in_it_while_the_paladin_is_up(given):
    fight = given(*hero("class=paladin:10 subclass=devotion cha=16")).when('enter bo "aura of protection"')
    fight.when("bo save con dc=13 10").then("success margin=0").when("cy save con dc=13 10").then("failure")
    fight.when("set bo charmed", "ana save con dc=13 10").then("success margin=0", "bo charmed=no")
    fight.when("set ana unconscious", "ana save con dc=13 10").then("failure margin=-3")
    fight.when("bo save con dc=13 10").then("failure margin=-3")


@in_2014
def test_wild_shape_lasts_by_level_and_its_limits_are_pointed_out(given):
    fight = given(*hero("class=druid:4")).says('ana "wild shape" into="brown bear"', "CR 1/2", "for 2 hours")
    fight.after("undo", "set ana level=18", 'ana "wild shape" into=wolf').when('ana cast "cure wounds" heal=1')


@in_both
def test_a_monks_weapon_takes_its_die_and_its_fall_is_slowed(given):
    fight = given(*hero("class=monk:17 dex=18 wis=14 hp=100", "weapon ana spear", "set bo resist=nonmagical"))
    fight.when("ana attack cy with=spear 10 rolled=10").then("success margin=10", "cy hp=186")
    fight.when("ana attack bo with=unarmed 10 rolled=10").then("bo hp=186")
    fight.when("set ana level=4 altitude=40", "fall ana rolled=6,6,6,6").after('ana "slow fall"').then("ana hp=96")


@in_2024
def test_a_stunning_strike_that_is_saved_slows_and_exposes(given):
    fight = given(*hero("class=monk:5 wis=16", IN_TURNS)).when('ana attack bo 10 using="stunning strike" vs 14')
    fight.then("bo stunned=no speed=15", 'pool ana "focus points" left=4')
    fight.when("ana attack bo 1,10").then("success", "bo speed=15").when("cy attack bo reaction 10")


@in_2024
def test_cunning_strike_is_paid_for_in_dice(given):
    fight = given(*hero("class=rogue:5 dex=16")).when("ana attack bo 10 using=trip rolled=3,3 vs 13")
    fight.then("bo hp=190 prone").after("set ana level=1").rejects("ana attack cy 10 using=trip")


@in_2014
def test_a_rogue_dashes_as_a_bonus_action_and_nothing_is_counted_after_the_end(given):
    fight = given(*hero("class=rogue:2", IN_TURNS)).when("ana dash", "ana attack bo 10").rejects("ana disengage")
    fight.when("end", "bo dodge", "bo dodge")


@in_2024
def test_tactical_mind_is_kept_if_the_check_still_fails(given):
    fight = given(*hero("class=fighter:2")).when("@try ana check str dc=15 10").after('ana "tactical mind" rolled=4')
    fight.then("step try failure", 'pool ana "second wind" left=2').after("undo", 'ana "tactical mind" rolled=5')
    fight.then("step try success", 'pool ana "second wind" left=1')


@in_2024
def test_a_miss_is_studied(given):
    fight = given(*hero("class=fighter:13", IN_TURNS)).when("ana attack bo 2", "ana attack bo 2,15")
    fight.then("success").when("ana attack bo 15")


@in_both
def test_a_stroke_of_luck_turns_a_miss(given):
    given(*hero("class=rogue:20")).when("ana attack bo 2").after('ana "stroke of luck"').then("bo hp=196")


@in_both
def test_font_of_magic_goes_both_ways_and_its_slots_vanish(given):
    fight = given(*hero("class=sorcerer:5")).when('ana "font of magic" level=3')
    fight.then('pool ana "slot3 (created)" left=1', 'pool ana "sorcery points" left=0')
    fight.when('ana "font of magic" choice=points level=2').then(
        'pool ana "sorcery points" left=2', "pool ana slot2 left=2"
    )
    fight.when("ana cast fireball bo for=1 vs fails").then("pool ana slot3 left=2").when("rest long")
    assert "slot3 (created)" not in fight.state["creatures"]["Ana"]["pools"]


@in_2014
def test_metamagic_in_2014(given):
    fight = given(*hero("class=sorcerer:10 cha=16", IN_TURNS))
    both = 'ana cast fireball bo,cy using="quickened spell","heightened spell" {} for=10 vs bo 20,1 vs cy 20'
    fight.rejects(both.format(""), "only one of Metamagic").when(both.format("force"))
    fight.then("bo hp=190", "cy hp=195", 'pool ana "sorcery points" left=5')
    fight.when('ana cast "fire bolt" bo,cy 10/10 for=1/2 using="twinned spell"').then("bo hp=189", "cy hp=193")
    fight.when("next ana").rejects('ana cast fireball bo for=1 using="twinned spell" vs 1', "cannot gain a target")
    fight.when('ana cast "hold person" bo,cy using="twinned spell" vs bo fails vs cy fails')
    fight.then("cy paralyzed", 'pool ana "sorcery points" left=2').rejects('ana attack bo free 9 using="subtle spell"')


@in_2024
def test_a_draconic_sorcerer_in_2024(given):
    fight = given(*hero("class=sorcerer:7 subclass=draconic cha=16", 'power ana "Elemental Affinity" choice=cold'))
    fight.when(
        'ana "innate sorcery"', 'ana cast "burning hands" bo using="transmuted spell" choice=cold vs 14 rolled=1,1,1'
    )
    fight.then("success margin=1", "bo hp=194").when("damage ana 4 cold").then("ana hp=18")  # DC 8 +3 +3 +1
    fight.when('ana "innate sorcery"', 'ana "innate sorcery"').then('pool ana "sorcery points" left=4')


@in_2014
def test_a_warlocks_invocations_and_patron(given):
    powers = (f'power ana "{each}"' for each in ("Agonizing Blast", "Armor of Shadows", "Thirsting Blade"))
    fight = given(*hero("class=warlock:11 subclass=fiend cha=16", *powers, "set di hp=1"))
    fight.when('ana cast "eldritch blast" bo,bo,di 10/10/10 rolled=1,1,1').then("bo hp=192", "ana temp=14")
    fight.when('ana cast "mage armor"', 'ana cast "circle of death" cy for=1 vs fails')
    fight.then("pool ana pact left=3", 'pool ana "mystic arcanum 6" left=0')
    fight.when(IN_TURNS, "ana attack bo 10", "ana attack bo 10")


@in_2024
def test_an_evoker_spares_its_friends_and_adds_its_intelligence_once(given):
    fight = given(*hero("class=wizard:10 subclass=evoker int=18", "set cy pc", IN_TURNS))
    fight.when('ana cast "burning hands" bo,cy vs bo fails rolled=1,1,1').then("bo hp=193", "cy hp=200")
    fight.when("next ana", 'ana cast "scorching ray" bo 1/10/10 rolled=1,1,1,1').then("bo hp=185")  # 2 +4, and 2
    fight.when("next ana", 'ana cast "fire bolt" bo 1 rolled=4,4').then("bo hp=181")


@in_2024
def test_the_masteries_that_push_or_give_an_attack(given):
    arms = (f"weapon ana {each} mastery" for each in ("greataxe", "scimitar", "pike"))
    fight = given(*hero("class=fighter:1 str=16", *arms, IN_TURNS))
    fight.says("ana attack bo with=greataxe 10 rolled=5", "using=Cleave")
    fight.when("ana attack cy with=greataxe using=cleave 10 rolled=5").then("bo hp=192", "cy hp=195")
    fight.rejects("ana attack di with=greataxe using=cleave 10").rejects("ana attack di with=pike using=nick 10")
    fight.when('power ana "Two-Weapon Fighting"', "ana attack cy with=scimitar using=nick 10 rolled=2").then(
        "cy hp=190"
    )
    fight.says("ana attack bo with=pike free 10 rolled=1", "Bo moves 10 ft")


@in_both
def test_a_heavy_weapon_is_too_much_for_some(given):
    stats = by_edition(given, "size=small", "str=12")
    given(f"set ana {stats}", "weapon ana maul").when("ana attack bo with=maul 15,2").then("failure")


@in_2014
def test_fighting_styles_and_a_hunters_prey(given):
    powers = (f'power ana "{each}"' for each in ("Archery", "Dueling", "Colossus Slayer"))
    fight = given(*hero("class=ranger:5", *powers, "weapon ana longbow", "weapon ana spear", IN_TURNS))
    fight.when("ana attack bo with=longbow 10 rolled=1").then("success margin=5", "bo hp=199")
    fight.when("ana attack bo with=spear ranged 10 rolled=1,8").then("success margin=3", "bo hp=188")
    fight.when("ana attack bo with=spear two-handed free 10 rolled=1").then("bo hp=187")


@in_2024
def test_a_chosen_trait_grows_with_its_owner_and_keeps_its_choice(given):
    fight = given(*hero("class=fighter:4 con=14", 'power ana "Breath Weapon" choice=fire', "set bo resist=fire"))
    fight.when("set ana level=5", IN_TURNS, 'ana "breath weapon" bo vs 12 rolled=5,5', "ana attack cy 10")
    fight.then("bo hp=195", 'pool ana "breath weapon" left=2 max=3').rejects("ana attack cy 10")


@in_both
def test_unarmored_defense_is_asked_for_and_follows_the_scores(given):
    fight = given("set ana class=barbarian:1 dex=14 con=14").then("ana ac=12").when('power ana "Unarmored Defense"')
    fight.then("ana ac=14").when("set ana ac=16", "set ana con=16").then("ana ac=17")


@in_both
def test_a_potion_of_giant_strength_wears_off(given):
    fight = given("weapon ana mace").when('ana item "potion of giant strength" choice=fire')
    fight.when("ana attack bo with=mace 10 rolled=1").then("success margin=9", "bo hp=12")
    fight.when("wait 1 hour", "ana attack bo with=mace 10 rolled=1").then("bo hp=11")


@in_2024
def test_initiative_and_rests_give_uses_back(given):
    fight = given(*hero("class=monk:15", 'pool ana "focus points" left=1', "set bo class=ranger:10 exhaustion=2 pc"))
    fight.when(IN_TURNS).then('pool ana "focus points" left=4').when("end", "rest short bo").then("bo exhaustion=1")


@in_2024
def test_a_choice_is_hinted_once_a_turn_and_a_sheet_is_short(given):
    fight = given(*hero("class=rogue:20 subclass=thief", IN_TURNS))
    hints = "\n".join(fight.session.do("ana attack bo 15").hints())
    assert "has Sneak Attack." in hints and "has Cunning Strike (Poison, Trip, Withdraw" in hints
    assert not fight.session.do("ana attack bo 15 free").hints()
    sheet = fight.session.do("show ana").tell()
    assert "Sneak Attack 10d6" in sheet and len(sheet) < 900


@in_2024
def test_arcane_apotheosis_pays_for_one_metamagic_a_turn(given):
    fight = given(*hero("class=sorcerer:20", 'power ana "Subtle Spell"', IN_TURNS)).when('ana "innate sorcery"')
    cast = 'ana cast "fire bolt" bo 15,15 for=9 using=subtle'
    fight.when(cast).then('pool ana "sorcery points" left=20')
    fight.when(f"{cast} free").then('pool ana "sorcery points" left=19')


@in_2024
def test_after_a_potion_of_vitality_hit_dice_show_their_most(given):
    fight = given("set ana class=fighter:4 con=14 hp=1 maxhp=60 exhaustion=2").when('ana item "potion of vitality"')
    fight.when("rest short ana hit-dice=2").then("ana hp=25 exhaustion=0")
    fight.when("wait 24 hours", "rest short ana hit-dice=1 rolled=1").then("ana hp=28")


@in_2014
def test_sneak_is_sneak_attack_to_a_thief_with_supreme_sneak(given):
    fight = given(*hero("class=rogue:9 subclass=thief", "weapon ana dagger"))
    fight.when("ana attack bo with=dagger 15 using=sneak rolled=1,1,1,1,1,1").then("bo hp=194")


@in_2024
def test_an_action_takes_one_of_a_group_until_a_feature_allows_two(given):
    both = 'ana cast "fire bolt" bo hits for=1 using=distant,subtle'
    metamagic = ['power ana "Distant Spell"', 'power ana "Subtle Spell"', 'power ana "Empowered Spell"']
    fight = given(*hero("class=sorcerer:7", *metamagic)).rejects(both, "only one of Metamagic")
    fight.when('ana cast "fire bolt" bo hits for=1 using=distant,empowered', 'ana "innate sorcery"', both)
    fight.then('pool ana "sorcery points" left=3')
    both = "ana attack bo 15 for=1 using=withdraw,poison vs 20"
    given(*hero("class=rogue:10")).rejects(both, "only one of Cunning Strike").when("set ana level=11", both)
    both = "ana attack bo 15 for=1 using=forceful,hamstring"
    given(*hero("class=barbarian:16")).rejects(both, "only one of Brutal Strike").when("set ana level=17", both)


@in_both
def test_using_is_kept_by_whole_names_and_its_own_beat_the_librarys(given):
    fight = given(*hero("class=barbarian:2,rogue:1"))
    fight.says("ana attack bo 15,3 for=1 using=sneak,reckless", "using Sneak Attack and Reckless Attack")


@in_2024
def test_what_a_feature_brings_in_is_not_offered_again(given):
    fight = given(*hero("class=barbarian:9")).after("ana attack bo 15 for=1 using=hamstring")
    assert "If it applies" not in fight.answer.tell()


@in_2014
def test_a_careful_spell_excuses_as_many_as_the_cha_modifier(given):
    fight = given(*hero("class=sorcerer:5 cha=12", 'power ana "Careful Spell"', "set bo,cy pc"))
    fight.when("ana cast fireball bo,cy using=careful for=20 vs cy 2").then("bo hp=190", "cy hp=180")


@in_both
def test_a_countered_spell_still_costs_its_metamagic(given):
    fight = given(
        *hero(
            "class=sorcerer:5",
            'power ana "Quickened Spell"',
        )
    )
    fight.when("ana cast fireball bo for=9 using=quickened vs fails")
    fight.after(by_edition(given, "bo cast counterspell", "bo cast counterspell vs fails"))
    fight.then("bo hp=200", 'pool ana "sorcery points" left=3')


@in_both
def test_a_crossbow_shoots_once_for_each_action(given):
    shot = 'ana attack bo with="light crossbow" 15 rolled=1'
    fight = given(*hero("class=fighter:5", 'weapon ana "light crossbow"', IN_TURNS)).when(shot).rejects(shot, "loaded")
    fight.when("ana attack bo with=club 15", 'ana "action surge"', shot).rejects(shot, "loaded")
    fight.when("next ana", "ana attack bo with=club 15", shot).then("bo hp=189")


@in_both
def test_a_surge_gives_a_second_spell_only_in_2014(given):
    bolt = 'ana cast "fire bolt" bo hits for=5'
    fight = given(*hero("class=fighter:2,wizard:1", IN_TURNS)).when(bolt, 'ana "action surge"')
    if given.ruleset == "srd52":
        fight.rejects(bolt, "magic").when("next", "next ana", "set ana class=fighter:17,wizard:1", "ana dodge")
        fight.when('ana "action surge"')
    fight.when(bolt).then("bo hp=190")


@in_both
def test_arcane_recovery_is_for_one_rest(given):
    fight = given(*hero("class=wizard:5", "pool ana slot1 left=0", "rest short", 'ana "arcane recovery" level=1'))
    fight.when('ana "arcane recovery" level=1', "rest short").then('pool ana "arcane recovery" left=0')
    fight.when("rest long", "rest short", "pool ana slot1 left=0", IN_TURNS).then('pool ana "arcane recovery" left=3')
    fight.rejects('ana "arcane recovery" level=1', "short rest")


@in_both
def test_empowered_evocation_adds_to_one_dart(given):
    fight = given(*hero("class=wizard:10 subclass=evoker int=20"))
    fight.when('ana cast "magic missile" bo,cy,cy rolled=1,1,1').then("bo hp=193", "cy hp=196")


@in_2024
def test_heroic_inspiration_rolls_one_of_two_dice_again(given):
    fight = given(*hero("str=10", 'power ana "Heroic Inspiration"', "set bo ac=15", "weapon ana pin hit=+0 damage=1"))
    fight.when("ana attack bo with=pin dis 12,3").after('ana "heroic inspiration" 19').then("bo hp=200")
    fight.when("ana attack bo with=pin dis 3,16").after('ana "heroic inspiration" 19').then("bo hp=199")
    fight.when("ana attack bo with=pin adv 16,3").after('ana "heroic inspiration" 2').then("bo hp=198")
    fight.says("why 15", "of 16 and 2, one of them rolled again")


@in_both
def test_each_class_casts_by_its_own_ability(given):
    fight = given(*hero("class=wizard:3,cleric:2 int=18 wis=12", "set bo dex=10 wis=10 ac=10 type=undead hp=100"))
    fight.says('ana cast "sacred flame" bo for=1 vs 2', "DC 12").says('ana cast "burning hands" bo for=1 vs 2', "DC 15")
    fight.says('ana "turn undead" bo vs 2', "DC 12").says('ana cast "guiding bolt" bo 10 flat for=1', "= 14")
    fight.when("set cy hp=10", f'ana cast "healing word" cy rolled={by_edition(given, "2", "1,1")}').then("cy hp=13")
    fight.when("set ana caster=str str=20").says('ana cast "sacred flame" bo for=1 vs 2', "DC 16")

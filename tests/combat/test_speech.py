"""What spoken lines do to a fight. How they are read is in tests/language."""


def test_the_part_that_hangs_on_a_save_is_halved_alone(given):
    said = "ana attacks bo, 25 to hit for 7 plus 10 lightning, dex save for half, it saves"
    given().when(said).then("bo hp=8")


def test_a_table_that_calls_totals_is_heard_so(given):
    fight = given("houserule numbers=totals")
    fight.says("ana casts hold person on bo, it rolls 12", "12 (called)")
    fight.says("ana attacks bo, nat 20", "n20")


def test_the_steps_of_one_saying_are_undone_together(given):
    fight = given().when("ana hits bo for 3 and then bo falls prone").then("bo hp=17 prone")
    fight.after("undo that").then("bo hp=20 prone=no")


def test_a_reaction_to_an_earlier_line_stands_alone(given):
    given("ana hits bo for 3").rejects("bo casts shield and ana moves 10 feet", "a line of its own")


def test_hit_dice_after_a_rest_are_part_of_it(given):
    fight = given("add Eve class=fighter:3 hp=30 pc", "damage eve 20", "effect eve Warded rounds=700", "short rest")
    fight.when("eve spends 2 hit dice and heals 13").then("eve hp=23 effects=warded", "pool eve hit-dice left=1")


def test_the_table_may_call_the_damage_of_a_save_that_is_due(given):
    fight = given("order ana bo", 'ana cast "spirit guardians"', 'enter bo "spirit guardians"')
    fight.when("bo fails its save against spirit guardians and takes 13 radiant").then("bo hp=7")


def test_a_weapon_that_is_picked_up_is_as_it_was(given):
    fight = given("weapon ana glaive damage=7", "ana drops her glaive", "ana picks up her glaive")
    fight.when("ana hits bo with her glaive").then("bo hp=13")

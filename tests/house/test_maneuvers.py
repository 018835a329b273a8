from fractions import Fraction

import pytest

from ledger import Refusal
from ledger.rulesets import names as rulesets
from tests.house.tuesday import RULES


def kick(**keys):
    return "[maneuvers.kick]\n" + "\n".join(f"{key} = {value!r}" for key, value in keys.items())


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ("10 vs 9 rolled=4", ["bo hp=23 prone stunned=no", "ana prone=no"]),
        ("11 vs 9 rolled=4", ["bo hp=21 prone stunned"]),
        ("1 vs 13", ["bo hp=30 prone=no", "ana prone hp=30"]),
        ("1 vs 14", ["ana prone hp=27"]),
    ],
)
def test_its_results_follow_the_margin(under, dice, expected):
    book = under(RULES, "impose ana bo", f"ana slam {dice}")
    for each in expected:
        book.do(f"expect {each}")


@pytest.mark.parametrize("base", rulesets())
def test_it_is_rolled_as_the_base_rolls_a_grapple_but_takes_no_grip(under, base):
    book = under(kick(), "set bo size=large", "effect ana Blessed checks=+1d4", base=base)
    assert book.do("odds ana kick bo").odds["success"] == book.do("odds ana grapple bo").odds["success"]
    assert book.do("ana kick bo vs willing").outcome == "success"
    assert book.state()["grips"] == []


def test_it_follows_the_tie_rule(under):
    book = under(kick())
    assert book.do("ana kick bo 7 vs 10").outcome == "success"
    assert book.do("overrule last tie=defender").outcome == "failure"


@pytest.mark.parametrize(
    ("need", "without", "meeting", "cause"),
    [
        ("grip", "impose bo ana", "impose ana bo", "Ana has no grip on Bo"),
        ("no-grip", "impose ana bo", "separate ana bo", "Ana has a grip on Bo"),
        ("held", "impose ana bo", "impose bo ana", "Bo has no grip on Ana"),
        ("free-hand", "set ana carrying=2", "set ana carrying=1", "Ana has no free hand"),
        ("standing", "set ana prone", "set ana prone=no", "Ana is prone"),
        ("prone", "set ana prone", "set bo prone", "a target that is prone, and Bo is not"),
        ("pinned", "impose ana bo", "impose ana bo pin", "a target that is pinned"),
    ],
)
def test_each_need_is_checked(under, need, without, meeting, cause):
    book = under(kick(needs=need), without)
    with pytest.raises(Refusal, match=cause) as caught:
        book.do("ana kick bo")
    assert caught.value.rule == "house.kick"
    book.do(meeting)
    assert book.do("ana kick bo").outcome in ("success", "failure")


@pytest.mark.parametrize(
    ("base", "keys", "largest", "too_large"),
    [
        ("holds", {}, "large", "huge"),
        ("holds", {"upto": 2}, "huge", "gargantuan"),
        ("srd52", {"upto": -1}, "small", "medium"),
        ("levels", {}, "gargantuan", None),
    ],
)
def test_the_limit_on_size_is_its_own_or_the_grapples(under, base, keys, largest, too_large):
    book = under(kick(**keys), f"set bo size={largest}", base=base)
    assert book.do("ana kick bo").ok
    if too_large:
        book.do(f"set bo size={too_large}")
        with pytest.raises(Refusal, match="too large"):
            book.do("ana kick bo")


@pytest.mark.parametrize("base", rulesets())
@pytest.mark.parametrize(
    ("cost", "times", "attacks_left", "out_of_turn"),
    [
        ("action", 1, 0, False),
        ("attack", 2, 0, False),
        ("bonus", 1, 2, False),
        ("reaction", 1, 2, True),
        ("free", 4, 2, True),
    ],
)
def test_it_costs_what_it_says(under, base, cost, times, attacks_left, out_of_turn):
    book = under(kick(cost=cost), "set ana attacks=2", "order ana bo", base=base)

    def count(line):
        for done in range(4):
            try:
                book.do(line)
            except Refusal:
                return done
        return 4

    assert (count("ana kick bo vs willing"), count("ana attack bo")) == (times, attacks_left)
    assert bool(count("bo kick ana vs willing")) == out_of_turn


def test_all_its_damage_to_one_creature_is_one_blow_with_each_type_kept(under):
    rules = kick(win=["damage=1d6", "for=3 type=fire"], win_by_1="damage=5", win_by_2="damage=1d4[cold]+1")
    book = under(rules, "set bo resist=fire immune=cold", "effect ana Charm concentrate by=bo")
    book.do("ana kick bo 20 vs 1 rolled=4,4")
    assert len(book.state()["due"]) == 1
    assert book.state()["creatures"]["Bo"]["hp"] == 30 - 4 - 3 // 2 - 5 - 1


def test_its_untyped_damage_is_bludgeoning_and_it_can_push_and_grab(under):
    book = under(kick(win="damage=8 push=10", lose="grab=12"), "set bo resist=bludgeoning")
    assert book.do("ana kick bo 20 vs 1").ft == 10
    book.do("expect bo hp=26")
    book.do("ana kick bo 1 vs 20")
    book.do("expect bo grappled")


def test_the_odds_and_the_mean_damage_count_its_margins(under):
    book = under(kick(win="damage=2", win_by_10="damage=20", lose_by_5="damage=40"))
    margins = [own + 3 - other for own in range(1, 21) for other in range(1, 21)]
    mean = Fraction(sum(2 * (each >= 0) + 20 * (each >= 10) + 40 * (each <= -5) for each in margins), 400)
    told = book.do("odds ana kick bo").text
    assert f"{float(mean):.1f} to Bo" in told
    assert str(Fraction(sum(each >= 10 for each in margins), 400)) in told


def test_a_house_power_comes_after_a_creatures_own_and_before_the_stock(under):
    book = under('[powers]\nFireball = "cast damage=1"', "power bo fireball damage=2")
    book.do("ana fireball bo")
    book.do("bo fireball ana")
    book.do("expect bo hp=29")
    book.do("expect ana hp=28")

from collections import Counter
from fractions import Fraction
from itertools import chain, product, repeat

import pytest

from ledger.base.refusal import Refusal
from ledger.dice.notation import parse
from ledger.dice.spread import mean, spread


def rolled(dice, faces):
    left = list(faces)
    total = dice.roll(lambda sides: left.pop(0))
    assert not left
    return total


@pytest.mark.parametrize(
    ("text", "faces", "total", "written"),
    [
        ("7", [], 7, "7"),
        ("d6", [4], 4, "1d6"),
        ("2+1D4", [3], 5, "1d4+2"),
        ("2d20kh1", [5, 15], 15, "2d20kh1"),
        ("2d20kh", [15, 5], 15, "2d20kh1"),
        ("2d20k1", [5, 15], 15, "2d20kh1"),
        ("4d6kl3", [6, 1, 2, 3], 6, "4d6kl3"),
        ("2d6kl2", [6, 1], 7, "2d6"),
        ("d%", [100], 100, "1d100"),
        ("1d8 − 1 [slashing]", [8], 7, "1d8-1 [slashing]"),
        ("1d8 [holy] + 1", [8], 9, "1d8+1"),
        ("2d6-1d4+1", [3, 4, 2], 6, "2d6-1d4+1"),
        ("(2d6+3)*2", [1, 2], 12, "(2d6+3)*2"),
        ("2 × 1d6 + 1", [4], 9, "1d6*2+1"),
        ("3d6/2", [1, 2, 4], 3, "3d6/2"),
        ("10-1d6/2", [3], 9, "-1d6/2+10"),
        ("(1d4-4)/2", [1], -2, "(1d4-4)/2"),
        ("1d6/2*2", [5], 4, "(1d6/2)*2"),
        ("1d8-(1d4+1)", [5, 2], 2, "1d8-1d4-1"),
        ("2d6mi3", [1, 5], 8, "2d6min3"),
        ("2d6ro1+1d4", [1, 2, 1, 4], 7, "2d6ro1+1d4"),
        ("2d6ro<=2", [2, 1, 1, 6], 7, "2d6ro<=2"),
        ("1d6rr1", [1, 1, 1, 2], 2, "1d6rr1"),
        ("2d6!+1d4", [6, 2, 6, 1, 3], 18, "2d6!+1d4"),
        ("4d6kh3ro1", [1, 2, 3, 4, 6], 13, "4d6ro1kh3"),
    ],
)
def test_dice_are_read_as_people_write_them(text, faces, total, written):
    dice = parse(text)
    assert (rolled(dice, faces), str(dice)) == (total, written)
    assert parse(written) == dice


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("1d8+3", [(None, "1d8+3")]),
        ("1d8+3 [Slashing] + 2d6 [fire]", [("slashing", "1d8+3"), ("fire", "2d6")]),
        ("1d8+2d6[fire]", [(None, "1d8"), ("fire", "2d6")]),
        ("1d8+str[piercing]", [("piercing", "1d8+str")]),
        ("1d8+2d6[fire]+1[fire]", [(None, "1d8"), ("fire", "2d6+1")]),
        ("1d8+(3)[fire]", [(None, "1d8"), ("fire", "3")]),
        ("(1d8+1d6[cold]+1d4)[fire]", [("fire", "1d8"), ("cold", "1d6"), ("fire", "1d4")]),
        ("1d6[fire]+1d4[fire]-1", [("fire", "1d6+1d4"), (None, "-1")]),
        ("(1d6[fire]+1d4[cold])*2", [("fire", "1d6*2"), ("cold", "1d4*2")]),
        ("(1d6+(pb+1)*2)[fire]", [("fire", "1d6+(pb+1)*2")]),
        ("[fire] 1d6", [("fire", "1d6")]),
    ],
)
def test_labels_part_a_sum_by_damage_type(text, parts):
    dice = parse(text)
    assert [(kind, str(part)) for kind, part in dice.parts()] == parts
    assert parse(str(dice)) == dice
    assert "[" not in str(dice.plain)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2d6r1", "Roll20 .* 2d6rr1.*Foundry .* 2d6ro1"),
        ("2d6ro<3", "Roll20 .* 2d6ro<=3.*Avrae .* 2d6ro<=2"),
        ("2d6r<3", "2d6rr<=3.*2d6ro<=2"),
        ("4d6dl1", "dropping"),
        ("2d6kh3", "keeps 3 of 2"),
        ("d0", "from 1 to 1,000 sides"),
        ("600d6+401d6", "too many dice"),
        ("", "not a number or dice"),
        ("1d6+", "not a number or dice"),
        ("1d6+strr", "Did you mean str"),
        ("2d6 fire", r"2d6\[fire\]"),
        ("1d6/0", "divide only by a whole number"),
        ("1d6*1d6", "multiply only by a whole number"),
        ("(1d6", "bracket without its partner"),
        ("1d6)", "bracket without its partner"),
        ("1d6rr<=6", "never stop"),
        ("1d6min7", "a d6 shows 1 to 6"),
        ("1d6ro1ro2", "twice"),
        ("(1d6[fire]+1d6[cold])/2", "several damage types"),
        ("(" * 4000 + "1" + ")" * 4000, "brackets more than 20 deep"),
        ("1d6" + "/2" * 4000, "more than 20 times over"),
        ("1d6" + "*999" * 2000, "multiply to too much"),
        ("9" + "*999" * 2000, "too large"),
    ],
    ids=lambda value: value[:20],
)
def test_anything_else_is_refused_by_name(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse(text)


def test_abilities_take_the_rollers_numbers():
    dice = parse("1d8+str [slashing]+(1d4+pb)*2-spell/2")
    assert str(dice.bound({"str": -1, "pb": 3, "spell": 5}.__getitem__)) == "1d8-1 [slashing]+(1d4+3)*2-2"
    assert parse("1d8").bound({}.__getitem__) is parse("1d8")
    with pytest.raises(Refusal, match="str has no value"):
        dice.roll(lambda sides: 1)


def test_a_critical_doubles_each_term_where_it_stands():
    dice = parse("1d8+3 [slashing]+(2d6kh1+1)*2 [fire]")
    assert str(dice.doubled()) == "2d8+3 [slashing]+(4d6kh2+1)*2 [fire]"
    assert str(dice.maxed()) == "1d8+11 [slashing]+(2d6kh1+7)*2 [fire]"
    assert str(dice.without_flat()) == "1d8 [slashing]+(2d6kh1+1)*2 [fire]"
    assert parse("1000d6").doubled().roll(lambda sides: 1) == 2000


@pytest.mark.parametrize(("text", "total"), [("1000d2rr1", 2000), ("1000d2ro1", 2000), ("1000d2!", 3000)])
def test_the_most_dice_still_get_every_reroll_and_explosion(text, total):
    first, later = (2, 1) if "!" in text else (1, 2)
    faces = chain([first] * 1000, repeat(later))
    assert parse(text).roll(lambda sides: next(faces)) == total


def test_a_thousand_dice_that_cannot_stay_at_1_come_to_2000(book):
    book.do("encounter X rules=srd51 seed=1")
    assert "2000" in book.do("roll 1000d2rr1").text.replace(",", "")


@pytest.mark.parametrize(("text", "face"), [("1d6!", 6), ("1d6rr1", 1), ("500d6!+1d6ro6", 6)])
def test_a_roll_that_goes_on_too_long_is_refused_and_not_cut_short(text, face):
    with pytest.raises(Refusal, match="5,000 more dice"):
        parse(text).roll(lambda sides: face)


def test_a_die_that_always_explodes_has_no_mean():
    with pytest.raises(Refusal, match="goes on too long"):
        mean(parse("1d1!"))


def test_the_most_that_a_die_shows_is_no_face_that_it_always_rerolls():
    assert [parse(text).maxed().flat for text in ("2d6rr6", "2d6ro6", "2d6rr1")] == [10, 12, 12]


@pytest.mark.parametrize(
    "text", ["2d4+1", "2d4ro<=2", "2d4ro4min2kh1", "3d4kl2", "(1d4-2d4)/3", "5-(1d4ro1+1)*3/2", "2d4min3-1d4"]
)
def test_odds_and_means_agree_with_every_way_of_rolling(text):
    dice, totals = parse(text), Counter()
    for faces in product(range(1, 5), repeat=4):
        left = iter(faces)
        totals[dice.roll(lambda sides, left=left: next(left))] += 1
    ways = spread(dice)
    assert {total: Fraction(n, ways.total()) for total, n in ways.items()} == {
        total: Fraction(n, 256) for total, n in totals.items()
    }
    assert mean(dice) == Fraction(sum(total * n for total, n in totals.items()), 256)


@pytest.mark.parametrize(
    ("text", "known", "totals"),
    [
        ("1d4rr1", [], {2: 1, 3: 1, 4: 1}),
        ("2d4", [None, 3], {4: 1, 5: 1, 6: 1, 7: 1}),
        ("1d4ro1+1d6", [1, 1, 5], {6: 1}),
        ("1d4ro1", [1], {1: 1, 2: 1, 3: 1, 4: 1}),
        ("1d4!", [4, 4, 1], {9: 1}),
    ],
)
def test_known_faces_are_taken_in_the_order_rolled(text, known, totals):
    assert spread(parse(text), known) == totals


@pytest.mark.parametrize(
    ("text", "cause"), [("700d2kh699", "too many"), ("1000d1000", "too many"), ("d6!", "explodes")]
)
def test_odds_that_cannot_be_counted_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        spread(parse(text))


@pytest.mark.parametrize(("text", "about"), [("1d6!", 4.2), ("1d6rr1", 4), ("700d2kh699", 1049), ("1000d6/2", 1749.75)])
def test_every_sum_has_a_mean(text, about):
    assert float(mean(parse(text))) == pytest.approx(about, rel=0.001)

"""`odds` against icepool, which counts the same contests another way."""

from fractions import Fraction

import icepool
import pytest
from icepool import d4, d20

from ledger import Refusal

ADV, DIS = d20.highest(2), d20.lowest(2)


def chances(die):
    return {outcome: str(Fraction(ways, die.denominator())) for outcome, ways in die.items() if ways}


def beats(own, other, by=0):
    return chances((own - other).map(lambda margin: "success" if margin >= by else "failure"))


def odds(book, rules, *lines):
    for line in (f"encounter X rules={rules}", *lines[:-1]):
        book.do(line)
    return book.do(f"odds {lines[-1]}")


PAIR = ("add Ana str=16 athletics=+5", "add Bo str=12 dex=14 ac=15")
HELD = (*PAIR, "impose ana bo")


@pytest.mark.parametrize(
    ("rules", "lines", "expected"),
    [
        ("holds", (*PAIR, "ana grapple bo"), beats(d20 + 3, d20 + 2)),
        ("holds tie=defender", (*PAIR, "ana grapple bo"), beats(d20 + 3, d20 + 2, 1)),
        ("holds", (*PAIR, "ana grapple bo adv bonus=1d4 vs dis str"), beats(ADV + 3 + d4, DIS + 1)),
        ("holds", (*PAIR, "ana grapple bo adv 12,?"), beats(icepool.highest(d20, 12) + 3, d20 + 2)),
        ("holds", (*PAIR, "ana grapple bo vs t15"), beats(d20 + 3, 15)),
        ("holds", (*PAIR, "ana grapple bo bonus=-2d4kh1 rolled=3"), beats(d20 + 3 - icepool.highest(d4, 3), d20 + 2)),
        ("holds", (*HELD, "bo escape"), beats(d20 + 2, d20 + 3, 1)),
        ("holds", (*HELD, "bo escape escape_tie=escaper"), beats(d20 + 2, d20 + 3)),
        ("holds", (*PAIR, "impose ana bo dc=14", "bo escape"), beats(d20 + 2, 14)),
        ("levels", (*PAIR, "set ana size=large", "ana grapple bo"), beats(ADV + 5, DIS + 2)),
        ("levels size_applies_to=actor", (*PAIR, "set ana size=large", "ana grapple bo"), beats(ADV + 5, d20 + 2)),
        ("levels", (*HELD, "bo cast Light level=2"), beats(d20, 17)),
        ("srd51", (*PAIR, "ana grapple bo"), beats(d20 + 5, d20 + 2, 1)),
        ("srd52", (*PAIR, "ana grapple bo"), beats(icepool.Die([8 + 3 + 2]), d20 + 2, 1)),
        ("holds", (*PAIR, "ana attack bo hit=+30"), {"success": "19/20", "failure": "1/20"}),
        ("holds", (*PAIR, "ana attack bo hit=-30 adv"), beats(ADV, 20)),
        ("holds", (*PAIR, "ana grapple bo vs willing"), {"success": "1"}),
        ("holds", (*PAIR, "ana grapple bo outcome=failure"), {"failure": "1"}),
        ("holds", (*HELD, "ana release bo"), {"done": "1"}),
    ],
)
def test_one_opponent(book, rules, lines, expected):
    assert odds(book, rules, *lines).odds == expected


def test_an_escape_from_three_of_three_sizes(book):
    lines = ("add Bo athletics=+3", "add Ana athletics=+5", "add Ogre size=large athletics=+6", "add Gob size=small")
    result = odds(book, "levels", *lines, "impose ana bo", "impose ogre bo", "impose gob bo", "bo escape")

    def escape(first, second):
        wins = [first + 3 >= d20 + 5, min(first, second) + 3 >= ADV + 6, max(first, second) + 3 >= DIS]
        return icepool.map(lambda *won: "success" if all(won) else "partial" if any(won) else "failure", *wins)

    assert result.odds == chances(icepool.map(escape, d20, d20))


def test_a_catastrophe_and_domination_are_shown_where_they_apply(book):
    text = odds(book, "levels catastrophe_margin=7", *PAIR, "ana grapple bo").text
    margin = (d20 + 5) - (d20 + 2)
    rows = {line.split()[0]: line.split()[2] for line in text.splitlines() if "%" in line}
    assert rows["catastrophe"] == str(margin.probability("<=", -7))
    assert rows["domination"] == str(margin.probability(">=", 10))
    assert "domination" not in book.do("odds ana trip bo").text


@pytest.mark.parametrize("line", ["ana pin bo", "damage bo 3", ""])
def test_only_a_legal_action_has_odds(book, line):
    with pytest.raises(Refusal):
        odds(book, "holds", *PAIR, line)

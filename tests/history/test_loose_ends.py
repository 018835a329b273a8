"""What a ruling leaves to settle, and each way that an item goes."""

import re

import pytest

from ledger import Ledger, Refusal
from ledger.session.session import Session
from ledger.views import loose_ends
from tests.laws.fights import cases, lines_of, playing
from tests.scale import some

CAST = ("add Ana hp=20 ac=15 pc", "add Bo hp=20 pc", "add Orc hp=20 from=none", "weapon ana,bo,orc axe hit=+0 damage=8")
HELD = ("order orc ana bo", "@it orc act Hold ana save=wis dc=13 gives=paralyzed vs 3", "next", "next")
FOCUSED = ("effect ana Focus concentrate", "order orc ana bo", "@it orc attack ana 5", "next")
FELLED = ("order orc bo ana", "@it orc attack ana 15 for=20", "next")


def fight(book, *lines, opening="rules=srd51 dice=table"):
    for line in (f"encounter Test seed=1 {opening}", *CAST, *lines):
        book.do(line)
    return book


def left(book):
    return [(each["kind"], each["creature"], each["line"]) for each in book.state()["unsettled"]]


# The lines played, the ruling, what it leaves, a line that settles that, and a ruling that reverses the first.
CASES = {
    "a turn lost to a condition": (
        HELD, "overrule it vs 18", ("turn", "Ana", "insert 8 Ana ACTION"),
        "insert 8 ana attack orc 12", "overrule it vs 3",
    ),
    "a turn lost to surprise": (
        ("@it set ana surprised", "order ana bo orc", "next"), "void it",
        ("turn", "Ana", "insert 7 Ana ACTION"), "insert 7 ana dodge", "insert 6 set ana surprised",
    ),
    "a turn that was passed over": (
        ("order ana orc bo", "@it ana attack orc 15 for=20", "next"), "overrule it for=5",
        ("turn", "Orc", "insert 7 Orc ACTION"), "insert 7 orc attack ana 3", "overrule it for=20",
    ),
    "a save that falls due": (
        FOCUSED, "overrule it 15", ("due", "Ana", "insert 8 Ana save concentration FACES"),
        "insert 8 Ana save concentration 2", "overrule it 5",
    ),
    "the second of two saves": (
        (*FOCUSED[:2], "damage ana 1", FOCUSED[2], "next rolled=19"), "overrule it 15",
        ("due", "Ana", "insert 9 Ana save concentration which=2 FACES"),
        "insert 9 Ana save concentration which=2 2", "overrule it 5",
    ),
    "a save within the step": (
        ("@it orc attack ana 5 save=con dc=11 gives=poisoned",), "overrule it 15",
        ("save", "Ana", "overrule 5 vs Ana FACES"), "overrule 5 vs Ana 19", "overrule it 5",
    ),
    "a recharge": (
        ("power orc Roar recharge=5", "order orc ana bo", "@it orc dodge", "next orc", "next"), "replace it orc roar",
        ("recharge", "Orc", "insert 9 Orc recharge Roar FACE"), "insert 9 Orc recharge Roar 6", "replace it orc dodge",
    ),
    "called damage": (
        ("@it effect ana Raging deals=2", "ana attack orc 15 for=9"), "replace it note Calm",
        ("number", "Ana", "overrule 6 for=N"), "overrule 6 for=7", "replace it effect ana Raging deals=2",
    ),
    "a total with a die in it": (
        ("@it effect ana Blessed to-hit=+1d4", "ana attack orc t15"), "replace it note Unblessed",
        ("number", "Ana", "overrule 6 tN"), "overrule 6 t12", "replace it effect ana Blessed to-hit=+1d4",
    ),
    "a total that needs its dice": (
        ("@it ana grapple orc 15 vs t9",), "overrule it vs adv",
        ("number", "Orc", "overrule 5 vs Orc FACES"), "overrule 5 vs Orc 9,4", "overrule it vs normal",
    ),
    "a potion for one who never fell": (
        (*FELLED, "bo item Potion ana heal=5"), "overrule it for=9",
        ("up", "Ana", "replace 8 Bo ACTION"), "replace 8 bo dodge", "overrule it for=20",
    ),
    "the removal of one who stands": (
        ("@it damage orc 20", "note Later", "ana dodge", "remove orc"), "overrule it 5",
        ("up", "Orc", "void 8"), "void 8", "overrule it 20",
    ),
    "a blow at the fallen": (
        ("@it ana attack orc 15 for=12", "bo attack orc 3"), "overrule it for=20",
        ("down", "Orc", "replace 6 Bo ACTION"), "void 6", "overrule it for=12",
    ),
    "a cure with nothing to cure": (
        ("@it orc act Spit ana save=con dc=13 gives=poisoned vs 3", "bo cast Cure ana ends=poisoned"),
        "overrule it vs 18", ("cured", "Ana", "replace 6 Bo ACTION"), "void 6", "overrule it vs 3",
    ),
    "damage typed after a hit": (
        ("@it orc attack ana 15", "damage ana 3"), "overrule it 5",
        ("follows", "Ana", "void 6"), "void 6", "overrule it 15",
    ),
    "damage typed during a grip": (
        ("@it orc grapple ana 15 vs 3", "bo dodge", "damage ana 3"), "overrule it 1",
        ("follows", "Ana", "void 7"), "void 7", "overrule it 15",
    ),
}  # fmt: skip


@pytest.mark.parametrize(("lines", "ruling", "item", "settling", "reverse"), CASES.values(), ids=CASES)
def test_an_item_stays_until_it_is_settled_upheld_or_its_cause_goes(book, lines, ruling, item, settling, reverse):
    assert item[2] in fight(book, *lines).do(ruling).text
    book.do("note Later")
    book.do("insert 2 note Earlier")
    assert left(book) == [item]
    assert item[2] in book.do("show").text
    step = book.state()["unsettled"][0]["step"]
    for line in (settling, reverse, f"uphold {step}", "uphold all", f"rewind {step}"):
        book.do(line)
        assert left(book) == [], line
        assert item[2] in book.do("undo").text


def test_an_offer_that_nobody_took_can_be_taken(book):
    fight(book, "order ana orc bo", "@it ana grapple orc 14 vs 9", "next", opening="rules=levels")
    book.do("overrule it vs bonus=+20")
    assert left(book) == [("offer", "Orc", "insert 7 Orc aoo Ana"), ("offer", "Orc", "insert 7 Orc counter Ana")]
    book.do("insert 7 note Meanwhile")
    assert len(left(book)) == 2
    book.do("insert 7 Orc aoo Ana 3")
    assert left(book) == []


@pytest.mark.parametrize(
    ("lines", "ruling"),
    [
        pytest.param(
            ("weapon orc bow hit=+3 damage=4", "set orc speed=20", "tag orc angry"), "overrule 3 ac=13", id="gear"
        ),
        pytest.param(("order ana bo orc", "@it ana attack orc 15", "next", "next"), "void it", id="an idle turn"),
        pytest.param(("@it ana attack orc 15", "damage orc 3"), "overrule it 16", id="still a hit"),
        pytest.param(("@it effect ana Aimed to-hit=+2", "ana attack orc t15"), "void it", id="a total that moves"),
        pytest.param(
            ("@it effect ana Raging deals=2", "ana attack orc 15 for=9"), "overrule 6 crit for=15", id="retyped"
        ),
    ],
)
def test_what_a_ruling_cannot_touch_is_left_out(book, lines, ruling):
    assert "Left to settle" not in fight(book, *lines).do(ruling).text


def test_a_monsters_new_save_is_told_but_not_left_unless_the_table_rolls_everything(book):
    lines = ("effect orc Focus concentrate", "order ana orc bo", "@it ana attack orc 5", "next", *["damage orc 1"] * 3)
    text = fight(book, *lines, opening="rules=srd51").do("overrule it 15 for=19").text
    assert re.search(r"8\. Round 1, Orc's turn: now Orc (passes|fails) a concentration save \(\d+ against 10\)", text)
    assert "due" not in [kind for kind, *_ in left(book)]
    fight(book, *lines[:4]).do("overrule it 15")
    assert [kind for kind, *_ in left(book)] == ["due"]


def test_a_save_is_still_left_after_an_inserted_turn_has_borrowed_it(book):
    fight(book, "effect bo Focus concentrate", "order ana orc bo", "@it ana attack orc 15 for=20", "next")
    book.do("replace it ana act Blast orc,bo damage=5")
    book.do("insert 8 orc dodge")
    assert left(book) == [("due", "Bo", "insert 9 Bo save concentration FACES")]
    book.do("insert 9 Bo save concentration 2")
    assert (left(book), book.state()["creatures"]["Bo"]["concentrating"]) == ([], None)


def test_those_whose_turns_were_passed_together_share_a_line(book):
    fight(book, "order ana orc bo", "set bo pc=no", "@it damage orc,bo 20", "next", "next")
    assert "Orc and Bo's turns in rounds 1 and 2 are unplayed." in book.do("void it").text


def test_it_survives_a_restart_and_is_kept_from_the_players(tmp_path):
    with Ledger(tmp_path / "a.db") as book:
        fight(book, *HELD, "overrule it vs 18", "bookmark then", "uphold all", "restore then", "next")
    with Ledger(tmp_path / "a.db") as book:
        assert left(book) == [("turn", "Ana", "insert 8 Ana ACTION")]
        assert "unplayed" not in book.do("show --player").text + book.do("show --at 7").text


def test_a_preview_leaves_nothing_and_there_is_then_nothing_to_uphold(book):
    assert "Ana's turn in round 1 is unplayed" in fight(book, *HELD).do("preview overrule it vs 18").text
    for line, cause in (("uphold all", "Nothing is left to settle"), ("uphold 8", "stands already")):
        with pytest.raises(Refusal, match=cause):
            book.do(line)


def alike(standing, item):
    return sum((each.kind, each.creature) == (item.kind, item.creature) for each in standing.loose_ends)


@pytest.mark.parametrize("case", some([*cases("brawl"), *cases("bout")], 1, "loose ends"), ids=str)
def test_in_any_fight_each_item_outlasts_an_idle_ruling_and_a_saves_line_settles_it(case):
    with Session(":memory:") as session:
        for line, answer in playing(session, lines_of(case)):
            if not (answer.edit and answer.edit.loose_ends) or line.startswith("preview"):
                continue
            standing = session.standing()
            for item in answer.edit.loose_ends[:3]:
                assert session.do(f"insert {item.step} note Idle").standing.loose_ends == standing.loose_ends, line
                session.do("undo")
                if item.kind in ("due", "save"):
                    settled = session.do(loose_ends.fix(item, standing.state).line.replace("FACES", "t10")).standing
                    assert alike(settled, item) < alike(standing, item), line
                    session.do("undo")

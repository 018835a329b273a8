"""What a ruling's answer leads with, and the marks that it leaves."""

import pytest

CAST = ("add Ana class=wizard:5 hp=20 pc", "add Orc count=3 hp=10 from=none", "weapon ana,orc* axe hit=+0 damage=6")


def answer(book, *lines):
    return [book.do(line) for line in ("encounter Test rules=srd51 seed=1", *CAST, *lines)][-1]


@pytest.mark.parametrize(
    ("lines", "news"),
    [
        (("@it damage ana 12", "damage ana 12", "overrule it 2"), ["Ana no longer drops at step 5."]),
        (("@it damage orc1 10", "damage orc1 6", "overrule it 5"), ["Orc 1 drops at step 5, not 4."]),
        (("@it damage orc* 9", "overrule it 10"), ["Orc 1, Orc 2 and Orc 3 now drop at step 4."]),
        (("@it damage ana 5", "overrule it 40"), ["Ana now dies at step 4."]),
        (
            ("@it damage ana 5", "heal ana 3", "overrule it 20"),
            ["Ana now drops at step 4.", "Ana now gets back up at step 5."],
        ),
        (
            ("ana cast haste ana", "damage ana 4", "@it ana save 2", "overrule it 19"),
            ["Ana no longer loses concentration on Haste at step 6.", "Ana no longer gets Lethargic at step 6."],
        ),
        (
            ("orc1 grapple ana 15 vs 3", "@it ana escape 2 vs 9", "overrule it 19"),
            ["Ana now gets free of Orc 1 at step 5."],
        ),
        (
            ("@it orc1 grapple ana 15 vs 3", "ana escape 19 vs 2", "overrule it 1"),
            ["Ana no longer gets seized by Orc 1 at step 4."],
        ),
        (
            ('@it ana cast "hold person" orc1 vs 2', "void it"),
            ["Orc 1 no longer becomes paralyzed at step 4.", "Ana gets back a level 2 slot."],
        ),
        (
            ('@it ana cast "hold person" orc1 vs 19', "overrule it level=3"),
            ["Ana gets back a level 2 slot, and now spends a level 3 slot."],
        ),
        (
            ("orc1 cast fireball ana for=30 vs 2", "@it ana cast counterspell", "void it"),
            [
                "Ana now drops at step 4.",
                "Orc 1's Fireball is no longer countered at step 4.",
                "Ana gets back a level 3 slot.",
            ],
        ),
        (
            ("add Moss class=druid:2 hp=9", 'moss "wild shape" into=wolf', "@it damage moss 12", "overrule it 2"),
            ["Moss no longer changes back at step 6."],
        ),
        (
            ('@it orc1 cast "conjure animals" summons=wolf:2', "void it"),
            ["Wolf 1 and Wolf 2 no longer join at step 4."],
        ),
        (
            ("impose orc1 ana", "@it orc1 act Gulp ana grip=swallowed", "void it"),
            ["Ana no longer becomes swallowed at step 5."],
        ),
        (("@it damage ana 5", "overrule it 6"), []),
    ],
)
def test_the_news_comes_first_and_only_what_is_so(book, lines, news):
    assert [line.strip() for line in answer(book, *lines).text.split("\n\n")[0].split("\n")[1:]] == news


def test_a_hit_that_a_ruling_makes_can_still_be_answered_and_is_told_before_its_answer(book):
    text = answer(book, "@it orc1 attack ana 5", "orc2 dodge", "overrule it 12").text
    assert "Ana could now answer step 4 with Shield. To do so: Ana cast Shield after=4" in text
    assert book.do("Ana cast Shield after=4").state["creatures"]["Ana"]["hp"] == 20
    text = book.do("overrule it 2").text
    assert text.index("Step 4 (@it): Orc 1 attacks Ana") < text.index("Step 6: Ana casts Shield")


def test_a_shape_is_told_by_its_name_alone(book):
    text = answer(book, "add Moss class=druid:2 hp=9", '@it moss "wild shape" into=wolf', "void it").text
    assert text.endswith("Moss: 9 HP, not 11; 2 of Wild Shape left, not 1; no longer a Wolf.")


def test_a_program_is_given_the_news_as_data(book):
    result = answer(book, "@it ana cast fireball orc1 for=30", "void it")
    assert result.news == [{"kind": "drops", "creature": "Orc 1", "about": None, "was": [4], "now": []}]
    assert result.refunds == [{"creature": "Ana", "pool": "slot3", "amount": 1}]


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (("overrule 2 ac=13",), "Orc 1, Orc 2 and Orc 3: AC 10 to 13."),
        (("overrule 1 flies speed=25 athletics=+4",), "Ana: Athletics +0 to +4; speed 30 to 25; now flies."),
        (("@it set ana ac=12", "overrule it ac=13"), "Ana: AC 12 to 13."),
        (("overrule 3 damage=1d8",), "axe damage 6 to 1d8."),
    ],
)
def test_a_corrected_stat_is_told_from_and_to(book, lines, told):
    text = answer(book, *lines).text
    assert told in text.split("In the end")[0]
    assert "was:" not in text


def test_a_ruled_step_says_so_and_why_until_the_ruling_is_undone(book):
    answer(book, "@it damage ana 5", "overrule it 6 because it was a d8", "insert it damage ana 1", "note Later")
    inserted, overruled, later = book.do("log").text.split("\n")[3:]
    assert inserted.endswith("[inserted]")
    assert overruled.endswith("[overruled, because it was a d8]")
    assert "[" not in later
    assert "It was overruled, because it was a d8." in book.do("why it").text
    book.do("restore 5")
    assert "overruled" not in book.do("log").text + book.do("why it").text
    book.do("void it because it missed")
    assert "[voided, because it missed; " in book.do("log --all").text

import pytest

from ledger.cli.prompt import bar
from ledger.lab import scripts
from ledger.session import questions


def standing_after(*lines):
    with scripts.scratch() as session:
        for line in ("encounter Pit rules=levels", *lines):
            session.do(line)
        return session.standing()


def test_the_bar_has_hit_points_conditions_grips_offers_and_disputes():
    standing = standing_after(
        "add Ana hp=24", "add Bo hp=11 prone", "add Cy", "order cy ana bo", "impose bo cy", "next",
        "trip cy 1 vs 20", "dispute last",
    )  # fmt: skip
    rows = [row.plain for row in bar.rows(standing, 120)]
    assert bar.prompt(standing) == "Round 1, Ana> "
    assert rows[:2] == ["Ana 24/24 | Bo 11/11 prone | Cy", "Bo and Cy are grappling"]
    assert rows[2].startswith("Cy may ")
    assert rows[3] == "In dispute: step 7"


def test_the_bar_keeps_what_a_ruling_has_left_to_settle():
    standing = standing_after("add Ana", "add Bo", "set ana stunned", "order ana bo", "next", "void 3")
    assert bar.rows(standing, 120)[-1].plain == "To settle (see show): step 5"


def test_the_bar_has_effects_the_dying_and_the_saves_that_are_due():
    standing = standing_after(
        "add Ana hp=24 temp=3 pc", "add Bo hp=11 pc", "order ana bo", "ana cast bless ana",
        "damage bo 11", "damage bo 1", "next",
    )  # fmt: skip
    assert [row.plain for row in bar.rows(standing, 120)] == [
        "Bo 0/11 dying +0 -1, prone | Ana 24/24+3 Blessed, concentrating",
        "Due: Bo's death save (DC 10)",
    ]


@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("ana cast fireball bo", "Fireball: save=dex damage=8d6"),
        ('ana cast "shield of faith"', "Shield of Faith: "),
        ("ana healing word", "Healing Word: bonus heal=1d4+spell"),
        ("ana cast rage", 'cast "name"'),
        ("@x then damage bo", "damage NAME"),
        ("help dodge", "help [WORD]"),
    ],
)
def test_the_hint_is_the_grammar_of_the_line_or_the_words_of_its_stock_power(line, start):
    with scripts.scratch() as session:
        for each in ("encounter Pit rules=srd51", "add Ana", "power ana Rage bonus"):
            session.do(each)
        assert bar.usage(questions.resolver_for(session.fight()), line, 79).startswith(start)


@pytest.mark.parametrize("name", ["Orc", "Ancient and most terrible dragon of the north", "巨人の戦士" * 4])
def test_a_crowd_fits_in_a_few_rows_of_80_columns(name):
    grips = [f'impose "{name} {number}" "{name} {number + 1}"' for number in range(100, 120, 2)]
    standing = standing_after(f'add "{name}" count=200 hp=15', *grips, f'order "{name} 7"')
    rows = bar.rows(standing, 79)
    assert len(rows) == 4
    assert max(row.cell_len for row in rows) <= 79
    assert rows[1].plain.endswith(" more") and rows[3].plain.endswith(" more")
    assert "100 15/15" in rows[0].plain + rows[1].plain
    assert bar.prompt(standing).endswith("7> ")
    assert len(bar.prompt(standing)) < 40

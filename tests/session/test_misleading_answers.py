"""Answers that once sent a GM the wrong way."""

import re

import pytest

from ledger import Refusal
from ledger.lab import scripts
from ledger.lab.scripts import exchanges, scratch


def play(book, *lines):
    return [book.do(line) for line in lines][-1]


def stranded(book, *start):
    play(book, " ".join(["encounter Test rules=holds", *start]), "add Ana", "add Bo", "@grab ana grapple bo 14 vs 9")
    book.do("void 2")


@pytest.mark.parametrize("dice", ["seed", "table"])
def test_a_namesake_put_in_earlier_is_one_line_from_the_step_and_its_dice(book, dice):
    stranded(book, f"dice={dice}")
    (mend,) = re.findall(r"on the same dice: (.*)", book.do("insert 3 add Bo dex=12").text)
    assert "earlier Bo" in book.do("why 3").text
    assert book.do(mend).margin == 4
    assert book.do("expect step grab success").ok


def test_a_namesake_added_later_is_explained_with_the_lines_that_mend_it(book):
    stranded(book)
    for text in (book.do("add Bo").text, book.do("why 3").text):
        assert "earlier Bo, whose add was voided" in text and "void 4" in text and "replace 3 Ana grapple Bo" in text
    assert play(book, "void 4", "insert 3 add Bo", "replace 3 Ana grapple Bo").margin == 5


@pytest.mark.parametrize("rules", ["holds", "srd51", "srd52"])
@pytest.mark.parametrize("dcs", [("dc=12", ""), ("", "dc=12"), ("dc=12", "dc=9")])
def test_both_grips_are_shown_where_grips_run_one_way(book, rules, dcs):
    play(book, f"encounter Test rules={rules}", "add Ana", "add Croc")
    text = play(book, f"impose croc ana {dcs[0]}", f"impose ana croc {dcs[1]}", "show").text
    assert "Ana is grappled by Croc" in text and "Croc is grappled by Ana" in text


@pytest.mark.parametrize("words", ["adv dis", "adv flat"])
def test_more_advantage_is_not_advised_where_it_would_change_nothing(book, words):
    play(book, "encounter Test rules=holds", "add Ana", "add Bo")
    with pytest.raises(Refusal, match="one d20") as refused:
        book.do(f"ana grapple bo 3,14 {words}")
    assert "add adv" not in refused.value.message


def test_advice_is_in_the_answer_and_not_in_a_transcript(run):
    lines = "encounter Test rules=srd51\nadd Ana\ntag ana poisoned\n"
    assert "A tag changes nothing" in run("run", "-", input=lines).output
    with scratch() as session:
        played = scripts.run(session, scripts.parsed(lines, "test"))
    assert "A tag changes nothing" not in "".join(text for _, text in exchanges(played))

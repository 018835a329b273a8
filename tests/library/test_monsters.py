"""The library's monsters: that each is sound, and plays."""

import re

import pytest

from ledger import Ledger, Refusal
from ledger.library import monsters
from ledger.library.editions import EDITIONS
from ledger.session import corrections
from ledger.views import words
from tests.scale import some

RULES = {2014: ("srd51", "levels", "holds"), 2024: ("srd52", "levels edition=2024", "holds edition=2024")}
ALL = [(edition, name) for edition in EDITIONS for name in monsters.names(edition)]
TARGET = "add Ana hp=5000 ac=1 str=1 dex=1 con=1 int=1 wis=1 cha=1 size=small pc"
CAUSES = {
    "is-hit": "ana attack it t30 force for=3",
    "casts": "ana cast bless force",
    "fails-save": "ana act Howl it save=wis dc=30 gives=deafened force vs fails",
    "rolls": "ana check athletics 10 force",
}
# What a power may lack in so bare a scene.
UNMET = re.compile("needs|Needs|no .* to answer|no offer|only after|cannot be grappled")


def cases(count, name):
    return [pytest.param(*each, id=f"{each[0].year} {each[1]}") for each in some(ALL, count, name)]


def test_both_srds_are_whole():
    assert [len(monsters.names(each)) for each in EDITIONS] == [317, 330]


def uses(sheet):
    """The lines that use each of its weapons and powers."""
    yield from ([f'it attack ana with="{each.name}" hits'] for each in sheet.weapons)
    for power in sheet.powers:
        name, own = f'"{power.name}"', power.words
        if own.get("makes"):
            yield ["it multiattack ana"]
        elif power.is_trait:
            yield [f"enter ana {name}"] * bool(power.area) + ["ana attack it hits force for=3"]
        elif not power.stands_alone:
            yield from ([f'it attack ana with="{each.name}" hits using={name}'] for each in sheet.weapons[:1])
        else:
            aim = " ana" * (power.needs_a_target or bool(power.area)) + " into=wolf" * bool(own.get("shape"))
            line = f"it {power.verb} {name}{aim}"
            if own.get("offered") == "drops":
                yield ["damage it 9999 psychic magical", "set it hp=0", line]
            else:
                cause = [CAUSES[power.answers]] if power.answers else []
                yield cause + ["impose it ana"] * ("grip" in power.needs) + [f"{line} force"]


@pytest.mark.parametrize(("edition", "name"), cases(10, "plays"))
def test_an_entry_plays_in_every_ruleset_and_follows_a_ruling(edition, name):
    sheet = monsters.find(name, edition)
    for rules in some(RULES[edition.year], 1, name):
        with Ledger(":memory:") as book:
            for line in (f"encounter Pit rules={rules} seed=1", f'add It from="{name}"', TARGET, "order it ana"):
                book.do(line)
            for lines in uses(sheet):
                done = 0
                try:
                    for line in (*lines, "next", "next"):
                        book.do(line)
                        done += 1
                except Refusal as refusal:
                    assert UNMET.search(refusal.message), f"{line}: {refusal.message}"
                played = book.state()["creatures"]
                book.do("overrule 2 wis=20")
                book.do("undo")
                assert book.state()["creatures"] == played, lines
                for _ in range(done):
                    book.do("undo")


@pytest.mark.parametrize(("edition", "name"), cases(25, "words"))
def test_an_entrys_words_mean_what_they_would_on_a_line(edition, name):
    sheet = monsters.find(name, edition)
    with Ledger(":memory:") as book:
        book.do(f"encounter Pit rules={RULES[edition.year][0]}")
        stats = words.stats(sheet.stats() | {"pb": sheet.pb})
        book.do(f'add "{name}" from=none {stats}')
        for line in sorted(corrections.lines(sheet).values(), key=lambda each: "makes=" in each):
            book.do(line)
        (typed,) = book._session.fight().timeline.state().creatures.values()
    assert typed.stats() == sheet.stats()
    assert typed.weapons == sheet.weapons
    for read, own in ((typed.power(each.name), each) for each in sheet.powers):
        assert (read.name, set(read.words.items()) ^ set(own.words.items())) == (own.name, set())
    assert sheet.hp and sheet.type and sheet.cr
    assert not any("library lacks" in str(each.words.get("unapplied")) for each in sheet.powers)
    held = {each.name for each in (*sheet.weapons, *sheet.powers)} | {"spell"}
    if multiattack := sheet.power("Multiattack"):
        assert set(re.split("[,|]", multiattack.words["makes"])) <= held
    assert {each.words["with"] for each in sheet.powers if "with" in each.words} <= held

"""The GM's words are withheld whole if they name a hidden creature. The game's words are never rewritten."""

import itertools

import pytest

from ledger.library import powers as library
from ledger.players.names import HiddenNames
from ledger.session import encounters
from ledger.web import recaps
from ledger.web.query import Query
from tests.players.outputs import FIGHT, START, after

HIDING = {
    "here": ["add Strahd secret"],
    "next week": ["encounter Castle", "add Strahd secret", "use 1"],
    "in a secret fight": ["encounter Castle secret", "add Strahd", "use 1"],
    "in prep": ["encounter Castle", "add Strahd", "use 1"],
    "under another name": ["encounter Castle", "add Strahd secret", "rename strahd Vasili", "use 1"],
    "after an undo": ["encounter Castle", "add Strahd", "order", "conceal strahd", "undo", "use 1"],
}
WORDS = (
    'note "Behind it all is Strahd."', 'tag ana "Behind her is Strahd"', 'effect ana "Behind: Strahd"',
    'roll d20 "Behind, Strahd"', 'end "Behind it all is Strahd."', 'retitle "Behind Strahd"',
    "overrule 4 bonus=+1 because behind him is Strahd", "dispute 4 because behind him is Strahd",
)  # fmt: skip


@pytest.mark.parametrize(
    ("hiding", "line"),
    [
        *itertools.product(["here"], WORDS),
        *itertools.product(list(HIDING)[1:], WORDS[:1]),
        ("next week", WORDS[5]),
        ("next week", WORDS[6]),
    ],
)
def test_words_that_name_a_hidden_creature_are_withheld_whole_until_shown(table, hiding, line):
    answer = table.play(*FIGHT, *HIDING[hiding], line)
    assert "names Strahd" in answer and not table.sees("behind") and not table.sees("something")
    table.obey(answer)
    table.play("use 1")
    assert table.sees("behind")


@pytest.mark.parametrize("line", [WORDS[0], *WORDS[5:7]])
@pytest.mark.parametrize("hiding", [["add Strahd secret"], ["encounter Castle", "add Strahd secret"]], ids=len)
def test_the_gm_is_told_when_hiding_a_creature_takes_earlier_words_with_it(table, hiding, line):
    table.play(*FIGHT, line)
    assert table.sees("behind")
    assert "names Strahd" in table.play(*hiding) and not table.sees("behind")


def test_a_name_that_was_dropped_in_prep_is_hidden(table):
    assert "title names Dragon" in table.play('encounter "Dragon Inn" rules=holds', "add Dragon", "remove dragon")
    assert "names Dragon" in table.play(*START[1:], "order", 'note "No dragon today."') and not table.sees("dragon")


def test_prep_takes_nothing_out_of_what_was_written_before_it(table, monkeypatch):
    table.play(*FIGHT, 'note "A wolf howls."')
    monkeypatch.setattr(encounters, "now", lambda: "2999-01-01T00:00:00Z")
    table.play("encounter Woods", "add Wolf", "use 1")
    assert table.sees("A wolf howls")


def test_a_name_that_the_players_know_here_is_no_secret(table):
    table.play(*FIGHT, "encounter Castle", "add Ogre count=2 secret", "use 1")
    assert "names" not in table.play('note "The ogres roar."') and table.sees("The ogres roar")


@pytest.mark.parametrize(
    ("hidden", "line"),
    [
        ("Fire Elemental", 'ana cast "Fire Bolt" ogre 15 hit=+5 rolled=4'),
        ("Fire Giant", 'ana cast "Fire Storm" ogre for 5 fire vs fails'),
        ("Mage", 'ana cast "Mage Armor"'),
        ("Mage", 'effect ana "Mage Armor"'),
        ("Mage", 'note "She recalls Mage Armor."'),
        ("Invisible Stalker", "effect ana Invisible"),
        ("Flying Sword", "ana attack ogre 15 with=Sword"),
    ],
)
def test_the_games_own_words_are_never_rewritten(hidden, line):
    lines = (*FIGHT, "weapon ana Sword damage=3")
    assert after(*lines, f'add "{hidden}" secret', line) == after(*lines, line)


def test_no_word_of_a_spell_is_taken_for_a_creature():
    for spell in (each.name for each in library.listings() if " " in each.name):
        names = HiddenNames({f"Elder {word}": "" for word in spell.split()}, ())
        assert names.find(f"She casts {spell}.", set()) is None


def test_an_action_or_an_effect_that_is_named_after_a_hidden_creature(table):
    table.play(*FIGHT, "add Mummy secret", 'mummy act Touch ana gives="Mummy Rot" force')
    assert "names Mummy" in table.play('ana act "Look for the mummy"') and not table.sees("mummy")


@pytest.mark.parametrize("whose", ["players", "gm"])
@pytest.mark.parametrize("lines", [["order", "conceal"], [], ["add Duke secret", "order"]], ids=len)
def test_no_secret_is_in_a_downloads_name(table, lines, whose):
    table.play('encounter "The duke falls" rules=holds', *START[1:], *lines)
    assert "duke" not in recaps.file(table.session, Query({"for": whose}, None))["name"]


@pytest.mark.parametrize("name", ["fight.enc", "fight.jsonl"])
def test_an_old_title_does_not_come_back_with_an_export(run, monkeypatch, name):
    run("run", "-", input="\n".join(['encounter "The duke did it" rules=holds', *FIGHT[1:], "retitle Crypt"]))
    run("export", "-o", name, *["--format", "jsonl"] * name.endswith("l"))
    monkeypatch.setenv("GRAPPLE_LEDGER", "other.db")
    assert run("run" if name.endswith("enc") else "import", name).exit_code == 0
    told = run("recap").output + run("show", "--player").output
    assert "Crypt" in told and "duke" not in told


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Beware the Giant Eel.", "Giant Eel"),
        ("two eels", "Giant Eel"),
        ("GIANT-EEL", "Giant Eel"),
        ("a giant leap on steel heels", None),
        ("Eowyn's sword", "Éowyn"),
        ("E\u0301owyn", "Éowyn"),
        ("Goblin 2", "Goblin 2"),
        ("Goblin 21 and the goblins", None),
        ("あの竜の子が来る", "竜の子"),
        ("a" * 50_000, None),
    ],
    ids=lambda text: str(text)[:20],
)
def test_a_name_is_found_however_it_is_written(text, name):
    names = HiddenNames(dict.fromkeys(("Giant Eel", "Éowyn", "Goblin 2", "竜の子"), ""), ["Goblin 1"])
    assert names.find(text, {"goblin1"}) == name

"""A GM who presses buttons is never told what to type, and a user's own text is never reworded."""

import re

import pytest

from ledger.views.dialect import phrased
from ledger.views.words import stats
from ledger.web import labels
from tests.laws.brawls import RULES, brawl
from tests.scale import either, some

LANGUAGE = re.compile(
    r"\w=|\[\w+\.[\w.-]+\]|\bas in:|\b[A-Z]{4,}\b|ledger (?:bestiary|encounters)|\b(?:add|with) (?:force|next)\b"
    r"|\b(?:overrule|void|uphold|restore|houserule|why|operation) \d|\bslot\d|--[a-z]"
)
SHOWN = ("text", "headline", "details", "about", "told", "refusal", "summary", "sheet", "title", "undoes", "ending")
STAT_BLOCK = b"""Bog Hag
Medium fey, neutral evil
Armor Class 17
Hit Points 82 (11d8 + 33)
Speed 30 ft.
STR DEX CON INT WIS CHA
18 (+4) 12 (+1) 16 (+3) 13 (+1) 14 (+2) 14 (+2)
Damage Resistances cold, fire
Actions
Claws. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 13 (2d8 + 4) slashing damage.
Vanish. The hag slips away through the reeds.
"""


def shown(sent, key=""):
    """The text in an answer that the page draws. Drafts and `choices` are not drawn."""
    if isinstance(sent, dict):
        drawn = {name: each for name, each in sent.items() if name not in ("draft", "choices", "given")}
        return [text for name, each in drawn.items() for text in shown(each, name)]
    if isinstance(sent, list):
        return [text for each in sent for text in shown(each, key)]
    return [sent] if isinstance(sent, str) and key in SHOWN else []


def pressed(site, line):
    answer = site.post(json={"line": line, "head": site.table()["head"], "pressed": True}).json()
    assert answer["ok"], answer
    return answer["rows"]


@pytest.mark.parametrize("rules", some(RULES, 1, "wording"))
def test_no_screen_of_a_random_fight_has_a_word_of_the_language(site, terminal, rules, seed=3):
    terminal(*brawl(seed, rules, length=either(12, 30), rulings=0.1))
    fight = site.table(back=1000)["fight"]
    screens = [fight, *(site.get(route, all="yes").json() for route in ("history", "conflicts"))]
    screens += [
        site.get(route, id=each, actor=each).json() for each in site.ids().values() for route in ("creature", "moves")
    ]
    screens += [site.get("why", step=each["number"]).json() for each in fight["steps"]]
    last = fight["steps"][-1]["number"]
    screens += [
        pressed(site, line) for line in ("undo", "redo", f"dispute {last}", "bookmark Here", "restore 9", "use 1")
    ]
    assert [text for text in shown(screens) if LANGUAGE.search(text)] == []


@pytest.mark.parametrize(
    ("words", "plain"),
    [
        (
            {"save": "con", "dc": 13, "half": True, "damage": "4d6", "type": "poison"},
            "Con save, DC 13, half on a save, 4d6 damage, poison",
        ),
        ({"wis-save": 4, "resist": "cold,fire", "pc": True}, "Wis save +4, resists cold and fire, player character"),
        ({"escape_tie": "escaper"}, "“Escape tie” set to escaper"),
    ],
)
def test_words_are_put_plainly(words, plain):
    with phrased(labels.phrase):
        assert stats(words) == plain
    assert "=" in stats(words)


@pytest.mark.parametrize(
    ("line", "plain", "typing"),
    [
        ("ana save dc=13", "A save with a DC needs its ability.", ", as in: bo save dex dc=13"),
        ("ogre attack ana", "It is Ana's turn, not Ogre's.", "Pass the turn with next, or add force."),
    ],
)
def test_a_refusal_keeps_its_cause_and_says_nothing_to_type(site, terminal, line, plain, typing):
    terminal("encounter Ford rules=srd51", "add Ana hp=20 pc", "add Ogre hp=50", "order ana ogre")
    answer = site.post(json={"line": line, "head": site.table()["head"], "pressed": True}).json()
    assert [row["text"] for row in answer["rows"]] == [plain]
    assert typing in site.send(line)["text"]


def test_a_line_that_a_refusal_advises_is_a_button(site, terminal):
    terminal("encounter Ford rules=srd51", "add Ana hp=20 pc", "add Ogre hp=50", "order ana ogre")
    terminal("effect ana Dazed save=wis dc=30 repeat", "next", "next", "next")
    line = {"line": "ana save 12", "head": site.table()["head"]}
    for rows in (site.post(json=line | {"pressed": each}).json()["rows"] for each in (True, False)):
        assert [row["advice"]["line"] for row in rows if "advice" in row] == ["insert 7 Ana save 12"]


@pytest.mark.parametrize(
    "draft",
    [
        {"verb": "attack", "actor": "1.1", "targets": ["2.1"], "rolls": {"/0": {"faces": ["0", "3"], "adv": True}}},
        {"verb": "attack", "actor": "1.1", "targets": ["2.1"], "amounts": {"0": "5x3"}},
        {"verb": "set", "targets": ["1.1"], "words": {"hp": "31", "maxhp": "20"}},
        {"verb": "set", "targets": ["1.1"], "words": {"ac": "high"}},
        {"verb": "pool", "targets": ["1.1"], "words": {"name": "grit", "max": "2", "left": "3"}},
    ],
)
def test_a_box_that_is_filled_wrongly_is_refused_in_the_forms_words(site, bridge, draft):
    refusal = site.form(draft)["refusal"]
    assert refusal and not LANGUAGE.search(refusal) and "write" not in refusal


@pytest.mark.parametrize("text", ["hp=3 [core.turn]", "He said: void 2 now", "It fell. Add force, as in the song."])
def test_a_users_text_stays_as_it_is(site, bridge, text):
    rows = site.play({"verb": "note", "words": {"text": text}})["rows"]
    told = [rows[0]["text"], site.table()["fight"]["steps"][-1]["headline"], pressed(site, "undo")[0]["text"]]
    told.append(pressed(site, f'dispute 2 because "{text}"')[0]["text"])
    assert all(text in each for each in told) and "advice" not in rows[0]


def test_a_typed_line_is_answered_in_the_language(site, bridge):
    assert site.send("set ana str=18")["rows"][0]["text"] == "4. Set Ana: str=18."
    assert pressed(site, "undo")[0] == {"depth": 0, "text": "Undone: Set Ana: Str 18."}


def test_what_a_stat_block_leaves_to_the_gm_is_on_its_creature(site, cellar):
    loaded = site.upload("bestiary", {"hag.txt": STAT_BLOCK}).json()
    added = site.play({"verb": "add", "words": {"name": "Granny", "from": "Bog Hag"}})
    assert [text for text in shown([loaded, added["rows"]]) if LANGUAGE.search(text)] == []
    left = dict(site.get("traits", id=site.ids()["Granny"]).json()["left"])
    assert "slips away through the reeds" in left["Vanish"]

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger import Refusal
from ledger.cli.prompt.scene import SessionScene
from ledger.lab import scripts
from ledger.language import steps, tokens
from ledger.language.completion import Suggestion, complete
from ledger.session.rulebooks import vocabularies
from tests.scale import scaled

CAST = ["add Ana str=16", "add Bo", "add Goblin count=2", 'add "Sister Maren"', "order ana bo"]


def scene_after(*lines):
    session = scripts.scratch()
    for line in lines:
        session.do(line)
    return SessionScene(session)


@pytest.fixture(scope="module")
def holds():
    old = ['encounter "Old mill" rules=levels', 'add "Adult Red Dragon"', "add Rat"]
    gear = ['weapon ana "Great axe"', 'tag bo "on fire"']
    return scene_after(*old, "encounter X rules=holds", *CAST, *gear, "@grab grapple bo 14 vs 9", "next ana")


def texts(line, scene):
    return [each.text for each in complete(line, scene)[1]]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("cho", ["choke"]),
        ("ANA CHO", ["CHOke"]),
        ("@hold ana pi", ["pin"]),
        ("odds thr", ["throw"]),
        ("choke b", ["bo", "bonus=", "bonus"]),
        ("grapple gob", ["goblin1", "goblin2"]),
        ("grapple mar", ['"Sister Maren"']),
        ('grapple "gob', ['"Goblin 1"', '"Goblin 2"']),
        ("grapple “sister m", ['"Sister Maren"']),
        ("damage ana,sis", ['"Sister Maren"']),
        ("damage ana, go", ["goblin1", "goblin2"]),
        ("order ana goblin 1 ", ["Bo", "Goblin2", '"Sister Maren"']),
        ("impose ana bo ch", ["choke", "choke_timing=", "choke_damage="]),
        ("grapple goblin1 14 v", ["vs"]),
        ("grapple goblin1 adv ad", []),
        ("grapple goblin1 adv vs ad", ["adv"]),
        ("grapple goblin1 wil", []),
        ("grapple goblin1 vs wil", ["willing"]),
        ("grapple goblin1 outcome=", ["success", "failure"]),
        ("attack bo with=", ['"Great axe"']),
        ("save w", ["wis"]),
        ("set bo size=t", ["tiny"]),
        ("set bo mount=n", ["none"]),
        ("set bo prone=", ["yes", "no"]),
        ("tag bo ", ['"on fire"']),
        ("add ", []),
        ("add X fro", ["from="]),
        ("add X from=adultr", ['"Adult Red Dragon"']),
        ("houserule escape_t", ["escape_tie="]),
        ("houserule escape_tie=", ["grappler", "escaper"]),
        ("why g", ["grab"]),
        ("show --at l", ["last"]),
        ("log --a", ["--all"]),
        ("preview overrule grab no", ["normal"]),
        ("overrule grab vs bo", ["bo", "bonus=", "bonus"]),
        ("overrule 1 siz", ["size="]),
        ("replace grab bo esc", ["escape"]),
        ("dispute grab ", ["because"]),
        ("dispute grab because a", []),
        ("next # a", []),
        ("use o", ['"Old mill"']),
        ("help thr", ["throw", "throw_damage"]),
        ("encounter Y r", ["rules="]),
        ("encounter Y rules=l", ["levels"]),
        ("encounter Y rules=levels dom", ["dominate_margin="]),
        ("nobody gra", []),
    ],
)
def test_a_line_is_completed_with_what_fits_there(holds, line, expected):
    assert texts(line, holds) == expected


@pytest.fixture(scope="module")
def full():
    return scene_after(
        "encounter X rules=srd51 seed=1", "add Ana hp=30 wis=16 pc", "add Bo hp=9 pc", "add Ogre hp=50",
        'power ana "Ground slam" save=dex dc=11 damage=1d6', "order ana bo", "bookmark start",
        "ana cast bless ana,bo", "@hurt damage ana 4", "damage bo 9",
    )  # fmt: skip


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("cast fireb", ["fireball", '"Fire Bolt"', '"Delayed Blast Fireball"']),
        ("cast cure", ['"Cure Wounds"', '"Mass Cure Wounds"']),
        ("item great", ['"Potion of Greater Healing"']),
        ("ana slam", ['"Ground slam"']),
        ("ana dod", ["dodge"]),
        ("relea", ["release"]),
        ("ana att", ["attack"]),
        ("cast fireball ", ["Ana", "Bo", "Ogre"]),
        ("cast fireball bo,o", ["ogre"]),
        ("fireball bo, o", ["ogre"]),
        ("cast fireball bo,ogre vs ogre pa", ["passes"]),
        ("cast fireball bo ty", ["type="]),
        ("cast fireball bo type=f", ["fire", "force"]),
        ("attack ogre using=sn", ['"Sneak Attack"', '"Supreme Sneak"']),
        ("attack ogre gives=Slowed,fr", ["frightened"]),
        ("act Pray bo ends=", ["Blessed", "none"]),
        ("attack ogre roun", ["rounds="]),
        ("check ste", ["stealth"]),
        ("check athletics o", ["ogre"]),
        ("ana save conc", ["concentration"]),
        ("effect bo bl", ["blessed", "blinded"]),
        ("effect ana conc", ["concentration"]),
        ("effect ogre Cursed saves=", ["adv", "dis"]),
        ("effect ogre Cursed until=my", ["my-start", "my-end"]),
        ("set ogre immune=fire,poi", ["poison", "poisoned"]),
        ("set bo stab", ["stable"]),
        ("damage ogre 7 ra", ["radiant"]),
        ("the", ["then"]),
        ("then rem", ["remove"]),
        ("remove ogre after=h", ["hurt"]),
        ("restore ", ["start"]),
        ("compare s", ["start"]),
        ("help misty", ['"Misty Step"', '"Misty Visions"']),
    ],
)
def test_powers_effects_and_causes_are_completed(full, line, expected):
    assert sorted(texts(line, full)) == sorted(expected)


def test_a_creature_that_has_just_left_is_completed_as_it_was():
    scene = scene_after("encounter X rules=holds", "add Ana", "add Bo")
    assert scene.resolver
    scene.session.do("remove ana")
    assert texts("ana gra", scene) == ["grapple"]


def test_a_powers_targets_come_with_their_odds():
    scene = scene_after("encounter X rules=srd51", "add Ana", "add Bo", "power ana Slam save=dex dc=11 damage=1")
    assert complete("ana slam b", scene)[1] == [Suggestion("bo", "50%", "Bo")]


def test_only_the_verbs_that_are_legal_now_are_offered(holds):
    assert {"pin", "choke", "release"} <= set(texts("", holds))
    assert not {"escape", "stand"} & set(texts("", holds))
    assert "attack" not in texts("bo ", holds)


def test_an_offer_comes_first_though_it_is_not_its_holders_turn():
    scene = scene_after("encounter X rules=levels", *CAST, "grapple bo 1 vs 20")
    assert texts("", scene)[:2] == ["aoo", "counter"]
    assert texts("aoo A", scene)[0] == "Ana"


def test_a_target_comes_with_its_odds():
    scene = scene_after("encounter X rules=holds", "add Ana", "add Bo")
    assert complete("ana grapple ", scene)[1] == [Suggestion("Bo", "52%", "Bo")]


def test_everyone_in_a_crowd_can_be_a_target():
    scene = scene_after("encounter X rules=holds", "add Orc count=100", "impose orc99 orc100")
    assert texts("orc1 grapple orc10", scene) == ["orc10", "orc100"]
    assert texts("orc99 pin o", scene)[0] == "orc100"


def test_before_any_encounter_it_offers_to_start_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("our rules.toml").touch()
    assert texts("", scene_after()) == ["encounter", "help"]
    assert texts("encounter X rules=ou", scene_after()) == ['"our rules.toml"']


@pytest.mark.parametrize(
    "name", ["Dex", "T 1", "Pins", "K'thar", "Red, the Bold", "#1", "a=b", "Orc*", 'Al "Ox"', "鬼"]
)
def test_a_completed_name_finds_its_creature(name):
    scene = scene_after("encounter X rules=holds", "add Zed", f"add “{name}”")
    (word,) = texts("zed grapple ", scene)
    assert scene.session.do(f"zed grapple {word} 20 vs 1").json()["state"]["grips"][0]["on"] == name


def test_the_parser_takes_every_word_that_is_offered():
    tried = set()  # The rulesets share most of their verbs, and each is tried once.
    for vocabulary in vocabularies():
        scene = scene_after(f"encounter X rules={vocabulary.name}", "add Ana", "add Bo", "add Cy")
        for verb in vocabulary.actions.values():
            first = {"list": "Zap ", "optional": "athletics "}[verb.target] if verb.has_late_target else ""
            start = f"ana {verb.name} {first}{'bo ' * (verb.target != 'none')}"
            for line in (start, *[f"{start}vs "] * ("vs" in texts(start, scene))):
                for whole in {line + word + "1" * word.endswith("=") for word in texts(line, scene)} - tried:
                    tried.add(whole)
                    try:
                        steps.read_step(scene.resolver, tokens.split(whole).tokens)
                    except Refusal as refusal:
                        assert not re.search("not understood|not apply|out of place", refusal.message), whole
    assert len(tried) > 400


WORDS = 'ana bo goblin 1 grapple vs overrule grab replace preview expect step set order use @x * , = " “ # with= a,'


@settings(max_examples=scaled(40, short=20))
@given(
    st.lists(st.sampled_from([*WORDS.split(), " ", " ", " "]) | st.text(max_size=2), max_size=8),
    st.sampled_from(["", " "]),
)
def test_any_text_gives_a_fragment_that_ends_it_and_never_an_error(holds, words, gap):
    line = gap.join(words)
    fragment, found = complete(line, holds)
    assert re.sub("[“”„‟＂]", '"', line).endswith(fragment)
    assert all(each.text for each in found)

import pytest

from ledger import Refusal


@pytest.fixture
def fight(book):
    book.do("encounter X rules=srd51 seed=1")
    for name in ("Ana", "Dex", "Power", "Compare", '"Fire Giant"', '"Old Force Golem"', '"End Boss"'):
        book.do(f"add {name} hp=100")
    return book


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("damage dex 3", "Dex"),
        ("damage power 3", "Power"),
        ("power attack ana", "Power"),
        ("ana attack fire", "Fire Giant"),
        ("fire attack ana", "Fire Giant"),
        ("ana cast Zap fire", "Fire Giant"),
        ("ana attack compare", "Compare"),
    ],
)
def test_a_word_of_the_language_beats_a_name_and_the_refusal_says_to_quote_it(fight, line, name):
    with pytest.raises(Refusal, match=f'write "{name}" in quotes'):
        fight.do(line)
    assert fight.do(line.replace(name.split()[0].lower(), f'"{name}"')).step


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("damage fire giant 3", "Fire Giant"),
        ("ana cast Zap force golem for=3", "Old Force Golem"),
        ("end boss attack ana 15 for=3", "Ana"),
    ],
)
def test_a_name_in_several_words_may_start_with_one(fight, line, name):
    assert fight.do(line).state["creatures"][name]["hp"] == 97


@pytest.mark.parametrize("line", ["tag ana poisoned", "roll d20 stealth", "ana cast Heal ana", "weapon ana Fire"])
def test_a_word_that_the_verb_has_no_use_for_can_be_its_text(fight, line):
    fight.do(line)
    assert line.split()[2] in fight.do("log").text


def test_force_damage_waives_neither_the_turn_nor_an_immunity(fight):
    fight.do('set "Dex" immune=force')
    fight.do("order ana")
    with pytest.raises(Refusal, match="turn"):
        fight.do("giant hits ana for 80 force")
    with pytest.raises(Refusal, match="turn"):
        fight.do("giant casts wall of force")
    assert fight.do('ana hits "Dex" for 80 force').state["creatures"]["Dex"]["hp"] == 100


@pytest.mark.parametrize("line", ["encounter Y rules=holds", "houserule", "damage ana 3", "ana attack giant"])
def test_combat_can_only_be_full(fight, line):
    with pytest.raises(Refusal, match="Take the word out"):
        fight.do(f"{line} combat=plain")
    assert fight.do(f"{line} combat=full").ok

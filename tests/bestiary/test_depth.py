"""Uses, legendary actions, Multiattack, spells and common traits, from a GM's own stat block."""

import pytest

from ledger.bestiary import arsenal
from ledger.bestiary.actions import ActionText
from ledger.lab import scripts
from ledger.session import bestiary
from ledger.views.words import stats

BITE = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage"
HEAD = """Large monstrosity, unaligned
Armor Class 11
Hit Points 60
Speed 20 ft.
STR DEX CON INT WIS CHA
16 (+3) 10 (+0) 14 (+2) 6 (-2) 16 (+3) 6 (-2)
Challenge 3 (700 XP)
"""
BLOCK = f"""Eel
{HEAD}Regeneration. The eel regains 7 hit points at the start of its turn. The eel dies only if it starts its turn
with 0 hit points and doesn't regenerate.
Legendary Resistance (2/Day). If the eel fails a saving throw, it can choose to succeed instead.
Spellcasting. The eel is a 5th-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 13). It has these:
Cantrips (at will): sacred flame
1st level (2 slots): cure wounds, mud bath
1/day each: fireball
Actions
Gulp. {BITE}, and the target is swallowed. While swallowed, the target is blinded and restrained. If the eel dies, a
swallowed creature is no longer restrained by it.
Legendary Actions
The eel can take 2 legendary actions, choosing from the options below.
Snap (Costs 2 Actions). The eel makes one gulp attack.
"""


def words(name, text, section="action"):
    found = arsenal.gather([ActionText(name, text, section=section), ActionText("Tail", BITE)], [])
    return stats((*found.powers, *found.weapons)[0].words).removeprefix("kind=natural hit=+5 ")


@pytest.mark.parametrize(
    ("name", "text", "read"),
    [
        ("Hide", "A creature that touches the eel or hits it with a melee attack takes 2 (1d4) acid damage.",
         "always when=is-hit if=melee damage=1d4 type=acid"),
        ("Cold Absorption", "Whenever the eel is subjected to cold damage, it takes no damage and instead regains a "
         "number of hit points equal to the cold damage dealt.", "always absorbs=cold"),
        ("Brave", "The eel has advantage on saving throws against being charmed or frightened.",
         "always if=against-charmed|against-frightened saves=adv"),
        ("Charge", "If the eel moves at least 10 feet straight toward a target and then hits it with a tail attack on "
         "the same turn, the target takes an extra 3 (1d6) cold damage.", "rides damage=1d6 type=cold needs=with-tail"),
        ("Reek", "Any creature that starts its turn within 5 feet of the eel must succeed on a DC 9 Constitution "
         "saving throw or be poisoned until the start of its next turn.",
         "save=con dc=9 gives=poisoned until=start always area=turn-start"),
        ("Brave", "The eel has advantage on saving throws against being frightened by geese.",
         "damage=1d8+3 type=piercing"),
    ],
)  # fmt: skip
def test_a_common_trait_has_its_own_numbers(name, text, read):
    assert words(name, text, "trait") == read


@pytest.mark.parametrize(
    ("rest", "read"),
    [
        (", or 8 (1d10 + 3) piercing damage if used with two hands.", "versatile=1d10+3"),
        (" in melee or 5 (1d4 + 3) piercing damage at range.", "if=ranged instead=1d4+3"),
        (". The eel gains temporary hp equal to the piercing damage dealt.", "drains=piercing as-temp"),
        (", and the target's Strength score is reduced by 1d4.", "saps-str=1d4"),
        (" and 2 (1d4) ongoing fire damage.", "ongoing=1d4 [fire]"),
        (". Target poisoned 1 minute (DC 9 Con negates poison).", "save=con dc=9 gives=poisoned rounds=10"),
        (". The target must succeed on a DC 9 Wisdom saving throw or gain one level of exhaustion.",
         "save=wis dc=9 exhausts=1"),
    ],
)  # fmt: skip
def test_what_else_a_hit_does(rest, read):
    assert words("Bite", BITE + rest) == f"damage=1d8+3 type=piercing {read}"


@pytest.mark.parametrize(
    ("text", "makes"),
    [
        ("The eel makes three attacks: one with its bite and two with its tails.", "Bite,Tail,Tail"),
        ("The eel makes two attacks, using Bite or Tail in any combination.", "Bite|Tail,Bite|Tail"),
        ("The eel makes two Tail attacks. It can replace one attack with a Bite attack.", "Tail,Tail|Bite"),
        ("The eel makes two attacks, only one of which can be a bite.", "Tail,Tail|Bite"),
    ],
)
def test_multiattack_has_its_order(text, makes):
    found = arsenal.gather([ActionText("Multiattack", text), ActionText("Bite", BITE), ActionText("Tail", BITE)], [])
    assert found.powers[0].words == {"makes": makes}


def test_a_stat_block_plays_with_its_pools_its_traits_and_the_fights_spells():
    readings, problems = bestiary.read_uploads({"eel.txt": BLOCK.encode()})
    with scripts.scratch() as session:
        bestiary.shelve(session, readings)
        for line in (
            "encounter Pit rules=srd52 seed=1", "add Ana hp=99 ac=1 pc", "add Eel", "order ana eel", "damage eel 20",
            "eel snap ana 15 for=1", "expect ana restrained", "expect pool eel legendary left=0 max=2", "next",
            "expect eel hp=47", 'eel cast "cure wounds" rolled=1,1', "expect eel hp=52", "expect pool eel slot1 left=1",
            "expect pool eel fireball left=1", 'expect pool eel "legendary resistance" left=2', "damage eel 52",
            "set eel dead", "expect ana restrained=no",
        ):  # fmt: skip
            session.do(line)
    assert (problems, [each.left for each in readings["eel.txt"].entries[0].passages if each.left]) == (
        [],
        ["the library lacks Mud Bath"],
    )

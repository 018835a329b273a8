"""What particular monsters do, with figures worked out from their stat blocks."""

import re

import pytest

from ledger import Ledger

SCENE = ("add Ana str=10 hp=100 ac=10 pc", "add Bo hp=100 ac=10 pc")
HIT = "ana attack it 19 hit=+20"
CASES = {
    "absorbs": (2014, "Flesh Golem", "damage it 30 cold; damage it 10 lightning; expect it hp=73"),
    "adamantine": (2014, "Iron Golem", f"{HIT} for=9; expect it hp=210; {HIT} for=9 adamantine; expect it hp=201"),
    "silver": (2014, "Werewolf", f"{HIT} for=9; expect it hp=58; {HIT} for=9 silvered; expect it hp=49"),
    "two of three types": (2014, "Xorn", f"{HIT} for=8 type=slashing; {HIT} for=8; expect it hp=61"),
    "a bloodied swarm": (
        2014, "Swarm of Rats", "set it hp=12; it attack ana 15 rolled=6; heal it 5; expect ana hp=94; expect it hp=12",
    ),
    "thrown": (2014, "Bugbear", "it attack ana with=javelin ranged 15 rolled=6; expect ana hp=92"),
    "two hands": (2014, "Hobgoblin", "it attack ana two-handed 15 rolled=10; expect ana hp=89"),
    "with advantage": (2024, "Goblin Warrior", "it attack ana adv 15,2 rolled=1,4; expect ana hp=93"),
    "at the held": (2024, "Ankheg", "it attack ana 15 for=1; it attack ana 1,15 for=2; expect ana hp=97"),
    "a sure hit": (2014, "Salamander", "it tail ana 15 for=1; set ana ac=99; it tail ana for=2; expect ana hp=97"),
    "a surprise": (
        2014, "Assassin", "set ana surprised; it attack ana 15 rolled=1,1,1,1,1,1,1,1,1 vs passes; expect ana hp=92",
    ),
    "no save for the undead": (
        2014, "Ghoul", "set bo type=undead; it claws bo 15 for=1; expect bo hp=99 paralyzed=no; "
        "it claws ana 15 for=1 vs fails; expect ana paralyzed",
    ),
    "the better save": (2014, "Bulette", 'set ana dex=30; it "deadly leap" ana for=10 vs 6; expect ana hp=95'),
    "felled by poison": (
        2014, "Giant Spider", "set ana,bo hp=9; it bite ana 15 for=4+6[poison] vs fails; expect ana stable paralyzed; "
        "it bite bo 15 for=9+2[poison] vs fails; expect bo dying paralyzed=no",
    ),
    "a glare": (2014, "Sea Hag", 'set ana frightened; it "death glare" ana vs fails; expect ana hp=0 dying'),
    "a bite that feeds": (
        2014, "Vampire Spawn", "set it hp=50; it bite ana 15 for=5+7[necrotic]; expect it hp=57; expect ana maxhp=93",
    ),
    "drained Strength": (
        2014, "Shadow", "it attack ana 15 for=1 rolled=4; expect ana str=6; rest short; expect ana str=10",
    ),
    "mummy rot": (
        2014, "Mummy", "it attack ana 15 for=10 vs fails; heal ana 5; expect ana hp=90; rest long rolled=6,6,6; "
        "rest long rolled=1,1,1; expect ana maxhp=79",
    ),
    "no rest": (2014, "Rakshasa", "it attack ana 15 for=10; rest long; expect ana hp=90"),
    "low spells": (2014, "Rakshasa", "ana cast fireball it for=20 vs fails; expect it hp=110"),
    "every magical save": (2024, "Rakshasa", "ana cast fireball it for=20 dc=40; expect it hp=211"),
    "corrosion adds up": (
        2014, "Gray Ooze", 'it attack ana 15 for=1 using="corrode armor"; it attack ana 15 for=1 using="corrode armor"'
        "; expect ana ac=8",
    ),
    "splitting": (
        2014, "Black Pudding", 'order ana it bo; it split; expect it hp=42 size=medium; next; next; expect turn "It 2"',
    ),
    "shared wounds": (2024, "Cloaker", "it attach ana 15 for=1; damage it 20; expect it hp=81; expect ana hp=89"),
    "siege": (2014, "Treant", "add Door object hp=50; it attack door 19 for=10; expect door hp=30"),
    "steam": (2024, "Dragon Turtle", 'set ana underwater; it "steam breath" ana for=20 vs fails; expect ana hp=80'),
    "a limb lost": (
        2024, "Troll", "order ana it; damage it 40; damage it 8 slashing; expect it exhaustion=0; "
        "damage it 7 slashing; expect it exhaustion=1; next; expect it exhaustion=0 hp=54",
    ),
    "the tireless": (
        2024, "Sphinx of Lore", 'add Zombie; it "weight of years" ana vs fails; it "weight of years" zombie vs fails; '
        "expect ana exhaustion=1; expect zombie exhaustion=0",
    ),
    "a second failure": (
        2024, "Silver Dragon Wyrmling", 'order it ana; it "paralyzing breath" ana vs fails; next; ana save 1; next; '
        "expect ana paralyzed; next ana; ana save 20; next; expect ana paralyzed=no",
    ),
    "a reaction in every turn": (
        2014, "Marilith", "order ana bo it; ana attack it t19 for=5; it parry; next; bo attack it t19 for=5; it parry; "
        "expect it hp=189",
    ),
    "a guise": (2014, "Deva", 'damage it 6 fire; it "change shape" into=wolf; expect it hp=130 shape=wolf ac=13'),
    "one pool for two breaths": (
        2014, "Young Gold Dragon", 'it "fire breath" ana for=1; expect refused it "weakening breath" ana',
    ),
    "a legendary spell": (
        2024, "Adult Red Dragon", 'order ana it; it "commanding presence" ana choice=grovel vs fails; '
        'expect pool it legendary left=2; next it; next ana; expect ana prone',
    ),
    "no components": (
        2024, "Stone Golem", "ana cast silence it; it slow ana vs fails; expect ana speed=15",
    ),
    "a wound that deepens": (
        2014, "Bearded Devil", "order it ana; it glaive ana 15 for=1 vs fails; it glaive ana 15 for=1; "
        "next ana rolled=2,3; expect ana hp=93; heal ana 1; expect ana effects=none",
    ),
    "an aura": (2024, "Balor", 'order it ana; enter ana "fire aura"; next rolled=1,2,3; expect ana hp=94'),
    "a charge": (2024, "Boar", "it attack ana 15 using=charge rolled=1,2; expect ana hp=96 prone"),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
def test_a_monster_does_what_its_stat_block_says(case):
    year, name, lines = CASES[case]
    with Ledger(":memory:") as book:
        start = f"encounter Pit rules={'srd51' if year == 2014 else 'srd52'} seed=1"
        for line in (start, f'add It from="{name}"', *SCENE, *lines.split("; ")):
            book.do(line)


def test_a_fresh_ledger_plays_a_fight_with_no_file():
    with Ledger(":memory:") as book:
        for line in ('encounter "The bridge" rules=srd52', "add Ilse class=wizard:5 int=18 hp=27 ac=12 pc"):
            book.do(line)
        assert "Copied from Troll in the library." in book.do("add Troll").text
        assert "Multiple Heads" in book.do("add Hydra").text
        assert "Round 1" in book.do("order").text
        assert "add Ogre" in book.do("help ogre").text


def test_help_on_a_monster_in_the_fight_is_its_entry_and_takes_no_action():
    with Ledger(":memory:") as book:
        for line in ("encounter Bridge rules=srd52", "add Ana hp=9 pc", "add Scout hp=9 pc", "add Troll"):
            book.do(line)
        book.do("order ana troll scout")
        told = book.do("help troll").text
        assert "Regeneration" in told
        assert "Help" in book.do(told.rpartition("For the Help action: ")[2]).text
        for line in ("ana help troll", "help scout"):
            book.do("undo")
            assert re.search("Ana.*Help", book.do(line).text)

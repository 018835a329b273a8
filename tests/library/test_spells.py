"""What spells do, with each value worked out from the SRD. Ana's DC is 15, and she has +7 to hit and +3 to add."""

from contextlib import suppress

import pytest

from ledger import Refusal
from ledger.library import powers as library
from ledger.library.editions import EDITIONS
from tests.scale import some

SCENE = """
add Ana level=9 wis=16 dex=14 hp=60 pc
add Bo hp=100 ac=12 attacks=2
add Cy hp=20 maxhp=40 pc
weapon ana,bo,cy club hit=+0 damage=6 type=bludgeoning
order ana bo cy
"""
# Lines are parted by semicolons. `? ...` is an `expect`, `! ...` must be refused, and `"...` is in the last answer.
BOTH = {
    "Fireball": "cast fireball bo level=5 rolled=1,2,3,4,5,6,1,2,3,4 vs 15; ? bo hp=85",
    "Fire Bolt": "cast firebolt bo 5 rolled=4,6; ? bo hp=90",
    "Acid Arrow": "cast acidarrow bo 9 level=3 rolled=1,1,1,1,1; ? bo hp=95; next; next rolled=4,4,4; ? bo hp=83",
    "Acid Arrow misses": "cast acidarrow bo 2 rolled=1,2,3,3; ? bo hp=96 effects=none",
    "Aid": "cast aid cy level=4; ? cy hp=35 maxhp=55; heal cy 20; wait 8 hours force; ? cy hp=40 maxhp=40",
    "Aid wakes": "damage cy 20; cast aid cy; ? cy hp=5 dying=no",
    "Mage Armor": "cast magearmor; next; attack ana 14; ? ana hp=60; attack ana 15; ? ana hp=54",
    "Mage Armor adds to no armor": "set ana ac=16; cast magearmor; next; attack ana 16; ? ana hp=54",
    "Banishment": "impose cy bo; cast banishment bo vs 14; ? bo grappled=no incapacitated; ! cy attack bo 15 free",
    "Beacon of Hope": 'cast "beacon of hope" cy; cy item "potion of healing" force; ? cy hp=30',
    "Beacon of Hope and death": 'cast "beacon of hope" cy; damage cy 20; next; next; cy save death 3,12; "1 success',
    "Bestow Curse": 'cast "bestow curse" bo choice=wis level=5 vs 2; ? ana concentrating=none; '
    'bo save wis dc=10 19,3; "fail',
    "Shatter": "set bo type=construct; cast shatter bo for=10 vs 19,3; ? bo hp=90",
    "Charm Person": "cast charmperson bo vs 3,4; ? bo charmed; cy attack bo 15 force; ? bo charmed=no",
    "Command": "cast command bo choice=grovel vs 2; next; ? bo prone; ! attack ana 15",
    "Death Ward": 'cast "death ward" cy; bo cast "power word kill" cy force; ? cy hp=20 effects=none',
    "Disintegrate": "cast disintegrate cy for=45 vs 2; ? cy dead",
    "Dispel Magic": "bo cast haste force; bo cast longstrider force; cast dispelmagic bo; ? bo concentrating=none",
    "Dispel Magic's check": "bo cast longstrider level=5 force; cast dispelmagic bo 11; ? bo effects=Longstrider; "
    "overrule last 12; ? bo effects=none",
    "Divine Word": 'set bo hp=30; cast "divine word" bo,cy vs bo 2 vs cy 2; ? bo blinded stunned; ? cy dead',
    "Enlarge": "cast enlarge/reduce bo vs 15; ? bo effects=none; cast enlarge/reduce cy force; ? cy effects=Enlarged",
    "Faerie Fire": "set bo invisible; cast faeriefire bo vs 2; cy attack bo 3,15 force; ? bo hp=94",
    "Feather Fall": "cast featherfall cy; set cy altitude=50; fall cy; ? cy hp=20",
    "Flame Blade": "cast flameblade; ? ana concentrating=FlameBlade; flameblade bo 15 for=9; ? bo hp=91",
    "Flesh to Stone": 'cast "flesh to stone" bo vs 2; next; save 2; next ana; next; save 19; next ana; next; save 2; '
    "next ana; ? bo restrained; next; save 2; next; ? bo petrified; wait 1 hour force; ? bo petrified",
    "Freedom of Movement": 'cast "freedom of movement" cy; bo cast holdperson cy force vs 2; ? cy paralyzed=no',
    "Glibness": 'cast glibness; check deception dc=15 2; "success',
    "Globe of Invulnerability": 'cast "globe of invulnerability"; bo cast fireball ana level=7 for=30 force; '
    "? ana hp=60",
    "Goodberry": 'cast goodberry; goodberry cy force; goodberry cy force; ? cy hp=22; show ana; "8 to use',
    "Guardian of Faith": 'cast "guardian of faith" bo vs 2; next; leave bo guardian; enter bo guardian; save 2; next; '
    "leave bo guardian; enter bo guardian; save 2; ? bo hp=40; ? ana effects=none",
    "Haste": "cast haste bo; next; attack cy 1; attack cy 1; attack cy 1; ! attack cy 1; walk ft=60; "
    "effect ana concentration off; next bo; ! attack cy 1; next bo; attack cy 1",
    "Haste gives no second spell": "cast haste bo; next; cast firebolt cy 1; ! cast firebolt cy 1; attack cy 1",
    "Heal": "set bo hp=5 blinded; cast heal bo level=7; ? bo hp=85 blinded=no",
    "Hunter's Mark": "cast huntersmark cy level=3; damage cy 20; next ana; huntersmark bo; "
    "attack bo 15 rolled=4; ? bo hp=90; wait 7 hours force; ? bo effects=Marked; ? cy effects=none",
    "Hypnotic Pattern": 'set bo immune=charmed; cast "hypnotic pattern" bo,cy vs cy 2; ? bo incapacitated=no; '
    "? cy incapacitated; damage cy 1; ? cy incapacitated=no",
    "Lesser Restoration": 'set cy poisoned deafened; cast "lesser restoration" cy; ? cy poisoned=no deafened',
    "Magic Weapon": "set bo resist=nonmagical; cast magicweapon level=6; attack bo 9; ? bo hp=91",
    "Mass Heal": "set bo hp=10 maxhp=700; cast massheal cy,bo; ? cy hp=40; ? bo hp=690",
    "Maze": "cast maze bo; next; escape 19; ? bo effects=Lost; next bo; escape 20; ? bo effects=none",
    "Pass without Trace": 'cast "pass without trace"; check stealth dc=20 8; "success',
    "Power Word Stun": 'cast "power word stun" bo; ? bo stunned; next; save 15; next; ? bo stunned=no',
    "Protection from Evil and Good": 'set bo type=fiend; cast "protection from evil and good" cy; next; '
    "attack cy 19,2; ? cy hp=20; bo cast fear cy force vs 1; ? cy frightened=no",
    "Raise Dead": 'set cy dead; cast "raise dead" cy; "takes an hour; ? cy hp=1 dead=no; rest long force; '
    'cy check str dc=10 13; "success; overrule last 12; why; "fail',
    "Reduce": "weapon bo club hit=+0 damage=2; cast reduce bo vs 2; next; attack cy 15 rolled=4; ? cy hp=19",
    "Revivify": "damage bo 100; cast revivify bo; ? bo hp=1; cast revivify cy force; ? cy hp=20",
    "Sanctuary": "cast sanctuary cy; next; attack cy 19 rolled=14; ? cy hp=20; attack cy 19 rolled=15; ? cy hp=14; "
    "next; attack bo 2; ? cy effects=none",
    "Silence": "cast silence bo; next; ! cast fireball cy; ? bo deafened; leave bo silence; cast fireball cy",
    "Slow": "cast slow bo vs 2; next; attack cy 1; ! attack cy 1; ! attack cy 1 bonus",
    "Spare the Dying": 'damage cy 20; cast "spare the dying" cy; ? cy stable',
    "Spiritual Weapon": "cast spiritualweapon bo 2; next ana; spiritualweapon bo 9 rolled=5; ? bo hp=92; attack bo 2",
    "Spirit Guardians": "set bo immune=radiant; cast spiritguardians choice=necrotic; next ana; "
    "spiritguardians bo for=10 vs 2; ? bo hp=90",
    "Wall of Fire": 'cast "wall of fire" bo level=5 for=20 vs 15; ? bo hp=90; next; next rolled=1,1,1,1,1,1; '
    "? bo hp=84",
    "Warding Bond": "cast wardingbond cy; bo attack cy 15 force; ? cy hp=17; ? ana hp=57; damage ana 57; "
    "? cy effects=none",
    "Web": "cast web bo vs 2; next; save 2,2; escape 14; ? bo restrained; overrule last 15; ? bo restrained=no",
    "Web runs out": "cast web bo vs 2; wait 1 hour force; ? bo restrained=no; ? ana concentrating=none",
}
OLD = {
    "Barkskin": "cast barkskin cy; next; attack cy 15; ? cy hp=20; attack cy 16; ? cy hp=14",
    "Blight": "set bo type=plant; cast blight bo level=5 vs 19,3; ? bo hp=28",
    "Branding Smite": "cast brandingsmite level=3; attack bo 15 rolled=1,2,3; ? bo hp=88 effects=Branded",
    "Conjure Elemental": 'cast conjureelemental summons=wolf; effect ana concentration off; show wolf; "foes',
    "Harm": "cast harm cy for=30 vs 2; ? cy hp=1 maxhp=10; wait 1 hour force; ? cy maxhp=40",
    "Heroism": "cast heroism cy; next cy; ? cy temp=3; effect ana concentration off; ? cy temp=0",
    "Mirror Image": "cast mirrorimage; next; attack ana 12 rolled=6; ? ana hp=60; attack ana 12 rolled=7; ? ana hp=54",
    "Power Word Kill": 'set bo hp=101 maxhp=101; cast "power word kill" bo; ? bo hp=101; overrule 6 hp=100; ? bo dead',
    "Ray of Enfeeblement": 'cast "ray of enfeeblement" bo 15; next; attack cy 15; ? cy hp=17',
    "Shillelagh": "cast shillelagh; attack bo 5 rolled=8; ? bo hp=89",
    "Telekinesis": "cast telekinesis bo 10 vs 13; ? bo restrained=no; overrule last 11; ? bo restrained",
}
NEW = {
    "Animate Objects": 'cast "animate objects" summons="Large Object:2" level=6; show "large object 2"; "3d6+6',
    "Aura of Life": 'cast "aura of life" cy; damage cy 20; next cy; ? cy hp=1',
    "Dragon's Breath": 'cast "dragon\'s breath" cy choice=cold level=3; set bo vulnerable=cold; next cy; '
    '"dragon\'s breath" bo rolled=1,2,3,4 vs 14; ? bo hp=80',
    "Find Steed": 'cast findsteed level=4 choice=fey; ? "fey steed" hp=45; '
    '"fey steed" attack bo 5 rolled=8 force; ? bo hp=88',
    "Guidance": 'cast guidance cy choice=stealth; cy check stealth dc=12 10 rolled=2; "success; '
    'cy check arcana dc=11 10; "failure',
    "Harm": "cast harm bo for=30 vs 15; ? bo hp=85 maxhp=100; overrule last vs 14; ? bo hp=70 maxhp=70; "
    "cast harm cy for=60 vs 2 force; ? cy hp=0 maxhp=1",
    "Ice Knife": "cast iceknife bo,cy 2 level=2 rolled=1,2,3 vs bo 2 vs cy 15; ? bo hp=94; ? cy hp=20",
    "Mirror Image": "cast mirrorimage; next; attack ana 12 rolled=1,2,3; ? ana hp=60; attack ana 12 rolled=2,2; "
    "? ana hp=54",
    "Power Word Kill": 'set bo hp=101 maxhp=101; cast "power word kill" bo for=70; ? bo hp=31',
    "Ray of Enfeeblement": 'cast "ray of enfeeblement" bo vs 2; next; attack cy 15,15 rolled=4; ? cy hp=18',
    "Resistance": "cast resistance cy choice=bludgeoning; next; attack cy 15 rolled=4; attack cy 15; ? cy hp=12",
    "Searing Smite": 'attack bo 15 using="searing smite" level=2 rolled=1,2; next rolled=3,4; ? bo hp=84',
    "Shocking Grasp": "cast shockinggrasp bo 15 for=4; ! bo attack ana 15 reaction",
    "Stinking Cloud": "cast stinkingcloud bo; next; save 2; ? bo poisoned; ! attack cy 5,5; next; ? bo poisoned=no",
    "Summon Dragon": "cast summondragon choice=fire level=6; ? draconic hp=60; damage ana 10 fire; ? ana hp=55",
    "True Strike": "weapon ana dagger; cast truestrike bo 5 with=dagger rolled=2,6; ? bo hp=89",
}
CASES = [
    pytest.param(rules, script, id=f"{name} in {rules}")
    for scripts, editions in ((BOTH, ["srd51", "srd52"]), (OLD, ["srd51"]), (NEW, ["srd52"]))
    for name, script in scripts.items()
    for rules in some(editions, 1, name)
]


def play(book, script):
    told = ""
    for line in map(str.strip, script.split(";")):
        if line.startswith("!"):
            with pytest.raises(Refusal, match=r"cannot|can take no|has used|no attacks left"):
                book.do(line[1:])
        elif line.startswith('"') and line.count('"') == 1:
            assert line[1:] in told
        else:
            result = book.do(f"expect {line[1:]}" if line.startswith("?") else line)
            told = told if line.startswith("?") else result.text
    return told


@pytest.fixture
def scene(book):
    def start(rules):
        play(book, ";".join([f"encounter Spells rules={rules} seed=1", *SCENE.strip().splitlines()]))
        return book

    return start


@pytest.mark.parametrize(("rules", "script"), CASES)
def test_a_spell_does_what_the_srd_says(scene, rules, script):
    play(scene(rules), script)


@pytest.mark.parametrize(("edition", "count"), [(EDITIONS[0], 319), (EDITIONS[1], 339)], ids=["2014", "2024"])
def test_every_spell_is_there_with_what_it_takes_to_cast(edition, count):
    spells = [each for each in library.listings(edition.year) if each.classes]
    assert len(spells) == count
    cast = [library.words_of(each.written) for each in spells if each.verb == "cast"]
    assert [each for each in cast if not each.keys() >= {"level", "school", "components"}] == []


def test_a_spell_that_changes_no_number_takes_its_slot_its_time_and_the_concentration(scene):
    script = "set ana slots=2; cast bless cy; next ana; cast detectmagic; ? cy effects=none; ? pool ana slot1 left=0"
    play(scene("srd51"), script + "; ? ana concentrating=DetectMagic; ! attack bo 15")


def test_a_spell_that_the_library_lacks_says_so_and_how_to_keep_its_words(scene):
    book = scene("srd51")
    told = book.do('cast "Toll the Dead" bo').text
    assert "only recorded" in told and "overrule last" in told
    book.do(told.partition("To keep them: ")[2].partition(", or")[0])
    assert "only recorded" not in book.do('"toll the dead" bo force').text
    assert "only recorded" not in book.do("cast Zap bo damage=3 force").text


def test_a_summoned_spirit_comes_back_from_an_exported_script(run, monkeypatch):
    run("run", "-", input="encounter Ride rules=srd52\nadd Ana class=paladin:9 pc\nana cast findsteed level=3")
    run("export", "-o", "ride.enc")
    monkeypatch.setenv("GRAPPLE_LEDGER", "other.db")
    assert run("run", "ride.enc").exit_code == 0
    assert run("do", 'expect "celestial steed" hp=35').exit_code == 0


def test_only_the_gm_hears_what_was_not_applied(scene):
    book = scene("srd51")
    assert "Not applied, of Finger of Death: the zombie" in book.do('cast "finger of death" bo').text
    assert "ranged weapons" in book.do('cast "storm of vengeance" bo choice=cold force').text
    assert "zombie" not in book.do("log --player").text + book.do("show --player").text


@pytest.mark.parametrize(
    ("rules", "asked", "said"),
    [
        ("srd51", "help cure wounds", "1d8+spell HP of healing"),
        ("srd52", "help cure wounds", "It gains 2d8 for each slot level higher"),
        ("srd52", "help fireball", "A Dex save: 8d6 fire damage. Half damage on a pass."),
        ("srd51", "help hex", "It is from the 2024 SRD."),
        ("srd51", "help wall", "Wall of Thorns"),
        ("srd51", "help disint", "10d6+40 force damage"),
        ("srd51", "help spells", "319 spells"),
        ("srd52", "help ranger spells 1", "Ensnaring Strike"),
        ("srd52", "set ana class=wizard:3; can", "Scorching Ray"),
    ],
)
def test_help_and_can_find_spells(scene, rules, asked, said):
    assert said in play(scene(rules), asked)


def test_can_lists_only_a_casters_own_spells_and_those_that_it_has_slots_for(scene):
    book = scene("srd52")
    told = play(book, "set ana class=wizard:3; pool ana slot2 left=0; can")
    assert "Magic Missile" in told and not any(each in told for each in ("Web", "Fireball", "Bless", "Alarm"))
    told = play(book, "power ana Shield; can")
    assert "Shield" in told and "Magic Missile" not in told


@pytest.mark.parametrize("line", ["ana harms bo", "ana heal bo", "ana regenerates", "ana teleports", "ana wishes"])
def test_an_everyday_word_casts_no_spell_by_itself(scene, line):
    book = scene("srd51")
    with suppress(Refusal):
        assert "casts" not in book.do(line).text
    assert "casts Harm" in book.do("ana casts harm on bo force").text


@pytest.mark.parametrize("name", ["Light", "Shield", "Gate", "Wish", "Blink", "Dream", "Fear"])
def test_a_creature_may_have_the_name_of_a_spell(scene, name):
    play(
        scene("srd51"),
        f"add {name} hp=30 ac=10; attack {name} 15; {name} attack cy 15 force; ? {name} hp=24; ? cy hp=19",
    )

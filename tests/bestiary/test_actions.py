import pytest

from ledger.bestiary import arsenal, values
from ledger.bestiary.actions import ActionText
from ledger.bestiary.prose import traits
from ledger.dice.notation import parse

HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: "


def weapon_of(name, text, assumed):
    return next(iter(arsenal.gather([ActionText(name, text)], assumed).weapons), None)


def total(weapon):
    return weapon.dice and str(parse(weapon.dice).plain)


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        (HIT + "1 piercing damage.", "1"),
        (HIT + "2 (1d6 − 1) slashing damage.", "1d6-1"),
        (HIT + "6 (1d6 + 3) piercing damage plus 7 (2d6) poison damage.", "1d6+2d6+3"),
        (HIT + "6 (1d6 + 3) plus 2 (1d4) cold damage.", "1d6+1d4+3"),
        (HIT + "5 (1d6 + 2) damage, plus 2 (1d4) damage if the roll had Advantage.", "1d6+2"),
        (
            HIT + "4 (1d8) damage, or 5 (1d10) damage if used with two hands, plus 3 (1d6) fire damage.",
            "1d8+1d6",
        ),
        (HIT + "4 (1d8) damage, and the target must save or take 7 (2d6) poison damage.", "1d8"),
        (HIT + "The target is grappled (escape DC 15) and later takes 7 (2d6) acid damage.", None),
        (HIT + "5 (1d6 + 2) cold damage—or 9 (2d6 + 2) if it is held—plus 2 (1d4) acid damage.", "1d6+1d4+2"),
        (HIT + "2 (1d6 âˆ’ 1) slashing damage.", "1d6-1"),
        (HIT + "2 (1d6 ? 1) slashing damage.", "1d6-1"),
        (HIT + "6 (1d6 + 3) piercing damage + 7 (2d6) cold.", "1d6+2d6+3"),
        (HIT + "2d6+3 slashing", "2d6+3"),
        (HIT + "(1d6 + 2) slashing damage.", "1d6+2"),
        (
            "Melee Attack Roll: +5 (with Advantage if it is held), reach 5 ft. Hit: 7 (2d6) Acid damage.",
            "2d6",
        ),
        ("Melee Weapon Attack: +5 to hit, 10 ft., one target, 18 (3d8+5) slashing damage.", "3d8+5"),
        ("+5 to hit, reach 5 ft. Hit: 4 (1d8) damage.", "1d8"),
        ("<p><em>Melee Weapon Attack:</em><b>+5 to hit</b>. <i>Hit:</i> 4 (1d8) damage.</p>", "1d8"),
    ],
)
def test_damage_is_what_every_hit_deals(text, damage):
    assumed = []
    weapon = weapon_of("Bite", text, assumed)
    assert (weapon.hit, total(weapon), assumed) == (5, damage, [])


@pytest.mark.parametrize(
    ("text", "damage", "flag"),
    [
        (HIT + "8 (ldl0 + 3) piercing damage.", "1d10+3", "letters"),
        (HIT + "20 (1d6) piercing damage.", "1d6", "printed as 20"),
        (HIT + "9 (1d?6) piercing damage.", "9", "average"),
        (
            "Melee Spell Attack: your spell attack modifier to hit. Hit: 4 (1d8) damage.",
            "1d8",
            "Str modifier",
        ),
    ],
)
def test_a_doubtful_attack_is_flagged(text, damage, flag):
    assumed = []
    assert weapon_of("Bite", text, assumed).dice == damage
    assert flag in assumed[0]


@pytest.mark.parametrize(
    ("name", "how", "kind", "ranged"),
    [
        ("Claws (Bear Form Only)", "Melee Weapon", "natural", False),
        ("Unarmed Strike", "Melee Weapon", "unarmed", False),
        ("Bone Dagger", "Melee or Ranged Weapon", "dagger", False),
        ("Shortsword", "Melee Weapon", "light", False),
        ("Greatclub", "Melee Weapon", "other", False),
        ("Light Crossbow", "Ranged Weapon", "other", True),
        ("Fire Ray", "Ranged Spell", "spell", True),
    ],
)
def test_a_weapons_kind_comes_from_its_name_and_its_attack(name, how, kind, ranged):
    weapon = weapon_of(name, f"{how} Attack: +3 to hit. Hit: 1 damage.", [])
    assert (weapon.kind, weapon.attack.ranged) == (kind, ranged)


def test_what_makes_no_attack_roll_is_no_weapon():
    assert weapon_of("Spellcasting", "It casts (save DC 13, +5 to hit with spell attacks).", []) is None


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("It can roar. It then makes three attacks: one with its bite and two with its claws.", 3),
        ("It makes one Bite attack and two Claw attacks.", 3),
        ("It makes one Ram attack, one Bite attack, and one Claw attack.", 3),
        ("It makes two melee attacks, each one with a different weapon.", 2),
        ("It makes two Spear attacks or three Bow attacks.", 3),
        ("It makes three attacks, using Claw or Spit in any combination. It can replace one attack.", 3),
        ("It attacks once with its bite and twice with its claws.", 3),
        ("It attacks with its bite and twice with its claws.", 3),
        ("It attacks four times with its arms.", 4),
        ("It makes a Bite attack and a Tail attack.", 2),
        ("It makes 2 Slam attacks and uses Roar.", 2),
        ("Three melee attacks, only one of which can be a Shove.", 3),
        ("Two claw attacks and one bite.", 3),
        ("Bite and 2 Claws.", 3),
        ("Claw, claw, bite.", 3),
        ("It makes two Bite, Claw, or Spit attacks.", 2),
        ("It makes one bite and two claw attacks.", 3),
        ("It makes a bite, two claws and one roar.", 3),
        ("It makes two claw attacks and one use of Roar.", 2),
        ("It makes as many attacks as it has heads.", None),
        ("It makes 1d4 attacks.", None),
        ("", None),
    ],
)
def test_the_number_of_attacks(text, count):
    assert traits.attack_count(text, ["Bite", "Claws"]) == count


@pytest.mark.parametrize(
    ("text", "speeds"),
    [
        ("30", {"walk": 30}),
        ("Speed 10 ft., Fly 90 ft. (hover)", {"walk": 10, "fly": 90, "hover": None}),
        ("30 ft. (40 ft., swim 30 ft. in bear form)", {"walk": 30}),
        ("30 ft., 40 ft. (wolf form only)", {"walk": 30}),
        ("30' fly 60'", {"walk": 30, "fly": 60}),
        ("20ft, 50ft swim", {"walk": 20, "swim": 50}),
        ("30,40 fly", {"walk": 30, "fly": 40}),
        ("fly, swim", {"fly": None, "swim": None}),
        ("7,5 m, swim 9 m", {"walk": 25, "swim": 30}),
        ("{'walk': '10 ft.', 'swim': '40 ft.'}", {"walk": 10, "swim": 40}),
    ],
)
def test_speeds_as_prose(text, speeds):
    assert values.speeds(text, "speed") == speeds

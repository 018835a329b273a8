"""What hits and saves do, in both editions' manner. Each case gives the words, and a piece of what is left over."""

import pytest

from ledger.bestiary import arsenal, defences
from ledger.bestiary.actions import ActionText

OLD = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) piercing damage"
NEW = "Melee Attack Roll: +5, reach 5 ft. Hit: 6 (1d6 + 3) Piercing damage"
CON = "a DC 12 Constitution saving throw"
AGAIN = "can repeat the saving throw at the end of each of its turns, ending the effect on itself on a success."
ACID = "ongoing=1d4 [acid]"
FEAR = "gives=frightened until="
BURST = "Constitution Saving Throw: DC 12, each creature in a 20-foot Cone."


def gathered(*actions):
    return arsenal.gather(actions, [])


def told(words, *but):
    return " ".join(name if value is True else f"{name}={value}" for name, value in words.items() if name not in but)


def check(held, passage, words, left, *but):
    assert sorted(told(held.other_words, *but).split()) == sorted(words.split())
    assert left in passage.left
    assert bool(left) == bool(passage.left)


@pytest.mark.parametrize(
    ("text", "words", "left"),
    [
        (OLD + ", and the target is grappled (escape DC 12).", "grab=12", ""),
        (OLD + ", and the target is grappled (escape 12)", "grab=12", ""),
        (OLD + ", and a Large or smaller target is grappled (escape DC 12).", "grab=12 upto=large", ""),
        (
            NEW + ". The target has the Grappled condition (escape DC 9) and the Blinded condition.",
            "grab=9 gives=blinded",
            "",
        ),
        (
            OLD + f". The target must succeed on {CON} or take 2 (1d4) cold damage, or half as much on a success.",
            "save=con dc=12 half extra=1d4 [cold]",
            "",
        ),
        (OLD + " and the target is grappled.", "grab", ""),
        (OLD + f", and the target is knocked prone if it fails {CON}.", "save=con dc=12 gives=prone", ""),
        (
            OLD + f". If the target is Large or smaller, it is poisoned for 1 minute unless it succeeds on {CON}.",
            "save=con dc=12 gives=poisoned rounds=10 upto=large",
            "",
        ),
        (
            OLD + f", and the target is grappled (escape DC 9) and is poisoned unless it succeeds on {CON}.",
            "grab=9",
            "is poisoned unless it succeeds",
        ),
        (OLD + ". The target's hit point maximum is reduced by the piercing damage taken.", "saps=piercing", ""),
        (
            OLD + f". The target must make {CON}. On failure: it falls prone. On success: it sways.",
            "save=con dc=12 gives=prone",
            "On success: it sways",
        ),
        (OLD + f". The target must succeed on {CON} or be pushed 10 feet away.", "save=con dc=12 push=10", ""),
        (
            NEW + ". If the target is a Large or smaller creature, the eel pulls the target 5 feet toward itself.",
            "upto=large pull=5",
            "",
        ),
        (
            NEW + ". The target's Hit Point maximum decreases by an amount equal to the Piercing damage taken.",
            "saps=piercing",
            "",
        ),
        (
            NEW + ", and the target can't take Reactions until the end of its next turn.",
            "gives=No reactions cannot=react until=end",
            "",
        ),
        (OLD + ", and the eel attaches to the target. The eel can let go.", "grip=attached", "can let go"),
        (
            OLD
            + ". If the target is Huge or smaller, it is grappled (escape DC 9). Until this grapple ends, the target"
            " is restrained and has disadvantage on Strength checks and Dexterity saving throws, and it can't dive.",
            "grab=9 upto=huge gives=restrained str-checks=dis dex-saves=dis",
            "it can't dive",
        ),
        (
            OLD.replace("one target", "one Small or smaller creature")
            + ". The target is grappled (escape DC 14) if the"
            " eel isn't already grappling a creature, and the target is restrained until this grapple ends.",
            "grab=14 upto=small gives=restrained",
            "only if the eel isn't already grappling",
        ),
        (
            NEW
            + ". If the target is a Large or smaller creature, it has the Grappled condition (escape DC 13) from one"
            " of two fins. While Grappled, the target has the Blinded and Restrained conditions and takes 3 (1d6) Cold"
            " damage at the start of each of its turns.",
            "grab=13 upto=large gives=blinded,restrained ongoing=1d6 [cold]",
            "from one of two fins",
        ),
        (
            OLD + f", and the target must succeed on {CON} or be grappled (escape DC 15).",
            "save=con dc=12 grab=15",
            "",
        ),
        (
            OLD + f", and the target must make {CON}, taking 7 (2d6) poison damage on a failed save, or half as much"
            " damage on a successful one.",
            "save=con dc=12 half extra=2d6 [poison]",
            "",
        ),
        (
            OLD + f". The target must succeed on {CON} or take 2 (1d4) acid damage and become poisoned for 1 minute."
            f" Until this poison ends, the target is paralyzed. The target {AGAIN}",
            "save=con dc=12 extra=1d4 [acid] gives=poisoned,paralyzed rounds=10 repeat",
            "",
        ),
        (
            OLD + f". If the target is a creature other than an undead, it must succeed on {CON} or be knocked prone.",
            "affects=not-other-undead save=con dc=12 gives=prone",
            "",
        ),
        (
            NEW + ". If the target is a creature, it is subjected to the following effect. Wisdom Saving Throw: DC 11."
            " Failure: The target has the Stunned condition until the end of its next turn.",
            "save=wis dc=11 gives=stunned until=end",
            "",
        ),
        (
            NEW + ". If the target is a Medium or smaller creature, it has the Prone condition.",
            "upto=medium gives=prone",
            "",
        ),
        (
            NEW + ", and the target has the Poisoned condition until the start of the eel's next turn.",
            "gives=poisoned until=my-start",
            "",
        ),
        (
            NEW + ", and the target's Speed decreases by 10 feet until the end of its next turn.",
            "speed=-10 until=end",
            "",
        ),
        (
            OLD + ", and the target is blinded and deafened for 1 hour.",
            "gives=blinded,deafened rounds=600",
            "",
        ),
        (OLD + f". The target must succeed on {CON} or lose its shadow.", "save=con dc=12", "lose its shadow"),
        (
            OLD + f". If the target is Small or smaller, it must succeed on {CON} or take 2 (1d4) cold damage.",
            "save=con dc=12 extra=1d4 [cold]",
            "only for a target that is Small or smaller",
        ),
        (OLD + ", and it is grappled (escape DC 12). It is also restrained.", "grab=12 gives=restrained", ""),
        (OLD + ", and the target is grappled (escape DC 12, Athletics only).", "grab=12", "Athletics only"),
        (NEW + ". The target has the Grappled condition (escape DC 9) from two of six fins.", "grab=9", "two of six"),
        (
            OLD + ", and the target is grappled (escape DC 12). A creature grappled this way is blinded. Until the"
            " grappled condition ends, it takes 2 (1d4) cold damage at the start of its turn.",
            "grab=12 gives=blinded ongoing=1d4 [cold]",
            "",
        ),
        (OLD + ", and the target is frightened of Old Mog until the end of her next turn.", FEAR + "my-end", ""),
        (OLD + ", and the target is frightened until the start of Mog's next turn.", FEAR + "my-start", ""),
        (OLD + ", and the target is frightened until the end of that creature's next turn.", FEAR + "end", ""),
        (OLD + ", and the target is frightened until the end of the targets next turn.", FEAR + "end", ""),
        (OLD + ", and the target is frightened until the end of the king of eels' next turn.", FEAR + "my-end", ""),
        (OLD + ". The target suffers a sore, taking 2 (1d4) acid damage at the start of its turn.", ACID, "a sore"),
        (OLD + ", and the target is pulled up to 15 feet closer to the eel.", "pull=15", ""),
        (OLD + ", and Mog pushes the target horizontally 5 feet from her.", "push=5", ""),
        (OLD + ", and the target can't regain hit points for 1 minute.", "gives=No healing cannot=heal rounds=10", ""),
        (
            OLD + ", and the target subtracts 1d6 from its next attack roll or ability check before its next turn.",
            "to-hit=-1d6 checks=-1d6 once until=start",
            "",
        ),
        (
            OLD + ", and its speed is halved, and it has disadvantage on saving throws until the end of its next turn.",
            "speed=half saves=dis until=end",
            "",
        ),
        (
            OLD + f". The target must make {CON}, taking 2 (1d4) cold damage on a failed save, or half as much on a"
            f" success. On a failure, it is also blinded for 1 minute. It can make {CON} at the end of each of its"
            " turns, ending the effect on a success.",
            "save=con dc=12 half extra=1d4 [cold] gives=blinded rounds=10 repeat",
            "",
        ),
        (
            OLD + f". The target must succeed on {CON} or be blinded. It repeats the save at the end of its next turn."
            " On a failure, it is petrified.",
            "save=con dc=12 gives=blinded repeat worsens=petrified",
            "",
        ),
        (
            OLD + f". The target must succeed on {CON} or be pushed 5 feet, knocked prone, or blinded (eel's choice).",
            "save=con dc=12",
            "eel's choice",
        ),
        (
            OLD + f". The target must succeed on {CON} or be soaked for 1 minute. A soaked creature takes 2 (1d4) acid"
            " damage at the start of each of its turns.",
            f"save=con dc=12 gives=Soaked {ACID} rounds=10",
            "whatever else comes of being soaked",
        ),
        (OLD + ", and the target is covered in ink (see Ink).", "gives=Covered", "being covered in ink"),
        (
            OLD + ", and the target can't use bonus actions or reactions until the end of its next turn.",
            "gives=No bonus actions or reactions cannot=bonus,react until=end",
            "",
        ),
        (
            OLD + ", and the target has disadvantage on its next saving throw or ability check.",
            "saves=dis checks=dis once",
            "",
        ),
        (OLD + ", and the target is vulnerable to cold damage for 1 minute.", "vulnerable=cold rounds=10", ""),
        (OLD + f". The target must make {CON} or have its speed reduced by 5 feet.", "save=con dc=12 speed=-5", ""),
        (OLD + ", and the target is pushed 5 feet in a direction of the eel's choice.", "push=5", ""),
        (OLD + ", and the eel gains 5 (2d4) temporary hit points.", "self temp=2d4", ""),
        (OLD + ". The eel regains hit points equal to half the piercing damage dealt.", "drain", ""),
        (OLD + ". A creature reduced to 0 hit points by this attack dies.", "slays=at-0", ""),
        (OLD + ". The eel has advantage on this attack roll if the target is prone.", "adv-if=other-prone", ""),
        (
            OLD + ". A Small or smaller creature hit by the weed is restrained. A creature can use its action to make"
            " a DC 11 Strength check, breaking the weed on a success.",
            "upto=small gives=restrained escape=str escape-dc=11",
            "",
        ),
        (OLD + ", and the target is grappled if it is Small or smaller (escape DC 9).", "grab=9 upto=small", ""),
        (OLD + " and blinded 1 min (DC 12 Con not blinded).", "save=con dc=12 gives=blinded rounds=10", ""),
        (OLD + ", and the target is stunned until the end of is next turn.", "gives=stunned until=end", ""),
        (
            OLD + f". The target must succeed on {CON} or its hit point maximum is reduced by the damage taken, and the"
            " eel regains hit points equal to that amount.",
            "save=con dc=12 saps=all",
            "the eel regains",
        ),
        (OLD + ", and the eel regains hit points equal to that amount.", "drains=all", ""),
        (
            OLD + ", and the target has disadvantage on Strength and Wisdom checks for 1 minute.",
            "str-checks=dis wis-checks=dis rounds=10",
            "",
        ),
        (
            OLD + f". If the target isn't an undead, it must succeed on {CON} or ignite.",
            "save=con dc=12 gives=Burning affects=not-other-undead",
            "",
        ),
        (
            OLD + ", and the target is restrained. As an action, the restrained target can make a DC 9 Strength check,"
            " bursting the weed on a success.",
            "gives=restrained escape=str escape-dc=9",
            "",
        ),
        (
            OLD + ", and the eel attaches to the target. While attached, the eel can't attack, and at the start of each"
            " of the eel's turns, the target takes 2 (1d4) acid damage.",
            "grip=attached when my-start: damage=1d4 when my-start: type=acid",
            "",
        ),
        (OLD + ", and the target is grappled, and if it isn't an undead, the eel feeds.", "grab", "the rest only if"),
        # As files have it that lost their commas, or were abridged.
        (OLD + f"  and the target makes {CON}  falling prone on a failure.", "save=con dc=12 gives=prone", ""),
        (
            OLD + ". If target is Med or smaller: DC 12 Con save or be poisoned 1 min. Target can re-save at end of"
            " each of its turns success ends effect on itself.",
            "save=con dc=12 upto=medium gives=poisoned rounds=10 repeat",
            "",
        ),
        (
            OLD + " and target is grappled (escape DC 12). Until grapple ends target is restrained.",
            "grab=12 gives=restrained",
            "",
        ),
        # One action has one ending, so what would need a second is left.
        (
            OLD + ", and the target is blinded for 1 minute. The target is stunned until the end of its next turn.",
            "gives=blinded rounds=10",
            "stunned",
        ),
    ],
)
def test_what_a_hit_does(text, words, left):
    found = gathered(ActionText("Bite", text))
    check(found.weapons[0], found.passages[0], words, left, "type")
    assert (found.weapons[0].dice, found.weapons[0].other_words["type"]) == ("1d6+3", "piercing")


@pytest.mark.parametrize(
    "rest",
    [
        ". If the eel is wet, it is invisible.",
        ". The target has a condition by a roll: on a 1, blinded; on a 2, deafened.",
        ". If the target doesn't escape by the end of its next turn, it is knocked prone.",
        f". The eel can cause one of the following. Trip. The target must succeed on {CON} or be knocked prone.",
        f". The eel can choose to deal no damage. The target must succeed on {CON} or be knocked prone.",
        f". At the end of each of its turns, the target must make {CON}, taking 2 (1d4) acid damage on a failure.",
        ". The target is knocked prone unless it is flying.",
        ". A creature slain by this bite is restrained, and poisoned for 1 hour.",
        ". The target can't be charmed and frightened.",
        ". The target is blinded or deafened.",
        ". The target contracts eel pox (see above; DC 12 Con not diseased).",
        ". The eel regains hit points equal to half the cold damage dealt.",
        ", and the eel is grappled (escape DC 12).",
        ", and the eel clings to the target. While it clings, the target is blinded.",
        ". The slime has AC 10, 5 hit points, and takes no fire damage.",
        ". The eel must succeed on a DC 12 Constitution saving throw or be stunned.",
        ". The target must succeed on a DC 12 Strength or Dexterity saving throw or be knocked prone.",
        ". At dawn, it is subjected to the following effect. Wisdom Saving Throw: DC 9. Failure: It is stunned.",
        f". The target must succeed on {CON} or take 7 (2d6) poison damage. Dwarves who pass take half damage.",
    ],
)
def test_what_is_not_understood_does_nothing_and_is_kept(rest):
    found = gathered(ActionText("Bite", OLD + rest))
    assert ([weapon.other_words for weapon in found.weapons], found.powers) == ([{"type": "piercing"}], ())
    assert found.passages[0].left == rest.strip(",. ")


@pytest.mark.parametrize(
    ("rest", "always", "words", "terms"),
    [
        (
            ". If the target is grappled by the eel, it is swallowed. While swallowed, the target is blinded.",
            "",
            "gives=blinded grip=swallowed",
            "after Bite hits, if the target is grappled by the eel",
        ),
        (
            ". If both fins hit the same Large or smaller target, the target is grappled (escape DC 15).",
            "",
            "grab=15 upto=large",
            "after Bite hits, if both fins hit the same Large or smaller target",
        ),
        (". The target is grappled (escape DC 15) if it is underwater.", "", "grab=15", "if it is underwater"),
        (", and the eel can push the target 5 feet away.", "", "push=5", "if it chooses"),
        (". If the target is a fiend, it takes an extra 2 (1d4) cold damage.", "", "extra=1d4 [cold]", "using="),
        (
            " - plus 2 (1d4) cold damage if the eel is hungry - and the target is knocked prone.",
            "gives=prone",
            "extra=1d4 [cold]",
            "if the eel is hungry",
        ),
        (
            ". A creature reduced to 0 hit points by the bite is poisoned for 1 hour, and paralyzed while poisoned.",
            "",
            "gives=poisoned,paralyzed rounds=600",
            "reduced to 0 hit points",
        ),
        (
            ". Nonmagical armor that the target wears takes a -1 penalty to the AC it gives.",
            "",
            "gives=Corroded armor=-1",
            "if the target wears nonmagical armor",
        ),
        (
            ". The eel can pull the target 5 feet closer, and the target is grappled (escape DC 9).",
            "grab=9",
            "pull=5",
            "if it chooses",
        ),
        (
            ". The target is grappled (escape DC 9), and the eel can pull it 5 feet closer. Until this grapple ends,"
            " the target is blinded.",
            "grab=9 gives=blinded",
            "pull=5",
            "if it chooses",
        ),
        (". The eel can also grapple the target (escape DC 9).", "", "grab=9", "if it chooses"),
        (
            f". Each creature within 5 feet of the target must succeed on {CON} or be knocked prone.",
            "",
            "save=con dc=12 gives=prone",
            "on each creature within 5 feet of the target",
        ),
        (". A fiend hit by this attack takes an extra 2 (1d4) cold damage.", "", "extra=1d4 [cold]", "is a fiend"),
        # On one line, the grab would hang on the save.
        (
            f", and the target is grappled (escape DC 9) and must succeed on {CON} or be stunned for 1 minute.",
            "grab=9",
            "save=con dc=12 gives=stunned rounds=10",
            "after Bite hits",
        ),
        (
            f", and the target must succeed on {CON} or be poisoned for 1 minute. The target {AGAIN} The target is"
            " also grappled (escape DC 9).",
            "grab=9",
            "save=con dc=12 gives=poisoned rounds=10 repeat",
            "after Bite hits",
        ),
    ],
)
def test_what_a_hit_does_only_sometimes_is_a_free_follow_up(rest, always, words, terms):
    found = gathered(ActionText("Bite", OLD + rest))
    (weapon,), (power,) = found.weapons, found.powers
    assert (weapon.dice, told(weapon.other_words, "type")) == ("1d6+3", always)
    assert (power.name, told(power.other_words)) == ("Follow-up", f"{words} cost=free")
    assert terms in found.passages[1].terms


def test_a_multiattack_may_grab_when_both_attacks_hit():
    text = "The eel makes two Bite attacks. If both hit one creature, it is grappled (escape DC 9). The eel then grins."
    found = gathered(ActionText("Multiattack", text), ActionText("Bite", OLD))
    assert (found.stats, told(found.powers[1].other_words)) == ({"attacks": 2}, "grab=9 cost=free")
    assert found.passages[1].left == "The eel then grins"


def test_damage_that_comes_later_is_not_the_hits():
    found = gathered(ActionText("Bite", OLD + " at the start of each of the target's turns."))
    assert (found.weapons[0].dice, found.passages[0].left[:9]) == (None, "6 (1d6 + ")


def test_a_grapple_that_an_attack_needs_is_no_grab():
    text = OLD.replace("one target", "one creature that is grappled by the eel or restrained") + "."
    found = gathered(ActionText("Bite", text))
    assert (found.weapons[0].other_words, found.passages[0].terms[:28]) == (
        {"type": "piercing"},
        "one creature that is grapple",
    )


def test_a_hit_with_no_damage_and_the_limb_that_makes_it():
    text = "Melee Weapon Attack +7 to hit, reach 50 ft., one creature. The target is grappled (escape 15)."
    limbs = ActionText("Vines", "Each vine can be attacked (AC 18; 9 hit points; immunity to cold).", section="trait")
    found = gathered(limbs, ActionText("Vine", text))
    assert (found.weapons[0].dice, found.weapons[0].other_words) == (None, {"grab": 15})
    assert found.stats == {"limb-ac": 18, "limb-hp": 9}
    assert found.passages[-1].left == "A vine has immunity to cold"


@pytest.mark.parametrize(
    ("text", "name", "damage", "words"),
    [
        (OLD + ". Instead of dealing damage, the eel can grapple the target (escape DC 13).", "grab", None, "grab=13"),
        (
            NEW
            + ". If the target is a Medium or smaller creature, the eel can give it the Grappled condition (escape DC"
            " 13) instead of dealing damage. Until the grapple ends, the target has the Blinded condition.",
            "grab",
            None,
            "grab=13 upto=medium gives=blinded",
        ),
        (
            NEW + ". If the target is a Large or smaller creature and the eel moved 20+ feet straight toward it"
            " immediately before the hit, the target takes an extra 3 (1d6) Cold damage and has the Prone condition.",
            "charge",
            "1d6+3",
            "type=piercing extra=1d6 [cold] upto=large gives=prone",
        ),
        (
            OLD + ". If Mog moves at least 10 feet straight towards the target, the attack deals an extra 2 (1d4)"
            f" piercing damage, and if the target is Huge or smaller, it must succeed on {CON} or be knocked prone.",
            "charge",
            "1d6+1d4+3",
            "type=piercing save=con dc=12 upto=huge gives=prone",
        ),
    ],
)
def test_a_choice_is_a_second_weapon(text, name, damage, words):
    usual, other = gathered(ActionText("Bite", text)).weapons
    assert (usual.dice, usual.other_words) == ("1d6+3", {"type": "piercing"})
    assert (other.name, other.hit, other.dice, told(other.other_words)) == (f"Bite ({name})", 5, damage, words)


@pytest.mark.parametrize(
    ("text", "words", "left"),
    [
        (
            f"{BURST} Failure: 7 (2d6) Fire damage. Success: Half damage.",
            "save=con dc=12 half damage=2d6 type=fire",
            "",
        ),
        (
            "Strength Saving Throw: DC 14, one Large or smaller creature within 5 feet. Failure: 7 (2d6) Bludgeoning"
            " damage plus 2 (1d4) Fire damage. The target has the Grappled condition (escape DC 12), and it has the"
            " Restrained condition until the grapple ends.",
            "save=str dc=14 damage=2d6 [bludgeoning]+1d4 [fire] grab=12 upto=large gives=restrained",
            "",
        ),
        (
            f"{BURST} Failure: The target has the Frightened condition and repeats the save at the end of each of its"
            " turns, ending the effect on itself on a success. After 1 minute, it succeeds automatically.",
            "save=con dc=12 gives=frightened rounds=10 repeat",
            "",
        ),
        (
            f"{BURST} First Failure: The target has the Deafened condition. Second Failure: The target has the"
            " Petrified condition. While Deafened, the target has the Blinded condition.",
            "save=con dc=12 gives=deafened",
            "Second Failure: The target has the Petrified condition. While Deafened",
        ),
        (
            f"{BURST} First Failure The target has the Deafened condition. Second Failure The target has the Prone"
            " condition.",
            "save=con dc=12 gives=deafened",
            "Second Failure",
        ),
        (
            f"The eel thrashes. Each creature near it must make {CON}. On a failed save, a creature takes 7 (2d6) cold"
            " damage and is pushed 10 feet away and knocked prone. On a successful save, it takes half as much damage.",
            "save=con dc=12 half damage=2d6 type=cold gives=prone push=10",
            "",
        ),
        (
            f"If the target can see the eel, it must succeed on {CON} against this magic or become frightened until the"
            " end of the eel's next turn. If it fails by 5 or more, it is also paralyzed.",
            "save=con dc=12 gives=frightened until=my-end magical",
            "also paralyzed",
        ),
        (
            f"{BURST} Failure: The target is swallowed, and the Grappled condition ends. A swallowed creature has the"
            " Blinded condition and takes 7 (2d6) Acid damage at the start of each of the eel's turns.",
            "save=con dc=12 grip=swallowed gives=blinded when my-start: damage=2d6 when my-start: type=acid",
            "",
        ),
    ],
)
def test_an_action_with_a_save_is_a_power(text, words, left):
    found = gathered(ActionText("Surge (Recharge 6)", text))
    check(found.powers[0], found.passages[0], f"{words} recharge=6", left, "targets")
    assert found.powers[0].name == "Surge"


@pytest.mark.parametrize(
    "text",
    [
        f"If it is thrown at another creature, that creature must succeed on {CON} or be knocked prone.",
        f"The eel must succeed on {CON} or be stunned.",
        f"Each creature must succeed on {CON} at the start of each of its turns or take 7 (2d6) cold damage.",
        "The eel turns invisible.",
    ],
)
def test_any_other_action_is_kept_as_text(text):
    found = gathered(ActionText("Trick", text))
    assert (found.powers, found.passages[0].became, found.passages[0].left) == ((), "", text.rstrip("."))


@pytest.mark.parametrize(
    "text",
    [
        "All creatures near it take 7 (2d6) cold damage, or half damage with a successful DC 12 Con saving throw.",
        "Spits ice. Each creature within 10' of it: 7 (2d6) cold (DC 12 Con half).",
        f"The eel dives, and then, each creature near it must make {CON}, taking 7 (2d6) cold damage on a failed"
        " saving throw, or half as much damage on a successful one.",
        f"The eel forces one creature to make {CON}  taking 7 (2d6) cold damage on a failure or half on a success.",
    ],
)
def test_other_ways_to_word_a_save(text):
    words = told(gathered(ActionText("Surge", text)).powers[0].other_words)
    assert words.removesuffix(" targets=1") == "save=con dc=12 half damage=2d6 type=cold"


def test_each_of_several_breaths_is_a_power():
    text = (
        f"It uses one of the following.\nHot Breath. Each creature must succeed on {CON} or take 3 (1d6) fire damage."
    )
    text += f"\nDull Breath. Each creature must succeed on {CON} or fall unconscious for 5 minutes."
    hot, dull = gathered(ActionText("Breath Weapons (Recharge 5-6)", text)).powers
    shared = "recharge=5 spends=Breath Weapons"
    assert (hot.name, told(hot.other_words)) == ("Hot Breath", f"save=con dc=12 damage=1d6 type=fire {shared}")
    assert told(dull.other_words) == f"save=con dc=12 gives=unconscious rounds=50 {shared}"


def test_bonus_and_legendary_actions_keep_their_cost():
    gaze = f"{BURST} Failure: The target has the Prone condition."
    found = gathered(
        ActionText("Snap (Costs 2 Actions)", "The eel makes one Bite attack.", section="legendary action"),
        ActionText("Gaze", "The eel uses Gaze.", section="legendary action"),
        ActionText("Bite", NEW, section="bonus action"),
        ActionText("Gaze", gaze, section="bonus action"),
        ActionText("Flinch", f"Trigger: It is hit. Response—{gaze}", section="reaction"),
    )
    assert found.weapons[0].other_words["cost"] == "bonus"
    costs = {power.name: power.words.get("cost") or power.words["spends"] for power in found.powers}
    assert costs == {"Gaze": "bonus", "Flinch": "reaction", "Snap": "legendary:2", "Gaze (legendary)": "legendary"}
    assert told(found.powers[2].other_words) == "with=Bite spends=legendary:2"
    assert [(pool.name, pool.max) for pool in found.pools] == [("legendary", 3)]


def test_traits_that_are_stats():
    found = gathered(
        ActionText("Innate Spellcasting", "Its spellcasting ability is Charisma (spell save DC 11).", section="trait"),
        ActionText(
            "Spellcasting", "Its spellcasting ability is Wisdom (spell save DC 15, +7 to hit with spell attacks)."
        ),
        ActionText("Evasion", "If it passes a Dexterity save for half, it takes no damage.", section="trait"),
        ActionText("Magic Weapons", "The eel's weapon attacks are magical.", section="trait"),
        ActionText("Bite", OLD),
    )
    assert found.stats == {"spell-dc": 15, "spell-hit": 7, "caster": "wis", "evasion": True}
    assert found.weapons[0].other_words["magical"] is True


@pytest.mark.parametrize(
    ("text", "read", "left"),
    [
        ("Fire, Cold", "cold,fire", ""),
        ("cold; nonmagic B/P/S attacks", "cold,nonmagical", ""),
        ("acid, bludgeoning, cold, piercing and slashing", "acid,bludgeoning,cold,piercing,slashing", ""),
        ("necrotic, bludgeoning, piercing, slashing from nonmagical attacks", "necrotic,nonmagical", ""),
        ("bludgeoning, piercing, and slashing from nonmagical weapons that aren't silvered", "unsilvered", ""),
        ("bludgeoning, piercing, and slashing from nonmagical attacks that aren't adamantine", "nonadamantine", ""),
        ("cold; piercing and slashing from nonmagical attacks", "cold", ""),
        ("nonmagical bludgeoning, piercing, and slashing (from a spell)", None, "(from a spell)"),
        ("bludgeoning, piercing, and slashing from nonmagical attacks while in mud", None, "while in mud"),
        ("Poison; Charmed (with a ward), Exhaustion, Prone", "poison,prone,exhaustion", "charmed (with a ward)"),
    ],
)
def test_defences(text, read, left):
    stats, _, passages = defences.read({"immune": (text, "Immunities")})
    assert stats["immune"] == read
    assert [left in each.left for each in passages] == [True] * bool(left)

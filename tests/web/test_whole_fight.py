"""One of the replays, played in Chromium. With `-s`, it prints the cost of each action.

A long run uses no command line at all. A short one clicks through the forms that no other test does.
"""

import json
from contextlib import contextmanager
from pathlib import Path

from ledger import Ledger
from tests.scale import SCALE

SCRIPT = Path(__file__).parents[2] / "replays/srd52/salt-market.enc"

PC = {"Player character": True}
# Each creature's first boxes, and then those under More options, by their group.
CAST = [
    (
        {"Name": "Ysolde", "HP": 44, "AC": 18, "Str": 18, "Athletics": "+7"} | PC,
        {
            "Abilities": {"Cha": 16, "Proficiency bonus": 3},
            "Spells": {"Casts with": "Cha"},
            "Other": {"Attacks a turn": 2},
        },
    ),
    (
        {"Name": "Tam", "HP": 38, "AC": 17, "Dex": 18, "Acrobatics": "+7"} | PC,
        {"Abilities": {"Wis": 16, "Proficiency bonus": 3}, "Other": {"Attacks a turn": 2}},
    ),
    ({"Name": "Odile", "HP": 38, "AC": 18} | PC, {"Abilities": {"Con": 14, "Wis": 18, "Proficiency bonus": 3}}),
    (
        {"Name": "Fenn", "HP": 27, "AC": 12, "Dex": 14} | PC,
        {"Abilities": {"Con": 12, "Int": 18, "Proficiency bonus": 3}},
    ),
    (
        {"Name": "Roper", "HP": 93, "AC": 20, "Size": "Large", "Str": 18, "Dex": 8},
        {
            "Abilities": {"Con": 17},
            "Defences": {"Limb AC": 20, "Limb HP": 10},
            "Other": {"Speed": 10, "Attacks a turn": 3},
        },
    ),
    ({"Name": "Smuggler", "HP": 45, "AC": 15, "Dex": 14}, {"Abilities": {"Wis": 11}, "Other": {"Attacks a turn": 2}}),
    ({"Name": "Thug", "How many": 2, "HP": 16, "AC": 11}, {}),
]
WEAPONS = [
    (["Ysolde"], {"Name": "longsword", "To hit": "+7", "Damage": "1d8+4", "Damage type": "Slashing"}, {}),
    (["Tam"], {"Name": "fist", "To hit": "+7", "Damage": "1d8+4", "Kind": "Unarmed"}, {}),
    (
        ["Roper"],
        {"Name": "tentacle", "To hit": "+7"},
        {"Grip": {"Grabs: yes, or a DC": 14}, "Effect": {"Effect or condition": "poisoned"}},
    ),
    (["Roper"], {"Name": "bite", "To hit": "+7", "Damage": "3d8+4", "Kind": "Natural", "Damage type": "Piercing"}, {}),
    (["Smuggler"], {"Name": "sabre", "To hit": "+5", "Damage": "1d8+2", "Damage type": "Slashing"}, {}),
    (["Thug 1", "Thug 2"], {"Name": "mace", "To hit": "+4", "Damage": "1d6+2"}, {}),
]
INITIATIVE = {"Ysolde": 15, "Tam": 8, "Odile": 20, "Fenn": 11, "Roper": 17, "Smuggler": 13, "Thug 1": 5, "Thug 2": 4}
ONLY_HERE = [
    ("creature", False),
    ("weapon", False),
    ("attack", "The limb that holds", None),
    ("attack", None, "Stunning Strike"),
    ("remove",),
]


class Night:
    """`costs` are each action's kind, what it was, and the clicks, keys and boxes that it took."""

    def __init__(self, hands, terminal):
        self.hands, self.terminal, self.costs, self.unseen = hands, terminal, [], set(ONLY_HERE)
        lines = SCRIPT.read_text("utf-8").splitlines()
        self.lines = (line for line in lines if line and not line.startswith(("#", "expect")))

    def is_new(self, *form):
        """Whether the next action is to be clicked through. If not, its line of the script is played."""
        if SCALE > 1 or form in self.unseen:
            self.unseen.discard(form)
            return True
        self.terminal(next(self.lines))
        return False

    @contextmanager
    def counted(self, kind, what=""):
        next(self.lines)
        if SCALE == 1:
            self.hands.catch_up()
        self.hands.used.clear()
        yield self.hands
        self.costs.append((kind, what, self.hands.used.copy()))

    def form(self, boxes, more=None):
        self.hands.fill(boxes)
        for group, folded in (more or {}).items():
            self.hands.unfold("More options", group).fill(folded)
        self.hands.confirm()

    def by_form(self, button, boxes):
        if self.is_new(button):
            with self.counted(button.lower()) as hands:
                hands.press(button)
                self.form(boxes)

    def attack(self, actor, weapon, target, *faces, damage=None, press=None, using=None, boxes=None):
        if not self.is_new("attack", press, using):
            return
        given = {"Along with": using} if using else {}
        given |= dict(zip((f"{actor}'s d20", f"{actor}'s second d20"), faces, strict=False))
        given |= (boxes or {}) | ({"Damage": damage} if damage else {})
        with self.counted("attack, and more" if press or using else "attack", f"{actor}, {weapon}, {target}") as hands:
            hands.press(weapon).creature(target).press(*[press] * bool(press))
            self.form(given)

    def cast(self, spell, target=None, boxes=None):
        if not self.is_new("spell", "Damage" in (boxes or ())):
            return
        with self.counted("spell", spell) as hands:
            hands.press("Cast a spell").fill({"Name": spell}).creature(*[target] * bool(target))
            self.form(boxes or {})

    def due(self, who, save, face):
        if not self.is_new("due"):
            return
        with self.counted("due save", f"{who}: {save}") as hands:
            hands.press(f"{who}: {save}")
            self.form({f"{who}'s d20": face})

    def remove(self, who):
        if not self.is_new("remove"):
            return
        with self.counted("remove", who) as hands:
            hands.creature(who).press("Remove").fill({"Only if the last action stands": True}).confirm()

    def next(self):
        if not self.is_new("next"):
            return
        with self.counted("next turn") as hands:
            hands.top("Next turn")


def prepare(night):
    with night.counted("start the fight") as hands:
        hands.fill({"Name": "Under the salt market"})
        hands.fill({"Rules": hands.box("Rules").locator("[value=srd52]").inner_text()})
        hands.unfold("Fix the ledger's dice").fill({"Seed": 52}).confirm("Start the fight")
    for boxes, more in CAST:
        if not night.is_new("creature", bool(more)):
            continue
        with night.counted("type in a creature", boxes["Name"]):
            hands.press("Add a creature")
            night.form(boxes, more)
    for (first, *others), boxes, more in WEAPONS:
        if not night.is_new("weapon", bool(more)):
            continue
        with night.counted("type in a weapon", boxes["Name"]):
            hands.creature(first).press("Add a weapon").creature(*others)
            night.form(boxes, more)
    night.by_form("Note", {"Text": "The smugglers keep their goods behind a stalagmite."})
    night.by_form("Roll initiative", {f"{name}'s initiative": score for name, score in INITIATIVE.items()})


def fight(night):
    night.cast("Hold Person", "Smuggler", {"Smuggler's d20": 14})
    with night.counted("dispute") as hands:
        hands.step(16).press("Dispute")
        night.form({"Reason": "the smuggler wears a charm"})
    night.next()
    night.attack("Roper", "Tentacle", "Fenn", 15)
    night.attack("Roper", "Tentacle", "Tam", 13)
    night.attack("Roper", "Bite", "Fenn", 12, damage=16)
    night.next()
    night.attack("Ysolde", "Longsword", "Smuggler", 6, 12, using="Smite", boxes={"Dice, one by one": "5 3 4 4 2 6"})
    night.attack("Ysolde", "Longsword", "Smuggler", 2, 5)
    night.next()
    night.due("Smuggler", "save against paralyzed", 7)
    night.next()
    night.cast("Misty Step")
    night.cast("Fire Bolt", "Roper", {"Fenn's d20": 15, "Damage": 11})
    night.next()
    night.attack("Tam", "Fist", "Roper", 16, 14, damage=10, press="The limb that holds")
    night.attack("Tam", "Fist", "Roper", 9)
    night.next()
    night.attack("Thug 1", "Mace", "Odile", damage=5, press="It hits")
    night.due("Odile", "concentration save", 12)
    night.next()
    night.attack("Thug 2", "Mace", "Fenn", 14, damage=6)
    night.next()

    night.cast("Sacred Flame", "Thug 2", {"Thug 2's d20": 5, "Damage": 9})
    night.next()
    night.attack("Roper", "Tentacle", "Fenn", 11)
    night.attack("Roper", "Bite", "Fenn", 17, damage=14)
    night.next()
    night.attack("Ysolde", "Longsword", "Smuggler", 3, 4)
    night.attack("Ysolde", "Longsword", "Smuggler", 15, 8, boxes={"Dice, one by one": "6 7"})
    night.remove("Smuggler")
    night.next()
    night.due("Fenn", "death save", 4)
    night.next()
    night.attack("Tam", "Fist", "Thug 2", 13, damage=8)
    night.remove("Thug 2")
    night.attack("Tam", "Fist", "Roper", 18, damage=9, using="Stunning Strike", boxes={"Roper's d20": 6})
    night.next()
    night.attack("Thug 1", "Mace", "Odile", press="It misses")
    night.next()

    night.cast("Healing Word", "Fenn", {"Healing": 9})
    night.cast("Sacred Flame", "Thug 1", {"Thug 1's d20": 17})
    night.next()
    night.next()
    night.attack("Ysolde", "Longsword", "Roper", 9, 16, damage=11)
    night.attack("Ysolde", "Longsword", "Roper", 20, 3, using="Divine Smite", boxes={"Or all the damage": 38})
    night.next()
    night.by_form("Stand up", {})
    night.cast("Magic Missile", "Thug 1", {"Damage": 11})
    night.next()
    night.attack("Tam", "Fist", "Thug 1", 14, damage=7)
    night.remove("Thug 1")
    night.attack("Tam", "Fist", "Roper", 17, damage=10)
    night.next()

    with night.counted("ruling", "a bonus to a save three rounds back"):
        hands.press("1 dispute", within="#timeline").press("Open step 16", "More for Smuggler's roll")
        hands.fill({"Smuggler's bonus": "+2"}).rule("the charm is worth +2").press("Play on")
    night.cast("Guiding Bolt", "Roper", {"Odile's d20": 14, "Damage": 15})
    night.remove("Roper")
    night.next()
    night.by_form("Check", {"Skill or ability": "Intimidation", "Ysolde's d20": 16})
    night.remove("Smuggler")
    night.by_form("End the fight", {"Text": "The smuggler handed over the keys."})


def outcomes(run, path):
    return [
        (each["step"], each["outcome"], each["margin"]) for each in json.loads(run("-f", path, "log", "--json").stdout)
    ]


def test_it_ends_as_the_script_does(gm, run, path, tmp_path, terminal):
    night = Night(gm(), terminal)
    prepare(night)
    fight(night)
    for kind, what, used in night.costs:
        print(f"{used['clicks']:3} clicks {used['keys']:3} keys  {kind}  {what}")

    scripted = tmp_path / "scripted.db"
    assert run("-f", scripted, "run", SCRIPT).exit_code == 0
    with Ledger(scripted) as book:
        assert terminal() == book.state()
    assert outcomes(run, path) == outcomes(run, scripted)
    assert all(used["clicks"] <= 3 for kind, _, used in night.costs if kind == "attack")

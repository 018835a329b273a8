"""The number typed is the number recorded: for every attack and spell of the library, and for what went wrong."""

from itertools import count

import pytest

from ledger.library import monsters, weapons
from ledger.library.editions import EDITIONS
from ledger.model.events import Healed, Hurt
from ledger.session.session import Session
from ledger.web import answers, forms, moves, sheets, steps
from ledger.web.moment import Moment
from ledger.web.query import Query
from tests.scale import some

RULES = {2014: "srd51", 2024: "srd52"}
DUMMIES = ("add Ana hp=5000 maxhp=20000 pc", "add Bo hp=5000 maxhp=20000 pc")


class Table:
    """The forms and their answers, with no server between."""

    def __init__(self, *lines):
        self.session = Session(":memory:")
        for line in lines:
            self.session.do(line)

    @property
    def state(self):
        return self.session.fight().timeline.state()

    def id(self, name):
        return next(each.id for each in self.state.creatures.values() if each.name == name)

    def hp(self, *names):
        return [self.state.creatures[self.id(name)].hp for name in names]

    def moves(self, name=None):
        return moves.of(Moment(self.session), name and self.id(name))

    def buttons(self, name):
        return [each for group in self.moves(name)["actor"]["groups"] for each in group["buttons"]]

    def draft(self, actor, title, *targets, **words):
        found = next(each["draft"] for each in self.buttons(actor) if each["title"] == title)
        return found | {"targets": list(map(self.id, targets)), "words": found.get("words", {}) | words}

    def form(self, draft):
        return forms.described(self.session, draft, None)

    def boxes(self, draft):
        return [(each["label"], each["about"]) for each in self.form(draft)["amounts"] if "place" in each]

    def filled(self, draft, *amounts):
        """The actor's rolls succeed, and everyone else's fail. The amounts go in their boxes in order."""
        form = self.form(draft)
        rolls = {
            each["key"]: {"total": "40" if each["key"][0] == "/" else "0"} for each in form["rolls"] if each["d20s"]
        }
        keys = (each["name"] for each in form["amounts"] if "place" in each)
        return draft | {"rolls": rolls, "amounts": dict(zip(keys, map(str, amounts), strict=False))}

    def play(self, draft):
        return answers.played(self.session, None, [draft], self.session.head(), typed=False)


def check(table, draft):
    """Fill every box of its form. Only the target may be hurt or healed by the actor, and by just those numbers."""
    form, target = table.form(draft), table.id("Ana")
    draft = draft | {"targets": [target]} if form["targets"] else draft
    form = table.form(draft)
    if not form["whole"] or form["refusal"]:  # It needs a shape, a grip, or a step to answer.
        return 0
    boxes = [each for each in form["amounts"] if "place" in each and not each["name"].endswith("all")]
    typed = {each["name"]: number for each, number in zip(boxes, count(101, 100))}
    length = len(table.session.fight().timeline)
    answer = table.play(table.filled(draft) | {"amounts": {name: str(each) for name, each in typed.items()}})
    assert answer["ok"], (draft, answer["text"])
    played = table.session.fight().timeline.steps(length)
    blows = [each for step in played for each in step.each(Hurt) if not each.effect and each.cause != "fall"]
    healing = [each for step in played for each in step.each(Healed) if not each.effect]
    healed = sum(each.amount for each in healing) if "heals wholly" in form["summary"].lower() else 0
    damage = sum(each for name, each in typed.items() if name not in ("heal", "temp"))
    assert sum(each.amount for each in blows if each.creature == target) == damage, (draft, answer["text"])
    assert sum(each.amount for each in healing if each.creature == target) == typed.get("heal", healed), draft
    assert table.state.creatures[target].temp == typed.get("temp", table.state.creatures[target].temp)
    assert table.hp("Bo") == [5000] and not table.state.creatures[table.id("Bo")].effects
    actor = table.state.creatures.get(draft["actor"])
    assert actor is None or not {"paralyzed", "poisoned", "frightened", "stunned"} & set(
        table.state.conditions(actor.id)
    )
    table.session.do("undo")
    return len(typed)


def share(names, name):
    """A twelfth of them, or in a long run all."""
    return [each for start in some(range(12), 1, name) for each in names[start::12]]


@pytest.mark.parametrize("edition", EDITIONS, ids=lambda each: str(each.year))
def test_every_spell_and_weapon_of_the_library_does_what_is_typed(edition):
    table = Table(f"encounter Range rules={RULES[edition.year]} seed=1", *DUMMIES, "add Odo level=17 int=20 hp=99 pc")
    odo, boxes = table.id("Odo"), 0
    for power in share(sorted({each.name: each for each in edition.library.values()}.items()), str(edition.year)):
        if power[1].stands_alone:
            boxes += check(table, {"verb": power[1].verb, "actor": odo, "words": {"name": power[0]}, "every": True})
    for name in share(sorted(weapons.names(edition)), str(edition.year)):
        table.session.do(f'weapon odo "{name}"')
        boxes += check(table, {"verb": "attack", "actor": odo, "words": {"with": name}})
    assert boxes > 5


@pytest.mark.parametrize("edition", EDITIONS, ids=lambda each: str(each.year))
def test_every_attack_of_the_librarys_monsters_does_what_is_typed(edition):
    table, boxes = Table(f"encounter Pit rules={RULES[edition.year]} seed=1", *DUMMIES), 0
    every = monsters.names(edition)
    for name in some(every, 3, str(edition.year)):
        table.session.do(f'add "{name}"')
        for group in table.moves(name)["actor"]["groups"]:
            if group["title"] in ("Attacks", "Spells", "Powers"):
                boxes += sum(check(table, each["draft"]) for each in group["buttons"] if not each["refusal"])
        table.session.do("undo")
    assert boxes > 2


@pytest.fixture
def table():
    return Table(
        "encounter Cave rules=srd51 seed=1",
        "add Ana class=paladin:5 str=16 hp=60 ac=15 pc",
        "add Odo class=wizard:5 int=16 hp=40 pc",
        "add Orc count=3 hp=50 ac=10 resist=slashing",
        "add Spider hp=26 ac=14",
        "weapon ana battleaxe",
        "weapon spider bite hit=+5 damage=1d8+3 type=piercing extra=2d8[poison] save=con dc=11 half",
    )


def test_a_bite_has_a_box_for_its_poison_and_nothing_is_rolled_on_top_unasked(table):
    bite = table.draft("Spider", "Bite", "Ana")
    assert table.boxes(bite) == [
        ("Piercing damage", "1d8+3"),
        ("Poison damage", "2d8, before the save"),
        ("Or all the damage", "as one number"),
    ]
    assert "needs its number too" in table.play(table.filled(bite, 17))["text"] and table.form(bite)["blanks"]
    assert "not both" in table.play(table.filled(bite, 7, 10, 17))["text"]
    assert table.play(table.filled(bite, "", "", 17))["ok"] and table.hp("Ana") == [43]
    saved = table.filled(bite, "4+3", 10)
    saved["rolls"][f"{table.id('Ana')}/0"] = {"total": "20"}
    assert table.play(saved)["ok"] and table.hp("Ana") == [31]
    assert table.play(table.filled(bite, 1) | {"blanks": True})["ok"] and 14 <= table.hp("Ana")[0] <= 28


def test_a_smite_is_not_resisted_with_the_axe_and_the_step_opens_as_it_was_typed(table):
    axe = table.draft("Ana", "Battleaxe", "Orc 1", using="Divine Smite", level="2")
    assert table.boxes(axe)[:2] == [("Slashing damage", "1d8+3"), ("Radiant damage", "3d8")]
    assert "own number" in table.play(table.filled(axe, "", "", 22))["text"]
    assert table.play(table.filled(axe, 10, 12))["ok"] and table.hp("Orc 1") == [33]
    draft = steps.to_rule_on(table.session, Query({"step": "last"}, None))["draft"]
    assert list(draft["amounts"].values()) == ["10", "12"]
    draft["amounts"]["0"] = "4"
    assert (
        forms.described(table.session, draft, {"kind": "change", "step": 7})["line"]
        == "overrule 7 for=4[slashing]+12[radiant]"
    )


def test_each_dart_and_each_ray_has_its_own_target_and_number(table):
    darts = table.draft("Odo", "Cast a spell", "Orc 1", "Orc 2", "Orc 3", name="Magic Missile")
    assert table.play(table.filled(darts, 4, 3, 3))["ok"] and table.hp("Orc 1", "Orc 2", "Orc 3") == [46, 47, 47]
    rays = table.draft("Odo", "Cast a spell", "Orc 1", "Orc 2", name="Scorching Ray", level="3")
    assert table.form(rays)["strikes"] == [f"Scorching Ray at Orc {each}" for each in (1, 2, 1, 1)]
    assert table.play(table.filled(rays, 1, 2, 3, 4))["ok"] and table.hp("Orc 1", "Orc 2") == [38, 45]
    assert table.state.creatures[table.id("Odo")].pool("slot3").left == 1


def test_a_fireball_on_three_is_one_step_and_a_save_takes_the_damage_that_is_typed(table):
    fireball = table.filled(table.draft("Odo", "Cast a spell", "Orc 1", "Orc 2", "Orc 3", name="Fireball"), 21)
    assert "8d6" in (summary := table.form(fireball)["summary"]) and "slot3" not in summary
    fireball["rolls"][f"{table.id('Orc 2')}/0"] = {"faces": ["19"]}
    assert table.play(fireball)["ok"] and table.hp("Orc 1", "Orc 2", "Orc 3") == [29, 40, 29]
    table.session.do("undo")
    save = table.draft("Ana", "Saving throw", ability="dex", dc="13", damage="11", half=True)
    assert table.play(table.filled(save))["ok"] and table.hp("Ana", "Orc 1") == [55, 50]


def test_a_burst_has_its_own_box_and_a_strike_with_no_damage_keeps_its_place():
    table = Table("encounter Cave rules=srd52", *DUMMIES, "add Odo int=16 hp=9", "add Roper")
    assert table.play(table.filled(table.draft("Odo", "Cast a spell", "Ana", "Bo", name="Ice Knife"), 5, 7))["ok"]
    assert table.hp("Ana", "Bo") == [4988, 4993]
    assert table.play(table.filled(table.draft("Roper", "Multiattack", "Bo"), 10, 20))["ok"] and table.hp("Bo") == [
        4963
    ]


def test_a_follow_up_falls_on_its_victim_and_only_what_works_goes_along(table):
    for line in ("power spider Follow-up free gives=paralyzed", "power spider Web free save=dex dc=9 gives=restrained"):
        table.session.do(line)
    table.session.do('power spider "Pack Tactics"')
    (along,) = (each for each in table.form(table.draft("Spider", "Bite", "Ana"))["fields"] if each["name"] == "using")
    assert along["toggles"] == [["Pack Tactics", "Pack Tactics: an ally is beside the target"]]
    assert table.form(table.draft("Spider", "Follow-up"))["unaimed"]
    assert table.play(table.draft("Spider", "Follow-up", "Ana"))["ok"]
    assert ["paralyzed" in table.state.conditions(table.id(each)) for each in ("Ana", "Spider")] == [True, False]


def test_the_dice_that_are_typed_for_a_stock_power_are_all_its_dice(table):
    draft = {"verb": "power", "targets": [table.id("Spider")], "words": {"name": "Sneak Attack"}}
    dice = [each["name"] for each in table.form(draft)["fields"] if each["name"] in ("damage", "extra")]
    assert table.play(draft | {"words": draft["words"] | dict.fromkeys(dice, "3d6")})["ok"]
    assert [each.dice for each in table.state.creatures[table.id("Spider")].power("Sneak Attack").damage] == ["3d6"]


@pytest.mark.parametrize("spell", ["Cure Wounds", "Odo's Own Balm"])
def test_healing_keeps_its_box_while_a_sum_is_typed_and_needs_someone_to_heal(table, spell):
    table.session.do("damage ana 20")
    cast = table.draft("Odo", "Cast a spell", "Ana", name=spell)
    for text in ("9", "9+", "9+3"):
        assert "Healing" in dict(table.boxes(cast | {"amounts": {"heal": text}}))
    assert "a sum such as" in table.play(cast | {"amounts": {"heal": "9+"}})["text"]
    nobody = cast | {"targets": [], "amounts": {"heal": "9+3"}}
    assert table.form(nobody)["unaimed"]
    assert table.play(cast | {"amounts": {"heal": "9+3"}})["ok"] and table.hp("Ana") == [52]


def test_a_spell_that_the_ledger_lacks_does_what_its_form_says(table):
    bolt = table.draft("Odo", "Cast a spell", "Orc 1", name="Odo's Own Bolt", save="dex", half=True, type="fire")
    assert {"hit", "save", "type", "gives"} <= {each["name"] for each in table.form(bolt)["fields"]}
    assert table.play(table.filled(bolt, 11))["ok"] and table.hp("Orc 1") == [39]


def test_under_table_dice_it_hits_needs_no_die():
    table = Table("encounter Pit rules=srd51 dice=table", *DUMMIES, "weapon bo club")
    assert table.play(table.draft("Bo", "Club", "Ana", outcome="success") | {"amounts": {"0": "3"}})["ok"]
    assert table.hp("Ana") == [4997]


def test_a_d20s_box_takes_a_face_where_a_bare_number_is_a_total():
    table = Table("encounter Pit rules=srd51 numbers=totals", *DUMMIES, "weapon bo club hit=+5 damage=3")
    rolls = {"/0": {"faces": ["6", "2"], "adv": True}}
    assert "a hit by 1" in table.play(table.draft("Bo", "Club", "Ana") | {"rolls": rolls})["text"]


def test_a_card_renames_a_weapon_keeps_the_higher_temporary_hp_and_raises_the_maximum(table):
    ana = table.id("Ana")
    sheet = sheets.creature(table.session, Query({"id": ana}, None))
    edit = next(each for each in sheet["lists"] if each["title"] == "Weapons")["items"][0]["edit"]["draft"]
    assert table.play(edit | {"words": edit["words"] | {"weapon": "Oathkeeper"}})["ok"]
    for amount in ("8", "3", "1d4+1"):
        assert table.play({"verb": "heal", "targets": [ana], "words": {"amount": amount, "temporary": True}})["ok"]
    assert table.play({"verb": "set", "targets": [ana], "words": {"hp": "61"}})["ok"]
    now = table.state.creatures[ana]
    assert ([(each.name, each.dice) for each in now.weapons], now.temp, now.maxhp) == (
        [("Oathkeeper", "1d8+str")],
        8,
        61,
    )

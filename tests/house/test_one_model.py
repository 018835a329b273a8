"""A power that is only data, with uses, a trigger and a conditional modifier, is right wherever it shows."""

import math

import pytest

from ledger import Refusal, simulate
from ledger.web import forms, moves
from ledger.web.moment import Moment
from tests.scale import either

HOUSE = """
base = "{base}"

[powers]
"Thorn Mantle" = [
    "cast bonus uses=2 per=long gives=Thorny rounds=10",
    "if=ranged armor=+2",
    "when=is-hit if=melee damage=1d6+spell type=piercing",
]
"""
CAST = (
    "add Moss wis=16 hp=30 ac=12 pc",
    "add Troll hp=40 ac=10",
    "weapon troll claw hit=+4 damage=1d6+2",
    "weapon troll rock hit=+4 damage=1d6+2 ranged",
    "order moss troll",
)
MOSS, TROLL = "1.1", "2.1"


@pytest.fixture(params=["srd51", "levels"])
def prepared(book, tmp_path, request):
    (tmp_path / "thorns.toml").write_text(HOUSE.format(base=request.param), "utf-8")
    for line in (f'encounter Hedge rules="{tmp_path / "thorns.toml"}" seed=1', *CAST):
        book.do(line)
    return book


@pytest.fixture
def mantled(prepared):
    prepared.do("@mantle moss thorn mantle")
    prepared.do("next")
    return prepared


def test_in_play(mantled):
    assert mantled.do("troll attack moss with=rock 9").margin == -1
    mantled.do("undo")
    creatures = mantled.do("troll attack moss 9 rolled=4,5").state["creatures"]
    assert (creatures["Moss"]["hp"], creatures["Troll"]["hp"]) == (24, 32)
    mantled.do("next")
    assert "has 0 of 2 left" in mantled.do("moss thorn mantle").text
    mantled.do("next moss")
    with pytest.raises(Refusal, match="Thorn Mantle has none left"):
        mantled.do("moss thorn mantle")


def test_in_the_odds(mantled):
    assert mantled.do("odds troll attack moss with=rock").odds["success"] == "11/20"
    # A hit on 8 or more. It deals 5.5, or 9 on a 20, and draws 6.5 in return.
    assert mantled._session.do("odds troll attack moss").json()["damage"] == {"Moss": "15/4", "Troll": "169/40"}


def test_in_why(mantled):
    mantled.do("troll attack moss with=rock 9")
    assert "+2  Thorny" in mantled.do("why last").text
    mantled.do("troll attack moss free 9 rolled=4,5")
    assert "Thorny is set off when Moss is hit" in mantled.do("why last").text


def test_in_a_ruling(mantled):
    mantled.do("troll attack moss 9 rolled=4,5")
    creatures = mantled.do("overrule last ranged").state["creatures"]
    assert (creatures["Moss"]["hp"], creatures["Troll"]["hp"]) == (30, 40)
    creatures = mantled.do("void mantle").state["creatures"]
    assert (creatures["Moss"]["hp"], creatures["Troll"]["hp"], creatures["Moss"]["pools"]) == (24, 40, {})


def test_in_the_browsers_form(mantled):
    def form(weapon):
        draft = {"verb": "attack", "actor": TROLL, "targets": [MOSS], "words": {"with": weapon}}
        found = forms.described(mantled._session, draft, None)
        return found["chances"][0][2], next(each["about"] for each in found["amounts"] if each["name"] == "rolled")

    assert (form("claw"), form("rock")) == (("65%", "1d6+2, then 1d6+3"), ("55%", "1d6+2"))
    groups = moves.of(Moment(mantled._session), MOSS)["actor"]["groups"]
    (button,) = next(each["buttons"] for each in groups if each["title"] == "Spells")
    assert (button["title"], button["hint"]) == ("Thorn Mantle", "bonus, 1 of 2 left")


def test_in_the_recap(mantled):
    from ledger import recap

    mantled.do("troll attack moss 9 rolled=4,5")
    for player in (False, True):
        told = " ".join(recap.of(mantled._session.fight(), "text", player=player).split())
        assert "Moss cast Thorn Mantle" in told and "lost 8 HP to “Thorny”" in told


def test_in_a_simulation(prepared):
    for line in ("set moss,troll hp=900", "weapon troll rock off"):
        prepared.do(line)
    runs, rounds = either(25, 60), 5
    (found,) = simulate(prepared, runs=runs, rounds=rounds, tactics={"moss": "thorn mantle"}, workers=1).variants
    assert found["verbs"]["Thorn Mantle"]["tried"] == 2
    # Each attack draws a mean of 4.225, and varies by about 3.4.
    assert abs(found["creatures"]["Troll"]["damage_taken"] - rounds * 4.225) < 4 * 3.4 * math.sqrt(rounds / runs)

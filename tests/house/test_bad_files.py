import pytest

from ledger import Refusal
from ledger.session import house_rules


def read(text):
    return house_rules.read(f'base = "holds"\n{text}'.encode(), "house.toml")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[maneuver.kick]", "maneuver is not a key here. Did you mean maneuvers"),
        ("maneuvers = 3", "maneuvers must be headings"),
        ('[maneuvers]\nwin = "push=5"', "maneuvers.win: a maneuver is a heading"),
        ("[maneuvers.pin]", "maneuvers.pin: pin is already the verb pin of the holds rules"),
        ("[maneuvers.trips]", "trips is already the verb throw"),
        ("[maneuvers.next]", "next is already the verb next"),
        ("[maneuvers.undo]", "undo is already a word"),
        ("[maneuvers.t15]", "t15 is already a word"),
        ('[maneuvers."arm bar"]', "maneuvers.'arm bar': .* one short word"),
        ("[maneuvers.kick]\n[maneuvers.Kick]", "Kick is given twice"),
        ('[maneuvers.kick]\nabuot = "x"', "maneuvers.kick.abuot: .* Did you mean about"),
        ('[maneuvers.kick]\nwin_by10 = "push=5"', "maneuvers.kick.win_by10: .* Did you mean win_by_10"),
        ('[maneuvers.kick]\nwin_by_99999999 = "push=5"', "win_by_99999999: .* too large"),
        ('[maneuvers.kick]\nneeds = ["grp"]', "maneuvers.kick.needs: grp is not a need. Did you mean grip"),
        ('[maneuvers.kick]\nneeds = "dominated"', "dominated is not a need"),
        ('[maneuvers.kick]\nneeds = ["grip", "no-grip"]', "cannot both hold"),
        ('[maneuvers.kick]\ncost = "bonsu"', "maneuvers.kick.cost: .* Did you mean bonus"),
        ('[maneuvers.kick]\nupto = "large"', "maneuvers.kick.upto: large is not a whole number"),
        ("[maneuvers.kick]\nupto = true", "not a whole number"),
        ("[maneuvers.kick]\ntold = 3", "maneuvers.kick.told: it must be text"),
        ('[maneuvers.kick]\nwin = [["push=5"]]', "maneuvers.kick.win: it must be text"),
        ('[maneuvers.kick]\nwin = "damge=1d6"', "maneuvers.kick.win: .* Did you mean damage"),
        ('[maneuvers.kick]\nwin = "psuh=5"', "maneuvers.kick.win: .* Did you mean push"),
        ('[maneuvers.kick]\nlose = "damage=lots"', "maneuvers.kick.lose: .*lots"),
        ('[maneuvers.kick]\nwin = "damage=1 type=fier"', "Did you mean fire"),
        ('[maneuvers.kick]\nwin = "save=dex damage=1d6"', "maneuvers.kick.win: .*save"),
        ('[maneuvers.kick]\nwin_by_2 = "hit=+3"', "maneuvers.kick.win_by_2: .*hit"),
        ('[maneuvers.kick]\nwin = "gives=blinded repeat"', "repeat needs a save"),
        ('[maneuvers.kick]\nwin = "gives=pinned"', "comes with a grip"),
        ("powers = 3", "powers must be the heading"),
        ('[powers]\nattack = "damage=1"', "powers.attack: attack is already the verb attack"),
        ('[maneuvers.kick]\n[powers]\nKick = "damage=1"', "powers.Kick: Kick is a maneuver too"),
        ('[powers]\n"Bear hug" = "act sav=str"', "powers.'Bear hug': .* Did you mean save"),
        ('[powers]\nHug = "half damage=1"', "powers.Hug: half needs save"),
        ('[powers]\nHug = "using=hug"', "uses itself"),
        ('[powers]\n"a,b" = "damage=1"', "no comma"),
        ('[maneuvers.kick]\nwin = "gives=prnoe"', "maneuvers.kick.win: gives=prnoe .* Did you mean prone"),
        ('[maneuvers.kick]\nlose = "self gives=Hexed,Stuned"', "maneuvers.kick.lose: .* Did you mean stunned"),
        ('[powers]\nZap = "gives=stun"', "powers.Zap: .* Did you mean stunned"),
        ('[powers]\nCure = "ends=posioned"', "powers.Cure: .* Did you mean poisoned"),
        ('[powers]\nJinx = "gives=Jinxed"\nCure = "ends=jinxd"', "powers.Cure: .* Did you mean Jinxed"),
        ('[powers]\nWard = "immune=chramed"', "powers.Ward: .* Did you mean charmed"),
        ('[powers]\nWard = "resist=fier"', "powers.Ward: .* Did you mean fire"),
        ('[powers]\nBrutal = "deals=+2"\nHew = "using=brutl"', "powers.Hew: .* Did you mean Brutal"),
        ('[maneuvers.kick]\ntold = "{actor} kicked {traget}"', "maneuvers.kick.told: .* Did you mean {target}"),
        ("[maneuvers.kick]\nupto = 0x" + "f" * 6000, "maneuvers.kick.upto: a number is too large"),
        ("[options]\ntie = [[0b" + "1" * 20_000 + "]]", "options.tie: a number is too large"),
        ("name = " + "9" * 6000, "a number is too large"),
        ("".join(f"[maneuvers.m{n}]\n" for n in range(1001)), "too many maneuvers and powers"),
        ("[powers.Hug]\ndamage = 1", "powers.Hug: it must be text"),
    ],
    ids=lambda text: text[:60],
)
def test_a_bad_file_is_refused_with_the_key_and_the_nearest_match(text, cause):
    with pytest.raises(Refusal, match=rf"^house\.toml: .*{cause}"):
        read(text)


def test_a_file_as_people_type_it_reads_as_a_clean_one():
    clean = '[maneuvers.kick]\nneeds = ["grip", "standing"]\nupto = -1\nwin_by_5 = ["push=5", "self temp=1"]'
    typed = '[Maneuvers.Kick]\nNeeds = "Grip, standing"\nupto = "−1"\nwin-by-5 = """\n push=5\n self  temp=1\n"""'
    assert read(typed) == read(clean) == read(clean.replace('"grip"', "“grip”"))


@pytest.mark.parametrize("name", ["Hexed", "Charged", "Stunted", "slowed", "marked", "Prone", "Bless"])
def test_an_effect_may_have_any_name_that_is_no_slip(name):
    assert read(f'[powers]\nZap = "gives={name}"\nCure = "ends={name}"').text.powers["Zap"] == f"gives={name}"


def test_rules_that_an_export_carries_are_not_refused_for_a_slip(book):
    book.do("""encounter Old rules=holds house="{powers = {Zap = 'gives=prnoe'}}\"""")
    book.do("add Ana")
    assert "prnoe" in book.do("ana act Zap").text

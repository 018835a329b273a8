"""Fights that can be solved on paper, and whether a 95% interval is one."""

from functools import cache
from math import comb

import pytest

from ledger import simulate
from ledger.dice.address import Address
from ledger.lab.simulation.dice import PairedDice
from ledger.lab.simulation.intervals import difference_of, share_of
from ledger.rulesets import names as rulesets
from tests.docs.pages import ROOT
from tests.lab.fights import SUDDEN_DEATH, fight, played
from tests.scale import SCALE, some

RUNS = 500 if SCALE == 1 else 4000


def first_strike(own, other):
    """The chance to land the first hit, for the one who swings first."""
    return own / (1 - (1 - own) * (1 - other))


def covers(estimate, truth):
    return estimate["low"] <= truth <= estimate["high"]


def test_sudden_death_is_a_geometric_series():
    (found,) = simulate(fight(SUDDEN_DEATH + "order ana bo"), runs=RUNS, workers=1).variants
    win, rounds = first_strike(0.6, 0.4), 1 / (1 - 0.4 * 0.6)
    assert covers(found["wins"]["party"], win)
    assert covers(found["wins"]["foes"], 1 - win)
    assert found["rounds"] == pytest.approx(rounds, abs=0.08)
    assert found["verbs"] == {"attack": {"tried": pytest.approx(1.4 * rounds, abs=0.15), "won": 1}}
    party, foes = (found["wins"][side]["share"] for side in ("party", "foes"))
    assert list(found["creatures"]["Ana"].values())[:4] == [foes, party, foes, 0]
    assert (found["party"]["drops"], found["party"]["dies"]) == (found["wins"]["foes"],) * 2
    assert found["party"]["hp_spent"] == pytest.approx(foes)


def test_with_no_order_each_run_rolls_initiative():
    (found,) = simulate(fight(SUDDEN_DEATH), runs=RUNS, workers=1).variants
    ahead = 210 / 400  # A tie goes to the first added.
    assert covers(found["wins"]["party"], ahead * first_strike(0.6, 0.4) + (1 - ahead) * (1 - first_strike(0.4, 0.6)))


def test_a_duel_with_rolled_damage_agrees_with_its_markov_chain():
    critical = [a + b for a in range(1, 7) for b in range(1, 7)]
    blows = [(each, 0.5 / 6) for each in range(1, 7)] + [(each, 0.05 / len(critical)) for each in critical]

    def after_a_hit(own, other):
        return sum(chance * (1 if blow >= other else 1 - wins(other - blow, own)) for blow, chance in blows)

    @cache
    def wins(own, other):
        return (after_a_hit(own, other) + 0.45 * (0.55 - after_a_hit(other, own))) / (1 - 0.45**2)

    lines = "add Ana hp=6 ac=10 pc\nadd Bo hp=9 ac=10\nweapon ana,bo Club hit=+0 damage=1d6\norder ana bo"
    (found,) = simulate(fight(lines), runs=RUNS, workers=1, rounds=60).variants
    assert covers(found["wins"]["party"], wins(6, 9))


def test_two_slots_of_magic_missile_and_then_a_cantrip_are_a_geometric_series_too():
    """The darts deal 12 to 30 of 100 HP, which the bolt then needs one hit to finish."""
    lines = """
    add Ana hp=1 slots=2 spell-hit=+0 pc
    add Bo hp=100 ac=19
    power ana "Magic Missile"
    power ana "Fire Bolt" damage=90
    order ana bo
    """
    (found,) = simulate(fight(lines), runs=RUNS // 2, rounds=6, tactics={"bo": "idle"}, workers=1).variants
    assert covers(found["wins"]["party"], 1 - 0.9**4)
    assert (found["creatures"]["Ana"]["used"]["Magic Missile"], found["party"]["slots_spent"]) == (2, 1)


def test_a_breath_comes_back_in_one_turn_of_three_and_catches_as_many_as_it_is_told():
    lines = "add Pc count=4 hp=999 pc\nadd Drake hp=9 unarmed=0\n"
    lines += "power drake Breath save=dex dc=40 damage=20 half recharge=5"
    for area, asked in ((3, {}), (1, {"area": 1})):
        (found,) = simulate(
            fight(lines + "\norder drake"), runs=RUNS // 10, rounds=4, workers=1,
            tactics={"party": "idle", "drake": "grapple:0,auto"}, **asked,
        ).variants  # fmt: skip
        drake = found["creatures"]["Drake"]
        assert drake["used"]["Breath"] == pytest.approx(1 + 3 / 3, abs=0.3)
        assert drake["damage_dealt"] == pytest.approx(20 * area * drake["used"]["Breath"])


def test_a_grapple_and_then_a_choke_is_two_wins_within_the_rounds():
    book = fight("add Ana hp=5 pc\nadd Bo hp=1\norder ana bo")
    (found,) = simulate(book, runs=RUNS, rounds=3, tactics={"ana": "choke,grapple", "bo": "idle"}, workers=1).variants
    win = 210 / 400
    two_of_three = 3 * win**2 * (1 - win) + win**3
    assert covers(found["wins"]["party"], two_of_three)
    assert found["draws"] == pytest.approx(1 - found["wins"]["party"]["share"])


def test_over_many_seeds_both_intervals_cover_the_truth_about_95_times_in_100():
    book = fight(SUDDEN_DEATH + "order ana bo\nimpose bo ana", "holds attack_penalty=0")
    book.do("weapon bo Knife hit=+0 damage=1 kind=dagger")
    truth, change = first_strike(0.6, 0.4), first_strike(0.2, 0.4) - first_strike(0.6, 0.4)
    shares = differences = 0
    count, least, most = (25, 21, 25) if SCALE == 1 else (200, 182, 197)
    for seed in range(count):
        asked = {"tactics": {"*": "brawl"}, "options": {"attack_penalty": 8}}
        own, other = simulate(book, runs=20, seed=seed, workers=1, **asked).variants
        shares += covers(own["wins"]["party"], truth)
        differences += covers(other["difference"]["party"], change)
    assert least <= shares <= most
    assert least <= differences <= most


@pytest.mark.parametrize("truth", [0.01, 0.1, 0.5, 0.77, 0.995])
def test_the_interval_of_a_share_covers_even_near_the_ends(truth):
    runs = 1000
    inside = (wins for wins in range(runs + 1) if covers(share_of(wins, runs)._asdict(), truth))
    assert 0.94 < sum(comb(runs, wins) * truth**wins * (1 - truth) ** (runs - wins) for wins in inside) < 0.97


def test_an_interval_holds_its_own_estimate_and_stays_in_bounds():
    for runs in (1, 2, 7):
        for wins in range(runs + 1):
            share, low, high = share_of(wins, runs)
            assert 0 <= low <= share <= high <= 1
            for lost in range(runs - wins + 1):
                share, low, high = difference_of(wins, lost, runs)
                assert -1 <= low <= share <= high <= 1


def test_paired_dice_show_a_difference_that_separate_ones_could_not():
    book = fight(SUDDEN_DEATH + "order ana bo\nimpose bo ana\nweapon bo Knife hit=+0 damage=1 kind=dagger")
    own, other = simulate(book, runs=300, tactics={"*": "brawl"}, options={"attack_penalty": 3}, workers=1).variants
    assert other["wins"]["party"]["high"] > own["wins"]["party"]["low"]
    assert other["difference"]["party"]["high"] < 0


def test_dice_of_two_sizes_in_one_roll_are_fair_and_apart():
    counts = {}
    for run in range(4800):
        dice = PairedDice(0, run)
        pair = tuple(dice.face(1, Address("", "damage", sides, 0)) for sides in (4, 6))
        counts[pair] = counts.get(pair, 0) + 1
    assert len(counts) == 24
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 49.7  # Chi-squared, at 1 in 1,000.


def test_a_step_that_is_refused_or_that_rolls_other_dice_moves_no_die():
    def last_face(*earlier):
        dice = PairedDice(0, 1)
        for purpose, kept in earlier:
            dice.begin(1, "1.1")
            dice.face(1, Address("1.1", purpose, 20, 0))
            if kept:
                dice.keep()
        dice.begin(1, "1.1")
        return dice.face(1 + len(earlier), Address("1.1", "d20", 1000, 0))

    assert last_face() == last_face(("d20", False), ("fall", True)) != last_face(("d20", True))


@pytest.mark.parametrize("rules", some(rulesets(), 1, "designers"))
def test_the_designers_page_gives_todays_figures(rules):
    page = (ROOT / "docs/reference/designers.md").read_text("utf-8")
    book = played(page.partition('"brute.enc"\n')[2].partition("```")[0].replace("rules=holds", f"rules={rules}"))
    never, paying = page.partition(f"| `{rules}` |")[2].split("|")[:2]
    for stated, own in ((never, "grapple:0,auto"), (paying, "auto")):
        tactics = {"*": "grapple:0,auto", "ana": own}
        runs, within = (10, 40) if SCALE == 1 else (400, 5)
        (found,) = simulate(book, runs=runs, tactics=tactics, workers=1).variants
        assert 100 * found["wins"]["party"]["share"] == pytest.approx(int(stated.strip(" %")), abs=within)

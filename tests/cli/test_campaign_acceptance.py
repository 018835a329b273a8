"""The campaign's acceptance scripts, an encounter at a time, since some need what is not built yet."""

import re

import pytest

from ledger import Ledger, Refusal

# In each script, the encounters that pass. Every other needs the library's monsters, recharges, several strikes on one
# line, areas, shapes, summons, reactions that lapse, or more ways to call a number.
BUILT = {
    "called": {"A ruling needs the die", "Above 20 is a total"},
    "creatures": {
        "A wizard in one word", "A level gained", "Two classes", "Exhaustion in 2014", "Surprise in 2014",
        "Exhaustion and surprise in 2024", "The library's weapons in 2014", "The library's weapons in 2024",
    },
    "party": {"Resting in 2014", "Time passes in a rest", "The gatehouse", "The courtyard", "Last week", "This week"},
    "pools": {
        "A pool made by hand", "Once in each of its rounds", "Two potions", "The lowest slot that will do",
        "Targets follow the slot", "Pact slots", "A smite takes a slot",
    },
    "spells": {"Spiritual Weapon in 2014", "Spiritual Weapon in 2024"},
}  # fmt: skip


@pytest.mark.parametrize("script", BUILT)
def test_the_encounters_that_are_built_pass(shared, script):
    text, played = (shared / "campaign-acceptance" / f"{script}.enc").read_text("utf-8"), set()
    with Ledger(":memory:") as book:
        for encounter in re.split("(?m)^(?=encounter )", text)[1:]:
            name = encounter.split('"')[1]
            for line in encounter.splitlines() if name in BUILT[script] else ():
                try:
                    book.do(line)
                except Refusal as refusal:
                    pytest.fail(f"{name}: {line}: {refusal}")
                played.add(name)
    assert played == BUILT[script]


def test_the_faults_of_powers_are_mended(run, shared):
    assert run("test", shared / "faults" / "powers.enc").exit_code == 0

"""The numbers of the creatures on show say nothing of hidden ones."""

import pytest

OPENING = ("encounter Cave rules=srd51 seed=1", "add Ana hp=30 pc")


def seen(run, *lines):
    run("run", "-", input="\n".join([*OPENING, *lines]))
    return [row.split("  ")[1].strip() for row in run("show", "--player").stdout.splitlines()[1:] if "Goblin" in row]


@pytest.mark.parametrize("begun", [(), ("order ana",)])
def test_those_never_seen_give_up_their_numbers(run, begun):
    lines = ("add Goblin count=3 hp=7 secret", *begun, "add Goblin count=2 hp=9", "ana attack goblin1 2")
    assert sorted(seen(run, *lines)) == ["Goblin 1", "Goblin 2"]
    assert "The hidden Goblin 2 is now Goblin 5" in run("replay").stdout
    assert run("do", "expect goblin2 hp=9").exit_code == run("do", "expect goblin5 hp=7").exit_code == 0


def test_one_that_has_slipped_out_of_sight_keeps_its_number(run):
    lines = ("add Goblin count=2 hp=7 from=none", "order", "conceal goblin2", "add Goblin count=1 hp=9")
    assert sorted(seen(run, *lines)) == ["Goblin 1", "Goblin 3"]

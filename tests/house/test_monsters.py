"""A house's own monsters, in the library's form."""

import pytest

from ledger import Ledger, Refusal

TROLL = """
[monsters.Troll]
stats = "size=Large hp=30 ac=9 slots=1"
weapons.Fist = "hit=+3 damage=4"
library.Regeneration = "when=turn-start heal=2"
spells = ["Bless"]
"""


def start(book, path, text):
    path.write_text(f'base = "srd51"\n{text}')
    return book.do(f'encounter Pit rules="{path.as_posix()}"')


def test_a_houses_monster_hides_the_librarys_and_stays_with_the_encounter(tmp_path):
    with Ledger(":memory:") as book:
        start(book, tmp_path / "house.toml", TROLL)
        (tmp_path / "house.toml").unlink()
        assert "in the house rules" in book.do("add Troll").text
        for line in ("damage troll 9", "order troll", "troll cast bless", "expect troll hp=23 size=large"):
            book.do(line)
        book.do("expect pool troll slot1 left=0")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("stats", "stat", "it needs stats"),
        ("hp=30", "hp=lots", "monsters.Troll.stats: "),
        ("hp=30", "class=wizard", "class is not among"),
        ("damage=4", "dammage=4", "monsters.Troll.weapons.Fist: "),
        ("damage=4", "half", "half needs save="),
        ('["Bless"]', '["Blesss"]', "Did you mean Bless?"),
        ('["Bless"]', '"Bless"', "in the form spells = ["),
        ("spells =", 'pools.legendary = "three"\nspells =', "a pool has its size"),
        ("spells =", 'powers.Multiattack = "makes=Fist,Fsit"\nspells =', "Did you mean Fist?"),
    ],
)
def test_a_faulty_monster_is_refused_with_its_place(tmp_path, old, new, said):
    with Ledger(":memory:") as book, pytest.raises(Refusal) as refusal:
        start(book, tmp_path / "house.toml", TROLL.replace(old, new))
    assert said in str(refusal.value)

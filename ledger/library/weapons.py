"""The weapons of `weapons.toml`, and what their masteries do."""

from ledger.base.names import key
from ledger.library.powers import read_toml, words_of
from ledger.model.edition import Edition
from ledger.model.stats import Value

# Words for a hit, where {bonus} is the attack's ability modifier. Cleave and Nick give an attack, which is a line.
MASTERIES = {
    "graze": "miss={bonus}",
    "sap": "gives=Sapped to-hit=dis once until=my-start",
    "slow": "gives=Slowed speed=-10 until=my-start",
    "topple": "save=con dc={dc} gives=prone",
    "vex": "gives=Vexed once until=my-end if=source attacked=adv",
}


def names(edition: Edition) -> list[str]:
    return list(read_toml("weapons.toml"))


def words_for(name: str, year: int) -> dict[str, Value] | None:
    """Those of the weapon with that whole name, in a proficient hand, with its mastery."""
    entry = next((entry for each, entry in read_toml("weapons.toml").items() if key(each) == key(name)), None)
    if entry is None:
        return None
    words = words_of(f"{entry['words']} {entry.get(f'in-{year}', '')} trained mastery={entry['mastery']}")
    ability = "dex" if words.get("ranged") else "str"
    return words | {each: f"{words[each]}+{ability}" for each in ("damage", "versatile") if each in words}

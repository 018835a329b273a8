"""The weapons of `weapons.toml` and of a house's `[weapons]`, and what their masteries do."""

from collections.abc import Mapping
from typing import Any

from ledger.base.names import key
from ledger.library.powers import read_toml, words_of
from ledger.model.edition import Edition
from ledger.model.stats import Value

# Words for a hit, where {bonus} is the attack's ability modifier. Cleave and Nick are entries of their own.
MASTERIES = {
    "graze": "miss={bonus}",
    "push": "push=10 upto=large",
    "sap": "gives=Sapped to-hit=dis once until=my-start",
    "slow": "gives=Slowed speed=-10 until=my-start",
    "topple": "save=con dc={dc} gives=prone",
    "vex": "gives=Vexed once until=my-end if=source attacked=adv",
}


def _entries(edition: Edition) -> Mapping[str, Any]:
    return {**read_toml("weapons.toml"), **edition.homebrew.table("weapons")}


def names(edition: Edition) -> list[str]:
    return list({key(each): each for each in _entries(edition)}.values())


def words_for(name: str, edition: Edition) -> dict[str, Value] | None:
    """Those of the weapon with that whole name, in a proficient hand, with its mastery."""
    entry = {key(each): entry for each, entry in _entries(edition).items()}.get(key(name))
    if entry is None:
        return None
    mastery = f"mastery={entry['mastery']}" if "mastery" in entry else ""
    words: dict[str, Value] = {}
    for written in (entry["words"], entry.get(f"in-{edition.year}", ""), f"trained {mastery}"):
        words |= (edition.homebrew.read_weapon or words_of)(written)
    ability = "dex" if words.get("ranged") else "str"
    words |= {each: f"{words[each]}+{ability}" for each in ("damage", "versatile") if words.get(each)}
    return {word: value for word, value in words.items() if value is not None}

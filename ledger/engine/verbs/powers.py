"""Spells, items and any other use of the action."""

from ledger.engine import performing
from ledger.engine.activities import RULE, named_power
from ledger.engine.costs import the_action
from ledger.engine.declaring import Grammar, action, text
from ledger.engine.play import Play
from ledger.engine.verbs.attacks import note_cast
from ledger.model import words as w
from ledger.model.creature import Creature

NAME = text("name")
POWER: Grammar = {
    "words": (NAME,),
    "shared": w.ACTION,
    "target": "list",
    "opposed": True,
    "vs_flags": performing.VS_FLAGS,
}
CAST: Grammar = POWER | {"deed": "cast {name} {at}"}
ITEM: Grammar = POWER | {"deed": "use {name} {at}", "title": "Use an item"}


@action("cast", 'ana cast "Hold Person" bo', cost=(the_action,), reactive=True, activity=named_power, **CAST)
def cast(play: Play, actor: Creature, name: str) -> None:
    """Cast a spell. An attack with it in the same turn is free."""
    note_cast(play, actor)
    performing.perform(play, performing.of_power(play, actor))


@action("item", 'ana item "Potion of Healing"', cost=(the_action,), activity=named_power, **ITEM)
def item(play: Play, actor: Creature, name: str) -> None:
    """Use an item."""
    performing.perform(play, performing.of_power(play, actor))


@action(
    "act",
    "bo act Roar ana save=wis dc=13 gives=frightened until=end",
    cost=(the_action,),
    reactive=True,
    activity=named_power,
    **ITEM | {"rule": RULE, "title": "Something else"},
)
def act(play: Play, actor: Creature, name: str) -> None:
    """Use the action for anything else: a feature, a monster's power, or something that the table made up."""
    performing.perform(play, performing.of_power(play, actor))

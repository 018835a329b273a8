"""Which spells to offer a caster. It may cast any other too."""

from ledger.base.names import key
from ledger.library import classes
from ledger.library import powers as library
from ledger.model.activity import Activity, NewEffect, Results
from ledger.model.creature import Creature
from ledger.model.edition import Edition


def of_class(name: str | None, edition: Edition) -> list[Activity]:
    """That class's, or with none, all of the edition's. They go by level, and then by name."""
    entries = [each for each in library.listings(edition.year) if name in each.classes or (each.classes and not name)]
    return sorted((edition.library[key(each.name)] for each in entries), key=lambda each: each.level or 0)


def known_to(creature: Creature, edition: Edition) -> list[Activity]:
    """Its own. If it has none but what its classes gave it, also theirs that it has slots for and that suit a fight."""
    own = {each.name: each for each in creature.powers if each.verb == "cast"}
    given = {each.name for each in classes.gains(creature, edition).features}
    top = max((level for level in range(1, 10) if creature.pool(f"slot{level}")), default=0)
    top = max(top, classes.pact_level(creature) if creature.pool(classes.PACT) else 0)
    for name in creature.class_levels if own.keys() <= given and top else ():
        fitting = (each for each in of_class(name, edition) if (each.level or 0) <= top and _suits_a_fight(each))
        own = {each.name: each for each in fitting} | own
    return sorted(own.values(), key=lambda each: (each.level or 0, each.name))


def _suits_a_fight(spell: Activity) -> bool:
    """Whether it is quick to cast, and does more than last for a while."""
    lasts = NewEffect((spell.name,))
    only_lasts = all(each._replace(effect=None) == Results() for each in spell.results) and all(
        each._replace(rounds=None, concentrate=False) == lasts for each in spell.effects
    )
    does_more = spell.is_aimed or spell.area or any(map(spell.words.get, ("targeted", "form", "summons")))
    return not spell.words.get("minutes") and bool(does_more or not only_lasts)
